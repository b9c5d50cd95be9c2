"""What a game's alarm does: start it, remind, end a holiday, ask a computer, or close a round."""

from math import inf

from bot.host.lobby.starting import start_if_due
from bot.host.play.alarms import early_reminder_at, reminder_at, to_remind
from bot.host.play.locked_game import LockedGame, ids
from bot.host.play.rounds import ask_computers, reach_deadline, stop
from bot.model.game import Status
from bot.model.posts import PostKind


async def ring(locked: LockedGame, now: int) -> None:
    """Does whatever is due in a game. It looks under the lock, since a tap may have got here first.

    `now` is when the tick checked in: time since then may yet prove to be an outage.
    """
    game = locked.game
    locked.replan_alarm()
    if not game.open:
        return
    await start_if_due(locked, now)
    locked.follow_holidays()
    if game.deadline is not None and game.deadline <= now:
        if game.status == Status.LOBBY:
            stop(locked, Status.EXPIRED)
        elif not game.traits.in_step:
            await reach_deadline(locked)
        return
    await _remind(locked, now)
    if game.think_at and game.think_at <= now:
        ask_computers(locked)


async def _remind(locked: LockedGame, now: int) -> None:
    game, seats = locked.game, to_remind(locked.game)
    if (usual := reminder_at(game)) and usual <= now:
        game.reminded = True
        locked.refresh_posts()
    else:
        people = await locked.transaction.people.among(ids(seats))
        due = {user for user, who in people.items() if (early_reminder_at(game, who, now) or inf) <= now}
        seats = [seat for seat in seats if seat.user_id in due]
        for seat in seats:
            seat.reminded_early = True
    if seats:
        locked.owe(PostKind.REMINDER, ids(seats))
