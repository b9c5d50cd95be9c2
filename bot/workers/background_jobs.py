"""Tasks that run beside the taps, one at a time for each key."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Hashable

from bot.model.errors import StoreError

log = logging.getLogger(__name__)


class BackgroundJobs:
    def __init__(self) -> None:
        self._running: dict[Hashable, asyncio.Task[None]] = {}
        self._again: set[Hashable] = set()

    def __len__(self) -> int:
        return len(self._running)

    def __contains__(self, key: Hashable) -> bool:
        return key in self._running

    def start(self, key: Hashable, work: Callable[[], Awaitable[object]]) -> None:
        """Run this in the background. If it is running already, run it once more afterwards."""
        if key in self._running:
            self._again.add(key)
        else:
            self._running[key] = asyncio.create_task(self._run(key, work))

    async def wait(self, key: Hashable, seconds: float) -> None:
        """Wait for the job with this key to end, for at most so long."""
        if task := self._running.get(key):
            await asyncio.wait([task], timeout=seconds)

    async def finish(self, seconds: float) -> None:
        """Let what is running end, and cancel what does not in time."""
        loop = asyncio.get_running_loop()
        end = loop.time() + seconds
        while self._running and loop.time() < end:
            await asyncio.wait(self._running.values(), timeout=end - loop.time())
        for task in (late := list(self._running.values())):
            task.cancel()
        await asyncio.gather(*late, return_exceptions=True)

    async def _run(self, key: Hashable, work: Callable[[], Awaitable[object]]) -> None:
        try:
            await work()
            while key in self._again:
                self._again.remove(key)
                await work()
        except StoreError as error:
            log.warning("%s will be tried again. %s", key, error)
        except Exception:
            log.exception("%s failed, and will be tried again", key)
        finally:
            del self._running[key]
            self._again.discard(key)
