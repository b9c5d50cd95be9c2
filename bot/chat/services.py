"""What every command and button needs. `bot.app` builds it."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import discord

from bot.ai.thinker import Thinker
from bot.chat.allowances import Allowances
from bot.chat.barred import BarredPeople
from bot.chat.feature import Feature
from bot.chat.languages import Languages
from bot.chat.panel.emoji import TileEmoji
from bot.chat.pictures import Lane
from bot.chat.work_runner import WorkRunner
from bot.host.board_keys import BoardKeys
from bot.host.games import Games
from bot.workers.fair_queue import FairQueue

CROWD_WAITS = 0.5
"""The most seconds for which one step of bulk work waits for taps."""


@dataclass
class Services:
    client: discord.Client
    features: Sequence[Feature]
    games: Games
    """The host's access to the games. Each request works on its own copy, from `afresh`."""
    thinker: Thinker
    work: WorkRunner
    allowances: Allowances
    languages: Languages
    barred: BarredPeople
    privacy_url: str
    board_keys: BoardKeys | None
    """Makes links to the touch board, or is None if there is none."""
    boards: Lane = field(default_factory=lambda: Lane("boards", threads=2, places=8))
    heavy_pictures: Lane = field(default_factory=lambda: Lane("heavy pictures", threads=1))
    heavy_requests: FairQueue = field(default_factory=lambda: FairQueue(2))
    """Where replays wait before they load anything, so that a burst of them does not crowd the database."""
    emoji: TileEmoji = field(default_factory=dict)
    in_hand: set[asyncio.Task[Any]] = field(default_factory=set)
    """The interactions being answered and the tick under way, which a shutdown waits for."""
    defer_until: float = 0
    """The loop's time until which every answer is deferred at once, because one has just come too late."""
    closing: bool = False
    """True during a shutdown, when new interactions are left to the process that replaces this one."""

    async def let_taps_pass(self) -> None:
        """Holds up one step of work that comes in a crowd, such as a cup's, while taps are queueing."""
        await self.boards.give_way(CROWD_WAITS)


def services_of(interaction: discord.Interaction[Any]) -> Services:
    services: Services = interaction.client.services
    return services
