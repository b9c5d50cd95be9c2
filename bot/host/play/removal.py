"""Removing a player or a computer from a game."""

import re

from bot.host.access import (
    Control,
    own_seat_number,
    require_host,
    require_open,
)
from bot.host.actor import Actor, clean_name
from bot.host.games import Games
from bot.host.play import agreement
from bot.model.errors import Advice, Refused
from bot.model.events import Removed
from bot.model.game import AnyGame, GameView, Seat
from rules.errors import quote
from rules.notation import tidy
from rules.phrases import _


def seat_key(seat: Seat) -> str:
    """Names a seat in a button. A number alone would not do, since a lobby's seats are numbered afresh."""
    return str(seat.user_id or f"{seat.level}{seat.number}")


def check_remove(game: AnyGame, actor: Actor, player: str) -> Seat:
    """`player` is a seat's name, its number, a mention or its key."""
    require_host(game, actor, Control.REMOVE)
    require_open(game)
    seat = _seat_called(game, player)
    if seat.user_id == actor.user_id:
        raise Refused(advice=Advice.LEAVE_YOURSELF)
    return seat


def check_remove_key(game: AnyGame, actor: Actor, key: str) -> Seat:
    require_host(game, actor, Control.REMOVE)
    if all(seat.left or seat_key(seat) != key for seat in game.seats):
        raise Refused(_("That player is no longer in game {game}.", game=game.id))
    return check_remove(game, actor, key)


async def remove(games: Games, actor: Actor, game_id: int, key: str) -> tuple[GameView, bool]:
    """The second says whether it is done, or else waits for agreement."""
    async with games.lock(game_id) as locked:
        seat = check_remove_key(locked.game, actor, key)
        done = await agreement.request(
            locked, actor, Removed(seat.number, own_seat_number(locked.game, actor))
        )
    return locked.game.view(), done


def _seat_called(game: AnyGame, text: str) -> Seat:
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
