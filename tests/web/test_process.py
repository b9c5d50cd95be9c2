"""The touch board in the bot's real process, as a host runs it."""

import asyncio

import pytest

from tests.load.screen import Screen
from tests.load.standin import BotProcess, StandIn
from tests.load.standin.payloads import Place
from tests.support.touch import Tab, free_port


@pytest.mark.slow
async def test_a_stop_lets_a_waiting_page_go_and_it_carries_on_after_the_restart(tmp_path, http):
    settings = {"PUBLIC_URL": f"http://127.0.0.1:{free_port()}", "LOG_LEVEL": "DEBUG"}
    async with StandIn() as discord:
        async with BotProcess(discord, tmp_path, **settings) as bot:
            calls = discord.interactions
            panel = Screen(await calls.outcome(await calls.command(Place.numbered(1), 7, "solo")))
            (link,) = [
                b["url"] for row in panel.message["components"] for b in row["components"] if "url" in b
            ]
            tab = Tab(http, link)
            await tab.look()
            space, (way, *_) = next(iter(tab.screen["pieces"][0]["fits"].items()))
            await tab.act("draw", moves=f"{space} {way}")
            waiting = asyncio.create_task(tab.ask("wait", version=tab.screen["version"]))

            await tab.look()  # By its answer, the wait has arrived too.
            assert await bot.stop() == 0
            assert await waiting == {"version": tab.screen["version"]}
            assert " ERROR " not in bot.log
            assert tab.key not in bot.log
        async with BotProcess(discord, tmp_path, **settings):
            assert (await tab.act("undo"))["note"].endswith(f" on {space}.")
