"""Ending a game, changing its pace and emptying a seat, once it is settled that they may be done."""

from dataclasses import replace

from bot.host.play.locked_game import LockedGame
from bot.model.events import Change, Deserted, Ended, Finished, Left, PaceChanged, Removed
from bot.model.game import LastClock, Status
from bot.model.posts import PostKind
from bot.store.models import StoredSeat


def shortens(old: int | None, new: int | None) -> bool:
    return new is not None and (old is None or new < old)


async def apply_change(locked: LockedGame, change: Change, *, present: int, agreed: bool = False) -> None:
    match change:
        case Ended():
            _end(locked, change, present)
        case PaceChanged():
            _change_pace(locked, change)
        case Removed():
            seat = locked.game.seat_numbered(change.seat)
            assert seat
            seat.removed = True
            seat.excused = agreed or not seat.missed or seat.seen_round == locked.game.round
            if seat.user_id:
                await locked.transaction.games.note_removal(locked.game.id, seat.user_id)
            vacate(locked, seat, change)


def vacate(locked: LockedGame, seat: StoredSeat, why: Left | Removed) -> None:
    game, was_host = locked.game, locked.game.host_id
    if game.status == Status.LOBBY:
        game.seats.remove(seat)
        locked.refresh_posts()
        if game.host_id == seat.user_id:
            game.host_id = game.people[0].user_id if game.people else None
        if not game.people:
            locked.stop(Status.ENDED)
    elif game.people == [seat] and isinstance(why, Left):
        # The last to go has outlasted the others, and forfeits nothing to them.
        _end(locked, Deserted(), seat.user_id)
    else:
        locked.unseat(seat)
        locked.announce(replace(why, new_host=game.host_id != was_host))
        if game.people:
            locked.move_on()
        else:
            _end(locked, Deserted(), None)


def _end(locked: LockedGame, event: Ended | Deserted, present: int | None) -> None:
    locked.stop(Status.ENDED)
    locked.announce(event, locked.told_of_the_end(present))
    if locked.game.results:
        locked.owe(PostKind.RESULT, event=Finished())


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
