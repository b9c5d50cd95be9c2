"""Carrying out what a table has agreed on, and emptying a seat."""

from dataclasses import replace

from bot.host.play.locked_game import LockedGame, ids
from bot.host.play.rounds import end_early, move_on, stop
from bot.model.events import Change, Deserted, Ended, Left, PaceChanged, Paused, Removed
from bot.model.game import Status
from bot.model.lobby_events import RemovedFromLobby
from bot.model.posts import PostKind
from bot.store.models import StoredSeat


async def apply_change(locked: LockedGame, change: Change, *, present: int | None) -> None:
    """The person `present` has just acted, and needs no ping."""
    match change:
        case Ended():
            end_early(locked, change, present)
        case Paused():
            locked.set_clock(locked.clock.paused_until(change.until))
            locked.announce(change)
        case PaceChanged(seconds=pace):
            locked.set_clock(locked.clock.at_pace(pace, locked.now, await locked.everyone_awake_by(pace)))
            locked.follow_holidays()
            locked.announce(change, ids(locked.game.people, but=present))


async def apply_if_agreed(locked: LockedGame, *, present: int | None) -> None:
    """Carries out the open proposal once every player who is not away has agreed."""
    game = locked.game
    if game.proposal and game.proposal.open and not game.undecided:
        game.proposal = replace(game.proposal, open=False)
        await apply_change(locked, game.proposal.asked.change, present=present)


async def remove_seat(locked: LockedGame, seat: StoredSeat) -> None:
    """Takes someone out for good, and tells them."""
    if seat.user_id:
        await locked.transaction.removals.note(locked.game.id, seat.user_id)
    seat.removed = True
    await vacate(locked, seat)
    if seat.user_id and not locked.game.round:
        locked.owe(PostKind.ALERT, (seat.user_id,), RemovedFromLobby())


async def vacate(locked: LockedGame, seat: StoredSeat) -> None:
    game = locked.game
    if game.status == Status.LOBBY:
        leave_lobby(locked, seat)
    elif game.players == [seat] and not seat.removed and not game.traits.in_step:
        # The last to go has outlasted the others, and forfeits nothing to them.
        end_early(locked, Deserted(), seat.user_id)
    else:
        locked.unseat(seat)
        if seat.removed:
            locked.announce(Removed(seat.number), ids([seat]))
        else:
            locked.announce(Left(seat.number))
        if not game.players and not game.traits.in_step:
            end_early(locked, Deserted(), None)
            return
        await apply_if_agreed(locked, present=None)
        if game.open:
            await move_on(locked)


def leave_lobby(locked: LockedGame, seat: StoredSeat) -> None:
    """A lobby is run by whoever has sat in it longest, and closes when its last person goes."""
    game = locked.game
    game.seats.remove(seat)
    locked.refresh_posts()
    if game.host_id == seat.user_id:
        game.host_id = game.people[0].user_id if game.people else None
    if not game.people:
        stop(locked, Status.ENDED)
