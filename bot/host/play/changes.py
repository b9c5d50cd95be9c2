"""Ending a game, changing its pace and emptying a seat, once it is settled that they may be done."""

from dataclasses import replace

from bot.host.play.locked_game import Table
from bot.model.events import Change, Deserted, Ended, Finished, Left, PaceChanged, Removed
from bot.store.models import LastClock, PostKind, Seat, Status


def shortens(old: int | None, new: int | None) -> bool:
    return new is not None and (old is None or new < old)


async def apply_change(table: Table, change: Change, *, present: int, agreed: bool = False) -> None:
    match change:
        case Ended():
            _end(table, change, present)
        case PaceChanged():
            _change_pace(table, change)
        case Removed():
            seat = table.game.seat_numbered(change.seat)
            assert seat
            seat.removed = True
            seat.excused = agreed or not seat.missed or seat.seen_round == table.game.round
            if seat.user_id:
                await table.transaction.games.note_removal(table.game.id, seat.user_id)
            vacate(table, seat, change)


def vacate(table: Table, seat: Seat, why: Left | Removed) -> None:
    game, was_host = table.game, table.game.host_id
    if game.status == Status.LOBBY:
        game.seats.remove(seat)
        table.refresh_posts()
        if game.host_id == seat.user_id:
            game.host_id = game.people[0].user_id if game.people else None
        if not game.people:
            table.stop(Status.ENDED)
    elif game.people == [seat] and isinstance(why, Left):
        # The last to go has outlasted the others, and forfeits nothing to them.
        _end(table, Deserted(), seat.user_id)
    else:
        table.unseat(seat)
        table.announce(replace(why, new_host=game.host_id != was_host))
        if game.people:
            table.move_on()
        else:
            _end(table, Deserted(), None)


def _end(table: Table, event: Ended | Deserted, present: int | None) -> None:
    table.stop(Status.ENDED)
    table.announce(event, table.told_of_the_end(present))
    if table.game.results:
        table.owe(PostKind.RESULT, event=Finished())


def _change_pace(table: Table, change: PaceChanged) -> None:
    """The open round starts its new time afresh. Only a shorter pace ever takes time from it."""
    game, pace = table.game, change.seconds
    shorter, game.pace = shortens(game.pace, pace), pace
    if game.status == Status.PLAYING:
        if shorter or (pace is None and game.last_clock != LastClock.RUNNING):
            table.set_time_left(pace)
        elif game.last_clock != LastClock.RUNNING:
            table.set_time_left(max(pace or 0, table.time_left or 0))
    table.announce(change)
