"""Runs jobs one at a time in another process, through a Pebble pool."""

import gc
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from ctypes import c_bool
from math import inf
from multiprocessing import parent_process
from multiprocessing.context import SpawnContext, SpawnProcess
from multiprocessing.sharedctypes import RawValue
from multiprocessing.synchronize import RLock
from types import ModuleType
from typing import Any, TypeVar

from pebble import ProcessPool

from bot import metrics
from bot.workers import interruption

T = TypeVar("T")

START_AGAIN = "start again"
"""If a worker's preparation returns this, the worker is replaced once by a fresh process."""
REST_AFTER_FAILED_START = 60

_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "NUMBA_NUM_THREADS"), "1")
_BELOW_NORMAL_PRIORITY_CLASS = 0x4000


class WorkerUnavailable(Exception):
    """The worker gave no result: it is dead, late, busy or closed, or the job failed."""


class WorkerProcess:
    """One process, which starts when first needed, runs `prepare` and then takes jobs.

    It is replaced after any failure, ignores the terminal's signals, and ends when its parent does.
    Limits are in real seconds, whatever the event loop's clock says.
    """

    def __init__(
        self, name: str, prepare: Callable[[], object], *, start_limit: float, low_priority: bool = False
    ) -> None:
        self._name, self._prepare = name, prepare
        self._start_limit, self._low_priority = start_limit, low_priority
        self._lock = threading.Lock()
        self._pool: ProcessPool | None = None
        self._job: Future[Any] = Future()
        self._closed, self._rest_until = False, -inf
        self.started_at = -inf
        self.interrupt: c_bool = RawValue(c_bool, False)
        """While its value is true, a job that runs under `interruption.unless_interrupted` stops."""

    def run(self, work: Callable[[], T], limit: float) -> T:
        """Return the job's result, or raise WorkerUnavailable. It blocks, and serves one thread at a time."""
        if self._closed:
            raise WorkerUnavailable("The worker is closed.")
        if not ((pool := self._pool) and pool.active):
            self._start()
        began, failed = time.perf_counter(), True
        try:
            result, failed = self._result(work, limit), False
        finally:
            metrics.job_ended(self._name, time.perf_counter() - began, failed=failed)
        return result

    def close(self) -> None:
        """Kill the worker for good. The job in hand fails at once, and so do later ones."""
        self._closed = True
        self._stop()

    def _start(self) -> None:
        if time.monotonic() < self._rest_until:
            raise WorkerUnavailable("The worker failed to start a moment ago.")
        try:
            if self._prepare_new_process() == START_AGAIN:
                self._prepare_new_process()
            self._result(gc.freeze, self._start_limit)  # Collections then skip all that was loaded.
        except WorkerUnavailable as error:
            self._rest_until = time.monotonic() + REST_AFTER_FAILED_START
            raise WorkerUnavailable(f"The worker did not start. {error}") from error
        self.started_at = time.monotonic()
        metrics.workers_running(self._name, 1)

    def _prepare_new_process(self) -> object:
        self._stop()
        settings = [self._low_priority, self.interrupt]
        self._pool = ProcessPool(1, initializer=_set_up, initargs=settings, context=_Context())
        return self._result(self._prepare, self._start_limit)

    def _result(self, work: Callable[[], T], limit: float) -> T:
        try:
            with self._lock:
                if self._closed or not self._pool:
                    raise WorkerUnavailable("It is closed.")
                job: Future[T] = self._pool.schedule(work)
                self._job = job
            return job.result(limit)
        except Exception as error:
            self._stop()  # The process that Pebble would put in its place has not run `prepare`.
            raise WorkerUnavailable(f"The job failed: {getattr(error, 'traceback', repr(error))}") from error

    def _stop(self) -> None:
        with self._lock:
            if pool := self._pool:
                self._pool = None
                pool.stop()  # type: ignore[no-untyped-call]
                pool.join()
                self._job.cancel()  # A stopped pool never answers it.
                metrics.workers_running(self._name, 0)


@contextmanager
def _without_the_main_script() -> Iterator[None]:
    """Keep a new process from importing the main script, or modules from the current folder.

    A script that calls `create_bot().run(token)` with no `__main__` guard would otherwise log in twice.
    """
    main, safe_path = sys.modules["__main__"], os.environ.get("PYTHONSAFEPATH", "")
    sys.modules["__main__"], os.environ["PYTHONSAFEPATH"] = ModuleType("__main__"), "1"
    try:
        yield
    finally:
        sys.modules["__main__"], os.environ["PYTHONSAFEPATH"] = main, safe_path


class _Process(SpawnProcess):
    def start(self) -> None:
        with _without_the_main_script():
            super().start()

    def terminate(self) -> None:
        """Kill it, since it ignores SIGTERM."""
        self.kill()


class _Context(SpawnContext):
    Process = _Process

    def RLock(self) -> RLock:
        """Make a lock. The first one starts multiprocessing's resource tracker, which is a process too."""
        with _without_the_main_script():
            return super().RLock()


def _set_up(low_priority: bool, interrupt: c_bool) -> None:
    """Run in the worker, before any job."""
    # Ctrl-C and a host's shutdown reach the whole process group. The parent decides when this one stops.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    interruption.watch(interrupt)
    os.environ.update(_ONE_THREAD)
    if low_priority:
        _lower_priority()


def _exit_with_parent() -> None:
    """End this process when its parent has gone, even in the middle of a job."""
    if parent := parent_process():
        parent.join()
    os._exit(0)


def _lower_priority() -> None:
    if sys.platform == "win32":
        from ctypes import c_void_p, windll

        this_process = c_void_p(-1)
        windll.kernel32.SetPriorityClass(this_process, _BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(19)
