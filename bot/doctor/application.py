"""Checks of the application: its token, install settings, commands and emoji."""

from typing import Any

import discord

import render
from bot.chat.command_sync import Command, declared, registered, sync_commands
from bot.chat.installs import user_install_link
from bot.chat.permissions import NEEDED
from bot.client import Client
from bot.doctor.report import Doubt, Fault

SERVERS_A_SHARD = 2500
_USER_INSTALL = 1
_TRIAL_EMOJI = "doctor_trial"


class ApplicationChecks:
    def __init__(self, client: Client) -> None:
        self._client = client
        self.emoji: discord.PartialEmoji | None = None
        """One to try on a button."""
        self.trial_emoji: discord.Emoji | None = None

    @property
    def invite(self) -> str:
        return discord.utils.oauth_url(self._client.application_id or 0, permissions=NEEDED)

    async def token(self) -> str:
        try:
            await self._client.login(self._client.settings.token)
        except discord.LoginFailure:
            raise Fault(
                "Discord refused DISCORD_TOKEN. On the application's Bot page, press Reset Token, and set "
                "the new one."
            ) from None
        return f"logged in as {self._client.user}. Its invite link is {self.invite}"

    async def install_settings(self) -> str:
        application, shards = self._client.application, self._client.settings.shard_count
        assert application
        in_servers, servers = application.guild_integration_config, application.approximate_guild_count
        faults = []
        if application.interactions_endpoint_url:
            faults.append(
                "Every command goes to the Interactions Endpoint URL, and none to the bot. Clear it on the "
                "General Information page."
            )
        if application.bot_require_code_grant:
            faults.append("No invite link can work. On the Bot page, turn off Requires OAuth2 Code Grant.")
        if application.user_integration_config and not in_servers:
            faults.append("No server can add the bot. On the Installation page, tick Guild Install.")
        if servers >= SERVERS_A_SHARD * shards:
            faults.append(f"{servers} servers are too many. Set SHARD_COUNT to {servers // 1000 + 1}.")
        if faults:
            raise Fault(" ".join(faults))
        defaults = (in_servers and in_servers.oauth2_install_params) or application.install_params
        if defaults and "bot" not in defaults.scopes:
            raise Doubt(
                "Discord's Add App button adds the commands without the bot, which then cannot post. On the "
                "Installation page, add the scope bot to Guild Install."
            )
        if defaults and not (defaults.permissions.administrator or defaults.permissions >= NEEDED):
            raise Doubt(
                "Discord's Add App button asks for too few permissions. On the Installation page, give Guild "
                "Install those of the invite link."
            )
        return f"{'anyone' if application.bot_public else 'only its owner'} can add the bot to a server."

    async def commands(self) -> str:
        """Other commands may be a running release's, so only an application with none is changed."""
        ours = _outline(await declared(self._client.tree))
        names = " and ".join(f"/{name}" for name in ours)
        if not (theirs := _outline(await registered(self._client))):
            try:
                await sync_commands(self._client.tree)
            except discord.app_commands.CommandSyncFailure as error:
                raise Fault(f"{error} Upgrade the bot, or report this line.") from None
            return f"Discord had none, and has now taken {names}."
        if theirs != ours:
            raise Fault(
                "Discord has other commands than this release's. Start the bot, which registers its own, and "
                "read its log if this remains."
            )
        return f"Discord has {names}, as this release defines them."

    async def user_installs(self) -> str:
        if not (link := user_install_link(self._client)):
            return (
                "off. To let people play in chats that the bot is not in, tick User Install on the "
                "Installation page, and restart the bot."
            )
        commands = await registered(self._client)
        if not any(_USER_INSTALL in (command.get("integration_types") or ()) for command in commands):
            raise Doubt("They are allowed, but would get no commands. Restart the bot, which registers them.")
        return f"anyone who may add the bot can add it to their own account, with {link}"

    async def tile_emoji(self) -> str:
        known = {emoji.name: emoji for emoji in await self._client.fetch_application_emojis()}
        tiles = render.emoji_tiles()
        missing = [tile for tile in tiles if render.emoji_name(tile) not in known]
        self.trial_emoji = known.get(_TRIAL_EMOJI)  # Left by a run that was killed.
        if missing and not self.trial_emoji:
            image = render.tile_emoji(missing[0])
            self.trial_emoji = await self._client.create_application_emoji(name=_TRIAL_EMOJI, image=image)
        emoji = self.trial_emoji or known[render.emoji_name(next(iter(tiles)))]
        self.emoji = discord.PartialEmoji(name=emoji.name, id=emoji.id)
        if missing:
            return f"an upload works. The bot's next start uploads the {len(missing)} tiles that are missing."
        return f"all {len(tiles)} tiles are there."


def _outline(commands: list[Command]) -> dict[str, Any]:
    """Slash commands and their options by name. Discord rewrites the rest in its own way."""

    def options(command: Command) -> dict[str, Any]:
        return {option["name"]: options(option) for option in command.get("options") or ()}

    slash = discord.AppCommandType.chat_input.value
    return {command["name"]: options(command) for command in commands if command["type"] == slash}
