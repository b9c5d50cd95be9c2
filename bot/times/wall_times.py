"""The moments that a day and a time on someone's clock may mean."""

from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from babel.dates import format_time

from bot.times.clock_times import HALF_A_DAY, WHOLE_DAY
from bot.times.days import day_label, days_ahead, rival_days
from bot.times.grammar import Said
from bot.times.zones import zone_named
from render.language import Deferred
from rules.phrases import Phrase, joined

_FIRST_WAKING_HOUR = 7


class WallTime(NamedTuple):
    at: int
    day: date
    """The day that was named. Its night may run into the next."""
    sure: bool
    """False for a guess, which is only ever offered."""


def wall_times(said: Said, zone: str, now: int) -> Iterator[WallTime]:
    """What a reading may mean. With no time of day, that is the end of the day."""
    today = datetime.fromtimestamp(now, zone_named(zone)).date()
    days = days_ahead(said, today)
    if not said.clock and said.weekday is not None and not said.date and said.days_ahead is None:
        days = [day for day in days if day != today or said.parts]  # On a Friday, "friday" is the next.
    if not days:
        return
    for minutes, sure in _times_of_day(said, _minutes_now(zone, now)):
        day = next((day for day in days if max(_moments(day, minutes, zone)) > now), days[-1])
        rivals = rival_days(said, day, today)
        for each in (day, *rivals):
            moments = _moments(each, minutes, zone)
            for at in moments if said.clock else moments[:1]:
                yield WallTime(at, each, sure and not rivals)


def _times_of_day(said: Said, minutes_now: int) -> list[tuple[int, bool]]:
    """Each time that may be meant, in minutes after the start of its day, and whether that is no guess."""
    clock = said.clock
    if not clock:
        return [(WHOLE_DAY, True)]
    if said.parts:
        if not (times := clock.within(said.parts)):  # Such as "tonight at 9am".
            first = clock.as_written % HALF_A_DAY
            return [(first + half * HALF_A_DAY, False) for half in range(3 if first < 7 * 60 else 2)]
        if said.part_follows_clock:  # "Saturday, 2 at night" may be either of Saturday's nights.
            times += [each - WHOLE_DAY for each in times if each > WHOLE_DAY]
    elif clock.padded or clock.mark == "h" or said.iso:
        times = [clock.as_written]
    elif clock.mark == "hourmark" and clock.hour >= _FIRST_WAKING_HOUR:
        # "9 Uhr" is the morning, unless it is typed between then and 21:00 with no later day.
        morning, *evening = clock.on_either_clock
        passed = [each for each in evening if morning <= minutes_now < each and clock.hour < 12]
        if said.days_ahead == 0:
            return [(morning, True), *((each, False) for each in passed)]
        times = [morning] if said.names_a_day else [morning, *passed]
    else:
        times = clock.on_either_clock
    return [(each, not clock.doubtful) for each in times]


def _minutes_now(zone: str, now: int) -> int:
    local = datetime.fromtimestamp(now, zone_named(zone))
    return local.hour * 60 + local.minute


def _moments(day: date, minutes: int, zone: str) -> list[int]:
    """Two if a change of the clocks skips that time, or brings it twice."""
    wall = datetime.combine(day, time(), zone_named(zone)) + timedelta(minutes=minutes)
    return [*dict.fromkeys(int(wall.replace(fold=fold).timestamp()) for fold in (0, 1))]


def time_label(of_day: time) -> Phrase:
    """On the clock that the language uses: 8:00 PM, or 20:00."""
    return Deferred(lambda language: format_time(of_day, "short", locale=language.locale))


def moment_label(at: int, zone: str) -> Phrase:
    """Such as "Sat, Jan 2 8:00 PM". A time that comes twice that night also has its distance from UTC."""
    local = datetime.fromtimestamp(at, zone_named(zone))
    twice = local.replace(fold=0).utcoffset() != local.replace(fold=1).utcoffset()
    offset = f"(UTC{local:%z})" if twice else ""
    return joined(" ", (day_label(local.date()), time_label(local.time()), offset))
