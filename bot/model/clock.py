"""A table's clock: one deadline, which only rises, so that nobody can choose when another runs out of time.

The exceptions are a pace that the table agrees on, and a holiday that ends early.
"""

from dataclasses import dataclass, replace
from typing import Self

from bot.model.numbers import DAY, HOUR, Seconds, Time

LONGEST_PAUSE = 30 * DAY
MORE_TIME_USES = 3
"""How often each player may press More time in a game."""
SLOW_PACE = HOUR
"""From this pace on, players are not watching the channel, and a round allows for their quiet hours."""
HOLIDAY_PACE, HOLIDAY_SEATS = 8 * HOUR, 6
"""Holidays count from this pace on, and at tables of up to this many. More would always have someone away."""
AFTER_A_HOLIDAY = DAY
PACE_ONCE_WOKEN = DAY


@dataclass(frozen=True, slots=True)
class Clock:
    """A table's pace and deadline. Each method returns the clock as it is after one event."""

    pace: Seconds
    deadline: Time = 0
    """Without the holidays that are still going on. `closes_at` is what players are shown."""
    opened_at: Time = 0
    """When the round's time last started."""
    holiday_until: Time = 0
    """The end of the last holiday that is going on, or 0."""
    asleep: bool = False
    stopped_at: Time | None = None
    """Since when the time has been lost to the table: its posts cannot be sent, or its cup is paused."""

    @property
    def closes_at(self) -> int | None:
        """When the round closes, or None while the clock is asleep or stopped."""
        if self.asleep or self.stopped_at is not None:
            return None
        return max(self.deadline, self.holiday_until and self.holiday_until + AFTER_A_HOLIDAY)

    def round_opened(self, now: int, everyone_awake_by: int = 0) -> Self:
        """Gives a new round its time.

        `everyone_awake_by` is when each player will have had an hour outside their quiet hours.
        """
        length = max(self.pace, min(everyone_awake_by - now, DAY) if self.pace >= SLOW_PACE else 0)
        start = now if self.stopped_at is None else self.stopped_at
        return replace(self._at_least(start + length), opened_at=now)

    def extended(self, seconds: int, now: int) -> Self:
        return replace(self, deadline=self._deadline_if_holidays_end(now) + seconds)

    def paused_until(self, time: int) -> Self:
        return self._at_least(time + self.pace)

    def at_pace(self, pace: int, now: int, everyone_awake_by: int = 0) -> Self:
        """Starts afresh. Whether holidays count at this pace is for the caller to say again."""
        return replace(self, pace=pace, deadline=0, holiday_until=0).round_opened(now, everyone_awake_by)

    def with_holidays(self, until: int, now: int) -> Self:
        """Notes when the players' last holiday ends. One that has ended, early or not, leaves a day."""
        if until == self.holiday_until and not 0 < until <= now:
            return self
        deadline = max(self._deadline_if_holidays_end(now), until and min(until, now) + AFTER_A_HOLIDAY)
        return replace(self, deadline=deadline, holiday_until=until if until > now else 0)

    def fallen_asleep(self) -> Self:
        return replace(self, asleep=True)

    def woken(self, now: int) -> Self:
        """A pace of a day or more leaves everyone an hour outside their quiet hours."""
        return replace(self, asleep=False, pace=max(self.pace, PACE_ONCE_WOKEN)).round_opened(now)

    def stopped(self, now: int) -> Self:
        return replace(self, stopped_at=now) if self.stopped_at is None else self

    def restarted(self, now: int) -> Self:
        if self.stopped_at is None:
            return self
        return replace(self, stopped_at=None).extended(max(0, now - self.stopped_at), now)

    def after_outage(self, since: int, now: int) -> Self:
        """Adds the time for which the bot was down. A round that opened meanwhile has lost less."""
        lost = now - max(since, self.opened_at)
        if lost <= 0 or self.closes_at is None:
            return self
        return replace(self.extended(lost, now), opened_at=self.opened_at + lost)

    def shifted(self, seconds: int) -> Self:
        """Keeps the time that is left when the system's own clock has been moved by so much."""
        return replace(
            self, deadline=max(0, self.deadline + seconds), opened_at=max(0, self.opened_at + seconds)
        )

    def _at_least(self, time: int) -> Self:
        return replace(self, deadline=max(self.deadline, time))

    def _deadline_if_holidays_end(self, now: int) -> int:
        """The deadline with only that part of a holiday in it which has been taken by now."""
        return max(self.deadline, self.holiday_until and min(self.holiday_until, now) + AFTER_A_HOLIDAY)
