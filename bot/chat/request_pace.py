"""Staying under Discord's limit on all of a bot's requests together.

discord.py learns of that limit only by breaking it. Every waiting request then tries again at once,
the unlucky ones until it gives up on them, and Discord counts each refusal against the bot.
"""

import asyncio
from collections import deque

import aiohttp

A_SECOND = 48
"""Discord allows 50, but requests do not arrive as evenly as they leave."""
_CROWDED = 24
_UNLIMITED = {"interactions", "webhooks"}
"""Answers to interactions do not count."""


class RequestPace:
    def __init__(self) -> None:
        self._sent_at = deque[float](maxlen=A_SECOND)
        self._queue = asyncio.Lock()

    @property
    def crowded(self) -> bool:
        """Whether requests that can wait should leave the room to new posts."""
        now = asyncio.get_running_loop().time()
        return len(self._sent_at) >= _CROWDED and now - self._sent_at[-_CROWDED] < 1

    async def wait(
        self, _session: object, _context: object, request: aiohttp.TraceRequestStartParams
    ) -> None:
        if _UNLIMITED.isdisjoint(request.url.parts):
            async with self._queue:
                now = asyncio.get_running_loop().time
                if len(self._sent_at) == A_SECOND and (early := self._sent_at[0] + 1 - now()) > 0:
                    await asyncio.sleep(early)
                self._sent_at.append(now())
