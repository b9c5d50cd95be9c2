"""Taking the one moment that a text can mean, or else putting the question."""

from datetime import date, datetime, time
from typing import NamedTuple

from bot.model.errors import Meaning, Unclear, Wanted
from bot.model.numbers import DAY
from bot.times.days import day_label
from bot.times.durations import SHORTEST, out_of_range
from bot.times.reading import which_is_meant
from bot.times.wall_times import moment_label, time_label
from bot.times.zones import zone_choices, zone_in_words, zone_named
from bot.words.durations import in_words
from render.language import Language
from rules.errors import quote
from rules.phrases import Phrase, _, joined

_MOST_MEANINGS = 10


class Typed(NamedTuple):
    """A text that should give a moment, and all that is needed to read it."""

    text: str
    wanted: Wanted
    zone: str
    now: int
    language: Language
    furthest: int | None
    """How many seconds ahead the moment may be."""


class Candidate(NamedTuple):
    """Something that the text may mean."""

    at: int
    sure: bool = True
    """False for a guess, which is offered only if there is nothing better, and is never acted on."""
    zone: str = ""
    day: date | None = None
    """The day that was named, if it was read from the calendar."""
    lacks_time: bool = False
    """A day was given where a time of day is needed too. `at` is the end of that day."""
    whole_day: bool = False
    length: int | None = None
    keyword: str = ""


def choose_moment(typed: Typed, found: list[Candidate]) -> int:
    """The moment, if exactly one that is still to come can be meant. Otherwise raises Unclear."""
    found = [each for each in found if not each.keyword]
    if any(each.day and not each.zone for each in found):
        raise _which_zone(typed, found)
    coming = [each for each in found if each.at > typed.now]
    # A rival that is too far away still counts, or 2/1 would be taken as January when February was meant.
    sure = [each for each in coming if each.sure and (not each.lacks_time or _is_allowed(typed, each))]
    if len({each.at for each in sure}) == 1 and all(
        _is_allowed(typed, each) and not each.lacks_time for each in sure
    ):
        return sure[0].at
    raise _question(typed, found, [each for each in sure or coming if _is_allowed(typed, each)])


def _is_allowed(typed: Typed, candidate: Candidate) -> bool:
    if typed.furthest is None:
        return True
    if candidate.length is not None and candidate.length < SHORTEST:
        return False
    return candidate.at - (DAY if candidate.lacks_time else 0) <= typed.now + typed.furthest


def _which_zone(typed: Typed, found: list[Candidate]) -> Unclear:
    reason = _("I do not know your time zone. Pick it here, or add a large city near you to the time.")
    lengths = [each for each in found if each.length and _is_allowed(typed, each)]
    zones = [Meaning(label, f"{typed.text} {zone}") for label, zone in zone_choices(typed.language)]
    return Unclear(reason, typed.text, typed.wanted, _meanings(typed, lengths), zones)


def _question(typed: Typed, found: list[Candidate], offered: list[Candidate]) -> Unclear:
    meanings = _meanings(typed, [each for each in offered if not each.lacks_time])
    days = [each for each in offered if each.lacks_time]
    hours = _hours_of(days[0], typed.now) if len({(each.day, each.zone) for each in days}) == 1 else []
    if meanings:
        reason = which_is_meant(typed.text, meanings)
    elif days:
        reason = _("{text} needs a time of day.", text=quote(typed.text))
    else:
        reason = _why_not(typed, found)
    zone = next((each.zone for each in found if each.zone), typed.zone)
    day = next((each.day for each in (*days, *offered) if each.day), None)
    return Unclear(reason, typed.text, typed.wanted, meanings, hours, zone=zone, day=day)


def _why_not(typed: Typed, found: list[Candidate]) -> Phrase:
    text = quote(typed.text)
    if not found and typed.wanted == Wanted.START:
        return _(
            "{text} is not a time to start. Try in 20m, 8pm, fri 19:30, 31 Dec 20:00, or when full.",
            text=text,
        )
    if not found and typed.wanted == Wanted.HOLIDAY_END:
        return _(
            "{text} is not a date or a length of time. Try 5 days, 2 weeks, friday, 3 Jan, or off.", text=text
        )
    if not found:
        return _("{text} is not a time or a length of time. Try 2 hours, 20:00, friday or 3 Jan.", text=text)
    if typed.furthest is None or all(each.at <= typed.now for each in found):
        return _("{text} is in the past. Give a time that is still to come.", text=text)
    if any(each.length for each in found):
        return out_of_range(typed.text, typed.furthest)
    return _("{text} is more than {time} away.", text=text, time=in_words(typed.furthest))


def _meanings(typed: Typed, offered: list[Candidate]) -> list[Meaning]:
    """The soonest first. A place with several zones has its most used ones first, so those are kept."""
    distinct = {each.at: each for each in reversed(offered)}
    kept = [distinct[at] for at in dict.fromkeys(each.at for each in offered)][:_MOST_MEANINGS]
    return [Meaning(_label(typed, each), f"<t:{each.at}>") for each in sorted(kept, key=lambda each: each.at)]


def _label(typed: Typed, candidate: Candidate) -> Phrase:
    if candidate.length:
        return in_words(candidate.length)
    whole_day = candidate.day if candidate.whole_day else None
    when = day_label(whole_day) if whole_day else moment_label(candidate.at, candidate.zone)
    return joined(" ", (when, "" if candidate.zone == typed.zone else zone_in_words(candidate.zone)))


def _hours_of(candidate: Candidate, now: int) -> list[Meaning]:
    """The whole hours that are still to come on its day."""
    day, zone = candidate.day, candidate.zone
    assert day
    hours = (datetime.combine(day, time(hour), zone_named(zone)) for hour in range(24))
    return [
        Meaning(joined(" ", (day_label(day), time_label(hour.time()))), f"<t:{hour.timestamp():.0f}>")
        for hour in hours
        if hour.timestamp() > now
    ]
