"""`demo`: the real bot in a browser, with a simulated Discord around it."""

import asyncio
import os
import signal
import tempfile
import time
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from bot.cli.logs import start_logging
from bot.cli.output import fail, settings_or_fail

if TYPE_CHECKING:
    import simcord

    from bot.client import Client

PATIENCE = 180
"""Seconds that the simulator waits for an answer. The expert's first thought is the slowest."""


def demo(
    port: Annotated[int, typer.Option(min=0, max=65535, help="On loopback; 0 picks a free one.")] = 0,
    browser: Annotated[bool, typer.Option(help="Open the page in your browser.")] = True,
) -> None:
    """Play in your browser, with no Discord account. Nothing is kept afterwards."""
    if not find_spec("simcord"):
        fail('The demo needs one more package. In the project\'s folder, run: pip install ".[demo]"')
    start_logging(level="ERROR")
    with tempfile.TemporaryDirectory() as folder, suppress(KeyboardInterrupt):
        os.environ.update(DATABASE_URL=f"sqlite:///{Path(folder, 'demo.db')}", SHARD_COUNT="1", SHARD_IDS="0")
        os.environ.pop("DYNO", None)
        settings_or_fail()
        asyncio.run(_serve(port, browser))


async def _serve(port: int, browser: bool) -> None:
    from simcord import SetupError

    stop = asyncio.Event()
    with suppress(NotImplementedError):
        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    try:
        async with _table(port) as url:
            typer.echo(f"Play at {url}\nAda hosts a lobby, and Ben has joined. Ctrl+C stops the demo.")
            if browser:
                await asyncio.to_thread(webbrowser.open, url)
            await stop.wait()
    except (OSError, SetupError) as error:
        fail(f"The demo cannot start: {error}")


@asynccontextmanager
async def _table(port: int) -> AsyncIterator[str]:
    import discord
    import simcord
    from simcord.backend.cdn import CDN_BASE

    import render
    from bot.client import create_bot

    _decode_pictures_in_process()
    bot = create_bot()
    bot.keeps_time = False
    env = simcord.Env(bot, settle_timeout=PATIENCE, check_errors=False)
    env.backend.bot_user.name = "Railroad Ink"
    _catch_up(env)
    await env.start()
    try:
        guild = env.create_guild("Railroad Ink demo")
        channel = guild.create_text_channel("railroad-ink")
        admins = guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
        ada = guild.add_member(env.create_user("Ada"), roles=[admins])
        ben = guild.add_member(env.create_user("Ben"))
        await env.settle()
        await ada.slash(channel, "rail new", pace="none", hints=True)
        await ben.slash(channel, "rail join")
        assets = {
            f"{CDN_BASE}/emojis/{emoji.id}.png": (f"{emoji.name}.png", render.tile_emoji(tile))
            for tile, emoji in bot.services.emoji.items()
        }
        page = env.preview(channel, viewers=[ada, ben], layout="channel", assets=assets, port=port or None)
        async with page:
            clock = asyncio.create_task(_keep_time(env, bot))
            yield page.url
            # Cancelling a tick would break its connection to the database.
            bot.services.closing = True
            await clock
    finally:
        await bot.services.thinker.close()
        await env.shutdown()
        await bot.app.store.close()


async def _keep_time(env: "simcord.Env", bot: "Client") -> None:
    """The simulator's clock stands still unless it is moved, and deadlines need it to run."""
    with env.time_context():
        while not bot.services.closing:
            # Its timers wait for the bot's threads, so a slow answer could not be deferred in time.
            if not bot.services.in_hand:
                _catch_up(env)
                await bot.tick()
            await asyncio.sleep(0.5)


def _catch_up(env: "simcord.Env") -> None:
    env.backend.clock.advance(max(0, time.time() - env.now().timestamp()))


def _decode_pictures_in_process() -> None:
    """The preview starts a process for each picture, and takes seconds to show a panel of tiles.

    Its inspector then notes that pictures are decoded with no memory ceiling. They are the bot's own.
    """
    from simcord.preview import _media

    apart = _media.MediaWorker._decode

    async def decode(self: Any, key: str, blob: bytes, media_time: float | None) -> Any:
        if blob.startswith(b"\x89PNG"):
            return _media._process_media(blob, media_time)
        return await apart(self, key, blob, media_time)

    _media.MediaWorker._decode = decode  # type: ignore[method-assign]
