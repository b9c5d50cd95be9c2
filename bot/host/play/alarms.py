"""When a game next needs attention: a reminder, the end of a holiday, a computer's turn, the deadline."""

from collections.abc import Mapping

from bot.model.game import Status
from bot.model.numbers import DAY, HOUR, MINUTE
from bot.model.preferences import Person
from bot.store.models import StoredGame, StoredSeat
from bot.times.quiet_hours import quiet_until


def reminder_at(game: StoredGame) -> int | None:
    """When to remind those still drawing: with a quarter of the pace left."""
    if game.deadline is None or game.reminded or game.status != Status.PLAYING:
        return None
    return game.deadline - game.pace // 4


def to_remind(game: StoredGame) -> list[StoredSeat]:
    return (
        [seat for seat in game.awaited if seat.user_id and not seat.reminded_early]
        if reminder_at(game)
        else []
    )


def early_reminder_at(game: StoredGame, person: Person, now: int) -> int | None:
    """When to remind someone ahead of their quiet hours, or None if the usual reminder will reach them."""
    usual, opened_at = reminder_at(game), game.clock.opened_at if game.clock else now
    if not usual or not game.deadline or not (morning := quiet_until(person, usual)):
        return None
    if morning <= game.deadline - min(HOUR, game.pace // 8):
        return None
    evening = morning - ((person.quiet_to or 0) - (person.quiet_from or 0)) * MINUTE % DAY
    if quiet_until(person, evening - 1) == morning:
        evening -= HOUR  # The night on which the clocks go back is longer.
    return max(evening - HOUR, (opened_at + evening) // 2) if now < evening else None


def next_alarm(game: StoredGame, people: Mapping[int, Person], now: int) -> int | None:
    """The next time at which the game needs attention. `people` include those of `to_remind`."""
    early = (early_reminder_at(game, person, now) for person in _of(to_remind(game), people))
    return min(filter(None, (*_fixed_alarms(game), *early)), default=None)


def _fixed_alarms(game: StoredGame) -> tuple[int | None, ...]:
    returns = (seat.holiday_until for seat in game.holidaymakers)
    starts_at = None if game.round else game.options.start.at
    return starts_at, game.deadline, reminder_at(game), game.think_at, *returns


def _of(seats: list[StoredSeat], people: Mapping[int, Person]) -> list[Person]:
    return [people[seat.user_id] for seat in seats if seat.user_id]


def alarm_inputs(game: StoredGame) -> object:
    """All that `next_alarm` reads of a game, so that the usual tap need not plan it again."""
    return _fixed_alarms(game), [seat.number for seat in to_remind(game)]
