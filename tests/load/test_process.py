"""The Procfile's command, from its start to its exit."""

import asyncio
import sys
from random import Random

import pytest

from tests.load.screen import Screen, posts_in
from tests.load.standin import TOKEN, BotProcess, StandIn
from tests.load.standin.payloads import APPLICATION, Place
from tests.load.standin.responses import rate_limited

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform == "win32", reason="needs signals")]

HERE, ADA = Place.numbered(0), 1


async def test_a_wrong_token_says_how_to_get_one(discord, tmp_path):
    bot = BotProcess(discord, tmp_path, token="not.the.token")
    assert await bot.exit_code() == 1
    assert "To get a token" in bot.log
    assert "make demo" in bot.log
    assert "not.the.token" not in bot.log
    assert "Traceback" not in bot.log


async def test_sigterm_answers_the_work_in_hand_and_leaves_the_rest(discord, tmp_path):
    held, release = asyncio.Event(), asyncio.Event()

    async def hold_the_first_answer(request, handle):
        if "token" in request.match_info and not held.is_set():
            response = handle()
            held.set()
            await release.wait()
            return response
        return handle()

    discord.weather = hold_the_first_answer
    async with BotProcess(discord, tmp_path) as bot:
        await discord.interactions.command(HERE, ADA, "solo")
        await asyncio.wait_for(held.wait(), 30)
        stopping = asyncio.create_task(bot.stop())
        while "Finishing the work in hand" not in bot.log and bot.running:  # noqa: ASYNC110
            await asyncio.sleep(0.02)
        late = await discord.interactions.command(HERE, 2, "solo")
        follow_ups = []
        discord.weather = lambda request, handle: _note(follow_ups, request, handle)
        await asyncio.sleep(0.2)
        release.set()
        assert await stopping == 0

    # What follows a first answer here is the offer of the tutorial.
    assert any("/webhooks/" in path for path in follow_ups)
    assert late.acknowledged_after is None
    assert f"Invite the bot: https://discord.com/oauth2/authorize?client_id={APPLICATION}" in bot.log
    assert TOKEN not in bot.log
    assert "ERROR" not in bot.log


async def _note(paths, request, handle):
    paths.append(request.path)
    return handle()


async def test_a_global_rate_limit_longer_than_a_posts_patience_is_outlived(tmp_path):
    limits = [rate_limited(40, everywhere=True)]

    async def limit_once(request, handle):
        return limits.pop() if limits and "channel" in request.match_info else handle()

    async with StandIn(speed=20) as discord:
        discord.weather = limit_once
        async with BotProcess(discord, tmp_path), asyncio.timeout(30):
            while not posts_in(discord, HERE):
                if not discord.interactions.calls:
                    await discord.interactions.command(HERE, ADA, "new")
                await asyncio.sleep(0.05)
    assert not limits


async def test_two_processes_that_hear_one_tap_make_it_once_and_say_so(discord, tmp_path, database_url):
    interactions, source = discord.interactions, Random(0)
    pair = [BotProcess(discord, tmp_path, DATABASE_URL=database_url) for _ in range(2)]
    try:
        await asyncio.gather(*(bot.ready() for bot in pair))
        panel = Screen(await interactions.outcome(await interactions.command(HERE, ADA, "solo")))
        assert panel.game == 1
        while panel.stamp.round < 3:
            call = await interactions.tap(HERE, ADA, panel.next_tap(source), dict(panel.message))
            panel = Screen(await interactions.outcome(call))
            # The answer that came first, and the panel as the other process may have left it.
            assert not panel.refused
        assert not any(Screen(call.original).refused for call in interactions.calls.values())
    finally:
        for bot in pair:
            bot.kill()
