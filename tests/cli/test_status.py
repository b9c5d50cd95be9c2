"""`status`, and the figures that it shares with the metrics."""

import asyncio
import re
import time
from pathlib import Path

import pytest

from bot.host.delivery.outbox import Miss
from bot.host.lobby import opening
from bot.model.game import Trouble
from bot.store.health import health
from tests.cli.commands import command
from tests.support.harness import ADA, BEN, CY

pytestmark = pytest.mark.usefixtures("clean_settings")


async def test_status_follows_the_heartbeat(harness):
    async def status(**env):
        result = await asyncio.to_thread(command, "status", DATABASE_URL=harness.url, **env)
        return result.exit_code, result.output

    code, said = await status()
    assert code == 1 and "never seen" in said
    harness.now = int(time.time()) - 600
    await harness.tick()
    code, said = await status()
    assert code == 1 and "not connected, seen 10 min ago" in said
    harness.now = int(time.time())
    await harness.tick()
    await harness.table(ADA, BEN)
    await opening.open_lobby(harness.games, CY, opening.Options())
    code, said = await status()
    assert code == 0 and "1 playing, 1 in a lobby" in said and "the oldest for" in said
    await harness.tick(harness.new_clock(shard_count=2, shard=1))
    assert (await status(SHARD_COUNT="2", SHARD_IDS="1"))[0] == 0
    code, said = await status(SHARD_COUNT="2")
    assert code == 1 and "on shard 0." in said


async def test_a_post_that_nobody_tries_is_a_fault_but_one_that_discord_refuses_is_not(harness):
    async def look():
        await harness.tick()
        return await health(harness.games.store, harness.now, 1, [0])

    game = (await opening.open_lobby(harness.games, ADA, opening.Options())).id
    harness.now += 400
    found = await look()
    assert (found.posts_owed, found.oldest_post) == (1, 400) and "not been tried" in found.faults[0]
    await harness.deliver(game, Miss.TRY_AGAIN)
    found = await look()
    assert (found.posts_owed, found.posts_failing, found.faults) == (1, 1, [])
    harness.now += 10
    await harness.deliver(game, Trouble.GONE)
    found = await look()
    assert (found.troubles, found.faults) == ({Trouble.GONE: 1}, [])


async def test_a_clean_stop_shows_until_any_process_checks_in_and_still_counts_as_an_outage(harness):
    async def stop():
        async with harness.games.store.write() as transaction:
            await transaction.clocks.check_out(1, [0])

    async def silent():
        return (await health(harness.games.store, harness.now, 1, [0])).silent_shards

    game = await harness.table(ADA, BEN)
    deadline = (await harness.games.load(game)).deadline
    await harness.tick()
    await stop()
    assert await silent() == [0]
    await harness.tick()
    assert await silent() == []
    harness.now += 2
    await stop()
    harness.now += 18
    await harness.tick(harness.new_clock())
    assert await silent() == [] and (await harness.games.load(game)).deadline == deadline + 20


async def test_status_names_the_database(harness):
    path = harness.games.store.path
    result = await asyncio.to_thread(command, "status", DATABASE_URL=harness.url)
    assert re.match(
        re.escape(f"Database: SQLite, {path}\n")
        if path
        else r"Database: PostgreSQL, \S+ on \S+:\d+, schema test_",
        result.output,
    )


def test_status_makes_no_database():
    result = command("status")
    assert result.exit_code == 1 and "never run" in result.output and not list(Path().iterdir())
    assert str(Path("railroad-ink.db").resolve()) in result.output
