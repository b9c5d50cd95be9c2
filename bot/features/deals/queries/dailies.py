"""Who has played the daily in each server, and their ranks."""

from collections.abc import Collection
from typing import Any

from sqlalchemy import ColumnElement, Select, exists, func, select

from bot.features.deals.values import DailyEntry
from bot.features.seasons.queries.leaderboards import not_barred
from bot.model.game import Status
from bot.model.kinds import Kind
from bot.model.results import Result
from bot.store.clocks import on_shards
from bot.store.queries import Queries
from bot.store.schema import cards, entries, games, results, servers

_UNCHECKED = {"checked_at": 0, "gone": False}


def _listed(guild_id: int, day: int, *columns: ColumnElement[Any]) -> Select[*tuple[Any, ...]]:
    """Selects from the ranked dailies that a server lists for one day."""
    return (
        select(*columns)
        .join_from(entries, results, results.c.user_id == entries.c.user_id)
        .where(entries.c.guild_id == guild_id, entries.c.day == day, results.c.day == day, results.c.ranked)
        .where(~entries.c.gone, ~entries.c.struck, not_barred(entries))
    )


class Dailies(Queries):
    async def enter(self, guild_id: int, day: int, user_id: int, name: str) -> bool:
        """Lists someone in a server for one day. False if they were listed there already."""
        entry = {"guild_id": guild_id, "day": day, "user_id": user_id, "name": name, "struck": False}
        if await self.ensure(entries, entry | _UNCHECKED):
            return True
        await self.upsert(entries, entry | _UNCHECKED, "name", *_UNCHECKED)
        return False

    async def servers_listing(self, user_id: int, days: Collection[int]) -> list[int]:
        """The servers in which someone opened the daily of any of these days."""
        query = select(entries.c.guild_id).where(entries.c.user_id == user_id, entries.c.day.in_(days))
        return list((await self.execute(query.distinct())).scalars())

    async def note_card(self, game_id: int, channel_id: int) -> bool:
        """Records that a card is shared in a channel. False if it has been already."""
        return await self.ensure(cards, {"game_id": game_id, "channel_id": channel_id})

    async def forget_card(self, game_id: int, channel_id: int) -> None:
        await self.execute(cards.delete().where(cards.c.game_id == game_id, cards.c.channel_id == channel_id))

    async def podium(self, guild_id: int, day: int, limit: int) -> list[DailyEntry]:
        """A server's best of one day."""
        query = _listed(guild_id, day, entries.c.name, *results.c["total", "errors", "game_id"])
        query = query.order_by(results.c.total.desc(), results.c.errors, results.c.finished_at)
        return [DailyEntry(*row) for row in await self.execute(query.limit(limit))]

    async def finishers(self, guild_id: int, day: int, limit: int) -> tuple[dict[int, str], int]:
        """The names of a server's latest finishers by id, earliest first, and the number of all of them."""
        query = _listed(guild_id, day, entries.c.user_id, entries.c.name, func.count().over().label("among"))
        query = query.order_by(results.c.finished_at.desc(), results.c.game_id.desc())
        rows = (await self.execute(query.limit(limit))).all()
        return {row.user_id: row.name for row in reversed(rows)}, rows[0].among if rows else 0

    async def rank(self, result: Result) -> tuple[int, int]:
        """A result's place among everyone who played that day, and how many did."""
        total, errors = results.c.total, results.c.errors
        ahead = (total > result.total) | (total == result.total) & (errors < result.errors)
        query = select(func.count().filter(ahead), func.count()).where(
            results.c.day == result.day, results.c.ranked, results.c.game_id != result.game_id
        )
        better, others = (await self.execute(query)).one()
        return better + 1, others + 1

    async def days_played(self, user_ids: Collection[int]) -> dict[int, set[int]]:
        """The days on which each of these people finished the daily in time to rank."""
        days: dict[int, set[int]] = {user_id: set() for user_id in user_ids}
        query = select(results.c.user_id, results.c.day).where(
            results.c.user_id.in_(user_ids), results.c.kind == Kind.DAILY, results.c.ranked
        )
        for user_id, day in await self.execute(query):
            days[user_id].add(day)
        return days

    async def forget(self, user_id: int) -> None:
        await self.execute(entries.delete().where(entries.c.user_id == user_id))

    async def servers_due(
        self,
        day: int,
        shard_count: int,
        shard_ids: Collection[int],
        limit: int,
        *,
        unless_playing: int | None,
    ) -> list[int]:
        """The servers that are owed a day's post. There are none while anyone plays `unless_playing`."""
        # A day far ahead was posted while the system's clock was wrong.
        owed = servers.c.daily_channel_id.is_not(None) & servers.c.daily_posted.not_in((day, day + 1))
        query = select(servers.c.guild_id).where(owed, on_shards(shard_count, shard_ids, servers))
        if unless_playing:
            query = query.where(
                ~exists().where(games.c.day == unless_playing, games.c.status == Status.PLAYING)
            )
        return list((await self.execute(query.limit(limit))).scalars())
