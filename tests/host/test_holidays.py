"""Slow games make room for a holiday and for a night's sleep, and neither can stall them."""

from dataclasses import replace
from datetime import UTC, datetime

import pytest

from bot.host import preferences
from bot.host.play import clock_controls, holidays, leaving, lobby, more_time, turns
from bot.host.play.lobby import Options
from bot.host.times.moments import read_holiday_end
from bot.model.errors import Refused
from bot.model.game import LastClock
from bot.model.numbers import DAY, HOUR, MINUTE
from bot.model.posts import PostKind
from tests.host.harness import ADA, BEN, CY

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
    others.append(await harness.table(ADA, BEN))
    async with harness.games.lock(others[-1]) as locked:
        locked.game.setup = replace(locked.game.setup, holidays=False)
    later = await lobby.open_lobby(harness.games, ADA, Options(pace=DAY))
    await lobby.join(harness.games, BEN, later.id)
    await notify(harness, BEN, away="3 days")
    waiting.append((await lobby.start(harness.games, ADA, later.id)).id)
    assert [await time_left(harness, id) for id in waiting + others] == [None, None, 7 * HOUR, DAY, DAY]


async def test_a_turn_already_played_holds_nobody_up_until_the_next_round(harness):
    game = await harness.table(ADA, BEN)
    await harness.play_round(game, BEN)
    await notify(harness, BEN, away="20 days")
    assert await time_left(harness, game) == DAY
    await harness.wait(DAY)
    await turns.look(harness.games, BEN, game)
    await harness.wait(20 * DAY - DAY - 1)
    found = await harness.games.load(game)
    assert (found.round, found.deadline, found.last_clock) == (2, None, LastClock.NONE)
    with pytest.raises(Refused, match="holiday"):
        await clock_controls.start_last_clock(harness.games, ADA, game)
    await harness.wait(1)
    assert await time_left(harness, game) == DAY and not (await harness.games.load(game)).last_clock


@pytest.mark.parametrize(("waited", "left"), [(MINUTE, 5 * MINUTE), (3 * HOUR, 3 * HOUR), (5 * DAY, DAY)])
async def test_coming_back_early_catches_nobody_out_and_buys_no_more_than_it_cost(harness, waited, left):
    game = await harness.table(ADA, BEN)
    await harness.wait(DAY - 5 * MINUTE)
    await notify(harness, BEN, away="10 days")
    await harness.wait(waited)
    await harness.play_round(game, BEN)
    assert await time_left(harness, game) == left
    assert [post.users for post in await harness.owed(game, PostKind.PING)] == [(ADA.user_id,)] * (
        waited >= HOUR
    )


async def test_a_move_at_one_table_ends_it_at_all_even_if_the_process_then_dies(harness):
    games = [await harness.table(ADA, BEN) for _ in range(2)]
    await notify(harness, BEN, away="10 days")
    await harness.wait(2 * DAY)
    await harness.draft(BEN, games[0])
    assert [await time_left(harness, id) for id in games] == [DAY, None]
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
    for _ in range(24):
        await notify(harness, BEN, away="1 day")
        harness.now += 1
        await notify(harness, BEN, away="off")
    with pytest.raises(Refused, match="you have left: 24 hours, of 30 days"):
        await notify(harness, BEN, away="25 hours", quiet="22:00-07:00")
    assert (await notify(harness, BEN)).quiet_from is None
    harness.now += 365 * DAY
    assert len((await notify(harness, BEN, away="30 days")).holidays) == 1


async def test_a_holiday_puts_off_a_stall_but_cannot_stop_a_last_clock(harness):
    game = await harness.table(ADA, BEN, pace=None)
    await harness.wait(6 * DAY)
    await notify(harness, BEN, away="10 days")
    await harness.wait(10 * DAY)
    assert not (await harness.games.load(game)).last_clock
    await harness.wait(DAY)
    await clock_controls.start_last_clock(harness.games, ADA, game)
    await notify(harness, BEN, away="10 days")
    with pytest.raises(Refused, match="last clock"):
        await more_time.give(harness.games, BEN, game, MINUTE)
    assert await time_left(harness, game) == 3 * DAY


async def test_the_clock_waits_for_the_last_holiday_and_outlasts_a_pause(harness):
    game = await harness.table(ADA, BEN, CY)
    await notify(harness, BEN, away="2 days")
    await notify(harness, CY, away="9 days")
    await clock_controls.pause(harness.games, ADA, game)
    await harness.wait(3 * DAY)
    await clock_controls.resume(harness.games, ADA, game)
    assert (await harness.games.load(game)).waits_until == harness.now + 6 * DAY
    await leaving.leave(harness.games, CY, game)
    assert await time_left(harness, game) == DAY


@pytest.mark.parametrize(
    ("pace", "quiet", "hours"),
    [
        (8, "23:00-09:00", 10),
        (8, "00:30-08:00", 9),
        (8, "01:00-09:00", 8),
        (8, "00:00-07:00", 8),
        (7, "23:00-09:00", 7),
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
    await harness.wait(hours * HOUR - 1)
    assert (await harness.games.load(game)).round == 1
    await harness.wait(1)
    assert (await harness.games.load(game)).round == 2


async def test_changing_quiet_hours_counts_only_in_a_rounds_first_hour_and_never_shortens_it(harness):
    game = await harness.table(ADA, BEN, pace=8 * HOUR)
    closes = harness.now + 10 * HOUR
    for wait, quiet in ((HOUR, "23:00-09:00"), (0, "off"), (8 * HOUR, "23:00-20:00")):
        await harness.wait(wait)
        await notify(harness, BEN, quiet=quiet)
        assert (await harness.games.load(game)).deadline == closes


async def test_a_round_that_a_holiday_gives_back_at_night_is_kept_open_too(harness):
    await notify(harness, ADA, quiet="23:00-09:00")
    await notify(harness, BEN, away="2 days")
    game = await harness.table(ADA, BEN, pace=8 * HOUR)
    await harness.wait(2 * DAY)
    assert await time_left(harness, game) == 10 * HOUR
