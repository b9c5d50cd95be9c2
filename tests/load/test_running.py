"""What an operator sees of the running bot: its log, its health and its metrics."""

import asyncio
import signal
import socket
import sqlite3
import sys
from contextlib import closing

import aiohttp
import pytest
from prometheus_client.parser import text_string_to_metric_families

from bot import __version__
from tests.load.standin import TOKEN, BotProcess
from tests.load.standin.application import ENTRY_POINT
from tests.load.standin.guild import HOME
from tests.load.standin.responses import refusal

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform == "win32", reason="needs signals")]

ADA = 424242424242


async def until(true):
    async with asyncio.timeout(60):
        while not true():  # noqa: ASYNC110
            await asyncio.sleep(0.02)


async def get(port, path):
    async with aiohttp.ClientSession() as session, session.get(f"http://127.0.0.1:{port}{path}") as response:
        return response.status, await response.text()


async def run(discord, folder, *arguments):
    process = BotProcess(discord, folder, command=[sys.executable, "-m", "bot", *arguments])
    return await process.exit_code(), process.log


async def status(discord, folder):
    return await run(discord, folder, "status")


async def test_a_slow_sync_holds_nothing_up_and_keeps_an_entry_point(discord, tmp_path):
    discord.application.commands, release = [ENTRY_POINT], asyncio.Event()

    async def hold_the_sync(request, handle):
        if request.method == "PUT":
            await release.wait()
        return handle()

    discord.weather = hold_the_sync
    async with BotProcess(discord, tmp_path, LOG_LEVEL="debug") as bot:
        call = await discord.interactions.command(HOME, ADA, "help")
        assert await discord.interactions.outcome(call)
        release.set()
        await until(lambda: "The slash commands are up to date" in bot.log)
        assert await bot.stop() == 0
    assert {command["name"] for command in discord.application.commands} >= {"rail", "rail-admin", "launch"}
    assert f"railroad-ink {__version__} is starting" in bot.log
    assert "Connected to Discord as Railroad Ink, on shard 0 of 1" in bot.log
    assert f"/interactions/{call.id}/[secret]/callback" in bot.log
    assert TOKEN not in bot.log and f"token-{call.id}" not in bot.log


async def test_too_few_shards_are_named(discord, tmp_path):
    discord.gateway.fewest_shards = 2
    bot = BotProcess(discord, tmp_path, LOG_LEVEL="warn")
    assert await bot.exit_code() == 1
    assert "Raise SHARD_COUNT" in bot.log
    assert "Traceback" not in bot.log
    assert "INFO" not in bot.log


async def test_in_the_image_a_refused_connection_waits_before_docker_may_restart_it(discord, tmp_path):
    discord.gateway.fewest_shards = 2
    bot = BotProcess(discord, tmp_path, RAILROAD_INK_IMAGE="1", RAILWAY_VOLUME_MOUNT_PATH=str(tmp_path))
    try:
        await until(lambda: "Waiting 120 s" in bot.log)
        assert "Raise SHARD_COUNT" in bot.log
        assert await bot.stop() == -signal.SIGTERM
    finally:
        bot.kill()


async def test_a_disk_that_will_be_wiped_fails_before_any_login(discord, tmp_path):
    discord.weather = None  # Any request would be an error.
    bot = BotProcess(discord, tmp_path, RAILWAY_PROJECT_ID="1")
    assert await bot.exit_code() == 1
    assert "every game would be lost" in bot.log
    assert not list(tmp_path.glob("*.db"))


async def test_an_sqlite_that_is_too_old_fails_before_any_login(discord, tmp_path):
    discord.weather = None
    script = "import sqlite3, bot.cli; sqlite3.sqlite_version_info = (3, 34, 1); bot.cli.main()"
    bot = BotProcess(discord, tmp_path, command=[sys.executable, "-c", script])
    assert await bot.exit_code() == 1
    assert "the bot needs 3.35" in bot.log


async def test_the_log_names_the_database_and_says_when_it_is_new(discord, tmp_path):
    named = f"SQLite, {tmp_path / 'railroad-ink.db'}"
    for is_first_start in (True, False):
        async with BotProcess(discord, tmp_path) as bot:
            assert f"Database: {named}" in bot.log
            assert (f"Made a new, empty database ({named})" in bot.log) == is_first_start


