"""The bot's end of the worker process: start it, ask it, and kill it if it is late. Every call blocks."""

import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

# -P keeps the working directory off the worker's import path.
COMMAND = (sys.executable, "-P", "-m", "bot.ai.worker")
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "NUMBA_NUM_THREADS"), "1")
_LOW_PRIORITY = getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0)  # Elsewhere, the worker calls nice.
_REST_AFTER_FAILED_START = 60.0


class ThinkerUnavailable(Exception):
    """The worker is dead, late, busy or closed."""


class WorkerProcess:
    """One thread asks, and any thread may close. Times are real seconds, whatever the event loop's clock."""

    def __init__(
        self,
        command: Sequence[str],
        start_limit: float,
        job_limit: float,
        wait_limit: float,
        *,
        low_priority: bool = True,
    ) -> None:
        self._flags = _LOW_PRIORITY * low_priority
        self._command = command
        self._start_limit, self._job_limit, self._wait_limit = start_limit, job_limit, wait_limit
        self._lock = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None
        self._closed = False
        self._ready_at = self._rest_until = -float("inf")

    def ask(self, queued_at: float, function: Callable[..., object], *arguments: object) -> Any:
        """Run a function there. Waiting for its start does not make a job late."""
        if time.monotonic() - max(queued_at, self._ready_at) > self._wait_limit:
            raise ThinkerUnavailable("The job waited too long for its turn.")
        process = self._process
        if process is None or process.poll() is not None:
            process = self._start()
        succeeded, answer = self._exchange(process, pickle.dumps((function, arguments)), self._job_limit)
        if not succeeded:
            raise ThinkerUnavailable(f"The job failed in the worker:\n{answer}")
        return answer

    def interrupt(self) -> None:
        """Kill the worker for good, without waiting. A job in hand fails at once, and so do later ones."""
        with self._lock:
            self._closed = True
            if self._process:
                self._process.kill()

    def reap(self) -> None:
        """Kill the worker, if there is one, and release its pipes."""
        with self._lock:
            process, self._process = self._process, None
        if process:
            with suppress(OSError), process:  # Closing flushes, and the pipe may be broken.
                process.kill()

    def _start(self) -> subprocess.Popen[bytes]:
        self.reap()
        if time.monotonic() < self._rest_until:
            raise ThinkerUnavailable("The worker failed to start a moment ago.")
        paths = (str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH"))
        environment = os.environ | _ONE_THREAD | {"PYTHONPATH": os.pathsep.join(filter(None, paths))}
        try:
            with self._lock:
                if self._closed:
                    raise ThinkerUnavailable("The thinker is closed.")
                self._process = process = subprocess.Popen(
                    self._command,
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    env=environment,
                    creationflags=self._flags,
                )
            self._exchange(process, b"", self._start_limit)
        except (OSError, ThinkerUnavailable) as error:
            self._rest_until = time.monotonic() + _REST_AFTER_FAILED_START
            raise ThinkerUnavailable(f"The worker did not start. {error}") from error
        self._ready_at = time.monotonic()
        return process

    def _exchange(self, process: subprocess.Popen[bytes], job: bytes, limit: float) -> tuple[bool, Any]:
        assert process.stdin and process.stdout
        # Windows cannot wait on a pipe with a timeout, but killing the worker ends the read everywhere.
        watchdog = threading.Timer(limit, process.kill)
        watchdog.daemon = True
        watchdog.start()
        try:
            process.stdin.write(job)
            process.stdin.flush()
            succeeded, answer = pickle.load(process.stdout)
        except Exception as error:  # A broken pickle can raise nearly anything.
            self.reap()
            raise ThinkerUnavailable(f"The worker died, or gave no answer in {limit:g} s.") from error
        finally:
            watchdog.cancel()
        return succeeded, answer
