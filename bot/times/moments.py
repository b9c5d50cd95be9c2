"""When a lobby starts, or a holiday or pause ends, as people type it: in 20m, fri 19:30 London or 3 Jan."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from functools import partial

from bot.model.errors import Refused, Wanted
from bot.model.numbers import DAY
from bot.model.options import Start
from bot.times import words
from bot.times.clock_times import PARTS_OF_THE_DAY, Clock
from bot.times.durations import durations_meant, seconds_in
from bot.times.grammar import Said, parse
from bot.times.moment_choice import Candidate, Typed, choose_moment
from bot.times.reading import Wording, find_meanings, without
from bot.times.wall_times import wall_times
from bot.times.zones import zone_in_words, zone_named
from bot.words.vocabulary import folded
from render.language import ENGLISH, Language

FURTHEST = 30 * DAY

_STAMP = re.compile(r"`?<t:([0-9]{1,11})(?::[a-z])?>`?")
_H_IS_USUAL = ("fr",)
"""Languages in which 9h is the usual way to write a time of day."""


def read_start(text: str, zone: str, now: int, language: Language = ENGLISH) -> Start:
    """`zone` is the person's own, if they have set one."""
    typed = Typed(text, Wanted.START, zone, now, language, FURTHEST)
    found = _candidates(typed, _starts)
    if len(found) == 1 and found[0].keyword:
        return Start(when_full=found[0].keyword == "when full")
    return Start(choose_moment(typed, found))


def read_holiday_end(text: str, zone: str, now: int, language: Language = ENGLISH) -> int:
    """`now` for no holiday. A date alone lasts to the end of that day, in UTC for someone with no zone."""
    typed = Typed(text, Wanted.HOLIDAY_END, zone or "UTC", now, language, None)
    found = _candidates(typed, _ends)
    return now if len(found) == 1 and found[0].keyword else choose_moment(typed, found)


def read_pause_end(text: str, zone: str, now: int, language: Language = ENGLISH) -> int:
    """A length, a day (to its end) or a time of day, up to `FURTHEST` ahead."""
    typed = Typed(text, Wanted.PAUSE_END, zone, now, language, FURTHEST)
    return choose_moment(typed, _candidates(typed, _ends))


def ends_a_holiday(text: str, now: int, language: Language = ENGLISH) -> bool:
    with suppress(Refused):
        return read_holiday_end(text, "", now, language) == now
    return False


def start_to_type(start: Start, zone: str) -> str:
    """A spelling that is read as this start, to the minute."""
    if start.at is None:
        return words.WHEN_FULL if start.when_full else ""
    zone = zone or "UTC"
    return f"{datetime.fromtimestamp(start.at, zone_named(zone)):%Y-%m-%d %H:%M} {zone_in_words(zone)}"


def _candidates(typed: Typed, find: Callable[[Typed, Wording], Iterable[Candidate]]) -> list[Candidate]:
    if stamp := _STAMP.fullmatch(folded(typed.text)):
        return [Candidate(int(stamp[1]))]
    found = find_meanings(typed.text, typed.language, partial(find, typed), with_place=True)
    if re.fullmatch("[1-9][0-9]?", folded(typed.text)) or not found:  # It may be a length with no unit.
        lengths = durations_meant(typed.text, typed.language, FURTHEST)
        found = [each._replace(sure=False) for each in (*found, *_after(typed, lengths))]
    return found


def _starts(typed: Typed, wording: Wording) -> list[Candidate]:
    keywords = {"": "manual", "off": "manual", "manual": "manual", "when full": "when full"}
    if found := _keyword(typed, wording, keywords):
        return found
    timed = [said for said in _said(wording) if not said.ends]
    if lengths := _after(typed, _lengths(wording, "in", "from")):
        if any("in" in reading.split() for reading in wording.readings):
            return lengths
        return _length_or_time(typed, wording, lengths, timed)
    return [*_on_the_calendar(typed, wording, timed)]


