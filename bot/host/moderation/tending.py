"""The work that a ruling, a bar or the calendar leaves for the background."""

from bot.host.games import Games
from bot.host.moderation import bars, seasons
from bot.host.results.deriving import derive_stale


async def tend(games: Games, guild_id: int) -> None:
    """In this order, so that a season closes on ratings that are right."""
    await bars.carry_out(games, guild_id)
    await derive_stale(games, guild_id)
    await seasons.close_if_due(games, guild_id)
