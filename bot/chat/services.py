"""What every command and button needs, held once by the client."""

import asyncio
from typing import Any

import discord

from bot.chat.allowances import Allowances
from bot.chat.emoji import TileEmoji
from bot.chat.pictures import Lane, panel_worker
from bot.chat.post_sender import PostSender
from bot.host.games import Host
from bot.store.database import Store


class Services:
    def __init__(self, client: discord.Client, store: Store) -> None:
        self.host = Host(store, _now, lambda queue: self.post_sender.send(queue))
        self.post_sender: PostSender = PostSender(client, self.host)
        self.allowances = Allowances(_now)
        self.emoji: TileEmoji = {}
        self.boards = Lane("boards", threads=2)
        self.heavy_pictures = Lane("heavy pictures", threads=1)
        self.in_hand: set[asyncio.Task[Any]] = set()
        """The interactions being answered and the tick under way, which a shutdown waits for."""
        self.defer_until = 0.0
        """On the loop's clock. Until then answers are deferred at once, since one has just come too late."""
        self.closing = False
        """New interactions are left to the process that replaces this one."""

    async def start(self) -> None:
        panel_worker.start()
        await asyncio.to_thread(panel_worker.wait_for_start)

    async def close(self) -> None:
        self.post_sender.close()
        await self.host.thinker.close()


def _now() -> int:
    return int(discord.utils.utcnow().timestamp())


def services_of(interaction: discord.Interaction[Any]) -> Services:
    services: Services = interaction.client.services
    return services
