"""Deals, and the contests that rank people on them."""

from dataclasses import dataclass, field
from hashlib import sha256
from typing import NamedTuple

from bot.model.errors import Refused
from bot.model.numbers import Count, Day, Id, Time


@dataclass(frozen=True, slots=True)
class Deal:
    """Every roll of a game, and the rules that they are played by. Views never hold one."""

    variant: str
    longest: str
    rolls: tuple[str, ...]
    day: Day | None = field(default=None, compare=False)
    """The day whose daily this is."""
    expert: int | None = field(default=None, compare=False)
    """The expert's score on a daily, once it is known."""

    @property
    def key(self) -> str:
        """A hash of the rolls and the rules, by which the tables refer to the deal."""
        return sha256("\n".join((self.variant, self.longest, *self.rolls)).encode()).hexdigest()[:32]


class UnknownCode(Refused):
    """What was typed is no contest's code."""


class NotPlayedYet(Refused):
    """A contest's boards cannot be shown, since they or everyone else has yet to finish."""


class NotAvailable(Refused):
    """That day's daily cannot be played now."""


@dataclass
class Reminder:
    """Someone's wish to be reminded of the daily."""

    user_id: int
    time_of_day: Count = 0
    """Seconds after midnight, UTC."""
    last_day: Day = 0
    """The last day on which they were reminded, or else the day on which they asked."""
    unanswered: Count = 0
    """The reminders since they last began a daily."""
    alarm_at: Time = 0
    channel_id: Id | None = None
    """The server's channel in which they asked, to which the message links."""


class Entry(NamedTuple):
    """One entrant's finished first attempt in a contest."""

    user_id: int
    name: str
    game_id: int
    seat: int
    total: int
    errors: int
    hints: int


@dataclass(frozen=True, slots=True)
class Ranking:
    """All that a contest's card may show."""

    code: str
    variant: str
    longest: str
    entries: tuple[Entry, ...]
    """Best first."""
    places: tuple[int, ...]

    def place_of(self, user_id: int | None) -> int | None:
        placed = zip(self.entries, self.places, strict=True)
        return next((place for entry, place in placed if entry.user_id == user_id), None)


class DailyEntry(NamedTuple):
    """One person's ranked daily, as a server lists it."""

    name: str
    total: int
    errors: int
    game_id: int
