"""Leaving a game, and ending it."""

from bot.host.access import (
    require_host,
    require_open,
    require_say,
    require_seat,
    require_still_seated,
    require_watcher,
)
from bot.host.actor import Actor
from bot.host.games import Games, no_such_game
from bot.host.play import agreement
from bot.host.play.changes import vacate
from bot.host.play.rounds import end_early
from bot.host.replay import is_damaged
from bot.model.errors import Advice, Refused
from bot.model.events import Ended
from bot.model.game import Game, GameView, S, Seat, Status
from bot.store.database import Transaction
from bot.store.models import StoredGame, StoredSeat
from rules.phrases import _


async def leave(games: Games, actor: Actor, game_id: int, *, only_lobby: bool = False) -> GameView:
    async with games.lock(game_id) as locked:
        seat = check_leave(locked.game, actor)
        if only_lobby and locked.game.status != Status.LOBBY:
            raise Refused(_("Game {game} has started.", game=game_id), Advice.LEAVE_ALL_THE_SAME)
        await vacate(locked, seat)
    return locked.game.view()


def check_leave(game: Game[S], actor: Actor) -> S:
    seat = require_seat(game, actor)
    require_open(game)
    require_still_seated(game, seat)
    return seat


async def check_end(games: Games, actor: Actor, game_id: int) -> tuple[GameView, list[Seat]]:
    """The game, and those who would have to agree to end it."""
    async with games.read() as transaction:
        if not (game := await transaction.games.get(game_id)):
            raise no_such_game(game_id)
        proposer = await _proposer_of_end(transaction, game, actor)
    view = game.view()
    return view, agreement.must_agree(view, actor) if proposer else []


async def _proposer_of_end(transaction: Transaction, game: StoredGame, actor: Actor) -> StoredSeat | None:
    """The seat that must ask the others, or None if this person can end the game alone.

    A lobby is its host's to close. A damaged game can be ended by anyone who sat in it.
    """
    require_watcher(game, actor)
    require_open(game)
    if is_damaged(game) and game.seat_of(actor.user_id):
        return None
    if game.status == Status.LOBBY:
        require_host(game, actor)
        return None
    return await require_say(transaction, game, actor)


async def end(games: Games, actor: Actor, game_id: int) -> GameView:
    """Ends a game, or asks its other players to agree to that, in which case it is still open afterwards."""
    async with games.lock(game_id, even_if_damaged=True) as locked:
        if proposer := await _proposer_of_end(locked.transaction, locked.game, actor):
            await agreement.propose(locked, proposer, Ended(None))
        else:
            seat = locked.game.seat_of(actor.user_id)
            end_early(locked, Ended(seat.number if seat else None), actor.user_id)
    return locked.game.view()
