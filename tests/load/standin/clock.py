"""The time that the stand-in and its bots share, which may run fast."""

import time

from discord.utils import DISCORD_EPOCH


class Clock:
    def __init__(self, speed=1):
        self.start, self.speed = time.time(), speed
        self._last_id = 0

    def now(self):
        return self.start + (time.time() - self.start) * self.speed

    def new_id(self):
        self._last_id = max(self._last_id + 1, int(self.now() * 1000 - DISCORD_EPOCH) << 22)
        return self._last_id
