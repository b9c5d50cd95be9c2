"""Queues for making messages with pictures: a panel on the event loop, and any other picture in a thread.

A panel takes about 2 ms, and sending it to a thread or a process costs more than that saves.
"""

import asyncio
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from bot.chat.message import Message
from bot.workers.fair_queue import FairQueue

T = TypeVar("T")

SHORT_QUEUE = 2
"""The most askers that a lane can have before other work gives way to them."""
_POLL_SECONDS = 0.02


class Lane:
    """A queue for one kind of message, in which askers take turns. Lanes do not wait for each other."""

    def __init__(self, name: str, threads: int, places: int | None = None) -> None:
        """`places` is how many messages may be in the making at once: by default, one for each thread."""
        self._queue, self._threads = FairQueue(places or threads), ThreadPoolExecutor(threads, name)

    async def give_way(self, seconds: float) -> None:
        """Wait until this lane's queue is short, for at most so long. It is for work that is not urgent."""
        for _poll in range(round(seconds / _POLL_SECONDS)):
            if self._queue.askers <= SHORT_QUEUE:
                return
            await asyncio.sleep(_POLL_SECONDS)

    async def draw(self, asker: Hashable, work: Callable[[], T]) -> T:
        """Run `work` in a thread. If it returns a message, draw that message's pictures there too."""
        async with self._queue.turn(asker):
            made = await self._in_thread(work)
            if isinstance(made, Message):
                await made.drawn_by(self._in_thread)
            return made

    async def compose_panel(self, asker: Hashable, screen: Callable[[], Message]) -> Message:
        """Make a panel's message and draw its picture, on the event loop."""
        async with self._queue.turn(asker):
            await asyncio.sleep(0)  # Taps that came with this one join the queue, where `give_way` sees them.
            return await screen().drawn_by(_on_the_loop)

    async def _in_thread(self, work: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._threads, work)


async def _on_the_loop(work: Callable[[], T]) -> T:
    return work()
