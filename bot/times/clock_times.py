"""A time of day as it was typed, and the times that it may mean. Times are minutes after midnight."""

from collections.abc import Sequence
from dataclasses import dataclass

HALF_A_DAY, WHOLE_DAY = 12 * 60, 24 * 60

PARTS_OF_THE_DAY = {
    "dawn": range(0, 8),
    "morning": range(0, 12),
    "forenoon": range(6, 13),
    "daytime": range(10, 18),
    "noon": range(10, 18),
    "afternoon": range(12, 24),
    "evening": range(15, 26),
    "night": range(16, 30),
    "overnight": range(20, 31),
    "midnight": range(23, 28),
}
"""The hours in which a time must fall. Those from 24 are after the midnight that ends the day."""


@dataclass(frozen=True, slots=True)
class Clock:
    hour: int
    minutes: int = 0
    """Negative for a quarter to the hour."""
    half: str = ""
    """am or pm, if it was said."""
    mark: str = ""
    """h, oclock, hourmark for words such as Uhr and 時, or name for noon and midnight."""
    padded: bool = False
    """Written with a leading zero, as 09:00 is."""
    compact: bool = False
    """Written with no mark between hours and minutes, as 1930 is."""
    bare: bool = False
    """A lone number, which nothing shows to be a time of day."""
    doubtful: bool = False
    """True for "10 to 12", which may be a range."""

    @property
    def as_written(self) -> int:
        hour = self.hour % 12 + (12 if self.half == "pm" else 0) if self.half else self.hour
        return hour * 60 + self.minutes

    @property
    def on_either_clock(self) -> list[int]:
        """The time as written, and then in the other half of the day if it could be there."""
        if self.half or not 1 <= self.hour <= 12:
            return [self.as_written]
        return [self.as_written, self.as_written + HALF_A_DAY]

    def within(self, parts: Sequence[str]) -> list[int]:
        """The times that fall in all these parts of the day. "Tonight at 1 in the morning" is 25:00."""
        step = WHOLE_DAY if self.half or self.hour > 12 else HALF_A_DAY
        spans = [PARTS_OF_THE_DAY[part] for part in parts]
        return [
            time
            for time in range(self.as_written % step, 2 * WHOLE_DAY, step)
            if any(time // 60 in span for span in spans)
            and all(time // 60 in span or time // 60 - 24 in span for span in spans)
        ]
