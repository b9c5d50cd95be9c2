"""Running the bot until it is told to stop."""

import asyncio
import gc
import logging
import os
import re
import signal
import sys
import time
from contextlib import suppress
from typing import TYPE_CHECKING, NoReturn

import typer

from bot import __version__
from bot.cli.logs import start_logging
from bot.cli.loop import run_to_end
from bot.cli.output import fail, settings_or_fail
from bot.wiped_disks import IMAGE_MARKER

if TYPE_CHECKING:
    from bot.client import Client

log = logging.getLogger(__name__)

HOW_TO_GET_A_TOKEN = """\
To get a token:
  1. Open https://discord.com/developers/applications and press New Application.
  2. On its Bot page, press Reset Token, and copy the token.
  3. Put DISCORD_TOKEN=that-token in a file named .env in this folder, and run this again.
To try the game without Discord, run `make demo` or `railroad-ink demo`."""

RESTART_PAUSE = 120
"""Seconds to wait before exiting. Discord resets a token after 1,000 logins a day, or one in 86 s."""

_CLOSE_CODES = {
    4004: f"Discord closed the connection, because DISCORD_TOKEN has been reset.\n{HOW_TO_GET_A_TOKEN}",
    4010: "Discord refused a shard (close code 4010). Check SHARD_IDS, and SHARD_COUNT, which is {count}.",
    4011: "The bot is in too many servers for SHARD_COUNT={count} (close code 4011). Raise SHARD_COUNT to "
    "about one for each 1,000 servers.",
}


def token_fault(token: str) -> str | None:
    """What is plainly wrong with a token, without asking Discord."""
    if not token:
        return "DISCORD_TOKEN is not set."
    if not re.fullmatch(r"[\w-]+\.[\w-]+\.[\w-]+", token, re.ASCII):
        return "DISCORD_TOKEN is not a bot token, which has three parts with dots between them."
    return None


def run() -> None:
    settings = settings_or_fail()
    if fault := token_fault(settings.token):
        fail(f"{fault}\n{HOW_TO_GET_A_TOKEN}")
    start_logging(
        settings.token, settings.url if "postgres" in settings.url else "", level=settings.log_level
    )
    log.info("railroad-ink %s is starting.", __version__)

    import aiohttp
    import discord

    import render
    from bot.client import create_bot
    from bot.model.errors import StoreError
    from bot.settings import SettingsError
    from bot.workers.memory import reuse_large_blocks

    reuse_large_blocks()
    render.warm_up()
    gc.freeze()  # Or every full collection would stop all taps to walk through the libraries.
    gc.set_threshold(10_000)  # Most of what taps make is then gone before a collection looks at it.
    # A tap must win the interpreter back dozens of times from a thread that is drawing a replay.
    sys.setswitchinterval(0.001)
    try:
        with suppress(KeyboardInterrupt):
            run_to_end(_serve(create_bot(), settings.token))
    except discord.LoginFailure:
        fail(f"Discord refused DISCORD_TOKEN: it is wrong, or has been reset.\n{HOW_TO_GET_A_TOKEN}")
    except (StoreError, SettingsError) as error:
        fail(str(error))
    except (aiohttp.ClientError, OSError, discord.DiscordException) as error:
        if isinstance(error, discord.ConnectionClosed) and error.code in _CLOSE_CODES:
            _fail_after_a_login(_CLOSE_CODES[error.code].format(count=settings.shard_count))
        why = str(error).replace(settings.token, "[secret]") or type(error).__name__
        _fail_after_a_login(f"The connection to Discord failed: {why}")


def _fail_after_a_login(message: str) -> NoReturn:
    """Exit with this message. In our image, wait first: Docker restarts a container within a minute."""
    typer.echo(message, err=True)
    if os.environ.get(IMAGE_MARKER):
        typer.echo(f"Waiting {RESTART_PAUSE} s, so that restarts cannot use up the day's logins.", err=True)
        time.sleep(RESTART_PAUSE)
    raise typer.Exit(1)


async def _serve(bot: "Client", token: str) -> None:
    from bot.monitoring import serving
    from bot.store.migrate import describe, migrate

    stop = asyncio.Event()
    with suppress(NotImplementedError):  # Windows has only Ctrl+C, which cancels this task.
        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)

    async with serving(bot), bot:
        log.info("Database: %s", await describe(bot.app.store))
        await migrate(bot.app.store)  # A bad database must not use up a login.
        if bot.app.touch_board:  # Nor must a port that is taken.
            await bot.app.touch_board.start()
        running, stopped = asyncio.create_task(bot.start(token)), asyncio.create_task(stop.wait())
        await asyncio.wait([running, stopped], return_when=asyncio.FIRST_COMPLETED)
        if running.done():
            stopped.cancel()
            return running.result()
        log.info("Finishing the work in hand, then stopping.")
        if not bot.scheduler.listening:
            running.cancel()
    running.cancel()
    await asyncio.gather(running, return_exceptions=True)
    return None
