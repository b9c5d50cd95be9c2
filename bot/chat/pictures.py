"""Where pictures are drawn: in lanes that do not wait for each other, and the commonest in a worker.

A panel is about a hundred pastes. In a thread, each gives up the interpreter's lock and must win it back from
the event loop, which in a busy bot costs more than the drawing does. The trip to the worker adds half as much
again. So the loop draws a panel itself while it has time to spare, and otherwise the worker does.
"""

import asyncio
import logging
import threading
from collections.abc import Callable, Hashable
from concurrent.futures import Executor, ThreadPoolExecutor
from functools import partial
from typing import TypeVar

import render
from bot.chat.message import Message
from bot.workers.fair_queue import FairQueue
from bot.workers.process import WorkerLate, WorkerProcess, WorkerUnavailable
from bot.workers.spare_time import SpareTime
from render import pickling

log = logging.getLogger(__name__)

T = TypeVar("T")

PATIENCE = 0.2
"""Seconds that the worker may spend on a picture, before those that it was given are drawn here instead."""
START_LIMIT, JOB_LIMIT = 60, 5
QUEUEING, LOOK_EVERY = 2, 0.02
"""More askers than so many make a queue. Work that gives way looks again after so many seconds."""

pickling.speed_up()


class Lane:
    """Places for one kind of message to be made in, which askers take in turn."""

    def __init__(self, name: str, threads: int, places: int | None = None) -> None:
        """With more `places` than threads, the worker has its next pictures while the event loop is busy."""
        self._queue, self._threads = FairQueue(places or threads), ThreadPoolExecutor(threads, name)
        self._draw = partial(picture_worker.draw, threads=self._threads)
        self._spare_time = SpareTime()

    async def give_way(self, seconds: float) -> None:
        """For work that can wait: hold it back, for at most so long, while people queue here."""
        for _look in range(round(seconds / LOOK_EVERY)):
            if self._queue.askers <= QUEUEING:
                return
            await asyncio.sleep(LOOK_EVERY)

    async def draw(self, asker: Hashable, work: Callable[[], T]) -> T:
        """In a thread. The worker then draws whatever a message has left undrawn."""
        async with self._queue.turn(asker):
            made = await asyncio.get_running_loop().run_in_executor(self._threads, work)
            if isinstance(made, Message):
                await made.drawn_by(self._draw)
            return made

    async def compose(self, asker: Hashable, screen: Callable[[], Message]) -> Message:
        """For a screen that draws nothing itself, and so is quicker than a trip to a thread."""
        async with self._queue.turn(asker):
            return await screen().drawn_by(self._draw)

    async def compose_panel(self, asker: Hashable, screen: Callable[[], Message]) -> Message:
        """The same, for a picture so quick that the event loop may draw it."""
        async with self._queue.turn(asker):
            await asyncio.sleep(0)  # Or the taps that came with this one would never be seen to queue.
            at_once = self._spare_time.any_left() and self._queue.askers <= QUEUEING
            return await screen().drawn_by(_at_once if at_once else self._draw)


async def _at_once(drawing: Callable[[], T]) -> T:
    return drawing()


class PictureWorker:
    """While its process is starting, late or dead, a picture is drawn in one of the caller's threads."""

    def __init__(self) -> None:
        self.process = WorkerProcess("panels", render.warm_up, start_limit=START_LIMIT)
        self._starting = threading.Lock()

    @property
    def ready(self) -> bool:
        return self.process.ready and not self.process.late

    def start(self) -> None:
        """Returns at once."""
        if not self.process.ready and not self.process.resting and self._starting.acquire(blocking=False):
            threading.Thread(target=self._start, name="starting a worker", daemon=True).start()

    async def draw(self, drawing: Callable[[], T], threads: Executor | None = None) -> T:
        if self.ready:
            try:
                return await asyncio.wrap_future(self.process.submit(drawing, JOB_LIMIT, PATIENCE))
            except WorkerLate:
                pass
            except WorkerUnavailable as error:
                log.warning("Drawing a picture in the bot's own process. %s", error)
        self.start()
        return await asyncio.get_running_loop().run_in_executor(threads, drawing)

    def _start(self) -> None:
        try:
            self.process.start()
        except WorkerUnavailable as error:
            log.warning("Pictures are drawn in the bot's own process for now. %s", error)
        finally:
            self._starting.release()


picture_worker = PictureWorker()
"""It holds nothing of any bot's, so all the bots of one Python process share it, until that exits."""
