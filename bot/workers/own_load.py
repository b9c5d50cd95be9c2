"""Tells whether this process has time to spare for work that nobody is waiting for."""

import time
from collections.abc import Callable

LIGHT_SHARE = 0.2
"""The share of a core under which the load is light. It is about 20 taps a second."""
SHORTEST_SPAN = 1
"""Seconds over which the load is judged, at least."""


class OwnLoad:
    def __init__(
        self, clock: Callable[[], float] = time.monotonic, cpu_clock: Callable[[], float] = time.process_time
    ) -> None:
        self._clock, self._cpu_clock = clock, cpu_clock
        self._judged_at, self._cpu_used, self._light = clock(), cpu_clock(), False

    def sample(self) -> None:
        """Judges the time since the last sample. Taken often, it keeps a long lull from hiding a rush."""
        if (span := self._clock() - self._judged_at) >= SHORTEST_SPAN:
            self._light = self._cpu_clock() - self._cpu_used < LIGHT_SHARE * span
            self._judged_at, self._cpu_used = self._clock(), self._cpu_clock()

    def is_light(self) -> bool:
        """True if the process has used little CPU of late. Its workers' is not counted."""
        self.sample()
        return self._light
