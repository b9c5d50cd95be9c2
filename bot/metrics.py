"""What this process counts about itself. Every label is one of a few fixed words: never a name or an id."""

import logging
from typing import Literal

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram

Ending = Literal["answered", "refused", "failed", "lost"]
"""`failed`: the player was told of a fault of ours. `lost`: no answer reached Discord."""

REGISTRY = CollectorRegistry()
PREFIX = "railroad_ink"

_TAPS = Histogram(
    f"{PREFIX}_tap_seconds",
    "From hearing a tap or a command to the end of its answer.",
    ["outcome"],
    buckets=(0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 3, 10),
    registry=REGISTRY,
)
_TOUCHES = Histogram(
    f"{PREFIX}_touch_seconds",
    "From reading a move on the touch board to having its answer.",
    ["outcome"],
    buckets=(0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 10),
    registry=REGISTRY,
)
_LOGGED = Counter(f"{PREFIX}_logged", "Warnings and errors in the log.", ["level"], registry=REGISTRY)
_WORKERS = Gauge(f"{PREFIX}_workers", "Worker processes running.", ["worker"], registry=REGISTRY)
_JOBS = Histogram(
    f"{PREFIX}_worker_job_seconds",
    "From giving a worker a job to its result or its failure.",
    ["worker", "outcome"],
    buckets=(0.025, 0.1, 0.5, 2, 10, 60),
    registry=REGISTRY,
)


def tap_ended(outcome: Ending, seconds: float) -> None:
    _TAPS.labels(outcome).observe(seconds)


def touch_ended(outcome: Ending, seconds: float) -> None:
    _TOUCHES.labels(outcome).observe(seconds)


def workers_running(worker: str, count: int) -> None:
    _WORKERS.labels(worker).set(count)


def job_ended(worker: str, seconds: float, *, failed: bool) -> None:
    _JOBS.labels(worker, "failed" if failed else "done").observe(seconds)


class LogCounter(logging.Handler):
    """Counts the log's warnings and errors. Whatever goes wrong is logged, so this misses nothing."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        # Made now, so that a rate can show the very first error.
        self._warnings, self._errors = _LOGGED.labels("warning"), _LOGGED.labels("error")

    def emit(self, record: logging.LogRecord) -> None:
        (self._errors if record.levelno >= logging.ERROR else self._warnings).inc()
