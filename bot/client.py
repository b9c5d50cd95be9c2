"""The Discord client: its commands, its events, and the timer that keeps time."""

import asyncio
import logging
from contextlib import suppress
from typing import Any

import discord
from discord import app_commands

from bot.app import App, now
from bot.chat.command_sync import CommandSync
from bot.chat.commands import COMMANDS
from bot.chat.home.greetings import Greetings
from bot.chat.installs import user_install_link
from bot.chat.panel.emoji import fetch_emoji
from bot.chat.permissions import NEEDED
from bot.chat.reply import Reply, serve
from bot.chat.request_pace import RequestPace
from bot.chat.routing import route_tap
from bot.chat.services import services_of
from bot.chat.time_limit import request_trace
from bot.model.errors import Refused, StoreError
from bot.settings import Settings, load_settings
from bot.store.processes import Presence
from render.language import ENGLISH, Language
from rules.phrases import _

__all__ = ["create_bot"]

log = logging.getLogger(__name__)

TICK = 2
EMOJI_AGAIN = 600
_TAPPED = (discord.InteractionType.component, discord.InteractionType.modal_submit)


def create_bot() -> "Client":
    """The ready client, configured from the environment. It needs no token until it logs in."""
    return Client(load_settings())


class _Tree(app_commands.CommandTree[Any]):
    async def interaction_check(self, interaction: discord.Interaction[Any], /) -> bool:
        return not services_of(interaction).closing

    async def on_error(
        self, interaction: discord.Interaction[Any], error: app_commands.AppCommandError
    ) -> None:
        """Answers what fails before a handler runs: an old command, or an option that cannot be read."""
        log.warning("A command could not be read: %s", error)

        async def refuse(reply: Reply) -> None:
            raise Refused(
                _("I could not read that command. If I was just updated, restart Discord and try again.")
            )

        await serve(interaction, refuse)


class Client(discord.AutoShardedClient):
    def __init__(self, settings: Settings, language: Language = ENGLISH) -> None:
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        weight = len(settings.shards) / settings.shard_count
        self.pace = RequestPace(weight)
        super().__init__(
            intents=discord.Intents(guilds=True, guild_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            shard_count=settings.shard_count,
            shard_ids=settings.shards,
            max_messages=None,
            http_trace=request_trace(self.pace),
        )
        self.settings = settings
        self.app = App(self, settings, language, self.pace)
        self.services, self.scheduler = self.app.services, self.app.scheduler
        self.keeps_time = True
        """Whether the client calls `tick` itself."""
        self.tree = _Tree(self)
        for commands in (COMMANDS, *(feature.commands for feature in self.app.features)):
            for command in commands:
                self.tree.add_command(command)
        self._leads = 0 in settings.shards
        self._commands = CommandSync(self.tree, now)
        self._greetings = Greetings(self.services, now)
        self._timer: asyncio.Task[None] | None = None
        self._emoji_at = 0
        self._presence = Presence(self.app.store, weight)

    async def setup_hook(self) -> None:
        await self.app.start()
        self._sync_commands()
        self._look_for_emoji()
        if self.application_id:
            log.info("Invite the bot: %s", discord.utils.oauth_url(self.application_id, permissions=NEEDED))
        if link := user_install_link(self):
            log.info("Add it to your own account: %s", link)
        if self.keeps_time:
            self._timer = asyncio.create_task(self._keep_time())

    async def _keep_time(self) -> None:
        """Ticks until the bot closes. It goes by the loop's clock, which cannot be set back."""
        while not self.services.closing:
            self.app.jobs.start("presence", self._share_requests)
            # A shutdown waits for a tick, since cancelling one would break its connection to the database.
            ticking = asyncio.create_task(self.tick())
            self.services.in_hand.add(ticking)
            ticking.add_done_callback(self.services.in_hand.discard)
            await asyncio.shield(ticking)
            await asyncio.sleep(TICK)

    async def _share_requests(self) -> None:
        """Tell the other processes whether this one still runs, and take its share of the requests."""
        with suppress(StoreError):  # The tick reports an outage, and the last share holds meanwhile.
            if self.services.closing:
                await self._presence.check_out()
            else:
                self.pace.share = await self._presence.check_in(now())

    async def tick(self) -> None:
        """All that time brings: deadlines, reminders, retries and the daily post."""
        if not self.scheduler.listening:
            return
        self._sync_commands()
        await self.app.tick()
        self._look_for_emoji()

    def _sync_commands(self) -> None:
        if self._leads:
            self._commands.start_if_due()

    def _look_for_emoji(self) -> None:
        async def fetch() -> None:
            self.services.emoji = await fetch_emoji(self, upload=self._leads)

        if not self.services.emoji and now() >= self._emoji_at and "emoji" not in self.app.jobs:
            self._emoji_at = now() + EMOJI_AGAIN
            self.app.jobs.start("emoji", fetch)

    async def on_interaction(self, interaction: discord.Interaction[Any]) -> None:
        if interaction.type in _TAPPED and not self.services.closing:
            await route_tap(interaction)

    async def on_message(self, message: discord.Message) -> None:
        if not self.services.closing:
            await self._greetings.answer_mention(message)

    async def on_shard_connect(self, shard_id: int) -> None:
        log.info(
            "Connected to Discord as %s, on shard %d of %d.", self.user, shard_id, self.settings.shard_count
        )
        self.scheduler.connected(shard_id)

    async def on_shard_resumed(self, shard_id: int) -> None:
        self.scheduler.connected(shard_id)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.scheduler.disconnected(shard_id)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        self.app.check_posts(guild.id)
        await self._greetings.welcome(guild)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self.app.check_posts(guild.id)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        self.app.check_posts(channel.guild.id)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        self.app.check_posts(event.guild_id, event.thread_id)

    async def close(self) -> None:
        self._commands.stop()
        if self._timer:
            self._timer.cancel()
            self._timer, self.services.closing = None, True
            self.app.jobs.start("presence", self._share_requests)
        await self.app.finish()
        await super().close()
        await self.app.store.close()
