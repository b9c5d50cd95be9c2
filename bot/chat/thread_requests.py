"""What Discord requires of a request that makes a thread, or changes something in one."""

from collections.abc import Awaitable, Callable
from typing import Literal

import discord

THREAD_ARCHIVED = 50083


def public_thread_type(
    parent: object,
) -> Literal[discord.ChannelType.news_thread, discord.ChannelType.public_thread]:
    """The type to ask for when making a public thread in this channel."""
    announces = isinstance(parent, discord.TextChannel) and parent.is_news()
    return discord.ChannelType.news_thread if announces else discord.ChannelType.public_thread


async def unarchiving(
    client: discord.Client, channel_id: int, request: Callable[[], Awaitable[object]]
) -> None:
    """Make an edit or a deletion, reopening the thread if it is archived. Only a send does that by itself."""
    try:
        await request()
    except discord.HTTPException as error:
        if error.code != THREAD_ARCHIVED:
            raise
        await client.http.edit_channel(channel_id, archived=False)
        await request()
