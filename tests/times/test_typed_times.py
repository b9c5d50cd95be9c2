"""Paces, quiet hours and time zones, as people type them."""

import zoneinfo
from contextlib import suppress
from datetime import datetime
from importlib.resources import files
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.model.errors import Refused
from bot.model.numbers import DAY, HOUR, MINUTE
from bot.model.preferences import Person
from bot.times.durations import LONGEST, SHORTEST, durations_meant, read_pace
from bot.times.quiet_hours import quiet_until, read_quiet_hours, span_in_words, span_to_type
from bot.times.zones import read_zone, zone_in_words, zone_label, zone_named, zones_like
from bot.words.durations import in_words

NAMES_OF_1_0_0 = {
    "America/New_York": "EST, EDT, ET, Eastern, Boston, Washington, Philadelphia, Atlanta, Miami",
    "America/Chicago": "CST, CDT, CT, Central, Houston, Dallas, Austin, Minneapolis",
    "America/Denver": "MST, MDT, MT, Mountain, Salt Lake City",
    "America/Los_Angeles": "PST, PDT, PT, Pacific, San Francisco, Seattle, San Diego, Portland, Las Vegas",
    "America/Toronto": "Ottawa",
    "America/Edmonton": "Calgary",
    "America/Sao_Paulo": "Rio de Janeiro, Brasilia",
    "Europe/London": "UK, BST, Manchester, Birmingham, Edinburgh, Glasgow",
    "Europe/Berlin": "CET, CEST, Munich, Hamburg, Frankfurt, Cologne",
    "Europe/Rome": "Milan, Naples",
    "Europe/Madrid": "Barcelona",
    "Europe/Zurich": "Geneva, Bern",
    "Europe/Moscow": "Saint Petersburg",
    "Europe/Istanbul": "Ankara",
    "Africa/Johannesburg": "Cape Town",
    "Asia/Kolkata": "India, Mumbai, Delhi, New Delhi, Bengaluru, Bangalore, Chennai, Hyderabad",
    "Asia/Shanghai": "China, Beijing, Shenzhen, Guangzhou",
    "Asia/Tokyo": "Japan, JST, Osaka",
    "Asia/Ho_Chi_Minh": "Hanoi",
    "Australia/Sydney": "AEST, AEDT",
    "Pacific/Auckland": "Wellington",
    "UTC": "GMT",
}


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
        "None": LONGEST,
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


@given(st.integers(SHORTEST, LONGEST))
def test_a_suggested_pace_reads_back(seconds):
    assert read_pace(in_words(seconds)) == seconds


@given(st.text() | st.text("0123456789hmdap:-., "))
def test_any_text_is_read_or_refused(text):
    with suppress(Refused):
        assert SHORTEST <= read_pace(text) <= LONGEST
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


@pytest.mark.parametrize(
    ("typed", "span"),
    {
        "11-7am": "23:00-07:00",
        "12-8am": "00:00-08:00",
        "10-11pm": "22:00-23:00",
        "10 p.m. - 7": "22:00-07:00",
        "10:30-midnight": "22:30-00:00",
        "1-8": "01:00-08:00",
        "9-17": "09:00-17:00",
        "22-11": "22:00-11:00",
        "11am-7am": "11:00-07:00",
        "09:00-17:00": "09:00-17:00",
        "09:00-08:00": "09:00-08:00",
        "07:00-11:00": "07:00-11:00",
        "10:00-00:00": "10:00-00:00",
        "1100-1000": "11:00-10:00",
    }.items(),
)
def test_quiet_hours_are_the_shorter_span_unless_the_clock_is_plain(typed, span):
    assert span_in_words(read_quiet_hours(typed)) == span


def test_quiet_hours_that_could_be_day_or_night_are_a_question():
    with pytest.raises(Refused, match="23:00-07:00 or 11:00-19:00"):
        read_quiet_hours("11-7")


