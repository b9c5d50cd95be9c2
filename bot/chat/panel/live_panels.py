"""Private panels that move to the next round by themselves.

Only the token of the interaction that showed a private message can edit it, and only for 15 minutes. So they
are kept in memory: after a restart, or in another shard's process, the player taps Refresh instead.
"""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

import discord
from cachetools import TTLCache

from bot.model.numbers import MINUTE

TOKEN_LASTS = 14 * MINUTE
"""How long a panel can be edited, less a minute: Discord counts a refused token against the bot."""
MOST_PEOPLE = 400


class LivePanel(NamedTuple):
    round: int
    message_id: int
    """The id of the message, or of the interaction that made it."""
    until: int
    redraw: Callable[["LivePanel"], Awaitable[None]]


class LivePanels:
    def __init__(self, now: Callable[[], int]) -> None:
        self._now = now
        self._panels = TTLCache[int, dict[int, LivePanel]](MOST_PEOPLE, TOKEN_LASTS, now)
        """The panels, by person and then by game."""
        self._closed = TTLCache[int, int](MOST_PEOPLE, MINUTE, now)
        """Each game's latest closed round, for a panel that was on its way just then."""

    def keep(self, user_id: int, game_id: int, panel: LivePanel) -> bool:
        """Keeps a panel to redraw, and returns False if its round has closed already."""
        self._panels[user_id] = {**self._panels.get(user_id, {}), game_id: panel}
        return panel.round > self._closed.get(game_id, 0)

    def holds(self, user_id: int, panel: LivePanel) -> bool:
        return panel in self._panels.get(user_id, {}).values()

    def forget(self, user_id: int, tapped: discord.Message) -> None:
        """Stops redrawing a message that has been tapped, since it is about to show something else."""
        ids = tapped.id, tapped.interaction_metadata and tapped.interaction_metadata.id
        panels = self._panels.get(user_id, {})
        for game_id in [game_id for game_id, panel in panels.items() if panel.message_id in ids]:
            del panels[game_id]

    async def round_closed(self, game_id: int, round: int) -> None:
        self._closed[game_id] = round
        for panel in [panels[game_id] for panels in self._panels.values() if game_id in panels]:
            if panel.round <= round and self._now() < panel.until:
                await panel.redraw(panel)
