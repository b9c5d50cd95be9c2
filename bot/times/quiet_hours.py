"""Quiet hours, in each person's own time zone."""

import re
from datetime import datetime, time, timedelta
from itertools import product

from bot.model.errors import Meaning, Unclear, Wanted
from bot.model.numbers import HOUR
from bot.model.preferences import Person
from bot.times.grammar import Said, parse
from bot.times.reading import Wording, find_meanings, which_is_meant
from bot.times.zones import zone_choices, zone_named
from render.language import ENGLISH, Language
from rules.errors import quote
from rules.phrases import _

_BETWEEN = re.compile(r"[-–—−~〜]+|\b(?:at|from|until|and)\b")
_AROUND = re.compile(r"^(?:from |at )+|(?: until| at)+$|\.$")

Span = tuple[int, int]
"""From and to, in minutes after midnight."""


def read_quiet_hours(text: str, language: Language = ENGLISH) -> Span | None:
    """None for no quiet hours."""
    spans = find_meanings(text, language, _spans_in)
    if len(spans) == 1:
        return spans[0]
    meanings = [Meaning(span_in_words(span), span_to_type(span)) for span in spans if span]
    reason = _("{text} is not a span of quiet hours. Try 22:00-07:00, 10pm-7am, or off.", text=quote(text))
    raise Unclear(which_is_meant(text, meanings) if meanings else reason, text, Wanted.QUIET_HOURS, meanings)


def zone_needed(language: Language) -> Unclear:
    """The question for someone who sets quiet hours and has no time zone."""
    reason = _("Quiet hours need your time zone. Pick it here, or type a large city near you.")
    return Unclear(reason, "", Wanted.ZONE, choices=zone_choices(language))


def spans_meant(text: str, language: Language) -> list[Span]:
    """Every span that the text may mean, the likeliest first."""
    return [span for span in find_meanings(text, language, _spans_in) if span]


def _spans_in(wording: Wording) -> list[Span | None]:
    if "off" in wording.readings:
        return [None]
    readings = (_AROUND.sub("", reading) for reading in wording.readings)
    return [
        span
        for reading in readings
        for cut in _BETWEEN.finditer(reading)
        for start in _times_in(reading[: cut.start()], wording.language)
        for end in _times_in(reading[cut.end() :], wording.language)
        for span in _spans(start, end)
    ]


def _times_in(reading: str, language: Language) -> list[Said]:
    return [said for said in parse(reading.strip(), language) if said.clock and not said.names_a_day]


def _spans(start: Said, end: Said) -> list[Span]:
    """The shortest spans between two times: two if it is in doubt, and the likelier first."""
    exact = _on_24_hour_clock(start) or _on_24_hour_clock(end)
    starts, stops = _minutes(start, exact), _minutes(end, exact)
    spans = [span for span in product(starts, stops) if _length(span)]
    if not spans:
        return []
    shortest = [span for span in spans if _length(span) == min(map(_length, spans))]
    as_written = (starts[0], stops[0])
    if as_written in shortest:
        return [as_written]
    if as_written in spans and any(_has_leading_zero(said) for said in (start, end)):
        return [*shortest, as_written]  # 11:30-07:00 is good on either clock.
    return sorted(shortest, key=lambda span: span[1] > 720)


def _on_24_hour_clock(said: Said) -> bool:
    """Such as 22, 00:30, 7h or 1100."""
    clock = said.clock
    if not clock or clock.half or clock.mark == "name" or said.parts:
        return False
    return not 1 <= clock.hour <= 12 or clock.mark == "h" or clock.compact


def _has_leading_zero(said: Said) -> bool:
    return bool(said.clock and said.clock.padded and not said.clock.half and not said.parts)


def _minutes(said: Said, exact: bool) -> list[int]:
    """The times that one end may be, starting with the one written."""
    clock = said.clock
    assert clock
    if said.parts:
        times = clock.within(said.parts)
    else:
        times = [clock.as_written] if exact or clock.padded else clock.on_either_clock
    return [minutes % 1440 for minutes in times]


def span_in_words(span: Span) -> str:
    return "-".join(map(time_of_day, span))


def span_to_type(span: Span) -> str:
    """A spelling that is read as this span and no other. An "h" says that the clock has 24 hours."""
    plain = span_in_words(span)
    return plain if spans_meant(plain, ENGLISH) == [span] else f"{plain}h"


def time_of_day(minutes: int) -> str:
    return f"{minutes // 60:02}:{minutes % 60:02}"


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