def _ends(typed: Typed, wording: Wording) -> list[Candidate]:
    holiday = typed.wanted == Wanted.HOLIDAY_END
    if holiday and (found := _keyword(typed, wording, dict.fromkeys(("0", "off", "back"), "off"))):
        return found
    timed = [said for said in _said(wording) if not said.begins]
    lengths = _after(typed, _lengths(wording, "in", "until", "back"))
    words_used = {word for reading in wording.readings for word in reading.split()}
    # 3日 is three days, but 3日まで is until the third.
    if lengths and ("in" in words_used or not (timed and "until" in words_used)):
        if holiday or "in" in words_used:
            return lengths
        return _length_or_time(typed, wording, lengths, [said for said in timed if said.clock])
    return [*_on_the_calendar(typed, wording, timed)]


def _keyword(typed: Typed, wording: Wording, keywords: dict[str, str]) -> list[Candidate]:
    readings = [] if wording.zones else [without(each, "at", "the") or each for each in wording.readings]
    return [Candidate(typed.now, keyword=keywords[each]) for each in readings if each in keywords]


def _said(wording: Wording) -> list[Said]:
    found = (said for reading in wording.readings for said in parse(reading, wording.language))
    return [said for said in dict.fromkeys(found) if said.clock or said.names_a_day]


def _lengths(wording: Wording, *small_words: str) -> list[int]:
    """The lengths among its readings: "in about 2 hours" is one, and "at 2h" is not."""
    readings = (re.sub(r"\bin at\b", "in", reading) for reading in wording.readings if not wording.zones)
    found = (seconds_in(without(reading, *small_words)) for reading in readings if _may_be_a_length(reading))
    return [seconds for seconds in found if seconds is not None]


def _may_be_a_length(reading: str) -> bool:
    return "from" not in reading.split() or "in" in reading.split()


def _after(typed: Typed, lengths: Iterable[int]) -> list[Candidate]:
    return [Candidate(typed.now + seconds, length=seconds) for seconds in lengths]


def _length_or_time(
    typed: Typed, wording: Wording, lengths: list[Candidate], timed: list[Said]
) -> list[Candidate]:
    """For a text that is a length and may also be a time, such as 2h, 12h30 or 3日."""
    days = [said for said in timed if not said.clock]
    times = [said for said in timed if said.clock and said.clock.mark and not said.names_a_day]
    clock = times[0].clock if times else None
    is_length, is_time = _habit(clock, wording.language) if clock else (True, False)
    return [*(lengths if is_length else ()), *_on_the_calendar(typed, wording, times if is_time else days)]


def _habit(clock: Clock, language: Language) -> tuple[bool, bool]:
    """Whether people may mean such as 9h or 12h30 as a length, and whether as a time of day."""
    usual = language.locale in _H_IS_USUAL
    if 13 <= clock.hour <= 23:
        is_time = bool(clock.minutes) or language.locale != ENGLISH.locale
        return not is_time, is_time
    if 7 <= clock.hour <= 12 or clock.padded:
        return not (usual and clock.minutes), usual or (
            clock.hour > 0 and bool(clock.minutes or clock.padded)
        )
    return True, False


def _on_the_calendar(typed: Typed, wording: Wording, timed: list[Said]) -> Iterator[Candidate]:
    for zone in wording.zones or [typed.zone]:
        for said in timed:
            for at, day, sure in wall_times(said, zone, typed.now):
                lacks_time = not said.clock and _needs_a_time(typed, said)
                sure = sure and not (lacks_time and said.parts) and not _is_doubtful_end(typed, said)
                yield Candidate(at, sure, zone, day, lacks_time, whole_day=not said.clock)


def _needs_a_time(typed: Typed, said: Said) -> bool:
    """A holiday until Friday, or until Friday night, ends at midnight. One until Friday morning does not."""
    if typed.wanted == Wanted.START or (said.date and said.parts):  # "Fri 8 at night" is not the 8th.
        return True
    return any(24 not in PARTS_OF_THE_DAY[part] for part in said.parts)


def _is_doubtful_end(typed: Typed, said: Said) -> bool:
    """In "until Friday 20" the number may be a date, and a holiday seldom ends at a time with no day."""
    if typed.wanted == Wanted.START or not said.clock:
        return False
    if not said.names_a_day:
        return typed.wanted == Wanted.HOLIDAY_END or (said.clock.bare and not said.parts)
    return said.clock.bare and said.weekday is not None and not (said.date or said.parts)
