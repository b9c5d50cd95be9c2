"""Quiet hours, in each person's own time zone."""

import re
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from bot.host.actor import Refused
from bot.store.models import Person
from rules.errors import quote
from rules.notation import tidy

_TIME = r"([0-9]{1,2})(?:[:.h]?([0-5][0-9]))?h?([ap]m)?"
_HOURS = re.compile(rf"(?:from)?{_TIME}(?:[-–—]+|to|until){_TIME}")


def read_quiet_hours(text: str) -> tuple[int, int] | None:
    """From and to, in minutes after midnight, or None for no quiet hours."""
    typed = "".join(tidy(text).lower().split()).replace("midnight", "12am").replace("noon", "12pm")
    if typed in ("off", "none", "no"):
        return None
    if found := _HOURS.fullmatch(typed):
        start, end = _minutes(*found.group(1, 2, 3)), _minutes(*found.group(4, 5, 6))
        if start is not None and end is not None and start != end:
            return start, end
    raise Refused(f"{quote(text)} is not a span of quiet hours. Try 22:00-07:00, 10pm-7am, or off.")


def _minutes(hours: str, minutes: str | None, half: str | None) -> int | None:
    hour = int(hours)
    if hour > (12 if half else 24):
        return None
    return (hour % 12 + 12 * (half == "pm") if half else hour % 24) * 60 + int(minutes or 0)


def quiet_until(person: Person, now: int) -> int | None:
    """When this person's quiet hours end, or None if they are not in them."""
    if person.quiet_from is None or person.quiet_to is None:
        return None
    local = datetime.fromtimestamp(now, ZoneInfo(person.zone or "UTC"))
    if (local.hour * 60 + local.minute - person.quiet_from) % 1440 >= (
        person.quiet_to - person.quiet_from
    ) % 1440:
        return None
    # When the clocks go back, the end can come twice in a night; the second is the later fold.
    ends = (
        datetime.combine(
            local.date() + timedelta(days), time(*divmod(person.quiet_to, 60), fold=fold), local.tzinfo
        )
        for days in (0, 1)
        for fold in (0, 1)
    )
    return next(int(end.timestamp()) for end in ends if end.timestamp() > now)
