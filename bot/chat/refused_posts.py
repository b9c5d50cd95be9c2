"""What is really wrong when Discord refuses a post."""

import aiohttp
import discord

from bot.model.game import Trouble

MISSING_ACCESS = 50001
_TROUBLES = {
    10003: Trouble.GONE,
    10004: Trouble.GONE,
    160005: Trouble.LOCKED,
    400001: Trouble.UPLOADS_LIMITED,
}


async def trouble_of(
    client: discord.Client, error: discord.HTTPException, guild_id: int | None, channel_id: int
) -> Trouble | None:
    """None if trying again may be enough."""
    if error.code in _TROUBLES:
        return _TROUBLES[error.code]
    if not isinstance(error, discord.Forbidden):
        return None
    try:
        return await _lacking(client, error.code, guild_id, channel_id) if guild_id else Trouble.FORBIDDEN
    except (discord.HTTPException, aiohttp.ClientError, OSError):
        return Trouble.FORBIDDEN


async def _lacking(client: discord.Client, code: int, guild_id: int, channel_id: int) -> Trouble:
    guild = client.get_guild(guild_id)
    if guild and not guild.unavailable:
        me, channel = guild.me, guild.get_channel_or_thread(channel_id)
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
    # A bot is told of every channel, even a hidden one, but not of a private thread that it is not in.
    unknown = channel is None
    outside = isinstance(channel, discord.Thread) and channel.is_private() and channel.me is None
    return Trouble.PRIVATE_THREAD if code == MISSING_ACCESS and (unknown or outside) else Trouble.FORBIDDEN
