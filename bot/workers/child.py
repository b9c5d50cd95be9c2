"""How a worker's process begins, works and ends. The worker imports this, so it must stay light."""

import gc
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import traceback
from contextlib import suppress
from multiprocessing.context import SpawnContext, SpawnProcess
from types import ModuleType
from typing import Any

from bot.workers.memory import reuse_large_blocks

START_AGAIN = "start again"
"""What a worker's preparation may answer, to be replaced once by a fresh process."""

_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "NUMBA_NUM_THREADS"), "1")
_BELOW_NORMAL_PRIORITY_CLASS = 0x4000
_starting = threading.Lock()


class _Child(SpawnProcess):
    def start(self) -> None:
        # A spawned process runs its parent's main script again, unless there seems to be none.
        with _starting:
            main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
            try:
                self.daemon = True
                super().start()
            finally:
                sys.modules["__main__"] = main


class _Context(SpawnContext):
    """Spawns, since a fork would copy the bot's threads, locks and connections."""

    Process = _Child


CONTEXT = _Context()


def serve(pipe: Any, low_priority: bool) -> None:
    """Answer each job with its value and its fault."""
    _set_up(low_priority)
    with suppress(EOFError, OSError):
        pipe.send_bytes(_answer(pipe.recv_bytes()))
        gc.freeze()  # What the first job has loaded is here to stay.
        while True:
            pipe.send_bytes(_answer(pipe.recv_bytes()))


def _answer(request: bytes) -> bytes:
    try:
        return pickle.dumps((pickle.loads(request)(), None))
    except Exception:
        return pickle.dumps((None, traceback.format_exc()))


def _set_up(low_priority: bool) -> None:
    # Ctrl-C and a host's shutdown reach the whole process group. The parent decides when this one stops.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    os.environ.update(_ONE_THREAD)
    reuse_large_blocks()
    if low_priority:
        _lower_priority()


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(0)  # At once, even in the middle of a job.


def _lower_priority() -> None:
    if sys.platform == "win32":
        from ctypes import c_void_p, windll

        this_process = c_void_p(-1)
        windll.kernel32.SetPriorityClass(this_process, _BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(19)
