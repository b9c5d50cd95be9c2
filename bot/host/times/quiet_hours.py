"""Quiet hours, in each person's own time zone."""

import re
from contextlib import suppress
from datetime import datetime, time, timedelta

from bot.host.times import words
from bot.host.times.reading import Unread, understood, with_clocks
from bot.host.times.zones import zone_named
from bot.model.errors import Refused
from bot.model.numbers import HOUR
from bot.model.preferences import Person
from render.language import ENGLISH, Language
from rules.errors import quote
from rules.notation import tidy
from rules.phrases import _

_TIME = r"([0-9]{1,2})(?:[:.h]?([0-5][0-9]))?h?([ap]m)?"
_HOURS = re.compile(rf"(?:from)?(?P<start>{_TIME})(?:[-–—]+|to|until)(?P<end>{_TIME})\.?")

Span = tuple[int, int]
"""From and to, in minutes after midnight."""


def read_quiet_hours(text: str, language: Language = ENGLISH) -> Span | None:
    """None for no quiet hours."""
    spans = _understood(text, language)
    if len(spans) > 1:
        raise Refused(
            _(
                "Does {text} mean {one} or {other}? Give one of those.",
                text=quote(text),
                one=span_to_type(spans[0]),
                other=span_to_type(spans[1]),
            )
        )
    return spans[0] if spans else None


def spans_meant(text: str, language: Language) -> list[Span]:
    with suppress(Refused):
        return _understood(text, language)
    return []


def _understood(text: str, language: Language) -> list[Span]:
    def read(english: str) -> list[Span]:
        if (spans := _spans(english)) or _squeezed(english) in words.OFF.split("|"):
            return spans
        raise Unread(
            _("{text} is not a span of quiet hours. Try 22:00-07:00, 10pm-7am, or off.", text=quote(text))
        )

    return understood(text, language, read, _shape)


def _shape(reading: str, language: Language) -> str:
    """Someone who says "11 to 7 o'clock" may well mean the night."""
    reading = with_clocks(reading, exact=False)
    return re.sub(r"( ?(\b(at|from|until|and)\b|[-–—−~〜]) ?)+", "-", reading).strip("-")


def _spans(text: str) -> list[Span]:
    """The shortest spans that the text can mean: two if it is in doubt, and the likelier first."""
    if not (found := _HOURS.fullmatch(_squeezed(text))):
        return []
    ends = found.group(2, 3, 4), found.group(6, 7, 8)
    if any(int(hours) > (12 if half else 24) for hours, _minutes, half in ends):
        return []
    exact = any(
        _on_24_hour_clock(found[name], *end) for name, end in zip(("start", "end"), ends, strict=True)
    )
    starts, stops = (_readings(hours, minutes, half, exact) for hours, minutes, half in ends)
    spans = [(start, stop) for start in starts for stop in stops if start != stop]
    shortest = [span for span in spans if _length(span) == min(map(_length, spans))]
    as_written = (starts[0], stops[0])
    if as_written in shortest:
        return [as_written]
    if shortest and any(hours[0] == "0" and not half for hours, _minutes, half in ends):
        return [*shortest, as_written]  # 11:30-07:00 is good on either clock.
    return sorted(shortest, key=lambda span: span[1] > 720)


def span_in_words(span: Span) -> str:
    return "-".join(map(time_of_day, span))


def span_to_type(span: Span) -> str:
    """A spelling that is read as this span and no other."""
    if _spans(plain := span_in_words(span)) == [span]:
        return plain
    return "-".join(f"{end // 60 % 12 or 12}:{end % 60:02}{'am' if end < 720 else 'pm'}" for end in span)


def time_of_day(minutes: int) -> str:
    return f"{minutes // 60:02}:{minutes % 60:02}"


def _squeezed(text: str) -> str:
    typed = re.sub(r"([ap])\.m\.?", r"\1m", "".join(tidy(text).lower().split()))
    return typed.replace("midnight", "12am").replace("noon", "12pm")


def _on_24_hour_clock(typed: str, hours: str, minutes: str | None, half: str | None) -> bool:
    """Such as 22, 00:30, 7h or 1100."""
    return not half and (not 1 <= int(hours) <= 12 or "h" in typed or typed == f"{hours}{minutes}")


def _readings(hours: str, minutes: str | None, half: str | None, exact: bool) -> list[int]:
    """The times that one end may be, starting with the one written."""
    hour = int(hours) % 12 + (12 if half == "pm" else 0) if half else int(hours)
    sure = half or exact or hours[0] == "0"
    return [each % 24 * 60 + int(minutes or 0) for each in ([hour] if sure else [hour, hour + 12])]


def _length(span: Span) -> int:
    return (span[1] - span[0]) % 1440


def hour_outside(person: Person, start: int) -> int:
    """When their first whole hour outside their quiet hours ends."""
    return (quiet_until(person, start) or quiet_until(person, start + HOUR - 1) or start) + HOUR


def quiet_until(person: Person, now: int) -> int | None:
    """When this person's quiet hours end, or None if they are not in them."""
    if person.quiet_from is None or person.quiet_to is None:
        return None
    local = datetime.fromtimestamp(now, zone_named(person.zone))
    if _length((person.quiet_from, local.hour * 60 + local.minute)) >= _length(
        (person.quiet_from, person.quiet_to)
    ):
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
