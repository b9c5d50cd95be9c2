"""A day that has been, as people type it."""

import re
from collections.abc import Iterator
from datetime import date, timedelta
from functools import partial

from bot.model.errors import Meaning, Unclear, Wanted
from bot.times.days import day_label, day_past, rival_days
from bot.times.grammar import parse
from bot.times.lexicon import MONTHS
from bot.times.reading import Wording, find_meanings, which_is_meant
from render.language import ENGLISH, Language
from rules.phrases import _

_DAYS_TO_PICK_FROM = 25


def read_past_day(typed: str, today: date, language: Language = ENGLISH) -> date:
    """With no year, the latest such day."""
    found = find_meanings(typed, language, partial(_days_in, today))
    days = [day for day in found if day <= today]
    if len(found) == len(days) == 1:
        return days[0]
    meanings = [*map(_meaning, days)]
    if days:
        reason = which_is_meant(typed, meanings)
    elif found:
        reason = _("That day has not come yet. Days begin at midnight, UTC.")
    else:
        reason = _('I cannot read that day. Give one such as "yesterday", "3 March" or "2026-03-03".')
    recent = (today - timedelta(back) for back in range(_DAYS_TO_PICK_FROM))
    raise Unclear(reason, typed, Wanted.PAST_DAY, meanings, map(_meaning, recent))


def _meaning(day: date) -> Meaning:
    return Meaning(day_label(day), day.isoformat())


def _days_in(today: date, wording: Wording) -> Iterator[date]:
    for reading in wording.readings:
        for said in parse(_with_slashes(reading), wording.language):
            if not (said.clock or said.parts or said.ends) and (day := day_past(said, today)):
                yield day
                yield from rival_days(said, day, today)


def _with_slashes(reading: str) -> str:
    """Here numbers can only be a date, however they are parted: 25-12, 25. 12. 2025 or 20251225."""
    reading = re.sub(r"^([0-9]{4})([0-9]{2})([0-9]{2})$", r"\1/\2/\3", reading)
    return re.sub(r"(?<=[0-9])[-–_ ./,]+(?=[0-9])", "/", reading) if _has_no_month(reading) else reading


def _has_no_month(reading: str) -> bool:
    return not {*reading.split()} & {*MONTHS}
