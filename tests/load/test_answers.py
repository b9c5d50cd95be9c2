"""An answer still arrives when its first response is spent by someone else, lost or slow."""

import asyncio
import sys
import time

import pytest
from aiohttp import web

from tests.load.screen import Screen, posts_in
from tests.load.standin import BotProcess
from tests.load.standin.interactions import DEFER, THINK, UPDATE
from tests.load.standin.payloads import PRIVATE, Place

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform == "win32", reason="needs signals")]

HERE, ADA = Place.numbered(0), 1


async def test_an_answer_follows_another_processs_deferral_or_a_broken_connection(discord, tmp_path):
    interactions, mishaps = discord.interactions, []

    async def weather(request, handle):
        if mishaps and request.path.endswith("/callback"):
            if kind := mishaps.pop():
                interactions.callback({"type": kind, "data": {"flags": PRIVATE}}, **request.match_info)
            else:
                request.transport.abort()
                return web.Response()
        return handle()

    async def answer(mishap, sending):
        mishaps.append(mishap)
        return Screen(await interactions.outcome(await sending))

    discord.weather = weather
    async with BotProcess(discord, tmp_path):
        panel = await answer(THINK, interactions.command(HERE, ADA, "solo"))
        for mishap in (DEFER, None):
            after = await answer(
                mishap, interactions.tap(HERE, ADA, panel.ids("space")[0], dict(panel.message))
            )
            assert after.ids("move")
            assert after.message["id"] == panel.message["id"]

        post = discord.channels.add(HERE.channel)
        opened = await answer(DEFER, interactions.tap(HERE, ADA, f"rail:open:{panel.game}", post))
        assert opened.stamp
        assert opened.message["flags"] & PRIVATE
        assert not post["attachments"], "A private board must never replace the post that was tapped."


@pytest.mark.parametrize("other", [UPDATE, DEFER])
async def test_a_process_that_lags_refuses_a_tap_only_if_the_other_has_not_answered(discord, tmp_path, other):
    interactions = discord.interactions

    async def tap(panel, verb):
        call = await interactions.tap(HERE, ADA, panel.ids(verb)[0], dict(panel.message))
        return call, Screen(await interactions.outcome(call))

    async def the_other_process_is_first(request, handle):
        if request.path.endswith("/callback"):
            shown = {"components": latest.message["components"]}
            interactions.callback({"type": other, "data": shown}, **request.match_info)
        return handle()

    async with BotProcess(discord, tmp_path) as bot:
        first = Screen(await interactions.outcome(await interactions.command(HERE, ADA, "solo")))
        _, choices = await tap(first, "space")
        _, latest = await tap(choices, "move")
        discord.weather = the_other_process_is_first
        late, _ = await tap(first, "space")
        assert await bot.stop() == 0
    assert Screen(late.original).refused == (other == DEFER)


async def test_a_slow_answer_to_join_does_not_hide_whoever_joined_next(discord, tmp_path):
    interactions, held, release = discord.interactions, asyncio.Event(), asyncio.Event()

    async def hold_the_first_answer(request, handle):
        if request.path.endswith("/callback") and not held.is_set():
            held.set()
            await release.wait()
            interactions.calls[int(request.match_info["id"])].sent_at = time.perf_counter()  # Never too late.
        return handle()

    async def lobby_of(seats):
        async with asyncio.timeout(30):
            while True:
                for post in posts_in(discord, HERE):
                    if f"Players: {seats} of" in post.text:
                        return post
                await asyncio.sleep(0.02)

    async with BotProcess(discord, tmp_path):
        await interactions.outcome(await interactions.command(HERE, ADA, "new"))
        lobby = await lobby_of(1)
        discord.weather = hold_the_first_answer
        slow = await interactions.tap(HERE, 2, lobby.ids("join")[0], lobby.message)
        await asyncio.wait_for(held.wait(), 30)
        await interactions.outcome(await interactions.tap(HERE, 3, lobby.ids("join")[0], lobby.message))
        await lobby_of(3)
        release.set()
        assert await interactions.outcome(slow)
        await lobby_of(3)
