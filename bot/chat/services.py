"""What every command and button needs, held once by the client."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import discord

from bot.chat.courier import Courier
from bot.chat.easel import Easel
from bot.chat.emoji import TileEmoji
from bot.host.host import Host
from bot.store.database import Store


class Services:
    def __init__(self, client: discord.Client, store: Store) -> None:
        self.host = Host(store, _now, lambda queue: self.courier.call(queue))
        self.courier: Courier = Courier(client, self.host)
        self.emoji: TileEmoji = {}
        self.easel = Easel()
        self.painter = ThreadPoolExecutor(2, thread_name_prefix="panels")
        self.in_hand: set[asyncio.Task[Any]] = set()
        """The interactions being answered and the tick under way, which a shutdown waits for."""
        self.closing = False
        """New interactions are left to the process that replaces this one."""


def _now() -> int:
    return int(discord.utils.utcnow().timestamp())


def services_of(interaction: discord.Interaction[Any]) -> Services:
    services: Services = interaction.client.services
    return services
