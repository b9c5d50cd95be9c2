"""No stored deadline comes sooner, whatever state a release had left its clock in."""

import json
from pathlib import Path

import pytest
from sqlalchemy import text

from bot.host.play import turns
from bot.model.events import ClockGiven
from bot.model.numbers import DAY, HOUR
from bot.model.posts import Owner
from bot.store.migrate import migrate
from tests.support.databases import load_released
from tests.support.harness import ADA, BEN, Harness

NOW, GAME = 20_000 * DAY, 2
STOPPED = f"deadline = NULL, time_left = {5 * HOUR}"


@pytest.fixture
async def upgrade(database_url, errors_logged):
    """Changes a table in play as an earlier release could have, and then upgrades."""
    harness = Harness(database_url)

    async def upgrade(release, game, *statements):
        await load_released(Path(__file__).with_name(release) / "database.sql", database_url)
        async with harness.games.store.write() as transaction:
            for statement in (f"UPDATE games SET {game} WHERE id = {GAME}", *statements):
                await transaction.connection.execute(text(statement.replace(":", r"\:")))
        await migrate(harness.games.store, NOW)
        await harness.tick()
        return harness, await harness.games.load(GAME)

    yield upgrade
    await harness.close()


@pytest.mark.parametrize("release", ["1.0.0", "1.1.0"])
@pytest.mark.parametrize(
    ("stored", "left", "told"),
    [
        (f"deadline = {NOW + 5 * HOUR}", 5 * HOUR, False),
        ("pace = NULL, deadline = NULL", 14 * DAY, True),
        (f"hold = 'paused', {STOPPED}", 14 * DAY, True),
        (f"hold = 'paused', deadline = NULL, time_left = {20 * DAY}", 20 * DAY, True),
    ],
)
async def test_a_round_keeps_its_time_and_one_with_no_deadline_gets_a_fortnight(
    upgrade, release, stored, left, told
):
    harness, game = await upgrade(release, stored)
    assert game.deadline == NOW + left
    assert any(item.event == ClockGiven() for item in game.news) == told
    assert game.host_id is None
    await harness.play_out(GAME, ADA, BEN)


@pytest.mark.parametrize("release", ["1.0.0", "1.1.0"])
async def test_a_sleeping_game_sleeps_on_and_wakes_with_nobody_away(upgrade, release):
    harness, game = await upgrade(
        release, f"hold = 'asleep', {STOPPED}", "UPDATE seats SET away = true, missed = 2"
    )
    assert (game.asleep, game.deadline) == (True, None)
    woken = (await turns.look(harness.games, BEN, GAME)).game
    assert (woken.deadline, len(woken.awaited)) == (NOW + DAY, 2)


async def test_a_holiday_keeps_its_end_and_a_lost_channel_its_time(upgrade):
    harness, game = await upgrade(
        "1.1.0",
        f"waiting_since = {NOW - HOUR}, {STOPPED}",
        f"UPDATE seats SET holiday_until = {NOW + 3 * DAY} WHERE game_id = {GAME} AND number = 2",
        f"UPDATE games SET trouble = 'forbidden', {STOPPED} WHERE id = 3",
    )
    assert (game.seats[1].holiday_until, game.deadline) == (NOW + 3 * DAY, NOW + 4 * DAY)
    assert (await harness.games.load(3)).deadline is None
    await harness.wait(DAY)
    await harness.deliver(3)
    assert (await harness.games.load(3)).deadline == harness.now + 5 * HOUR


async def test_time_to_come_back_is_kept_and_retired_news_and_requests_go(upgrade):
    news = [{"round": 4, "event": event} for event in ({"event": "stalled"}, {"event": "host", "seat": 2})]
    asked = {"event": "proposed", "number": 1, "by": 1, "change": {"event": "removed", "seat": 2, "by": 1}}
    proposal = {"asked": asked, "round": 4, "agreed": [], "open": True}
    harness, game = await upgrade(
        "1.1.0",
        f"deadline = {NOW + 60}, news = '{json.dumps(news)}', proposal = '{json.dumps(proposal)}'",
        f"UPDATE seats SET grace_until = {NOW + 9 * HOUR} WHERE game_id = {GAME}",
        f"UPDATE posts SET kind = 'proposal', detail = '{json.dumps(asked)}', message_id = 7 "
        f"WHERE id = (SELECT max(id) FROM posts WHERE owner = 'game' AND queue = {GAME})",
    )
    assert (game.deadline, game.news, game.proposal.open, game.damaged) == (NOW + 9 * HOUR, (), False, ())
    async with harness.games.write() as transaction:
        assert [
            post.spent for post in await transaction.posts.lock_queue(Owner.game(GAME)) if post.message_id
        ] == [True]
