"""The one way to run work in another process."""

import os
import pickle
import subprocess
import sys
import threading
import time
import weakref
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field
from math import inf
from time import perf_counter
from typing import Any, TypeVar

from bot import metrics
from bot.workers import child

T = TypeVar("T")

REST_AFTER_FAILED_START = 60
_LOOK_EVERY = 0.05
"""Seconds between looks at how long a job is taking."""


class WorkerUnavailable(Exception):
    """The worker is dead, late, busy or closed."""


class WorkerLate(WorkerUnavailable):
    """It may only be slow, and is kept."""


@dataclass(slots=True)
class _Job:
    limit: float
    patience: float
    counted: bool
    asked_at: float = field(default_factory=perf_counter)
    future: Future[Any] = field(default_factory=Future)

    def fail(self, why: str, kind: type[WorkerUnavailable] = WorkerUnavailable) -> None:
        if not self.future.done():
            self.future.set_exception(kind(why))


class _Life:
    """One life of the process, and the thread that takes its answers, which come in the order asked.

    A library's pool passes each job through three threads, at half the cost of drawing a panel, and
    multiprocessing starts a process of its own beside the workers, which takes 14 MB.
    """

    def __init__(self, name: str, low_priority: bool) -> None:
        self._name, self.alive, self.late = name, True, False
        self._jobs, self._sending = deque[_Job](), threading.Lock()
        self._settling, self._answered_at, self._ending = threading.Lock(), -inf, "The worker died."
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", f"import {child.__name__} as child; child.serve({low_priority})"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        )
        assert self._process.stdin and self._process.stdout
        self._requests, self._answers = self._process.stdin, self._process.stdout
        self._listener = threading.Thread(target=self._listen, name=f"{name} worker", daemon=True)
        self._listener.start()
        threading.Thread(target=self._watch, name=f"{name} watch", daemon=True).start()

    def submit(self, work: Callable[[], T], job: _Job) -> Future[T]:
        request = pickle.dumps(work)
        job.future.set_running_or_notify_cancel()  # So that no caller can cancel it.
        with self._sending:
            if not self.alive:
                raise WorkerUnavailable("The worker is not running.")
            self._jobs.append(job)
            with suppress(OSError):  # The listener finds that it has died.
                pickle.dump(request, self._requests)
                self._requests.flush()
        return job.future

    def kill(self) -> None:
        self.alive = False
        self._process.kill()

    def wait(self) -> None:
        self._listener.join()

    def _watch(self) -> None:
        """A thread of its own, since a time limit on each of the listener's waits would double their cost."""
        while self.alive:
            time.sleep(_LOOK_EVERY)
            with self._settling:
                if not self._jobs:
                    continue
                job = self._jobs[0]
                if (taken := perf_counter() - max(job.asked_at, self._answered_at)) > job.limit:
                    self._ending = f"The worker gave no answer in {job.limit:g} s."
                    self.kill()
                elif taken > job.patience:
                    self.late = True
                    for waiting in self._jobs.copy():
                        waiting.fail("The worker is late.", WorkerLate)

    def _listen(self) -> None:
        with suppress(EOFError, OSError, pickle.UnpicklingError):
            while True:
                answer = pickle.load(self._answers)
                with self._settling:
                    self._settle(answer)
                    self._answered_at = perf_counter()
        self.kill()
        self._process.wait()
        self._answers.close()
        with self._sending, suppress(OSError):
            self._requests.close()
        metrics.workers_running(self._name, 0)
        with self._settling:
            for job in self._jobs:
                self._count(job, failed=True)
                job.fail(self._ending)

    def _settle(self, answer: bytes) -> None:
        job = self._jobs.popleft()
        self.late = self.late and bool(self._jobs)
        try:
            value, fault = pickle.loads(answer)
        except Exception as error:
            value, fault = None, repr(error)
        self._count(job, failed=bool(fault))
        if fault:
            job.fail(f"The job failed: {fault}")
        elif not job.future.done():
            job.future.set_result(value)

    def _count(self, job: _Job, *, failed: bool) -> None:
        if job.counted:
            metrics.job_ended(self._name, perf_counter() - job.asked_at, failed=failed)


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
        self._life: _Life | None = None
        self._prepared = self._closed = False
        self._rest_until = -inf
        self.started_at = -inf

    @property
    def ready(self) -> bool:
        return self._prepared and self._life is not None and self._life.alive

    @property
    def late(self) -> bool:
        """Whether it is still at jobs that outlasted their patience."""
        return self._life is not None and self._life.late

    @property
    def resting(self) -> bool:
        return time.monotonic() < self._rest_until

    def start(self) -> None:
        """Unless it is ready already. It blocks, and only one thread at a time may call it."""
        if self.ready:
            return
        self._stop()
        if self.resting:
            raise WorkerUnavailable("The worker failed to start a moment ago.")
        try:
            if self._spawn() == child.START_AGAIN:
                self._stop()
                self._spawn()
        except (WorkerUnavailable, OSError) as error:
            self._rest_until = time.monotonic() + REST_AFTER_FAILED_START
            self._stop()
            raise WorkerUnavailable(f"The worker did not start. {error}") from error
        self._prepared, self.started_at = True, time.monotonic()
        metrics.workers_running(self._name, 1)

    def _spawn(self) -> object:
        with self._lock:
            if self._closed:
                raise WorkerUnavailable("It is closed.")
            life = self._life = _Life(self._name, self._low_priority)
        weakref.finalize(self, life.kill).atexit = False
        return life.submit(self._prepare, _Job(self._start_limit, inf, counted=False)).result()

    def submit(self, work: Callable[[], T], limit: float, patience: float = inf) -> Future[T]:
        """If the worker spends `patience` on it, every job in hand fails. After `limit` it is killed."""
        if not (life := self._life):
            raise WorkerUnavailable("The worker is not running.")
        return life.submit(work, _Job(limit, patience, counted=True))

    def close(self) -> None:
        """Kill the worker for good. A job in hand fails at once, and so do later ones."""
        with self._lock:
            self._closed = True
        self._stop()

    def _stop(self) -> None:
        with self._lock:
            life, self._life, self._prepared = self._life, None, False
        if life:
            life.kill()
            life.wait()
