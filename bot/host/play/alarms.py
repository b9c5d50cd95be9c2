"""When the clock next has work in a game: a reminder, a stalled round, a computer's turn, the deadline."""

from collections.abc import Mapping

from bot.host.times.quiet_hours import quiet_until
from bot.model.game import AnyGame, Hold, LastClock, Status
from bot.model.numbers import DAY, HOUR, MINUTE
from bot.model.preferences import Person
from bot.store.models import StoredGame, StoredSeat

STALLS_AFTER, LAST_CLOCK = 7 * DAY, 3 * DAY


def round_length(game: StoredGame) -> int:
    return LAST_CLOCK if game.last_clock == LastClock.RUNNING else game.pace or 0


def stalls_after(game: AnyGame) -> int:
    return max(STALLS_AFTER, (game.pace or 0) + DAY)


def stalls_at(game: StoredGame) -> int | None:
    """From when any player may start the last clock. A pause or extensions stall a round as no clock does."""
    if not game.traits.clocked or game.status != Status.PLAYING or game.hold == Hold.ASLEEP:
        return None
    return game.round_opened_at + stalls_after(game)


def reminder_at(game: StoredGame) -> int | None:
    """With a quarter of the round left."""
    if game.deadline is None or game.reminded or game.status != Status.PLAYING:
        return None
    return game.deadline - round_length(game) // 4


def to_remind(game: StoredGame) -> list[StoredSeat]:
    return (
        [seat for seat in game.awaited if seat.user_id and not seat.reminded_early]
        if reminder_at(game)
        else []
    )


def early_reminder_at(game: StoredGame, person: Person, now: int) -> int | None:
    """Ahead of this person's quiet hours, if those would hold their reminder until it is of no use."""
    usual = reminder_at(game)
    if not usual or not game.deadline or not (morning := quiet_until(person, usual)):
        return None
    if morning <= game.deadline - min(HOUR, round_length(game) // 8):
        return None
    evening = morning - ((person.quiet_to or 0) - (person.quiet_from or 0)) * MINUTE % DAY
    if quiet_until(person, evening - 1) == morning:
        evening -= HOUR  # The night on which the clocks go back is longer.
    return max(evening - HOUR, (game.clock_from + evening) // 2) if now < evening else None


def next_alarm(game: StoredGame, people: Mapping[int, Person], now: int) -> int | None:
    """`people` are those of `to_remind`."""
    early = (early_reminder_at(game, person, now) for person in people.values())
    stall = None if game.last_clock else stalls_at(game)
    return min(filter(None, (game.deadline, reminder_at(game), game.think_at, stall, *early)), default=None)


def alarm_inputs(game: StoredGame) -> object:
    """All that `next_alarm` reads of a game, so that the usual tap need not plan it again."""
    reminders = reminder_at(game), [seat.number for seat in to_remind(game)]
    return game.deadline, game.think_at, stalls_at(game), game.last_clock, reminders
