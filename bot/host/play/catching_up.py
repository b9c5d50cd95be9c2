"""Someone who joined late plays the dice already rolled at their own speed, and nobody waits for them."""

from bot.ai import easy
from bot.host.play.locked_game import LockedGame
from bot.host.replay import turn_of
from bot.model.game import Status
from bot.store.models import StoredSeat


def advance(locked: LockedGame) -> None:
    """Moves each guest who is done on to their next round, or level with the table if it was the table's."""
    for seat in locked.game.seats:
        if seat.catching_up and seat.done:
            if locked.game.round_of(seat) == locked.game.round:
                seat.catching_up = False
            else:
                _close_turn(seat)


def cut_short(locked: LockedGame) -> None:
    """Has the stand-in give each guest as many turns as the others have, once the game has stopped."""
    game = locked.game
    closed = game.round if game.status == Status.FINISHED else game.round - 1
    for seat in game.seats:
        while seat.catching_up and len(seat.turns) < closed:
            turn = turn_of(game, seat)
            if turn.unfinished():
                locked.set_draft(seat, easy.finish_turn(turn, specials=False))
                seat.stand_ins += (turn.round,)
            _close_turn(seat)
        seat.catching_up = False


def _close_turn(seat: StoredSeat) -> None:
    seat.turns += (seat.draft,)
    seat.draft, seat.hint, seat.done = "", "", False
