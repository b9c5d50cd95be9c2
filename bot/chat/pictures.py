"""Where pictures are drawn: in lanes that do not wait for each other, and panels in a worker.

A panel is about a hundred pastes, and each gives up the interpreter's lock and must win it back from the
event loop. In a busy bot that costs more than the drawing does.
"""

import asyncio
import logging
import threading
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar

import render
from bot.workers.fair_queue import FairQueue
from bot.workers.process import Job, WorkerProcess, WorkerUnavailable
from rules import Turn

log = logging.getLogger(__name__)

T = TypeVar("T")

PATIENCE = 0.2
"""Seconds that a tap waits for the worker, before its panel is drawn here instead."""
START_LIMIT, JOB_LIMIT = 60, 5
START_WAIT = 5
"""Seconds that the bot's start waits for it. Panels drawn here would fill this process with sprites."""


class Lane:
    """Threads for one kind of picture, which askers take in turn."""

    def __init__(self, name: str, threads: int) -> None:
        self._queue, self._threads = FairQueue(threads), ThreadPoolExecutor(threads, name)

    async def draw(self, asker: Hashable, work: Callable[[], T]) -> T:
        async with self._queue.turn(asker):
            return await asyncio.get_running_loop().run_in_executor(self._threads, work)


class PanelWorker:
    """While its process is starting, late or dead, a panel is drawn in the caller's thread."""

    def __init__(self) -> None:
        self.process = WorkerProcess("panels", render.warm_up, start_limit=START_LIMIT)
        self._mending = threading.Lock()

    @property
    def ready(self) -> bool:
        return not self._mending.locked() and self.process.ready

    def start(self) -> None:
        """Returns at once."""
        if not self.process.ready and not self.process.resting:
            self._mend_in_background(None)

    def wait_for_start(self) -> None:
        if self._mending.acquire(timeout=START_WAIT):
            self._mending.release()

    def draw(self, turn: Turn, **details: Any) -> render.Picture:
        work = partial(render.panel, turn, **details)
        if self.ready:
            try:
                if (job := self.process.submit(work)).ends_within(PATIENCE):
                    return self.process.result(job, 0)
                self._mend_in_background(job)
            except WorkerUnavailable as error:
                log.warning("Drawing a panel in the bot's own process. %s", error)
        self.start()
        return work()

    def _mend_in_background(self, late: Job[render.Picture] | None) -> None:
        if self._mending.acquire(blocking=False):
            threading.Thread(target=self._mend, args=[late], name="panel worker", daemon=True).start()

    def _mend(self, late: Job[render.Picture] | None) -> None:
        """A worker that was only slow is kept. One that hangs is killed, for the next panel to replace."""
        try:
            if late:
                self.process.result(late, JOB_LIMIT)
            self.process.start()
        except WorkerUnavailable as error:
            log.warning("Panels are drawn in the bot's own process for now. %s", error)
        finally:
            self._mending.release()


panel_worker = PanelWorker()
"""It holds nothing of any bot's, so all the bots of one Python process share it, until that exits."""
