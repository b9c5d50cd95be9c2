"""Waiting for a turn, so that whoever asks most delays mostly themselves."""

import asyncio
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary


class FairQueue:
    """Runs `slots` things at once. Each asker holds or awaits only `each` of them, so askers take turns."""

    def __init__(self, slots: int, each: int = 1) -> None:
        self._slots, self._each = asyncio.Semaphore(slots), each
        self._shares: WeakValueDictionary[Hashable, asyncio.Semaphore] = WeakValueDictionary()
        self.askers = 0
        """How many hold a slot or are next for one. What waits behind its own asker is not counted."""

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