@pytest.mark.parametrize(
    ("typed", "choices"),
    [
        ("11:30-07:00", "23:30-07:00 or 11:30-07:00"),
        ("11-07", "23:00-07:00 or 11:00-07:00"),
        ("12:00-08:00", "00:00-08:00 or 12:00-08:00"),
        ("09:00-5", "09:00-17:00 or 09:00-05:00"),
    ],
)
def test_a_long_span_that_may_be_a_short_one_is_a_question(typed, choices):
    with pytest.raises(Refused, match=choices):
        read_quiet_hours(typed)


def test_every_span_that_is_offered_reads_back():
    for span in permutations(range(0, 1440, 30), 2):
        assert read_quiet_hours(span_to_type(span)) == span


def test_a_countrys_short_name_is_understood_or_a_question():
    assert read_zone("UK") == read_zone("U.K.") == "Europe/London"
    for name in ("USA", "us", "U.S.A.", "United States"):
        with pytest.raises(Refused, match=r"New_York.*Los_Angeles|Los_Angeles.*New_York"):
            read_zone(name)
    assert "America/Chicago" in zones_like("USA")[:4]
    with pytest.raises(Refused):
        read_zone("LA")


def test_a_bare_number_may_be_minutes_hours_or_days():
    assert durations_meant("12") == [12 * MINUTE, 12 * HOUR, 12 * DAY]
    assert durations_meant("30") == [30 * MINUTE, 30 * HOUR] and durations_meant("2 ho") == [2 * HOUR]
    with pytest.raises(Refused, match="12 minutes, 12 hours or 12 days"):
        read_pace("12")


@pytest.mark.parametrize(
    ("typed", "winter", "summer"),
    [
        ("UTC+5:30", 5.5, 5.5),
        ("gmt -3.5", -3.5, -3.5),
        ("+0545", 5.75, 5.75),
        ("EET", 2, 3),
        ("Eastern Time", -5, -4),
        ("Central European Time", 1, 2),
        ("Islamabad", 5, 5),
        ("Nepal", 5.75, 5.75),
    ],
)
def test_a_zone_keeps_the_time_that_was_meant(typed, winter, summer):
    zone = zone_named(read_zone(typed))
    offsets = [datetime(2026, month, 15, tzinfo=zone).utcoffset().total_seconds() for month in (1, 7)]
    assert offsets == [winter * HOUR, summer * HOUR]


def test_a_name_of_several_zones_is_a_question():
    with pytest.raises(Refused, match=r"Asia/Kolkata \(India\).*Ireland.*Israel"):
        read_zone("IST")
    assert zones_like("IST")[0] == zones_like("ind")[0] == "Asia/Kolkata"


def test_every_zones_label_reads_back():
    for zone in {zone for letter in "aeiouy" for zone in zones_like(letter)}:
        assert read_zone(zone_label(zone)) == zone


@pytest.mark.parametrize(("zone", "names"), NAMES_OF_1_0_0.items())
def test_a_name_means_what_it_meant_in_the_first_release(zone, names):
    assert {read_zone(name) for name in names.split(", ")} == {zone}


def test_zones_come_from_the_pinned_package_and_not_the_system(tmp_path):
    """The system's files here say that Vancouver keeps Tokyo's time, and that Narnia has a zone."""
    tokyo = files("tzdata").joinpath("zoneinfo/Asia/Tokyo").read_bytes()
    (tmp_path / "America").mkdir()
    for city in ("Vancouver", "Narnia"):
        (tmp_path / "America" / city).write_bytes(tokyo)
    zoneinfo.reset_tzpath([tmp_path])
    zoneinfo.ZoneInfo.clear_cache()
    try:
        vancouver, narnia = (zone_named(f"America/{city}") for city in ("Vancouver", "Narnia"))
    finally:
        zoneinfo.reset_tzpath()
    assert datetime(2027, 1, 15, tzinfo=vancouver).utcoffset().total_seconds() == -7 * HOUR
    assert datetime(2027, 1, 15, tzinfo=narnia).utcoffset().total_seconds() == 0
