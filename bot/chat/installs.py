"""Where the bot is, and where it only answers because someone added it to their own account."""

from typing import Any

import discord


def user_install_link(client: discord.Client) -> str | None:
    """The link that adds the bot to an account. None unless the application allowed that at login."""
    if not client.application or not client.application.user_integration_config:
        return None
    link = discord.utils.oauth_url(client.application.id, scopes=["applications.commands"])
    return f"{link}&integration_type=1"


def only_by_user_install(interaction: discord.Interaction[Any]) -> bool:
    client = interaction.client
    if not interaction.guild_id:
        # Even in the bot's own direct messages: Discord may refuse a post to someone who shares no server.
        return interaction.context.private_channel or interaction.is_user_integration()
    if client.get_guild(interaction.guild_id) or interaction.is_guild_integration():
        return False
    # Anyone can press a button that the installer posted.
    return interaction.is_user_integration() or user_install_link(client) is not None


def only_commands_installed(interaction: discord.Interaction[Any]) -> bool:
    """True in a server that has the commands but not the bot. A bot that knows no server yet cannot tell."""
    client, guild_id = interaction.client, interaction.guild_id
    return bool(guild_id and client.get_guild(guild_id) is None and client.is_ready() and client.guilds)
