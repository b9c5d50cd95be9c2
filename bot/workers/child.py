"""How a worker's process begins, works and ends. The worker imports this, so it must stay light."""

import gc
import os
import pickle
import signal
import sys
import threading
import traceback
from itertools import count
from queue import SimpleQueue

from bot.workers.memory import reuse_large_blocks

START_AGAIN = "start again"
"""What a worker's preparation may answer, to be replaced once by a fresh process."""

_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "NUMBA_NUM_THREADS"), "1")
_BELOW_NORMAL_PRIORITY_CLASS = 0x4000


def serve(low_priority: bool) -> None:
    """Answer each job from standard input with its value and its fault, on standard output."""
    answers, requests = os.fdopen(os.dup(1), "wb"), SimpleQueue[bytes]()
    os.dup2(2, 1)  # Whatever a job prints must stay out of the answers.
    _set_up(low_priority)
    threading.Thread(target=_take_requests, args=(requests,), daemon=True).start()
    try:
        for number in count():
            pickle.dump(_answer(requests.get()), answers)
            answers.flush()
            if number == 0:
                gc.freeze()  # What the first job has loaded is here to stay.
    finally:
        os._exit(1)


def _take_requests(requests: SimpleQueue[bytes]) -> None:
    """They end when the parent has gone. This process then goes at once, even in the middle of a job."""
    try:
        while True:
            requests.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


def _answer(request: bytes) -> bytes:
    try:
        return pickle.dumps((pickle.loads(request)(), None))
    except Exception:
        return pickle.dumps((None, traceback.format_exc()))


def _set_up(low_priority: bool) -> None:
    # Ctrl-C and a host's shutdown reach the whole process group. The parent decides when this one stops.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    os.environ.update(_ONE_THREAD)
    reuse_large_blocks()
    if low_priority:
        _lower_priority()


def _lower_priority() -> None:
    if sys.platform == "win32":
        from ctypes import c_void_p, windll

        this_process = c_void_p(-1)
        windll.kernel32.SetPriorityClass(this_process, _BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(19)
