"""A day that has been, as people type it."""

import re
import unicodedata
from contextlib import suppress
from datetime import date, timedelta

from bot.host.times.reading import MONTHS, WEEKDAYS, Unread, understood, with_months_named, without
from bot.model.errors import Refused
from render.language import ENGLISH, Language
from rules.phrases import _

_DAYS_BACK = {"today": 0, "yesterday": 1, "ereyesterday": 2}
_FILLERS = {"the", "of", "last", "on", "st", "nd", "rd", "th"}
_LEAP_YEARS_APART = 8


def read_past_day(typed: str, today: date, language: Language = ENGLISH) -> date:
    """With no year, the latest such day."""
    return understood(typed, language, lambda english: _past_day(english, today), _shape)


def _shape(reading: str, language: Language) -> str:
    return re.sub("^ago (.*)", r"\1 ago", without(with_months_named(reading, language), "at"))


def _past_day(typed: str, today: date) -> date:
    found = re.findall(r"[^\W\d_]+|[0-9]+", unicodedata.normalize("NFKC", typed).lower())
    words, day = [word for word in found if word not in _FILLERS], None
    with suppress(ValueError, OverflowError):
        day = _read(words, today)
    if day is None:
        raise Unread(_('I cannot read that day. Give one such as "yesterday", "3 March" or "2026-03-03".'))
    if day > today:
        raise Refused(_("That day has not come yet. Days begin at midnight, UTC."))
    return day


def _named(word: str, names: dict[str, int]) -> int | None:
    return next((number for name, number in names.items() if len(word) > 2 and name.startswith(word)), None)


def _read(words: list[str], today: date) -> date | None:
    match words:
        case [word] if word in _DAYS_BACK:
            return today - timedelta(_DAYS_BACK[word])
        case [word] if (weekday := _named(word, WEEKDAYS)) is not None:
            return today - timedelta((today.weekday() - weekday - 1) % 7 + 1)
        case [count, "d" | "day" | "days", "ago"]:
            return today - timedelta(int(count))
        case [count, "week" | "weeks", "ago"]:
            return today - timedelta(weeks=int(count))
        case [digits] if len(digits) == len("YYYYMMDD"):
            return date.fromisoformat(digits)
    numbers = [word for word in words if word.isdigit()]
    years = [int(number) for number in numbers if len(number) == len("YYYY")]
    small = [int(number) for number in numbers if len(number) < len("YYYY")]
    months = [_named(word, MONTHS) for word in words if not word.isdigit() and _named(word, WEEKDAYS) is None]
    if len(years) > 1 or len(years) + len(small) < len(numbers):
        return None
    match months, small:
        case [int(month)], [day]:
            readings = [(month, day)]
        case [], [first, second]:
            year_first = len(numbers[0]) == len("YYYY")
            readings = [(first, second)] if year_first else [(first, second), (second, first)]
        case _:
            return None
    days = {found for month, day in readings if (found := _latest(month, day, years, today))}
    if len(days) > 1:
        raise Refused(_('That could be either of two days. Name the month, as in "3 March".'))
    return days.pop() if days else None


def _latest(month: int, day: int, years: list[int], today: date) -> date | None:
    for year in years or range(today.year, today.year - _LEAP_YEARS_APART - 1, -1):
        with suppress(ValueError):
            if (found := date(year, month, day)) <= today or years:
                return found
    return None
