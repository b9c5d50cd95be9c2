"""Removing someone: from a lobby by its host, and from a game in play only by a moderator with no seat."""

import re

from bot.host.access import (
    referees,
    require_host,
    require_open,
    require_own_clock,
    require_say,
    require_watcher,
)
from bot.host.actor import Actor, clean_name
from bot.host.games import Games
from bot.host.play.changes import remove_seat
from bot.model.errors import Advice, Refused
from bot.model.game import AnyGame, Game, GameView, S, Seat
from rules.errors import quote
from rules.notation import tidy
from rules.phrases import _


def seat_key(seat: Seat) -> str:
    """Names a seat in a button. A number alone would not do, since a lobby's seats are numbered afresh."""
    return str(seat.user_id or f"{seat.level}{seat.number}")


def require_remover(game: AnyGame, actor: Actor) -> None:
    require_watcher(game, actor)
    require_own_clock(game)
    require_open(game)
    if not game.round:
        require_host(game, actor)
    elif not referees(game, actor):
        raise Refused(_("Once a game has started, only a moderator with no seat can remove a player."))


def check_remove(game: Game[S], actor: Actor, player: str) -> S:
    """The seat that this person may remove. `player` is its name, its number, a mention or its key."""
    require_remover(game, actor)
    seat = _seat_called(game, player)
    if seat.user_id == actor.user_id:
        raise Refused(advice=Advice.LEAVE_YOURSELF)
    if seat.level and game.round:
        raise Refused(_("A computer keeps its seat once the game has started."))
    return seat


def check_remove_key(game: Game[S], actor: Actor, key: str) -> S:
    require_remover(game, actor)
    if all(seat.left or seat_key(seat) != key for seat in game.seats):
        raise Refused(_("That player is no longer in game {game}.", game=game.id))
    return check_remove(game, actor, key)


async def remove(games: Games, actor: Actor, game_id: int, key: str) -> GameView:
    async with games.lock(game_id) as locked:
        seat = check_remove_key(locked.game, actor, key)
        if locked.game.round:
            await require_say(locked.transaction, locked.game, actor)
        await remove_seat(locked, seat)
    return locked.game.view()


def _seat_called(game: Game[S], text: str) -> S:
    typed = clean_name(text, 100).casefold()
    seats = [seat for seat in game.seats if not seat.left]
    # A suggestion's label gives the seat's number first, in any language.
    numbered = re.fullmatch(r"(?:\w+ |[^\d:]+(?=.*:))?([0-9]+)([^\d:]{0,3}:.*)?", tidy(typed))
    by_number = [seat for seat in seats if numbered and numbered[1] == str(seat.number)]
    by_key = [seat for seat in seats if typed.strip("<@!>") == seat_key(seat)]
    by_name = [seat for seat in seats if game.name_of(seat).casefold() in (typed, typed.removeprefix("@"))]
    found = by_key or (by_number if numbered and numbered[2] else by_name or by_number)
    if len(found) == 1:
        return found[0]
    if found:
        raise Refused(
            _(
                "Several players in game {game} are called {text}. Pick one from the list.",
                game=game.id,
                text=quote(text),
            )
        )
    raise Refused(
        _(
            "Nobody in game {game} is called {text}. Pick a player from the list.",
            game=game.id,
            text=quote(text),
        )
    )
