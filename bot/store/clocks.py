"""What the clock has work for, and when each shard was last listening."""

from collections.abc import Callable, Collection
from contextlib import suppress

from pydantic import TypeAdapter, ValidationError
from sqlalchemy import ColumnElement, Table, bindparam, func, select

from bot.model.clock import Clock
from bot.model.numbers import LATEST_TIME
from bot.model.posts import Owner
from bot.store.queries import Queries
from bot.store.schema import games, people, shards

_CLOCK = TypeAdapter(Clock)


def on_shards(count: int, ids: Collection[int], table: Table = games) -> ColumnElement[bool]:
    """A condition for the rows whose server is on these shards. Direct messages belong to shard 0."""
    return (func.coalesce(table.c.guild_id, 0) // (1 << 22) % count).in_(ids)


class Clocks(Queries):
    async def games_due(
        self, now: int, shard_count: int, shard_ids: Collection[int], limit: int
    ) -> list[Owner]:
        query = select(games.c.id).where(games.c.alarm_at <= now, on_shards(shard_count, shard_ids))
        return [
            *map(Owner.game, (await self.execute(query.order_by(games.c.alarm_at).limit(limit))).scalars())
        ]

    async def people_due(self, limit: int) -> list[Owner]:
        """The people whose games have yet to hear of a holiday. Any shard may tell them."""
        query = select(people.c.user_id).where(people.c.alarm_at >= 0).limit(limit)
        return [*map(Owner.person, (await self.execute(query)).scalars())]

    async def snooze(self, game_id: int, until: int) -> None:
        await self.execute(games.update().where(games.c.id == game_id).values(alarm_at=until))

    async def check_in(self, now: int, shard_count: int, shard_id: int) -> int:
        """Note that a shard is listening, and say when it last was: later than now, if time went back."""
        mine = (shards.c.shard_count == shard_count) & (shards.c.shard_id == shard_id)
        sound = shards.c.seen_at.between(0, LATEST_TIME)
        seen = (await self.execute(select(shards.c.seen_at).where(mine, sound).with_for_update())).scalar()
        # Under another shard count, any process may have been serving these servers.
        others = select(func.max(shards.c.seen_at)).where(
            shards.c.shard_count != shard_count, shards.c.seen_at <= now
        )
        seen = max(seen or 0, (await self.execute(others)).scalar() or 0)
        row = {"shard_count": shard_count, "shard_id": shard_id, "seen_at": now, "stopped": False}
        await self.upsert(shards, row, "seen_at", "stopped")
        return seen or now

    async def check_out(self, shard_count: int, shard_ids: Collection[int]) -> None:
        """Note a clean stop. Any process that is still on these shards undoes this at its next check-in."""
        for shard_id in sorted(shard_ids):  # In the order of a check-in's locks.
            mine = (shards.c.shard_count == shard_count) & (shards.c.shard_id == shard_id)
            await self.execute(shards.update().where(mine).values(stopped=True))

    async def change_running(
        self, change: Callable[[Clock], Clock], now: int, shard_count: int, shard_id: int, *, replan: bool
    ) -> list[int]:
        """Changes every running clock on a shard, and gives the games whose deadline has moved.

        Their alarms move as much. With `replan` they ring now, to be worked out afresh.
        """
        query = select(games.c.id, games.c.clock, games.c.alarm_at, games.c.round).where(
            games.c.alarm_at.between(0, LATEST_TIME),
            games.c.deadline.is_not(None),
            on_shards(shard_count, [shard_id]),
        )
        rows = []
        for id, stored, alarm_at, round in await self.execute(query.order_by(games.c.id).with_for_update()):
            with suppress(ValidationError):  # A damaged game can only be ended.
                old = _CLOCK.validate_python(stored)
                if (new := change(old)) != old:
                    # A lobby's set start is a time of day, which does not move.
                    moved = alarm_at + (new.closes_at or 0) - (old.closes_at or 0)
                    alarm_at = now if replan or not round else moved
                    rows.append({"game": id, "clock": new, "deadline": new.closes_at, "alarm_at": alarm_at})
        await self.write_each(games.update().where(games.c.id == bindparam("game")), rows)
        return [row["game"] for row in rows]

    async def follow_time_back(self, now: int, shard_count: int, shard_id: int) -> None:
        """The system's clock went back, so every alarm rings now, to be worked out afresh."""
        waiting = games.update().where(
            games.c.alarm_at.between(now, LATEST_TIME), on_shards(shard_count, [shard_id])
        )
        await self.execute(waiting.where(games.c.think_at > now).values(think_at=now))
        await self.execute(waiting.values(alarm_at=now))
