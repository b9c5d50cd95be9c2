"""Slow games make room for a holiday and for a night's sleep, and neither can stall them."""

from dataclasses import replace
from datetime import UTC, datetime

import pytest

from bot.host import preferences
from bot.host.lobby import opening
from bot.host.play import clock_controls, holidays, leaving, turns
from bot.model.errors import Refused
from bot.model.events import HolidayEnded
from bot.model.numbers import DAY, HOUR, MINUTE
from bot.model.options import Options
from bot.model.posts import PostKind
from bot.times.moments import read_holiday_end
from tests.support.harness import ADA, BEN, CY

FRIDAY_NOON = int(datetime(2026, 12, 25, 12, tzinfo=UTC).timestamp())


async def notify(harness, actor, *, away=None, quiet=None):
    return await preferences.set_notify(harness.games, actor, None, quiet, quiet and "UTC", away)


async def time_left(harness, game):
    deadline = (await harness.games.load(game)).deadline
    return deadline and deadline - harness.now


@pytest.mark.parametrize(
    ("typed", "hours"),
    [
        *(
            (typed, 72)
            for typed in ("3 days", "3d", " For 3 Days. ", "in 3 days", f"<t:{FRIDAY_NOON + 3 * DAY}:f>")
        ),
        *(
            (typed, 9 * 24 + 11)
            for typed in (
                "3 Jan",
                "until January 3rd",
                "2027-01-03",
                "Sun, 3 Jan 2027",
                "back on the 3rd of jan",
            )
        ),
        ("3 weeks", 21 * 24),
        ("tomorrow", 35),
        ("friday", 7 * 24 + 11),
        ("mon 9am", 68),
        ("OFF", 0),
    ],
)
def test_a_holiday_is_typed_as_a_length_or_a_date_in_ones_own_zone(typed, hours):
    assert read_holiday_end(typed, "Europe/Paris", FRIDAY_NOON) == FRIDAY_NOON + hours * HOUR


@pytest.mark.parametrize(
    "typed", ["15", "3/1", "31 Feb", "soon", " ", "until", "8pm", "9999-12-31", "24 Dec", "0 days"]
)
def test_what_is_not_a_time_to_come_is_refused(typed):
    why = {"24 Dec": "in the past", "0 days": "in the past"} | dict.fromkeys(("15", "3/1", "8pm"), "mean")
    with pytest.raises(Refused, match=why.get(typed, "not a date")):
        read_holiday_end(typed, "Europe/Paris", FRIDAY_NOON)


async def test_only_small_slow_tables_that_allow_it_wait(harness):
    guests = [replace(CY, user_id=CY.user_id + n, name=f"Guest {n}") for n in range(5)]
    waiting = [await harness.table(ADA, BEN, *guests[:4], pace=8 * HOUR)]
    others = [await harness.table(ADA, BEN, pace=7 * HOUR), await harness.table(ADA, BEN, *guests, seats=7)]
    others.append(await harness.table(ADA, BEN, holidays=False))
    later = await opening.open_lobby(harness.games, ADA, Options(pace=DAY))
    await opening.join(harness.games, BEN, later.id)
    await notify(harness, BEN, away="3 days")
    waiting.append((await opening.start(harness.games, ADA, later.id)).id)
    assert [await time_left(harness, id) for id in waiting + others] == [4 * DAY, 4 * DAY, 7 * HOUR, DAY, DAY]


async def test_no_round_closes_by_the_clock_during_a_holiday_or_in_the_day_after(harness):
    game = await harness.table(ADA, BEN, pace=8 * HOUR)
    await harness.play_round(game, ADA)
    await notify(harness, BEN, away="20 days")
    with pytest.raises(Refused, match="holiday already"):
        await clock_controls.give_more_time(harness.games, ADA, game)
    await harness.wait(20 * DAY)
    assert [post.users for post in await harness.owed(game, PostKind.PING)] == [(BEN.user_id,)]
    late_starter = await harness.table(ADA, BEN, pace=8 * HOUR)
    assert [await time_left(harness, id) for id in (game, late_starter)] == [DAY, DAY]
    await harness.wait(DAY - 1)
    assert (await harness.games.load(game)).round == 1
    await harness.wait(1)
    assert (await harness.games.load(game)).round == 2


