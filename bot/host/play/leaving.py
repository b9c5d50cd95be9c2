"""Leaving a game, ending it, and removing a player from it."""

import re

from bot.host.access import Control, require_host, require_open, require_seat, require_watcher
from bot.host.actor import Actor, clean_name
from bot.host.games import Games
from bot.host.play import agreement
from bot.host.play.changes import apply_change, vacate
from bot.host.play.rounds import move_on
from bot.host.replay import is_damaged
from bot.model.errors import Advice, Refused
from bot.model.events import Ended, Left, Removed
from bot.model.game import AnyGame, Game, GameView, S, Seat, Status
from bot.store.models import StoredGame
from rules.errors import quote
from rules.phrases import Phrase, _


async def leave(games: Games, actor: Actor, game_id: int, *, only_lobby: bool = False) -> GameView:
    async with games.lock(game_id) as locked:
        seat = check_leave(locked.game, actor)
        if only_lobby and locked.game.status != Status.LOBBY:
            raise Refused(_("Game {game} has started.", game=game_id), Advice.LEAVE_ALL_THE_SAME)
        vacate(locked, seat, Left(seat.number))
    return locked.game.view()


def check_leave(game: Game[S], actor: Actor) -> S:
    seat = require_seat(game, actor)
    require_open(game)
    require_still_seated(game, seat)
    return seat


def require_still_seated(game: AnyGame, seat: Seat) -> None:
    if seat.left:
        raise Refused(why_unseated(game, seat))


def why_unseated(game: AnyGame, seat: Seat) -> Phrase:
    if seat.removed:
        return _("You were removed from game {game}.", game=game.id)
    return _("You have left game {game}.", game=game.id)


def own_seat_number(game: AnyGame, actor: Actor) -> int | None:
    """None for a moderator who is not playing."""
    return seat.number if (seat := game.seat_of(actor.user_id)) else None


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
    numbered = re.fullmatch(r"(?:\w+ )?([0-9]+)(:.*)?", typed)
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


async def check_end(games: Games, actor: Actor, game_id: int) -> tuple[GameView, list[Seat]]:
    """The game, and those who would have to agree."""
    game = await games.load(game_id)
    damaged = _check_end(game, actor)
    view = game.view()
    return view, [] if damaged else agreement.must_agree(view, actor, Ended(None))


def _check_end(game: StoredGame, actor: Actor) -> bool:
    """True for a damaged game, which any of its players may end, with nobody's agreement."""
    require_watcher(game, actor)
    damaged = game.open and is_damaged(game)
    if not (damaged and game.seat_of(actor.user_id)):
        require_host(game, actor, Control.END)
    require_open(game)
    return damaged


async def end(games: Games, actor: Actor, game_id: int) -> GameView:
    """The game is still open afterwards if the other players have been asked to agree."""
    async with games.lock(game_id, even_if_damaged=True) as locked:
        change = Ended(own_seat_number(locked.game, actor))
        if _check_end(locked.game, actor):
            await apply_change(locked, change, present=actor.user_id)
        else:
            await agreement.request(locked, actor, change)
    return locked.game.view()


async def replace_departed_host(games: Games, actor: Actor, game_id: int, departed: int) -> None:
    """The host has left the server, so the player who found that out takes over."""
    async with games.lock(game_id) as locked:
        game = locked.game
        old, new = game.seat_of(departed), game.seat_of(actor.user_id)
        if game.host_id != departed or not game.open or not old or not new or new.left:
            return
        locked.make_host(new)
        if game.status == Status.LOBBY:
            vacate(locked, old, Left(old.number))
        else:
            locked.note_presence(new)
            old.away = old.seen_round != game.round
            move_on(locked)
