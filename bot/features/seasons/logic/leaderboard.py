"""A server's ratings, today's daily, the week's dailies and best scores."""

from collections.abc import Mapping
from dataclasses import replace

from bot.features.seasons.queries.leaderboards import Leaderboards
from bot.features.seasons.queries.seasons import Seasons
from bot.features.seasons.values.leaderboards import DAILY, RATINGS, WEEK, Listing, season_list, season_of
from bot.host.actor import Actor
from bot.host.games import Games
from bot.model.errors import Advice, Refused
from bot.model.numbers import DAY, MINUTE
from rules import VARIANTS
from rules.phrases import _

PAGE, GLIMPSE = 10, 5
FRESH_FOR = 10 * MINUTE
"""A row that is shown is looked up again after this long."""
SWEEP = 10
"""How many people who are not shown are also looked up, of those last checked over a day ago."""


def server_of(actor: Actor) -> int:
    if not actor.guild_id:
        raise Refused(_("A leaderboard belongs to a server that has added me."), Advice.SEE_OWN_STATS)
    return actor.guild_id


async def overview(games: Games, actor: Actor) -> list[Listing]:
    """The top of every list."""
    sizes = {RATINGS: PAGE} | dict.fromkeys((DAILY, *VARIANTS, WEEK), GLIMPSE)
    guild_id, day = server_of(actor), games.now() // DAY
    async with games.read() as transaction:
        listing = transaction.queries(Leaderboards).listing
        found = [await listing(guild_id, name, day, actor.user_id, 0, size) for name, size in sizes.items()]
        season = (await transaction.queries(Seasons).ladder(guild_id)).season
    return [replace(each, season=season) for each in found]


async def season_in_play(games: Games, actor: Actor) -> int:
    async with games.read() as transaction:
        return (await transaction.queries(Seasons).ladder(server_of(actor))).season


async def list_of_season(games: Games, actor: Actor, season: int) -> str:
    if season > (latest := await season_in_play(games, actor)):
        raise Refused(_("This server is only in season {season}.", season=latest))
    return RATINGS if season == latest else season_list(season)


async def one_page(games: Games, actor: Actor, name: str, page: int | None, *, of: int) -> Listing:
    """One page of a list. With no `page`, it is the one that the person `of` is on."""
    if name not in (RATINGS, DAILY, WEEK, *VARIANTS) and not season_of(name):
        raise Refused(_("There is no such leaderboard."))
    async with games.read() as transaction:
        found = await transaction.queries(Leaderboards).listing(
            server_of(actor), name, games.now() // DAY, of, page, PAGE
        )
        return replace(found, season=(await transaction.queries(Seasons).ladder(server_of(actor))).season)


def in_doubt(games: Games, listings: list[Listing]) -> list[int]:
    """The people shown, who may have been renamed or have left."""
    rows = (row for listing in listings for row in (*listing.rows, listing.own) if row)
    return list(dict.fromkeys(row.user_id for row in rows if abs(games.now() - row.checked_at) > FRESH_FOR))


async def longest_in_doubt(games: Games, guild_id: int) -> list[int]:
    """The people to look up though they are not shown: they count in ranks, or may have come back."""
    async with games.read() as transaction:
        return await transaction.queries(Leaderboards).unchecked(guild_id, games.now() - DAY, SWEEP)


async def note_names(games: Games, guild_id: int, names: Mapping[int, str | None]) -> None:
    """Stores people's names, or with None that they have left. Their rating is kept for their return."""
    async with games.write() as transaction:
        await transaction.queries(Leaderboards).note_names(guild_id, names, games.now() // DAY, games.now())
