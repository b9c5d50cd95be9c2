"""Discord's cap on edits of messages over an hour old.

It is undocumented, and reported as 3 in 20 seconds for each channel. Past it, discord.py would sleep with the
channel's turn in hand, and hold up the new posts behind it.
"""

from collections import deque
from dataclasses import dataclass, field

from cachetools import LRUCache

EDITS, WINDOW = 3, 20
REACHED = 30046
WAIT_IF_REACHED = 60


@dataclass(slots=True)
class _Channel:
    edits: deque[int] = field(default_factory=lambda: deque(maxlen=EDITS))
    promised: int = 0
    """The last time for which an edit was told to come back."""


class EditCap:
    def __init__(self) -> None:
        self._channels: LRUCache[int, _Channel] = LRUCache(4096)

    def take(self, channel_id: int, now: int) -> int | None:
        """Count an edit, or else say when to come back. Each is given its own time, so few come twice."""
        channel = self._channels.setdefault(channel_id, _Channel())
        if len(channel.edits) < EDITS or not 0 <= now - channel.edits[0] < WINDOW:
            channel.edits.append(now)
            return None
        channel.promised = max(channel.edits[0] + WINDOW, channel.promised + WINDOW // EDITS + 1)
        return channel.promised
