"""A limit on how fast one person's pages may send requests."""

import time

from cachetools import LRUCache

BURST, PER_SECOND = 120, 15


class Pace:
    """A bucket for each person, which holds `BURST` requests and refills at `PER_SECOND`."""

    def __init__(self) -> None:
        self._buckets = LRUCache[int, tuple[float, float]](20_000)

    def allows(self, user_id: int) -> bool:
        now = time.monotonic()
        left, counted_at = self._buckets.get(user_id, (BURST, now))
        left = min(BURST, left + max(0, now - counted_at) * PER_SECOND)
        self._buckets[user_id] = left - (left >= 1), now
        return left >= 1
