"""The work that a ruling, a bar or the calendar leaves for the background."""

from bot.features.seasons.logic import bars, seasons
from bot.features.seasons.logic.deriving import derive_stale
from bot.host.games import Games


async def tend(games: Games, guild_id: int) -> None:
    """Carries out bars, derives stale ratings, and only then closes the season if it is due."""
    await bars.carry_out(games, guild_id)
    await derive_stale(games, guild_id)
    await seasons.close_if_due(games, guild_id)
