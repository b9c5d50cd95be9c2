"""A channel that Discord holds up delays no other, and a post that was given up stays unsent."""

import asyncio
import sqlite3
import sys
from contextlib import closing

import pytest

from bot.chat.posts.sender import AT_ONCE
from rules import BASE
from tests.load.bench.seed import store_games
from tests.load.screen import posts_in
from tests.load.standin import BotProcess, StandIn
from tests.load.standin.payloads import Place
from tests.load.standin.responses import rate_limited

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform == "win32", reason="needs signals")]

SLOW, ELSEWHERE = Place.numbered(0), Place.numbered(1)


async def until(condition):
    async with asyncio.timeout(120):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.05)


async def test_rate_limited_channels_hold_up_no_other_server(discord, tmp_path):
    """Half the games share one channel, and the others have a thread each."""
    limited, url, count = [], f"sqlite:///{tmp_path}/games.db", 2 * AT_ONCE + 2

    async def limit_one_server(request, handle):
        if (channel := int(request.match_info.get("channel", ELSEWHERE.channel))) == ELSEWHERE.channel:
            return handle()
        limited.append(channel)
        return rate_limited(600)

    def place_of(number):
        return SLOW if number % 2 else Place(SLOW.guild, SLOW.channel + 100 + number)

    def all_rounds_closed():
        with closing(sqlite3.connect(tmp_path / "games.db")) as database:
            return not database.execute("SELECT id FROM games WHERE round = 1").fetchall()

    await store_games(discord, url, count, lambda _: (BASE, 1, 1), lambda _: 1, place_of)
    discord.weather = limit_one_server
    async with BotProcess(discord, tmp_path, DATABASE_URL=url) as bot:
        await until(lambda: limited and all_rounds_closed())
        await discord.interactions.command(ELSEWHERE, 10**6, "new")
        await until(lambda: posts_in(discord, ELSEWHERE))
        assert "not sent in time" not in bot.log, "It had to wait until another post was given up."


async def test_a_post_that_outwaits_its_lease_is_looked_for_before_it_is_sent_again(tmp_path):
    limits, requests = [rate_limited(40, everywhere=True)], []

    async def limit_once(request, handle):
        if "channel" not in request.match_info:
            return handle()
        requests.append(request.method)
        return limits.pop() if limits else handle()

    async with StandIn(speed=20) as discord:
        discord.weather = limit_once
        async with BotProcess(discord, tmp_path):
            await discord.interactions.command(SLOW, 1, "new")
            await until(lambda: posts_in(discord, SLOW))
    assert requests[:3] == ["POST", "GET", "POST"]
