"""When a lobby starts or a holiday ends, as people type it: in 20m, fri 19:30 London, 3 Jan, or when full."""

import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from babel.dates import get_day_names, get_month_names

from bot.host.times.durations import read_duration, seconds_in
from bot.host.times.zones import read_zone, zone_in_words, zone_named
from bot.model.errors import Refused
from bot.model.numbers import DAY
from bot.words.durations import in_words
from rules.errors import quote
from rules.notation import tidy
from rules.phrases import _

FURTHEST = 30 * DAY
WHEN_FULL = "when full"

_BY_HAND = ("", "none", "no", "off", "manual")
_NO_HOLIDAY = ("off", "no", "none", "end", "back", "now", "cancel", "stop", "0")
_WEEKDAYS = {name.lower(): number for number, name in get_day_names("wide", locale="en").items()}
_MONTHS = {name.lower(): number for number, name in get_month_names("wide", locale="en").items()}


def _any_form_of(names: dict[str, int]) -> str:
    return "|".join(name[:length] for name in names for length in range(len(name), 2, -1))


_DAY, _MONTH = r"(?P<day>[0-9]{1,2})(?:st|nd|rd|th)?", rf"(?P<month>{_any_form_of(_MONTHS)})"
_YEAR = r"(?: (?P<year>[0-9]{4}))?"
_ISO = re.compile(r"\b(?P<year>[0-9]{4})-(?P<month>[0-9]{1,2})-(?P<day>[0-9]{1,2})(?:t|\b)")
_DATES = (
    _ISO,
    re.compile(rf"(?<![\w:.]){_DAY} ?(?:of )?{_MONTH}{_YEAR}\b"),
    re.compile(rf"\b{_MONTH} ?{_DAY}{_YEAR}\b(?![:.][0-9])"),
)
_NEAR_DAY = re.compile(rf"\b(?:(next) |this )?(today|tonight|tomorrow|{_any_form_of(_WEEKDAYS)})\b")
_TIME = re.compile(
    r"(?P<hour>[0-9]{1,2})(?:[:.h]?(?P<minute>[0-5][0-9]))? ?(?P<half>[ap]m|h)?(?: (?P<zone>.+))?"
)


class Start(NamedTuple):
    """With neither, the host presses Start."""

    at: int | None = None
    when_full: bool = False


def read_start(text: str, zone: str, now: int) -> Start:
    """`zone` is the person's own, if they have set one."""
    typed = _words(text)
    if typed in _BY_HAND:
        return Start()
    if typed in (WHEN_FULL, "full", "if full", "once full"):
        return Start(when_full=True)
    at = _without_a_zone(typed, now) or _on_the_clock(text, typed, zone, now)
    if at <= now:
        raise Refused(_("{text} is in the past. Give a time that is still to come.", text=quote(text)))
    if at > now + FURTHEST:
        raise Refused(_("{text} is more than {time} away.", text=quote(text), time=in_words(FURTHEST)))
    return Start(at)


def start_to_type(start: Start, zone: str) -> str:
    """A spelling that is read as this start, to the minute."""
    if start.at is None:
        return WHEN_FULL if start.when_full else ""
    zone = zone or "UTC"
    return f"{datetime.fromtimestamp(start.at, zone_named(zone)):%Y-%m-%d %H:%M} {zone_in_words(zone)}"


def ends_a_holiday(text: str) -> bool:
    return _words(text) in _NO_HOLIDAY


def read_holiday_end(text: str, zone: str, now: int) -> int:
    """`now` for no holiday. A date alone lasts to the end of that day, in UTC for someone with no zone."""
    if ends_a_holiday(text):
        return now
    typed = re.sub(r"^(?:(?:for|in|on|until|till?|to|through|back|the) )+", "", _words(text))
    if (length := seconds_in(typed)) is not None:
        until = now + length
    else:
        try:
            until = _without_a_zone(typed, now) or _end_of_day(typed, zone or "UTC", now)
        except Refused:
            raise Refused(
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
    coming = "next " if re.fullmatch(_any_form_of(_WEEKDAYS), whole) else ""
    return _on_the_clock(typed, f"{coming}{whole} 24:00", zone, now)


def _without_a_zone(typed: str, now: int) -> int | None:
    if stamp := re.fullmatch(r"<t:([0-9]{1,11})(?::[a-z])?>", typed):
        return int(stamp[1])
    if typed.startswith("in "):
        return now + read_duration(typed.removeprefix("in "))
    if not re.fullmatch(r"(1[3-9]|2[0-3])h[0-5][0-9]", typed):  # As the French write half past eight.
        with suppress(Refused):
            return now + read_duration(typed)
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
    minutes = _minutes(text, clock, exact=bool(dated and dated.re is _ISO), evening="tonight" in typed)
    if not (zone := read_zone(clock["zone"]) if clock["zone"] else zone):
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
    month = int(found["month"]) if found["month"].isdigit() else _number_of(found["month"], _MONTHS)
    year = int(found["year"] or today.year + round((today.month - month) / 12))
    return date(year, month, int(found["day"]))


def _near_days(found: re.Match[str] | None, today: date) -> list[date]:
    """The days that may be meant. The first on which the time is still to come is taken."""
    if found is None:
        ahead = [0, 1]
    elif found[2] in ("today", "tonight", "tomorrow"):
        ahead = [1 if found[2] == "tomorrow" else 0]
    else:
        first = (_number_of(found[2], _WEEKDAYS) - today.weekday()) % 7
        ahead = [first or 7] if found[1] else [first, first + 7]
    return [today + timedelta(days) for days in ahead]


def _number_of(typed: str, names: dict[str, int]) -> int:
    return next(number for name, number in names.items() if name.startswith(typed))


def _not_a_time(text: str) -> Refused:
    return Refused(
        _(
            "{text} is not a time to start. Try in 20m, 8pm, fri 19:30, 31 Dec 20:00, or when full.",
            text=quote(text),
        )
    )
