"""Paces, quiet hours and time zones, as people type them."""

from contextlib import suppress
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.host.actor import Refused
from bot.host.pace import DAY, HOUR, LONGEST, MINUTE, SHORTEST, in_words, read_pace
from bot.host.quiet import quiet_until, read_quiet_hours
from bot.host.zones import read_zone, zone_in_words, zones_like
from bot.store.models import Person


@pytest.mark.parametrize(
    ("typed", "seconds"),
    {
        "90m": 90 * MINUTE,
        " 8 Hours ": 8 * HOUR,
        "1d 12h": 36 * HOUR,
        "1d12h": 36 * HOUR,
        "1h30": 90 * MINUTE,
        "1,5 h": 90 * MINUTE,
        "a day": DAY,
        "2 days and 3 hours": 51 * HOUR,
        "３ｍ": 3 * MINUTE,
        "None": None,
    }.items(),
)
def test_a_pace_is_read(typed, seconds):
    assert read_pace(typed) == seconds


@pytest.mark.parametrize(
    "typed", ["", "5", "soon", "-5m", "10s", "15 days", "3 months", "1h or so", "9" * 99 + "m"]
)
def test_an_unclear_pace_is_refused(typed):
    with pytest.raises(Refused, match=r"not a length of time|out of range"):
        read_pace(typed)


@given(st.none() | st.integers(SHORTEST, LONGEST))
def test_a_suggested_pace_reads_back(seconds):
    assert read_pace(in_words(seconds)) == seconds


@given(st.text() | st.text("0123456789hmdap:-., "))
def test_any_text_is_read_or_refused(text):
    with suppress(Refused):
        assert (pace := read_pace(text)) is None or SHORTEST <= pace <= LONGEST
    with suppress(Refused):
        assert all(0 <= minutes < 1440 for minutes in read_quiet_hours(text) or ())


@pytest.mark.parametrize(
    "typed", ["22:00-07:00", "10pm-7am", "22–7", "from 10 PM to 7 am", "2200-0700", "22h-7h"]
)
def test_quiet_hours_are_read(typed):
    assert read_quiet_hours(typed) == (22 * 60, 7 * 60)


def test_a_zone_is_read_from_its_name_or_its_city():
    assert read_zone("new york") == read_zone("america/new_york") == "America/New_York"
    assert [*map(read_zone, ("Mumbai", "São Paulo", "pst"))] == [
        "Asia/Kolkata",
        "America/Sao_Paulo",
        "America/Los_Angeles",
    ]
    assert zones_like("beij") == ["Asia/Shanghai"]
    assert read_zone("utc +2") == "Etc/GMT-2" and zone_in_words(read_zone("GMT-05:00")) == "UTC-5"
    with pytest.raises(Refused, match="not a time zone"):
        read_zone("../../etc/passwd")


@pytest.mark.parametrize(
    ("now", "ends_at", "until"),
    [
        ("2026-03-28T23:00Z", 7 * 60, "2026-03-29T06:00Z"),
        ("2026-10-24T23:00Z", 7 * 60, "2026-10-25T07:00Z"),
        ("2026-10-25T01:10Z", 90, "2026-10-25T01:30Z"),
        ("2026-10-25T12:00Z", 7 * 60, None),
    ],
)
def test_quiet_hours_follow_the_local_clock(now, ends_at, until):
    def seconds(text):
        return text and int(datetime.fromisoformat(text).timestamp())

    person = Person(1, zone="Europe/London", quiet_from=22 * 60, quiet_to=ends_at)
    assert quiet_until(person, seconds(now)) == seconds(until)
