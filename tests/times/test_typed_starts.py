"""When a lobby starts, as people type it."""

from datetime import UTC, datetime

import pytest

from bot.model.errors import Refused
from bot.times.moments import Start, read_start, start_to_type


def utc(text):
    return int(datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp())


NOW = utc("2026-12-23 15:00")
"""A Wednesday, at 16:00 in Paris."""


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *((text, "2026-12-23 15:20") for text in ("in 20m", "20 minutes", " IN 20 min. ")),
        *(
            (text, "2026-12-23 19:00")
            for text in ("20:00", "8pm", "at 8 P.M.", "tonight 8", "today 20h", "2000")
        ),
        *((text, "2026-12-23 19:30") for text in ("20h30", "8.30pm", "wed 20:30", "<t:1798054200:f>")),
        *((text, "2026-12-24 08:00") for text in ("9am", "09:00", "tomorrow at 9am", "9am Thurs")),
        *((text, "2026-12-25 18:30") for text in ("fri 19:30", "Friday, 25th Dec, 7:30pm", "dec 25 19:30")),
        *((text, "2026-12-30 11:00") for text in ("wed noon", "next wed 12pm", "2026-12-30T12:00")),
        ("1h30", "2026-12-23 16:30"),
        ("tonight at midnight", "2026-12-23 23:00"),
        ("2 Jan 8pm", "2027-01-02 19:00"),
        ("8pm London", "2026-12-23 20:00"),
        ("sat 20:00 UTC+5:30", "2026-12-26 14:30"),
        ("8pm new york", "2026-12-24 01:00"),
    ],
)
def test_a_time_is_read(typed, meant):
    assert read_start(typed, "Europe/Paris", NOW) == Start(utc(meant))


def test_a_time_beyond_a_change_of_the_clocks_is_that_on_the_wall():
    assert read_start("sun 8pm", "Europe/Paris", utc("2026-03-27 12:00")).at == utc("2026-03-29 18:00")


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        *((text, "in the past") for text in ("today 9am", "22 Dec 20:00", "2025-12-30 20:00", "<t:5>")),
        *((text, "more than 30 days") for text in ("1 Mar 20:00", "9998-12-30 20:00")),
        *(
            (text, "not a time to start")
            for text in ("soon", "25:61", "13am", "31 Feb 8pm", "8pm Narnia", "in a bit", "9999-12-31 23:00")
        ),
        *(
            (text, "not a time to start")
            for text in ("not 8pm", "8pm 9pm", "8pm - 10", "8pm Tokyo (not today)")
        ),
        ("tomorrow", "needs a time of day"),
        ("in 30s", "out of range"),
    ],
)
def test_a_bad_time_is_refused(typed, why):
    with pytest.raises(Refused, match=why):
        read_start(typed, "Europe/Paris", NOW)


def test_only_a_time_of_day_needs_a_zone():
    assert read_start("2 hours", "", NOW) == Start(NOW + 7200)
    with pytest.raises(Refused, match="your time zone"):
        read_start("8pm", "", NOW)


@pytest.mark.parametrize("zone", ["", "America/Argentina/Buenos_Aires", "Etc/GMT-3", "UTC+5:30"])
@pytest.mark.parametrize("start", [Start(), Start(when_full=True), Start(utc("2026-12-24 11:00"))])
def test_a_start_is_read_as_it_is_written(start, zone):
    assert read_start(start_to_type(start, zone), zone, NOW) == start
