"""Whether this process could take on more work, judged by the CPU that it has used of late."""

import time
from collections.abc import Callable

SHARE = 0.7
"""Of one core. Above it, waits on an event loop grow steeply."""
BURST, MOST_OWED = 0.05, 0.15
"""Seconds of CPU beyond that share: how many may be used in a burst, and how many are remembered."""


class SpareTime:
    def __init__(
        self, clock: Callable[[], float] = time.perf_counter, cpu: Callable[[], float] = time.process_time
    ) -> None:
        self._balance: Callable[[], float] = lambda: cpu() - SHARE * clock()
        self._last, self._owed = self._balance(), 0.0

    def any_left(self) -> bool:
        before, self._last = self._last, self._balance()
        self._owed = min(max(0, self._owed + self._last - before), MOST_OWED)
        return self._owed < BURST
