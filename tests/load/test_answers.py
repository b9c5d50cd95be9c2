"""An answer still arrives when its first response is spent by someone else, or lost on the way."""

import sys

import pytest
from aiohttp import web

from tests.load.screen import Screen
from tests.load.standin import BotProcess
from tests.load.standin.interactions import DEFER, THINK
from tests.load.standin.payloads import PRIVATE, Place

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs signals")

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
