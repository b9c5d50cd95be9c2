"""Looking back: stats, the leaderboard and history. A server sees only its own games."""

from dataclasses import dataclass

from bot.host.actor import Actor
from bot.host.games import Games
from bot.host.play.daily import today
from bot.model.errors import Advice, Refused
from bot.model.results import DailyEntry, Member, Result, Tally
from rules import VARIANTS
from rules.phrases import _

CHARTED_GAMES = 100
TOP_RATED, TOP_SCORES = 10, 5
HISTORY_PAGE = 10


@dataclass(frozen=True, slots=True)
class Leaderboard:
    rated: list[Member]
    bests: dict[str, list[tuple[str, int]]]
    daily: list[DailyEntry]


@dataclass(frozen=True, slots=True)
class History:
    results: list[Result]
    page: int
    pages: int


async def stats(games: Games, actor: Actor, user_id: int) -> tuple[list[Tally], list[Result]]:
    """Totals by variant, and the latest results, newest first."""
    if not actor.guild_id and user_id != actor.user_id:
        raise Refused(_("Other people's stats are shown only in a server, for the games played there."))
    async with games.read() as transaction:
        return (
            await transaction.standings.tallies(user_id, actor.guild_id),
            await transaction.standings.history(user_id, actor.guild_id, CHARTED_GAMES),
        )


async def leaderboard(games: Games, actor: Actor) -> Leaderboard:
    if not actor.guild_id:
        raise Refused(_("A leaderboard belongs to a server."), Advice.SEE_OWN_STATS)
    async with games.read() as transaction:
        return Leaderboard(
            await transaction.standings.top_rated(actor.guild_id, TOP_RATED),
            {
                name: await transaction.standings.top_scores(actor.guild_id, name, TOP_SCORES)
                for name in VARIANTS
            },
            await transaction.dailies.podium(actor.guild_id, today(games), TOP_RATED),
        )


async def history(games: Games, actor: Actor, page: int) -> History:
    async with games.read() as transaction:
        pages = -(-await transaction.standings.count(actor.user_id, actor.guild_id) // HISTORY_PAGE)
        page = max(0, min(page, pages - 1))
        results = await transaction.standings.history(
            actor.user_id, actor.guild_id, HISTORY_PAGE, page * HISTORY_PAGE
        )
    return History(results, page, pages)
