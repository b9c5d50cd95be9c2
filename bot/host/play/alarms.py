"""When the clock next has work in a game: a reminder, a stalled round, a computer's turn, the deadline."""

from collections.abc import Mapping

from bot.host.times.quiet_hours import hour_outside, quiet_until
from bot.model.game import LONG_ROUND, AnyGame, Hold, LastClock, Status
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
    return None if game.waiting_since or game.traits.in_step else game.round_opened_at + stalls_after(game)


def kept_open_for(game: StoredGame) -> list[StoredSeat]:
    """Those whose quiet hours could put off the deadline."""
    if game.status != Status.PLAYING or (game.pace or 0) < LONG_ROUND or game.deadline is None:
        return []
    return game.awaited if game.deadline < game.round_opened_at + DAY and not game.traits.in_step else []


def fair_deadline(game: StoredGame, people: Mapping[int, Person]) -> int:
    """By when everyone has had an hour outside their quiet hours, but no more than a day into the round.

    Hours that were changed after the round's first do not count, or they would buy time at the last minute.
    """
    opened = game.round_opened_at
    awaited = _of(kept_open_for(game), people)
    ends = (hour_outside(person, opened) for person in awaited if person.quiet_since <= opened + HOUR)
    return min(max(ends, default=0), opened + DAY)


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
    """`people` include those of `to_remind`."""
    early = (early_reminder_at(game, person, now) for person in _of(to_remind(game), people))
    returns = (seat.holiday_until for seat in game.holidaymakers)
    stall = None if game.last_clock else stalls_at(game)
    times = game.starts_at, game.deadline, reminder_at(game), game.think_at, stall, *early, *returns
    return min(filter(None, times), default=None)


def _of(seats: list[StoredSeat], people: Mapping[int, Person]) -> list[Person]:
    return [people[seat.user_id] for seat in seats if seat.user_id]


def alarm_inputs(game: StoredGame) -> object:
    """All that `next_alarm` reads of a game, so that the usual tap need not plan it again."""
    reminders = reminder_at(game), [seat.number for seat in to_remind(game)]
    returns = [seat.holiday_until for seat in game.holidaymakers]
    return game.starts_at, game.deadline, game.think_at, stalls_at(game), game.last_clock, reminders, returns
