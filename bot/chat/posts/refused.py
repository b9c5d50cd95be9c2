"""What is really wrong when Discord refuses a post."""

import aiohttp
import discord

from bot.model.game import Trouble

MISSING_ACCESS = 50001
_NO_DMS = (50007, 50278, 50033, 10013)
"""Discord's codes for a refused direct message: closed, no shared server, bad recipient, no such user."""
_TROUBLES = {
    10003: Trouble.GONE,
    10004: Trouble.GONE,
    160005: Trouble.LOCKED,
    400001: Trouble.UPLOADS_LIMITED,
}


def closes_dms(error: discord.HTTPException) -> bool:
    """True if this refusal means that the person takes no direct messages from the bot."""
    return error.code in _NO_DMS


async def trouble_of(
    client: discord.Client,
    error: discord.HTTPException,
    guild_id: int | None,
    channel_id: int,
    parent_id: int | None,
) -> Trouble | None:
    """Why a post in a channel was refused, or None if trying again may be enough.

    `parent_id` is the channel that holds it, if it is a public thread.
    """
    if error.code in _TROUBLES:
        return _TROUBLES[error.code]
    if not isinstance(error, discord.Forbidden):
        return None
    if not guild_id:
        return Trouble.FORBIDDEN
    try:
        return await _lacking(client, error.code, guild_id, channel_id, parent_id)
    except (discord.HTTPException, aiohttp.ClientError, OSError):
        return Trouble.FORBIDDEN


async def _lacking(
    client: discord.Client, code: int, guild_id: int, channel_id: int, parent_id: int | None
) -> Trouble:
    guild = client.get_guild(guild_id)
    if guild and not guild.unavailable:
        me, channels = guild.me, [*guild.channels, *guild.threads]
    else:  # It may be on another process's shard.
        try:
            guild = await client.fetch_guild(guild_id)
        except (discord.Forbidden, discord.NotFound):
            return Trouble.NO_BOT
        assert client.user
        me = await guild.fetch_member(client.user.id)
        channels = [*await guild.fetch_channels(), *await guild.active_threads()]

    channel = discord.utils.get(channels, id=channel_id)
    if isinstance(channel, discord.VoiceChannel | discord.StageChannel):
        may = channel.permissions_for(me)
        return Trouble.NO_CONNECT if may.view_channel and not may.connect else Trouble.FORBIDDEN
    if code != MISSING_ACCESS or parent_id:
        return Trouble.FORBIDDEN
    if channel is None:
        # Discord may leave out both a hidden channel and a private thread that the bot is not in.
        return Trouble.HIDDEN
    if isinstance(channel, discord.Thread) and channel.is_private() and channel.me is None:
        # Joining it helps only if the bot can view the channel that holds it.
        parent = discord.utils.get(channels, id=channel.parent_id)
        if parent and parent.permissions_for(me).view_channel:
            return Trouble.PRIVATE_THREAD
    return Trouble.FORBIDDEN
