"""Staying under Discord's limit on all of a bot's requests together, from all its processes.

discord.py learns of that limit only by breaking it. Every waiting request then tries again at once,
the unlucky ones until it gives up on them, and Discord counts each refusal against the bot.
"""

import asyncio
from collections import deque

import aiohttp

A_SECOND = 48
"""Discord allows 50, but requests do not arrive as evenly as they leave."""
_UNLIMITED = {"interactions", "webhooks"}
"""Answers to interactions do not count."""


class RequestPace:
    def __init__(self, share: float = 1) -> None:
        self.share = share
        """The fraction of the bot's requests that this process may make."""
        self._sent_at = deque[float](maxlen=A_SECOND)
        self._queue = asyncio.Lock()

    @property
    def crowded(self) -> bool:
        """True if half the allowance is used, so that what can wait should leave the rest to new posts."""
        return self._wait_to_stay_under(A_SECOND * self.share / 2) > 0

    async def wait(
        self, _session: object, _context: object, request: aiohttp.TraceRequestStartParams
    ) -> None:
        if _UNLIMITED.isdisjoint(request.url.parts):
            async with self._queue:
                if (early := self._wait_to_stay_under(A_SECOND * self.share)) > 0:
                    await asyncio.sleep(early)
                self._sent_at.append(asyncio.get_running_loop().time())

    def _wait_to_stay_under(self, a_second: float) -> float:
        """Seconds until one more request would keep to this rate. Not positive if it would now."""
        count, span = (int(a_second), 1.0) if a_second >= 1 else (1, 1 / a_second)
        if len(self._sent_at) < count:
            return 0
        return self._sent_at[-count] + span - asyncio.get_running_loop().time()