@pytest.mark.parametrize("waited", [MINUTE, 5 * DAY])
async def test_coming_back_early_pings_the_others_and_gives_them_a_day(harness, waited):
    game = await harness.table(ADA, BEN, pace=8 * HOUR)
    await notify(harness, BEN, away="10 days")
    await harness.wait(waited)
    await harness.play_round(game, BEN)
    assert await time_left(harness, game) == DAY
    alerts = await harness.owed(game, PostKind.ALERT)
    assert [post.users for post in alerts if post.event == HolidayEnded()] == [(ADA.user_id,)]


async def test_a_move_at_one_table_ends_it_at_all_even_if_the_process_then_dies(harness):
    games = [await harness.table(ADA, BEN) for _ in range(2)]
    await notify(harness, BEN, away="10 days")
    await harness.wait(2 * DAY)
    await harness.draft(BEN, games[0])
    assert [await time_left(harness, id) for id in games] == [DAY, 9 * DAY]
    await harness.tick(games=harness.another_process())
    assert [await time_left(harness, id) for id in games] == [DAY, DAY]
    assert holidays.time_left(await notify(harness, BEN), harness.now) == 28 * DAY
    async with harness.games.read() as transaction:
        assert not await transaction.clocks.people_due(1)


async def test_there_are_thirty_days_in_any_year(harness):
    await notify(harness, BEN, away="2 days")
    harness.now += DAY
    await notify(harness, BEN, away="27 days")
    harness.now += 40 * DAY
    await notify(harness, BEN, away="1 day")
    await notify(harness, BEN, away="off")  # A day begun counts whole.
    with pytest.raises(Refused, match="you have left: 24 hours, of 30 days"):
        await notify(harness, BEN, away="25 hours", quiet="22:00-07:00")
    assert (await notify(harness, BEN)).quiet_from is None
    harness.now += 365 * DAY
    assert len((await notify(harness, BEN, away="30 days")).holidays) == 1


@pytest.mark.parametrize(("waited", "left"), [(3 * DAY, DAY), (9 * DAY + HOUR, 23 * HOUR)])
async def test_leaving_during_a_holiday_or_just_after_catches_nobody_out(harness, waited, left):
    game = await harness.table(ADA, BEN, CY)
    await notify(harness, BEN, away="2 days")
    await notify(harness, CY, away="9 days")
    await harness.wait(waited)
    await leaving.leave(harness.games, CY, game)
    assert await time_left(harness, game) == left


@pytest.mark.parametrize(
    ("pace", "quiet", "hours"),
    [
        (8, "23:00-09:00", 10),
        (8, "00:30-08:00", 9),
        (8, "01:00-09:00", 8),
        (8, "00:00-07:00", 8),
        (1, "23:00-09:00", 10),
        (8, "12am-11:59pm", 24),
        (24, "12am-11:59pm", 24),
    ],
)
async def test_a_long_round_that_opens_at_midnight_leaves_an_hour_outside_quiet_hours(
    harness, pace, quiet, hours
):
    await notify(harness, BEN, quiet=quiet)
    game = await harness.table(ADA, BEN, pace=pace * HOUR)
    assert await time_left(harness, game) == hours * HOUR
    await turns.look(harness.games, ADA, game)
    await harness.wait(hours * HOUR - 1)
    assert (await harness.games.load(game)).round == 1
    await harness.wait(1)
    assert (await harness.games.load(game)).round == 2


async def test_quiet_hours_count_as_they_stood_when_the_round_opened(harness):
    await notify(harness, BEN, quiet="23:00-09:00")
    game = await harness.table(ADA, BEN, pace=8 * HOUR)
    for quiet in ("off", "23:00-20:00"):
        await notify(harness, BEN, quiet=quiet)
        assert await time_left(harness, game) == 10 * HOUR
