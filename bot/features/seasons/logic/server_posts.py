"""Bringing a server's own posts, such as the daily's, into line with what a moderator has done."""

from bot.host.games import Games
from bot.host.owed_work import SendPosts
from bot.model.posts import Owner


async def refresh(games: Games, guild_id: int) -> None:
    """Has them edited. Call it with no ladder locked: a finishing game locks these posts first."""
    async with games.write() as transaction:
        await transaction.posts.refresh_of([Owner.server(guild_id)], games.now())
    games.owed_work.append(SendPosts(Owner.server(guild_id)))
