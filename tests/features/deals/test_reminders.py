"""Reminders of the daily."""

from datetime import datetime
from random import Random
from zoneinfo import ZoneInfo

import pytest

from bot.chat.feature import Section
from bot.features.deals.logic import daily, reminders
from bot.host import forgetting
from bot.host.delivery import outbox
from bot.host.delivery.outbox import Miss
from bot.model.numbers import DAY, HOUR
from bot.times.quiet_hours import quiet_until
from tests.support.commands import FEATURES
from tests.support.harness import ADA
from tests.support.pseudo_language import PSEUDO


@pytest.fixture
def language():
    return PSEUDO


async def subscriber(server):
    ada = server.player("Ada", manage_guild=True)
    await ada.say("rail-admin daily", channel=server.channel)
    await server.wait(hours=9)
    answer = await ada.tap("Remind me", server.post("The daily"))
    assert answer.private
    return ada


@pytest.mark.slow
async def test_they_come_only_while_the_daily_is_unplayed_and_stop_after_a_week(server):
    ada = await subscriber(server)
    inbox = ada.user.dm_channel
    await server.wait(hours=23)
    assert not server.posts(inbox)
    await server.restart(hours=1)
    await server.tick()
    (reminder,) = server.posts(inbox)
    assert f"<#{server.channel.id}>" in reminder.text
    assert "round 1 of 7" in (await ada.in_dm().tap("Play today's daily", reminder)).text
    await ada.play_out()

    await server.wait(days=1)
    assert "Your streak is 1 day." in server.posts(inbox, "waiting for you")[-1].text
    await server.wait(hours=20)
    await ada.say("daily")
    await server.wait(hours=4)
    assert len(server.posts(inbox, "waiting for you")) == 2
    for _day in range(10):
        await server.wait(days=1)
    sent = server.posts(inbox, "waiting for you")[2:]
    assert ["last reminder" in each.text for each in sent] == [False] * 6 + [True]
    assert not server.sql("SELECT * FROM daily_reminders")


async def test_one_tap_stops_them(server):
    ada = await subscriber(server)
    await server.wait(days=1)
    (reminder,) = server.posts(ada.user.dm_channel)
    await ada.in_dm().tap("Stop reminders", reminder)
    await server.wait(days=1)
    assert len(server.posts(ada.user.dm_channel)) == 1


async def deliver(harness, outcome=1):
    """Returns how many posts were tried."""
    tried = 0
    for owner in await outbox.owners_due(harness.games, 10):
        if claim := await outbox.claim(harness.games, owner):
            claim.outcomes.update({post.id: outcome for post in claim.posts})
            await outbox.settle(harness.games, claim)
            tried += len(claim.posts)
    return tried


async def set_person(harness, **settings):
    async with harness.games.write() as transaction:
        await transaction.people.change(ADA.user_id, **settings)
        return (await transaction.people.among([ADA.user_id]))[ADA.user_id]


@pytest.mark.parametrize("seed", range(4))
async def test_whatever_the_quiet_hours_each_day_has_one_and_it_is_outside_them(harness, seed):
    source = Random(seed)
    asked, zone = source.randrange(24), source.choice(("Asia/Tokyo", "America/Chicago", "UTC"))
    harness.now += asked * HOUR
    local = datetime.fromtimestamp(harness.now, ZoneInfo(zone)).hour
    person = await set_person(
        harness, zone=zone, quiet_from=(local - 2) % 24 * 60, quiet_to=(local + 9) % 24 * 60
    )
    await reminders.start(harness.games, ADA)
    other, sent = harness.another_process(), []
    for _hour in range(5 * 24):
        harness.now += HOUR
        for games in (harness.games, other):
            await reminders.ring(games, ADA.user_id, harness.now)
        sent += [harness.now] * await deliver(harness)
    days = [time // DAY for time in sent]
    assert len(days) >= 3
    assert days == [*range(days[0], days[-1] + 1)]
    assert not [time for time in sent if quiet_until(person, time)]


@pytest.mark.parametrize("meanwhile", ["played", "stopped", "forgotten", "midnight", "quiet", "closed"])
async def test_one_that_is_held_up_is_dropped_once_it_is_unwanted(harness, meanwhile):
    games = harness.games
    await reminders.start(games, ADA)
    await harness.wait(DAY)
    assert await deliver(harness, Miss.NO_DM if meanwhile == "closed" else Miss.TRY_AGAIN) == 1
    harness.now += DAY if meanwhile == "midnight" else HOUR
    if meanwhile == "played":
        await daily.attempt(games, ADA)
    elif meanwhile == "stopped":
        await reminders.stop(games, ADA.user_id)
    elif meanwhile == "forgotten":
        await forgetting.forget(games, ADA)
        assert await reminders.find(games, ADA.user_id) is None
    elif meanwhile == "quiet":
        await set_person(harness, zone="UTC", quiet_from=30, quiet_to=480)
    assert await deliver(harness) == 0
    assert await outbox.owners_due(games, 10) == []


async def test_none_is_sent_on_holiday(harness):
    await reminders.start(harness.games, ADA)
    await set_person(harness, holidays=((harness.now, harness.now + 2 * DAY),))
    for expected in (0, 1):
        await harness.wait(DAY)
        assert await deliver(harness) == expected


async def test_the_home_card_has_the_switch(harness):
    async def labels(section):
        found = [await feature.home_buttons(harness.games, ADA, section) for feature in FEATURES]
        return {button.label for buttons in found for button in buttons}

    assert "Daily" in await labels(Section.HOME)
    assert {"Past dailies", "Enter a code", "Remind me", "Leaderboard"} <= await labels(Section.ME)
    await reminders.start(harness.games, ADA)
    assert "Stop reminders" in await labels(Section.ME)
