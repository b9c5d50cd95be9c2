"""Python imports this first in the bot's process. It points discord.py at the stand-in, and nowhere else."""

import os
import traceback


def redirect(address):
    import aiohttp
    import discord
    from yarl import URL

    allowed = URL(address)
    discord.http.Route.BASE = f"{address}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = allowed.with_scheme("ws") / f"gateway/{os.getpid()}"
    connect = aiohttp.BaseConnector.connect

    async def only_to_the_stand_in(self, request, *args, **kwargs):
        if (request.url.host, request.url.port) != (allowed.host, allowed.port):
            raise RuntimeError(f"{request.url.origin()} is not the stand-in")
        return await connect(self, request, *args, **kwargs)

    aiohttp.BaseConnector.connect = only_to_the_stand_in


def hurry(start, speed):
    """Speed up the calendar and the event loop alike, so that leases and timeouts keep their proportions."""
    import asyncio
    import selectors
    import time
    from datetime import UTC, datetime

    import discord

    def now():
        return datetime.fromtimestamp(start + (time.time() - start) * speed, UTC)

    select = selectors.DefaultSelector.select
    selectors.DefaultSelector.select = lambda self, timeout=None: select(self, timeout and timeout / speed)
    asyncio.BaseEventLoop.time = lambda self: time.monotonic() * speed
    discord.utils.utcnow = now


# Taken out of the environment, so that the thinking worker does not import discord.py too.
if settings := os.environ.pop("STAND_IN", None):
    try:
        address, start, speed, token = settings.split()
        redirect(address)
        if float(speed) != 1:
            hurry(float(start), float(speed))
    except BaseException:  # Python would print this and carry on.
        traceback.print_exc()
        os._exit(70)
    # Only a redirected bot has a token, and one with no token connects to nothing.
    os.environ["DISCORD_TOKEN"] = token
