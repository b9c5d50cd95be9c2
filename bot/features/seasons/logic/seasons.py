"""Closing a season, by hand or when its time has come."""

from datetime import UTC, datetime

from bot.features.seasons.logic.log import moderated_server, record
from bot.features.seasons.logic.ratings import UNRATED
from bot.features.seasons.queries.leaderboards import Leaderboards
from bot.features.seasons.queries.moderation import Moderation
from bot.features.seasons.queries.seasons import Seasons
from bot.features.seasons.values.leaderboards import RATINGS, Listing, season_list
from bot.features.seasons.values.moderation import Deed, LogEntry
from bot.features.seasons.values.seasons import PODIUM_TOPIC, Ladder
from bot.host.actor import Actor
from bot.host.games import Games
from bot.host.owed_work import SendPosts
from bot.model.errors import Refused
from bot.model.events import FeaturePost
from bot.model.posts import Owner, PostKind
from bot.store.database import Transaction
from bot.store.models import StoredPost
from rules.phrases import _

PODIUM = 3
MOST_ON_A_PODIUM = 10
"""The most people on a podium, which is over three because people may share a place."""


def month_start(now: int, months_on: int) -> int:
    today = datetime.fromtimestamp(now, UTC)
    year, month = divmod(12 * today.year + today.month - 1 + months_on, 12)
    return int(datetime(year, month + 1, 1, tzinfo=UTC).timestamp())


async def standing(games: Games, actor: Actor) -> tuple[Ladder, Listing]:
    """The season in play, and the top of its table."""
    guild_id = moderated_server(actor)
    async with games.read() as transaction:
        ladder = await transaction.queries(Seasons).ladder(guild_id)
    return ladder, await leaders(games, guild_id)


async def leaders(games: Games, guild_id: int) -> Listing:
    """Return the top of the season in play, which would be its podium if it closed now."""
    async with games.read() as transaction:
        return await transaction.queries(Leaderboards).listing(guild_id, RATINGS, 0, 0, 0, MOST_ON_A_PODIUM)


async def is_due(games: Games, guild_id: int) -> bool:
    """True if the season in play has reached its date."""
    async with games.read() as transaction:
        ends_at = (await transaction.queries(Seasons).ladder(guild_id)).ends_at
    return ends_at is not None and ends_at <= games.now()


async def podium(games: Games, guild_id: int, season: int) -> Listing:
    async with games.read() as transaction:
        return await transaction.queries(Leaderboards).listing(
            guild_id, season_list(season), 0, 0, 0, MOST_ON_A_PODIUM
        )


async def schedule(games: Games, actor: Actor, months: int, channel_id: int) -> None:
    """Sets how long seasons last, or with 0 leaves that to moderators. The same length keeps the date."""
    guild_id, now = moderated_server(actor), games.now()
    async with games.write() as transaction:
        ladder = await transaction.queries(Seasons).lock(guild_id)
        if months != ladder.months:
            ladder.months, ladder.ends_at = months, month_start(now, months) if months else None
            await record(transaction, actor, now, Deed.SCHEDULE, subject=months)
        ladder.channel_id = channel_id if months else None
        await transaction.queries(Seasons).save(ladder)


async def close(games: Games, actor: Actor, season: int) -> None:
    """Closes the season in play, and posts its podium in the moderator's channel."""
    guild_id, now = moderated_server(actor), games.now()
    async with games.write() as transaction:
        ladder = await transaction.queries(Seasons).lock(guild_id)
        if season != ladder.season:
            raise Refused(_("Season {season} is not the one in play.", season=season))
        if ladder.season in ladder.stale:
            raise Refused(_("The ratings are still being worked out again. Try again in a minute."))
        if not await transaction.queries(Seasons).has_ratings(guild_id):
            raise Refused(_("Nobody has a rating this season, so there is nothing to close."))
        await record(transaction, actor, now, Deed.CLOSE_SEASON, subject=season)
        await _close(transaction, ladder, actor.channel_id, now)
    games.owed_work.append(SendPosts(Owner.server(guild_id)))


async def close_if_due(games: Games, guild_id: int) -> None:
    """Closes a season that has reached its date, unless nobody is rated. It closes one at most."""
    async with games.write() as transaction:
        ladder, now = await transaction.queries(Seasons).lock(guild_id), games.now()
        if ladder.ends_at is not None and ladder.ends_at <= now and ladder.season not in ladder.stale:
            ladder.ends_at = month_start(now, ladder.months) if ladder.months else None
            if ladder.channel_id and await transaction.queries(Seasons).has_ratings(guild_id):
                entry = LogEntry(guild_id, now, Deed.SEASON_ENDED, subject=ladder.season)
                await transaction.queries(Moderation).record(entry)
                await _close(transaction, ladder, ladder.channel_id, now)
                games.owed_work.append(SendPosts(Owner.server(guild_id)))
        await transaction.queries(Seasons).save(ladder)


async def _close(transaction: Transaction, ladder: Ladder, channel_id: int, now: int) -> None:
    await transaction.queries(Seasons).archive(ladder, UNRATED)
    event = FeaturePost(PODIUM_TOPIC, ladder.season, ladder.guild_id, channel_id)
    await transaction.posts.add(
        [StoredPost(Owner.server(ladder.guild_id), PostKind.ANNOUNCEMENT, event=event, due_at=now)]
    )
    ladder.season += 1
    await transaction.queries(Seasons).save(ladder)
