"""When a lobby starts or a holiday ends, as people type it: in 20m, fri 19:30 London, 3 Jan, or when full."""

import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from bot.host.times import words
from bot.host.times.durations import as_a_length, length_of, seconds_in
from bot.host.times.reading import (
    MONTHS,
    WEEKDAYS,
    Unread,
    readings_of,
    understood,
    with_clocks,
    with_months_named,
    without,
)
from bot.host.times.zones import read_english_zone, zone_in_words, zone_named
from bot.model.errors import Refused
from bot.model.numbers import DAY
from bot.words.durations import in_words
from render.language import ENGLISH, Language
from rules.errors import quote
from rules.notation import tidy
from rules.phrases import _

FURTHEST = 30 * DAY

_BY_HAND = ("", *words.OFF.split("|"), *words.BY_HAND.split("|"))
_NO_HOLIDAY = ("0", *words.OFF.split("|"), *words.BACK.split("|"))
_DAYS_AHEAD = {"today": 0, "tonight": 0, "tomorrow": 1, "overmorrow": 2}


def _any_form_of(names: dict[str, int]) -> str:
    return "|".join(name[:length] for name in names for length in range(len(name), 2, -1))


_DAY, _MONTH = r"(?P<day>[0-9]{1,2})(?:st|nd|rd|th)?", rf"(?P<month>{_any_form_of(MONTHS)})"
_YEAR = r"(?: (?P<year>[0-9]{4}))?"
_ISO = re.compile(r"\b(?P<year>[0-9]{4})-(?P<month>[0-9]{1,2})-(?P<day>[0-9]{1,2})(?:t|\b)")
_DATES = (
    _ISO,
    re.compile(rf"(?<![\w:.]){_DAY} ?(?:of )?{_MONTH}{_YEAR}\b"),
    re.compile(rf"\b{_MONTH} ?{_DAY}{_YEAR}\b(?![:.][0-9])"),
)
_NEAR_DAY = re.compile(rf"\b(?:(next) |this )?({'|'.join(_DAYS_AHEAD)}|{_any_form_of(WEEKDAYS)})\b")
_TIME = re.compile(
    r"(?P<hour>[0-9]{1,2})(?:[:.h]?(?P<minute>[0-5][0-9]))? ?(?P<half>[ap]m|h)?(?: (?P<zone>.+))?"
)


class Start(NamedTuple):
    """With neither, the host presses Start."""

    at: int | None = None
    when_full: bool = False


def read_start(text: str, zone: str, now: int, language: Language = ENGLISH) -> Start:
    """`zone` is the person's own, if they have set one."""
    if language != ENGLISH:  # Only English has 20h for a length, more often than for the evening.
        for reading in readings_of(text, language):
            if re.fullmatch(r"(1[3-9]|2[0-3]) oclock( [0-5][0-9])?", reading):
                return _start(_as_a_start(reading, language), text, zone, now)
    return understood(text, language, lambda typed: _start(typed, text, zone, now), _as_a_start, zoned=True)


def _as_a_start(reading: str, language: Language) -> str:
    if "in" in reading.split():
        return f"in {as_a_length(without(reading, 'in', 'at', 'from'))}"
    return as_a_length(_as_a_moment(reading.replace("from", "at"), language, timed=True))


def _as_a_moment(reading: str, language: Language, *, timed: bool) -> str:
    return with_clocks(with_months_named(reading, language, timed=timed), exact="tonight" not in reading)


def _start(english: str, text: str, zone: str, now: int) -> Start:
    typed = _words(english)
    if without(typed, "at") in words.FULL.split("|"):
        return Start(when_full=True)
    if typed in _BY_HAND:
        return Start()
    at = _without_a_zone(typed, text, now) or _on_the_clock(text, typed, zone, now)
    if at <= now:
        raise Refused(_("{text} is in the past. Give a time that is still to come.", text=quote(text)))
    if at > now + FURTHEST:
        raise Refused(_("{text} is more than {time} away.", text=quote(text), time=in_words(FURTHEST)))
    return Start(at)


def start_to_type(start: Start, zone: str) -> str:
    """A spelling that is read as this start, to the minute."""
    if start.at is None:
        return words.WHEN_FULL if start.when_full else ""
    zone = zone or "UTC"
    return f"{datetime.fromtimestamp(start.at, zone_named(zone)):%Y-%m-%d %H:%M} {zone_in_words(zone)}"


def ends_a_holiday(text: str, now: int, language: Language = ENGLISH) -> bool:
    with suppress(Refused):
        return read_holiday_end(text, "", now, language) == now
    return False


def read_holiday_end(text: str, zone: str, now: int, language: Language = ENGLISH) -> int:
    """`now` for no holiday. A date alone lasts to the end of that day, in UTC for someone with no zone."""
    return understood(text, language, lambda typed: _holiday_end(typed, text, zone, now), _as_a_holiday)


def _as_a_holiday(reading: str, language: Language) -> str:
    rest = without(_as_a_moment(reading, language, timed=False), "until", "in", "for", "at")
    said, length = reading.split(), as_a_length(rest)
    if seconds_in(length) is not None and "in" not in said and {"until", "at"} & {*said}:
        return ""  # 3日まで is until the third, and not for three days.
    return length


