"""The Discord client: starting up, keeping time, and shutting down."""

import asyncio
import logging
from datetime import timedelta
from typing import Any

import discord
from discord import app_commands

from bot.chat.command_sync import CommandSync
from bot.chat.emoji import fetch_emoji
from bot.chat.handlers import rail, rail_admin, route_tap
from bot.chat.handlers.permissions import NEEDED
from bot.chat.reply import Reply, serve
from bot.chat.services import Services, services_of
from bot.chat.time_limit import request_trace
from bot.host.actor import Refused
from bot.host.clock import Clock
from bot.host.play import daily, leaving
from bot.settings import Settings, load_settings
from bot.store.database import Store, StoreError
from bot.store.migrate import migrate

__all__ = ["create_bot"]

log = logging.getLogger(__name__)

TICK = 2
BUSY = 5
"""With more than this in hand, deadlines give way to taps."""
HOUSEKEEPING, EMOJI_AGAIN = 20, 600
_HEARD_FOR = timedelta(hours=1)
GRACE, LAST_ANSWERS = 10, 3
"""Seconds that a shutdown gives to interactions, and then to posts. Heroku allows 30 in all."""


def create_bot() -> "Client":
    """The ready client, configured from the environment. It needs no token until it logs in."""
    return Client(load_settings())


class _Tree(app_commands.CommandTree[Any]):
    async def interaction_check(self, interaction: discord.Interaction[Any], /) -> bool:
        return not services_of(interaction).closing

    async def on_error(
        self, interaction: discord.Interaction[Any], error: app_commands.AppCommandError
    ) -> None:
        """Only what fails before a handler runs: an old command, or an option that cannot be read."""
        log.warning("A command could not be read: %s", error)

        async def refuse(_: Reply) -> None:
            raise Refused(
                "I could not read that command. If I was just updated, restart Discord and try again."
            )

        await serve(interaction, refuse)


class Client(discord.AutoShardedClient):
    def __init__(self, settings: Settings) -> None:
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            shard_count=settings.shard_count,
            shard_ids=settings.shards,
            max_messages=None,
            http_trace=request_trace(),
        )
        self.settings = settings
        self.services = Services(self, Store(settings.url))
        self.host = self.services.host
        self.clock = Clock(self.host, settings.shard_count)
        self.clock.busy = lambda: len(self.services.in_hand) > BUSY
        self.keeps_time = True
        """Whether the client calls `tick` itself."""
        self.tree = _Tree(self)
        self.tree.add_command(rail)
        self.tree.add_command(rail_admin)
        self._leads = 0 in settings.shards
        self._commands = CommandSync(self.tree, self.host.now)
        self._timer: asyncio.Task[None] | None = None
        self._housekept_at = self._emoji_at = 0

    async def setup_hook(self) -> None:
        await migrate(self.host.store)
        await self.services.start()
        self._sync_commands()
        self._look_for_emoji()
        if self.application_id:
            log.info("Invite the bot: %s", discord.utils.oauth_url(self.application_id, permissions=NEEDED))
        if self.keeps_time:
            self._timer = asyncio.create_task(self._keep_time())

    async def _keep_time(self) -> None:
        """On the loop's own clock, so that setting the system's clock back cannot stall it."""
        while not self.services.closing:
            # A shutdown waits for a tick, since cancelling one would break its connection to the database.
            ticking = asyncio.create_task(self.tick())
            self.services.in_hand.add(ticking)
            ticking.add_done_callback(self.services.in_hand.discard)
            await asyncio.shield(ticking)
            await asyncio.sleep(TICK)

    async def tick(self) -> None:
        """All that time brings: deadlines, reminders, retries and the daily post."""
        if not self.clock.listening:
            return
        self._sync_commands()
        try:
            await self.clock.tick()
            if abs(self.host.now() - self._housekept_at) >= HOUSEKEEPING:  # The system's clock can go back.
                self._housekept_at = self.host.now()
                await daily.owe_posts(self.host)
                await self.host.tidy_up(discord.utils.time_snowflake(discord.utils.utcnow() - _HEARD_FOR))
                self._look_for_emoji()
            await self.services.post_sender.send_due()
        except StoreError as error:
            log.warning("The clock waits. %s", error)
        except Exception:
            log.exception("A tick failed")

    def _sync_commands(self) -> None:
        if self._leads:
            self._commands.start_if_due()

    def _look_for_emoji(self) -> None:
        async def fetch() -> None:
            self.services.emoji = await fetch_emoji(self, upload=self._leads)

        if not self.services.emoji and self.host.now() >= self._emoji_at and "emoji" not in self.host.chores:
            self._emoji_at = self.host.now() + EMOJI_AGAIN
            self.host.chores.start("emoji", fetch)

    async def on_interaction(self, interaction: discord.Interaction[Any]) -> None:
        if interaction.type == discord.InteractionType.component and not self.services.closing:
            await route_tap(interaction)

    async def on_shard_connect(self, shard_id: int) -> None:
        log.info(
            "Connected to Discord as %s, on shard %d of %d.", self.user, shard_id, self.settings.shard_count
        )
        self.clock.connected(shard_id)

    async def on_shard_resumed(self, shard_id: int) -> None:
        self.clock.connected(shard_id)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.clock.disconnected(shard_id)

    # Each of these may have taken a game's channel away, or given it back.

    async def on_guild_join(self, guild: discord.Guild) -> None:
        self._check_posts(guild.id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self._check_posts(guild.id)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        self._check_posts(channel.guild.id)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        self._check_posts(event.guild_id, event.thread_id)

    def _check_posts(self, guild_id: int, channel_id: int | None = None) -> None:
        key = ("check", guild_id, channel_id)
        self.host.chores.start(key, lambda: leaving.check_server(self.host, guild_id, channel_id))

    async def close(self) -> None:
        """Finish the work in hand. Whatever is still owed is in the database for the next start."""
        self.services.closing = True
        self.clock.stop()
        self._commands.stop()
        if self._timer:
            self._timer.cancel()
        await self._finish_answering(GRACE)
        await self.services.close()
        await self.host.chores.finish(GRACE)
        await self._finish_answering(LAST_ANSWERS)
        await super().close()
        await self.host.store.close()

    async def _finish_answering(self, seconds: float) -> None:
        if self.services.in_hand:
            await asyncio.wait(self.services.in_hand, timeout=seconds)
