"""Ending a game, changing its pace and emptying a seat, once it is settled that they may be done."""

from dataclasses import replace

from bot.host.play.locked_game import LockedGame, ids
from bot.host.play.rounds import end_early, move_on, stop
from bot.host.play.terms import shortens
from bot.host.results.ranking import decided_by_forfeit
from bot.model.events import Change, Deserted, Ended, Left, PaceChanged, Removed
from bot.model.game import LastClock, Status
from bot.store.models import StoredSeat


async def apply_change(locked: LockedGame, change: Change, *, present: int, agreed: bool = False) -> None:
    match change:
        case Ended():
            end_early(locked, change, present)
        case PaceChanged():
            _change_pace(locked, change)
        case Removed():
            seat = locked.game.seat_numbered(change.seat)
            assert seat
            if locked.game.regulars == [seat] and decided_by_forfeit(locked.game):
                end_early(locked, Ended(change.by), present)  # Nobody can take back a win by forfeit.
                return
            seat.removed = True
            seat.excused = agreed or not locked.game.is_absent(seat)
            if seat.user_id:
                await locked.transaction.removals.note(locked.game.id, seat.user_id)
            vacate(locked, seat, change)


def vacate(locked: LockedGame, seat: StoredSeat, why: Left | Removed) -> None:
    game, was_host = locked.game, locked.game.host_id
    if game.status == Status.LOBBY:
        game.seats.remove(seat)
        locked.refresh_posts()
        if game.host_id == seat.user_id:
            game.host_id = game.people[0].user_id if game.people else None
        if not game.people:
            stop(locked, Status.ENDED)
    elif game.regulars == [seat] and isinstance(why, Left) and not game.traits.in_step:
        # The last to go has outlasted the others, and forfeits nothing to them.
        end_early(locked, Deserted(), seat.user_id)
    else:
        locked.unseat(seat)
        locked.announce(replace(why, new_host=game.host_id != was_host), ids([seat] if seat.removed else []))
        if game.regulars or game.traits.in_step:
            move_on(locked)
        else:
            end_early(locked, Deserted(), None)


def _change_pace(locked: LockedGame, change: PaceChanged) -> None:
    """The open round starts its new time afresh. Only a shorter pace ever takes time from it."""
    game, pace = locked.game, change.seconds
    shorter, game.pace = shortens(game.pace, pace), pace
    if game.status == Status.PLAYING:
        if shorter or (pace is None and game.last_clock != LastClock.RUNNING):
            locked.set_time_left(pace)
        elif game.last_clock != LastClock.RUNNING:
            locked.set_time_left(max(pace or 0, locked.time_left or 0))
    locked.announce(change)
