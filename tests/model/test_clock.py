"""The clock, with no database."""

from hypothesis import given
from hypothesis import strategies as st

from bot.model.clock import Clock
from bot.model.numbers import DAY, HOUR, MINUTE

NOW = 20_000 * DAY
PACES = st.sampled_from([MINUTE, 5 * MINUTE, HOUR, 8 * HOUR, DAY, 14 * DAY])
LENGTHS = st.integers(0, 30 * DAY)
RISING = {
    "a round opens": lambda clock, now, length: clock.round_opened(now, now + length),
    "more time": lambda clock, now, length: clock.extended(clock.pace, now),
    "a pause": lambda clock, now, length: clock.paused_until(now + length),
    "an outage": lambda clock, now, length: clock.after_outage(now - length, now),
    "lost posts": lambda clock, now, length: clock.stopped(now - length).restarted(now),
    "a sleep": lambda clock, now, length: clock.fallen_asleep().woken(now),
    "a longer holiday": lambda clock, now, length: clock.with_holidays(
        max(clock.holiday_until, now + length), now
    ),
}


@given(PACES, st.lists(st.tuples(st.sampled_from([*RISING]), LENGTHS, LENGTHS), max_size=20))
def test_the_deadline_only_rises_and_a_holiday_that_ends_leaves_a_day(pace, events):
    clock, now = Clock(pace).round_opened(NOW), NOW
    for name, wait, length in events:
        now, shown = now + wait, clock.closes_at
        clock = RISING[name](clock, now, length)
        assert clock.closes_at >= shown
        assert clock.with_holidays(0, now).closes_at >= min(clock.closes_at, now + DAY)


@given(PACES, LENGTHS)
def test_a_round_has_its_pace_and_at_a_slow_one_up_to_a_day_for_quiet_hours(pace, quiet):
    length = Clock(pace).round_opened(NOW, NOW + quiet).closes_at - NOW
    assert length == (max(pace, min(quiet, DAY)) if pace >= HOUR else pace)


def test_time_that_was_given_carries_into_the_next_round_until_a_pace_is_agreed():
    clock = Clock(HOUR).round_opened(NOW).paused_until(NOW + DAY).extended(HOUR, NOW).round_opened(NOW + 60)
    assert clock.closes_at == NOW + DAY + 2 * HOUR
    assert clock.at_pace(MINUTE, NOW + 100).closes_at == NOW + 160


def test_only_the_part_of_a_holiday_that_was_taken_stays_in_the_deadline():
    clock = Clock(8 * HOUR).round_opened(NOW).with_holidays(NOW + 30 * DAY, NOW)
    assert clock.closes_at == NOW + 31 * DAY
    later = NOW + 2 * DAY
    assert clock.after_outage(later - 60, later).with_holidays(0, later).closes_at == later + DAY + 60


def test_an_outage_over_the_end_of_a_holiday_keeps_the_day_after_it():
    clock = Clock(8 * HOUR).round_opened(NOW).with_holidays(NOW + DAY, NOW)
    assert clock.after_outage(NOW + HOUR, NOW + 5 * DAY).closes_at >= NOW + 6 * DAY


def test_a_round_that_opens_while_the_clock_is_stopped_has_its_pace_once_it_restarts():
    clock = Clock(HOUR).round_opened(NOW).stopped(NOW + 600).round_opened(NOW + DAY)
    assert clock.closes_at is None
    assert clock.restarted(NOW + 2 * DAY).closes_at == NOW + 2 * DAY + HOUR


def test_a_woken_table_has_a_pace_of_at_least_a_day():
    asleep = Clock(MINUTE).round_opened(NOW).fallen_asleep()
    assert asleep.closes_at is None
    assert asleep.after_outage(NOW, NOW + DAY) == asleep
    woken = asleep.woken(NOW + 9 * DAY)
    assert (woken.pace, woken.closes_at) == (DAY, NOW + 10 * DAY)