async def test_restore_and_copy_refuse_beside_the_bot_and_work_once_it_is_killed(discord, tmp_path):
    commands = (("copy", "sqlite:///copy.db"), ("restore", "backup.db"))
    async with BotProcess(discord, tmp_path):
        assert (await run(discord, tmp_path, "backup", "backup.db"))[0] == 0
        modes = {file.name: file.stat().st_mode & 0o777 for file in tmp_path.glob("*.db*")}
        assert modes == dict.fromkeys(
            ("backup.db", "railroad-ink.db", "railroad-ink.db-wal", "railroad-ink.db-shm"), 0o600
        )
        for arguments in commands:
            code, said = await run(discord, tmp_path, *arguments)
            assert code == 1
            assert "Stop the bot" in said
    for arguments in commands:
        code, said = await run(discord, tmp_path, *arguments)
        assert code == 0, said


async def test_a_process_takes_its_share_of_requests_and_gives_it_back(discord, tmp_path):
    def weights():
        with closing(sqlite3.connect(tmp_path / "railroad-ink.db")) as database:
            return database.execute("SELECT weight FROM processes").fetchall()

    async with BotProcess(discord, tmp_path, SHARD_COUNT="2", SHARD_IDS="0") as bot:
        await until(weights)
        assert weights() == [(0.5,)]
        assert await bot.stop() == 0
    assert weights() == []


async def test_a_port_that_is_taken_fails_before_any_login(discord, tmp_path):
    discord.weather = None  # Any request would be an error.
    with socket.create_server(("127.0.0.1", 0)) as taken:
        bot = BotProcess(discord, tmp_path, METRICS_PORT=str(taken.getsockname()[1]))
        assert await bot.exit_code() == 1
    assert "METRICS_PORT cannot be listened on" in bot.log and "logging in" not in bot.log


async def test_health_and_metrics_follow_the_bot(discord, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    asked, release = asyncio.Event(), asyncio.Event()

    async def slow_login_and_no_posts(request, handle):
        asked.set()
        await release.wait()
        return refusal(404, 10003, "Unknown Channel").response if "/channels/" in request.path else handle()

    async def figures():
        _, text = await get(port, "/metrics")
        assert not any(str(id) in text for id in (ADA, HOME.guild, HOME.channel))
        return {
            (sample.name.removeprefix("railroad_ink_"), *sample.labels.values()): sample.value
            for family in text_string_to_metric_families(text)
            for sample in family.samples
        }

    discord.weather = slow_login_and_no_posts
    bot = BotProcess(discord, tmp_path, METRICS_PORT=str(port), LOG_LEVEL="ERROR")
    try:
        await asyncio.wait_for(asked.wait(), 60)
        assert await get(port, "/healthz") == (503, "This process is not connected to Discord.\n")
        release.set()
        await bot.ready()
        for command in ("solo", "done"):
            assert await discord.interactions.outcome(
                await discord.interactions.command(HOME, ADA, command), 60
            )
        wanted = {
            ("healthy",): 1,
            ("games_open",): 1,
            ("games_in_trouble", "gone"): 1,
            ("logged_total", "error"): 0,
        }
        async with asyncio.timeout(60):
            while not wanted.items() <= (found := await figures()).items():  # noqa: ASYNC110
                await asyncio.sleep(0.1)
        assert found["tap_seconds_count", "answered"] >= 1 and found["logged_total", "warning"] >= 1
        assert ("posts_owed",) in found
        assert await get(port, "/healthz") == (200, "ok\n")
        code, said = await status(discord, tmp_path)
        assert code == 0 and "Shard 0 of 1: connected" in said and "Games in trouble: 1 gone" in said
        assert await bot.stop() == 0 and not bot.log
    finally:
        bot.kill()


async def test_status_is_unhealthy_as_soon_as_the_bot_has_stopped(discord, tmp_path):
    async with BotProcess(discord, tmp_path) as bot:
        async with asyncio.timeout(60):
            while (await status(discord, tmp_path))[0]:
                pass
        assert await bot.stop() == 0
    code, said = await status(discord, tmp_path)
    assert code == 1 and "Shard 0 of 1: stopped" in said
