"""A queue in which askers take turns, so that one who asks for a lot delays mostly themselves."""

import asyncio
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary


class FairQueue:
    """Runs `slots` things at once. An asker may hold or wait for `each` slots, and the rest wait behind."""

    def __init__(self, slots: int, each: int = 1) -> None:
        self._slots, self._each = asyncio.Semaphore(slots), each
        self._shares: WeakValueDictionary[Hashable, asyncio.Semaphore] = WeakValueDictionary()
        self.askers = 0
        """How many requests hold a slot or wait for one, without those held back by their asker's limit."""

    @asynccontextmanager
    async def turn(self, asker: Hashable) -> AsyncIterator[None]:
        share = self._shares.setdefault(asker, asyncio.Semaphore(self._each))
        async with share:
            self.askers += 1
            try:
                async with self._slots:
                    yield
            finally:
                self.askers -= 1
