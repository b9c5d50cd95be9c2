"""Drawing panels in a process of their own.

A panel is about a hundred pastes, and each gives up the interpreter's lock and must win it back from the
event loop. In a busy bot that costs more than the drawing does.
"""

import logging
import sys
import threading
import time
from contextlib import suppress
from functools import partial
from typing import Any

import render
from bot.ai.process import ThinkerUnavailable, WorkerProcess
from bot.ai.worker import serve
from rules import Turn

log = logging.getLogger(__name__)

_COMMAND = (sys.executable, "-P", "-m", "bot.chat.easel")
_START_LIMIT, _JOB_LIMIT = 30, 2


class Easel:
    """Draws in the caller's thread until it is set up, and whenever its process fails. Every call blocks."""

    def __init__(self) -> None:
        self._worker = WorkerProcess(_COMMAND, _START_LIMIT, _JOB_LIMIT, _JOB_LIMIT, low_priority=False)
        self._lock = threading.Lock()
        self.ready = False

    def set_up(self) -> None:
        with self._lock, suppress(ThinkerUnavailable):
            self._worker.ask(time.monotonic(), render.warm_up)
            self.ready = True

    def panel(self, turn: Turn, **details: Any) -> render.Picture:
        draw = partial(render.panel, turn, **details)
        if self.ready:
            try:
                with self._lock:
                    picture: render.Picture = self._worker.ask(time.monotonic(), draw)
                return picture
            except ThinkerUnavailable as error:
                log.warning("Drawing a panel in the bot's own process. %s", error)
        return draw()

    def close(self) -> None:
        self.ready = False
        self._worker.interrupt()
        with self._lock:
            self._worker.reap()


if __name__ == "__main__":
    serve(render.warm_up)
