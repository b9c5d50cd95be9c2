"""The days of the calendar that a reading may name, looking ahead or back."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import date, timedelta

from babel.dates import format_skeleton

from bot.times.grammar import Date, Said
from render.language import Deferred
from rules.phrases import Phrase

_LEAP_YEARS_APART = 8


def days_ahead(said: Said, today: date) -> list[date]:
    """The days that may be meant, of which the first that is not over is taken.

    Yesterday is among them, since its night may still be going on. A date with no year is the nearest.
    """
    if said.date and said.date.month:
        year = today.year + round((today.month - said.date.month) / 12)
        return _dates(said.date, [(year, said.date.month)])
    if said.date:
        return [day for day in _dates(said.date, _months(today, range(3))) if day >= today]
    if said.days_ahead is not None:
        offsets = [-1, 0] if said.days_ahead == 0 else [said.days_ahead]
    elif said.weekday is None:
        offsets = [-1, 0, 1]
    else:
        first = (said.weekday - today.weekday()) % 7
        offsets = {
            "": [first - 7, first, first + 7],
            "next": [first or 7],
            "next week": [7 - today.weekday() + said.weekday],
            "last": [first - 7],
        }[said.which]
    return [today + timedelta(offset) for offset in offsets]


def day_past(said: Said, today: date) -> date | None:
    """The latest such day up to today, unless the reading leaves no choice."""
    if said.date:
        years = range(today.year, today.year - _LEAP_YEARS_APART - 1, -1)
        month = said.date.month
        days = _dates(said.date, [(year, month) for year in years] if month else _months(today, (0, -1, -2)))
        return next((day for day in days if day <= today or said.date.year), None)
    if said.days_ahead is not None:
        return today + timedelta(said.days_ahead)
    if said.weekday is not None and said.which in ("", "last"):
        return today - timedelta((today.weekday() - said.weekday - 1) % 7 + 1)
    return None


def rival_days(said: Said, day: date, today: date) -> list[date]:
    """The days that the reading's other words name, if they disagree with `day`, as in "Sat 3 Jan"."""
    rivals = []
    if said.weekday is not None and said.weekday != day.weekday():
        rivals.append(day + timedelta((said.weekday - day.weekday() + 3) % 7 - 3))
    if said.date and said.days_ahead is not None and day != today + timedelta(said.days_ahead):
        rivals.append(today + timedelta(said.days_ahead))
    return rivals


def day_label(day: date) -> Phrase:
    """Such as "Sat, Jan 2"."""
    return Deferred(lambda language: format_skeleton("MMMEd", day, locale=language.locale))


def _months(today: date, offsets: Iterable[int]) -> list[tuple[int, int]]:
    counted = (divmod(today.year * 12 + today.month - 1 + offset, 12) for offset in offsets)
    return [(year, month + 1) for year, month in counted]


def _dates(typed: Date, months: Iterable[tuple[int, int]]) -> list[date]:
    """That day of each month that has it. A year that was typed replaces the month's own."""
    found = []
    for year, month in months:
        with suppress(ValueError):
            found.append(date(year if typed.year is None else typed.year, month, typed.day))
    return [day for day in found if date.min.year < day.year < date.max.year]
