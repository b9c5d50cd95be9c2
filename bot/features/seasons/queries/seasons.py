"""Each server's ladder, its past seasons' tables, and the results that ratings are derived from."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from sqlalchemy import BigInteger, Integer, Result, bindparam, cast, exists, func, literal, select, tuple_

from bot.features.seasons.queries.leaderboards import not_barred
from bot.features.seasons.values.seasons import OPENING_BALANCE, Ladder, RatedSeat, Skill
from bot.model.results import Member
from bot.store.clocks import on_shards
from bot.store.queries import Queries
from bot.store.rows import read
from bot.store.schema import bars, ladders, members, past_ratings, results, unlisted

_LADDER = select(ladders).where(ladders.c.guild_id == bindparam("guild"))
_LOCK = _LADDER.with_for_update()
_SAVE = ladders.update().where(ladders.c.guild_id == bindparam("guild"))
_ORDER = results.c.sequence, results.c.finished_at, results.c.game_id
_RATED = (
    select(
        *_ORDER,
        results.c.seat,
        cast(func.coalesce(results.c.user_id, results.c.alias), BigInteger),
        cast(results.c.place, Integer),
        *results.c["won", "voided", "rating", "rating_change"],
    )
    .where(results.c.guild_id == bindparam("guild"), results.c.season == bindparam("of"))
    .where(tuple_(*_ORDER) > tuple_(*(bindparam(f"after{n}", type_=BigInteger) for n in range(3))))
    .order_by(*_ORDER)
    .limit(bindparam("most", type_=Integer))
)
_NOTE_RATING = results.update().where(
    results.c.game_id == bindparam("game"), results.c.seat == bindparam("number")
)
_SET_SKILL = members.update().where(
    members.c.guild_id == bindparam("guild"), members.c.user_id == bindparam("user")
)
_ADD_PAST = past_ratings.insert()
_MORE_THAN_SEATS = 100
_LISTED = ~members.c.gone & not_barred(members)


def _ladder(guild_id: int, found: Result[Any]) -> Ladder:
    return read(Ladder, row) if (row := found.mappings().first()) else Ladder(guild_id)


class Seasons(Queries):
    async def ladder(self, guild_id: int) -> Ladder:
        return _ladder(guild_id, await self.execute(_LADDER, {"guild": guild_id}))

    async def lock(self, guild_id: int) -> Ladder:
        """Locks a server's ladder. Take this lock after any game's, and before any member's or result's."""
        await self.ensure(ladders, vars(Ladder(guild_id)))
        return _ladder(guild_id, await self.execute(_LOCK, {"guild": guild_id}))

    async def save(self, ladder: Ladder) -> None:
        alarm_at = 0 if ladder.stale else ladder.ends_at
        await self.execute(_SAVE, {"guild": ladder.guild_id, **vars(ladder), "alarm_at": alarm_at})

    async def due(self, now: int, shard_count: int, shard_ids: Collection[int], limit: int) -> list[int]:
        """The servers with a season to close, ratings to derive or a bar to carry out."""
        rung = select(ladders.c.guild_id).where(
            ladders.c.alarm_at <= now, on_shards(shard_count, shard_ids, ladders)
        )
        barring = select(bars.c.guild_id).where(bars.c.pending, on_shards(shard_count, shard_ids, bars))
        return list((await self.execute(rung.union(barring).limit(limit))).scalars())

    async def has_ratings(self, guild_id: int) -> bool:
        """True if the leaderboard lists anyone with a rating."""
        query = select(members.c.user_id).where(members.c.guild_id == guild_id, members.c.games > 0, _LISTED)
        return (await self.execute(query.limit(1))).first() is not None

    async def archive(self, ladder: Ladder, newcomer: Skill) -> None:
        """Keep the ratings as its season's table, note whom it does not list, and start everyone afresh."""
        rated = (members.c.guild_id == ladder.guild_id) & (members.c.games > 0)
        # In order of id, as everything else locks them.
        await self.execute(
            select(members.c.user_id).where(rated).order_by(members.c.user_id).with_for_update()
        )
        names = ["guild_id", "user_id", *Skill._fields]
        table = select(*members.c[tuple(names)], literal(ladder.season, Integer)).where(rated)
        await self.execute(past_ratings.insert().from_select([*names, "season"], table))
        # Someone whose games are all void has no rating, but would have one if they were restored.
        played = exists().where(
            results.c.user_id == members.c.user_id,
            results.c.guild_id == ladder.guild_id,
            results.c.season == ladder.season,
        )
        hidden = select(members.c.guild_id, literal(ladder.season, Integer), members.c.user_id)
        hidden = hidden.where(members.c.guild_id == ladder.guild_id, ~_LISTED, (members.c.games > 0) | played)
        await self.execute(unlisted.insert().from_select(["guild_id", "season", "user_id"], hidden))
        await self.execute(members.update().where(rated).values(newcomer._asdict()))

    async def rated_seats(
        self, guild_id: int, season: int, after: RatedSeat | None, limit: int
    ) -> list[RatedSeat]:
        """A season's rated seats in the order in which they were rated, from the game after `after`."""
        start = {f"after{n}": value for n, value in enumerate(after[:3] if after else (-1, 0, 0))}
        rows = await self.execute(_RATED, {"guild": guild_id, "of": season, "most": limit, **start})
        return [RatedSeat(*row) for row in rows]

    async def note_ratings(self, seats: Sequence[RatedSeat]) -> None:
        rows = [
            {"game": s.game_id, "number": s.seat, "rating": s.rating, "rating_change": s.rating_change}
            for s in seats
        ]
        await self.write_each(_NOTE_RATING, rows)

    async def opening_balance(self, guild_id: int) -> dict[int, Skill]:
        """The ratings that season 1 starts from."""
        query = select(past_ratings).where(
            past_ratings.c.guild_id == guild_id, past_ratings.c.season == OPENING_BALANCE
        )
        found = (read(Member, {**row, "name": ""}) for row in (await self.execute(query)).mappings())
        return {each.user_id: Skill(each.mu, each.sigma, each.games, each.wins) for each in found}

    async def set_ratings(self, guild_id: int, skills: Mapping[int, Skill], newcomer: Skill) -> None:
        """Stores this season's ratings. It adds no member, so it cannot bring back someone forgotten."""
        query = select(members.c.user_id, *members.c[Skill._fields]).where(members.c.guild_id == guild_id)
        rows = [
            {"guild": guild_id, "user": user_id, **skill._asdict()}
            for user_id, *stored in await self.execute(query.order_by(members.c.user_id).with_for_update())
            if (skill := skills.get(user_id, newcomer)) != tuple(stored)
        ]
        await self.write_each(_SET_SKILL, rows)

    async def set_past_ratings(self, guild_id: int, season: int, skills: Mapping[int, Skill]) -> None:
        await self.execute(
            past_ratings.delete().where(past_ratings.c.guild_id == guild_id, past_ratings.c.season == season)
        )
        rows = [
            {"guild_id": guild_id, "season": season, "user_id": user_id, **skill._asdict()}
            for user_id, skill in skills.items()
            if user_id > 0 and skill.games
        ]
        await self.write_each(_ADD_PAST, rows)

    async def forget(self, user_id: int) -> None:
        """Link their rated results in each server by an alias, so that their opponents' can be derived."""
        theirs = select(members.c.guild_id).where(members.c.user_id == user_id).order_by(members.c.guild_id)
        kept = past_ratings.c.user_id == user_id
        for guild_id in (await self.execute(theirs)).scalars().all():
            ladder = await self.lock(guild_id)
            ladder.revision += 1
            await self.save(ladder)
            rated = (results.c.user_id == user_id) & (results.c.guild_id == guild_id) & (results.c.season > 0)
            first = select(results.c.game_id, results.c.seat).where(rated).order_by(results.c.game_id)
            if seat := (await self.execute(first.limit(1))).first():
                alias = -(seat.game_id * _MORE_THAN_SEATS + seat.seat)
                await self.execute(results.update().where(rated).values(alias=alias))
                start = past_ratings.update().where(
                    kept, past_ratings.c.guild_id == guild_id, past_ratings.c.season == OPENING_BALANCE
                )
                await self.execute(start.values(user_id=alias))
        await self.execute(past_ratings.delete().where(kept))
        await self.execute(unlisted.delete().where(unlisted.c.user_id == user_id))
