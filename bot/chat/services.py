"""What every command and button needs. `bot.app` builds it."""

import asyncio
from dataclasses import dataclass, field
from typing import Any

import discord

from bot.ai.thinker import Thinker
from bot.chat.allowances import Allowances
from bot.chat.barred import BarredPeople
from bot.chat.emoji import TileEmoji
from bot.chat.languages import Languages
from bot.chat.pictures import Lane
from bot.chat.work_runner import WorkRunner
from bot.host.games import Games


@dataclass
class Services:
    games: Games
    """The host's access to the games. Each request works on its own copy, from `afresh`."""
    thinker: Thinker
    work: WorkRunner
    allowances: Allowances
    languages: Languages
    barred: BarredPeople
    privacy_url: str
    boards: Lane = field(default_factory=lambda: Lane("boards", threads=2, places=8))
    heavy_pictures: Lane = field(default_factory=lambda: Lane("heavy pictures", threads=1))
    emoji: TileEmoji = field(default_factory=dict)
    in_hand: set[asyncio.Task[Any]] = field(default_factory=set)
    """The interactions being answered and the tick under way, which a shutdown waits for."""
    defer_until: float = 0
    """The loop's time until which every answer is deferred at once, because one has just come too late."""
    closing: bool = False
    """True during a shutdown, when new interactions are left to the process that replaces this one."""


def services_of(interaction: discord.Interaction[Any]) -> Services:
    services: Services = interaction.client.services
    return services