def _holiday_end(english: str, text: str, zone: str, now: int) -> int:
    if _words(english) in _NO_HOLIDAY:
        return now
    typed = re.sub(r"^(?:(?:for|in|on|until|till?|to|through|back|the) )+", "", _words(english))
    if (length := seconds_in(typed)) is not None:
        until = now + length
    else:
        try:
            until = _without_a_zone(typed, text, now) or _end_of_day(typed, zone or "UTC", now)
        except Refused:
            raise Unread(
                _(
                    "{text} is not a date or a length of time. Try 5 days, 2 weeks, friday, 3 Jan, or off.",
                    text=quote(text),
                )
            ) from None
    if until <= now:
        raise Refused(_("{text} is in the past. Give a time that is still to come.", text=quote(text)))
    return until


def _words(text: str) -> str:
    return " ".join(tidy(text).lower().strip("`. ").split())


def _end_of_day(typed: str, zone: str, now: int) -> int:
    """Or the time of day that is given with it. A time with no day may be a number that lacks its unit."""
    rest = whole = " ".join(typed.replace(",", " ").split())
    for pattern in (*_DATES, _NEAR_DAY):
        rest = pattern.sub("", rest, 1)
    if rest == whole:
        raise _not_a_time(typed)
    if rest.strip():
        return _on_the_clock(typed, whole, zone, now)
    coming = "next " if re.fullmatch(_any_form_of(WEEKDAYS), whole) else ""
    return _on_the_clock(typed, f"{coming}{whole} 24:00", zone, now)


def _without_a_zone(typed: str, text: str, now: int) -> int | None:
    if stamp := re.fullmatch(r"<t:([0-9]{1,11})(?::[a-z])?>", typed):
        return int(stamp[1])
    if typed.startswith("in "):
        return now + length_of(typed.removeprefix("in "), text)
    if not re.fullmatch(r"(1[3-9]|2[0-3])h[0-5][0-9]", typed):  # As the French write half past eight.
        with suppress(Refused):
            return now + length_of(typed, text)
    return None


def _on_the_clock(text: str, typed: str, zone: str, now: int) -> int:
    rest = re.sub(r"\b([ap])\.m\b\.?|(?<=[0-9])([ap])\.m\b\.?", r"\1\2m", typed.replace(",", " "))
    rest = re.sub(r"\bnoon\b", "12pm", re.sub(r"\bmidnight\b", "24:00", rest))
    rest = " ".join(word for word in rest.split() if word not in ("at", "on"))
    dated = next(filter(None, (pattern.search(rest) for pattern in _DATES)), None)
    rest = rest.replace(dated[0], " ", 1) if dated else rest
    near = _NEAR_DAY.search(rest)
    rest = rest.replace(near[0], " ", 1) if near else rest
    if not (clock := _TIME.fullmatch(" ".join(rest.split()))):
        raise _not_a_time(text)
    if clock["zone"] and re.match(r"(oclock|hours|minutes|days|[0-9])", clock["zone"]):
        raise _not_a_time(text)
    minutes = _minutes(text, clock, exact=bool(dated and dated.re is _ISO), evening="tonight" in typed)
    if not (zone := read_english_zone(clock["zone"]) if clock["zone"] else zone):
        raise Refused(
            _(
                "I do not know your time zone. Add a large city near you, as in 8pm London, or give a "
                "length of time, as in 2 hours."
            )
        )
    place = zone_named(zone)
    today = datetime.fromtimestamp(now, place).date()
    try:
        days = [_date(dated, today)] if dated else _near_days(near, today)
        times = [datetime.combine(day, time(), place) + timedelta(minutes=minutes) for day in days]
        moments = [int(each.timestamp()) for each in times]
    except (ValueError, OverflowError):
        raise _not_a_time(text) from None
    return next((moment for moment in moments if moment > now), moments[-1])


def _minutes(text: str, clock: re.Match[str], *, exact: bool, evening: bool) -> int:
    """After midnight."""
    hour, minute, half = int(clock["hour"]), int(clock["minute"] or 0), clock["half"]
    if 60 * hour + minute > 1440 or (half in ("am", "pm") and not 1 <= hour <= 12):
        raise _not_a_time(text)
    if half in ("am", "pm"):
        hour = hour % 12 + (12 if half == "pm" else 0)
    elif 1 <= hour <= 12 and not (exact or half or clock["hour"].startswith("0")):
        if not evening:
            written = f"{hour}:{minute:02}"
            raise Refused(
                _(
                    "Does {text} mean {one} or {other}? Give one of those.",
                    text=quote(text),
                    one=quote(f"{written}am"),
                    other=quote(f"{written}pm"),
                )
            )
        hour += 12
    return 60 * hour + minute


def _date(found: re.Match[str], today: date) -> date:
    """With no year, the nearest."""
    month = int(found["month"]) if found["month"].isdigit() else _number_of(found["month"], MONTHS)
    year = int(found["year"] or today.year + round((today.month - month) / 12))
    return date(year, month, int(found["day"]))


def _near_days(found: re.Match[str] | None, today: date) -> list[date]:
    """The days that may be meant. The first on which the time is still to come is taken."""
    if found is None:
        ahead = [0, 1]
    elif found[2] in _DAYS_AHEAD:
        ahead = [_DAYS_AHEAD[found[2]]]
    else:
        first = (_number_of(found[2], WEEKDAYS) - today.weekday()) % 7
        ahead = [first or 7] if found[1] else [first, first + 7]
    return [today + timedelta(days) for days in ahead]


def _number_of(typed: str, names: dict[str, int]) -> int:
    return next(number for name, number in names.items() if name.startswith(typed))


def _not_a_time(text: str) -> Refused:
    return Unread(
        _(
            "{text} is not a time to start. Try in 20m, 8pm, fri 19:30, 31 Dec 20:00, or when full.",
            text=quote(text),
        )
    )
