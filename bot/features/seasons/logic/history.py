"""Looking back: stats and history. A server sees only its own games."""

from dataclasses import dataclass

from bot.features.seasons.queries.standings import Standings
from bot.host.actor import Actor
from bot.host.games import Games
from bot.model.errors import Refused
from bot.model.results import Result, Tally
from rules.phrases import _

CHARTED_GAMES = 100
HISTORY_PAGE = 10


@dataclass(frozen=True, slots=True)
class History:
    results: list[Result]
    page: int
    pages: int


async def stats(games: Games, actor: Actor, user_id: int) -> tuple[list[Tally], list[Result]]:
    """Totals by variant, and the latest results, newest first."""
    if not actor.guild_id and user_id != actor.user_id:
        raise Refused(
            _("Other people's stats are shown only in a server that has added me, for the games there.")
        )
    async with games.read() as transaction:
        return (
            await transaction.queries(Standings).tallies(user_id, actor.guild_id),
            await transaction.queries(Standings).history(user_id, actor.guild_id, CHARTED_GAMES),
        )


async def history(games: Games, actor: Actor, page: int) -> History:
    async with games.read() as transaction:
        pages = -(-await transaction.queries(Standings).count(actor.user_id, actor.guild_id) // HISTORY_PAGE)
        page = max(0, min(page, pages - 1))
        results = await transaction.queries(Standings).history(
            actor.user_id, actor.guild_id, HISTORY_PAGE, page * HISTORY_PAGE
        )
    return History(results, page, pages)
