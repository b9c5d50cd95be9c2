"""The one way to run work in another process. Calls block, so make them from a thread."""

import threading
import time
import weakref
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass, field
from math import inf
from typing import Any, Generic, TypeVar

from pebble import ProcessExpired, ProcessPool

from bot import metrics
from bot.workers import child

T = TypeVar("T")

REST_AFTER_FAILED_START = 60


class WorkerUnavailable(Exception):
    """The worker is dead, late, busy or closed."""


@dataclass(frozen=True, slots=True)
class _Pool:
    """One life of the process. Pebble would replace a dead one by itself, but with one that is unprepared."""

    pebble: ProcessPool
    stopped: Future[Any] = field(default_factory=Future)

    def stop(self) -> None:
        self.stopped.set_result(None)
        self.pebble.stop()  # type: ignore[no-untyped-call]
        self.pebble.join()

    def abandon(self) -> None:
        """For the garbage collector, which may be running in one of the threads that `stop` waits for."""
        if not self.stopped.done():
            threading.Thread(target=self.stop, daemon=True).start()


@dataclass(frozen=True, slots=True)
class Job(Generic[T]):
    pool: _Pool
    future: Future[T]
    began: float = field(default_factory=time.monotonic)

    def ends_within(self, seconds: float) -> bool:
        return bool(wait([self.future, self.pool.stopped], seconds, FIRST_COMPLETED).done)


class WorkerProcess:
    """One process, which runs `prepare` and then jobs. Limits are real seconds, whatever the loop's clock.

    It ignores the terminal's signals, and goes with this object or this process, even if never closed.
    """

    def __init__(
        self, name: str, prepare: Callable[[], object], *, start_limit: float, low_priority: bool = False
    ) -> None:
        self._name, self._prepare = name, prepare
        self._start_limit, self._low_priority = start_limit, low_priority
        self._lock = threading.Lock()
        self._pool: _Pool | None = None
        self._prepared = self._closed = False
        self._rest_until = -inf
        self.started_at = -inf

    @property
    def ready(self) -> bool:
        pool = self._pool
        return pool is not None and self._prepared and pool.pebble.active

    @property
    def resting(self) -> bool:
        return time.monotonic() < self._rest_until

    def start(self) -> None:
        """Unless it is ready already. Only one thread at a time may start it."""
        if self.ready:
            return
        self._stop(self._pool)
        if self.resting:
            raise WorkerUnavailable("The worker failed to start a moment ago.")
        try:
            with self._lock:
                if self._closed:
                    raise WorkerUnavailable("It is closed.")
                context: Any = child.ChildContext()
                self._pool = _Pool(ProcessPool(1, 0, child.set_up, [self._low_priority], context))
                weakref.finalize(self, self._pool.abandon).atexit = False
                preparing = self.submit(self._prepare)
            self._await(preparing, self._start_limit)
        except WorkerUnavailable as error:
            self._rest_until = time.monotonic() + REST_AFTER_FAILED_START
            self._stop(self._pool)
            raise WorkerUnavailable(f"The worker did not start. {error}") from error
        self._prepared, self.started_at = True, time.monotonic()
        metrics.workers_running(self._name, 1)

    def submit(self, work: Callable[[], T]) -> Job[T]:
        if not (pool := self._pool):
            raise WorkerUnavailable("The worker is not running.")
        try:
            return Job(pool, pool.pebble.schedule(work))
        except (OSError, RuntimeError) as error:
            raise WorkerUnavailable(f"The worker takes no job: {error!r}") from error

    def result(self, job: Job[T], limit: float) -> T:
        """A worker that takes longer than `limit` is killed."""
        failed = True
        try:
            answer = self._await(job, limit)
            failed = False
            return answer
        finally:
            metrics.job_ended(self._name, time.monotonic() - job.began, failed=failed)

    def close(self) -> None:
        """Kill the worker for good. A job in hand fails at once, and so do later ones."""
        with self._lock:
            self._closed = True
        self._stop(self._pool)

    def _await(self, job: Job[T], limit: float) -> T:
        job.ends_within(limit)
        if not job.future.done() or isinstance(job.future.exception(), ProcessExpired):
            self._stop(job.pool)
            raise WorkerUnavailable(f"The worker died, or gave no answer in {limit:g} s.")
        if error := job.future.exception():
            raise WorkerUnavailable(f"The job failed: {getattr(error, 'traceback', repr(error))}") from error
        return job.future.result()

    def _stop(self, pool: _Pool | None) -> None:
        with self._lock:
            if pool is None or pool is not self._pool:
                return
            self._pool, self._prepared = None, False
        metrics.workers_running(self._name, 0)
        pool.stop()
