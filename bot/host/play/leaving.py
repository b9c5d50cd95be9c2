"""Leaving a game, ending it, and replacing a host who has left the server."""

from bot.host.access import (
    Control,
    own_seat_number,
    require_host,
    require_open,
    require_seat,
    require_still_seated,
    require_watcher,
)
from bot.host.actor import Actor
from bot.host.games import Games
from bot.host.play import agreement
from bot.host.play.changes import apply_change, vacate
from bot.host.play.rounds import move_on
from bot.host.replay import is_damaged
from bot.model.errors import Advice, Refused
from bot.model.events import Ended, Left
from bot.model.game import Game, GameView, S, Seat, Status
from bot.store.models import StoredGame
from rules.phrases import _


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
        if game.host_id != departed or not game.open or not old or not new or new.left or new.late:
            return
        locked.make_host(new)
        if game.status == Status.LOBBY:
            vacate(locked, old, Left(old.number))
        else:
            locked.note_presence(new)
            old.away = old.seen_round != game.round
            move_on(locked)
