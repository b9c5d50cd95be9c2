"""Which processes of the bot are running, so that they can divide Discord's limit on requests."""

from secrets import randbits

from sqlalchemy import func, select

from bot.model.numbers import HOUR
from bot.store.database import Store
from bot.store.schema import processes

GONE_AFTER = 10
"""Seconds without a check-in after which a process counts as killed."""


class Presence:
    """One process's row. `weight` is the fraction of all shards that it serves."""

    def __init__(self, store: Store, weight: float) -> None:
        self._store, self._weight, self._id = store, weight, randbits(63)

    async def check_in(self, now: int) -> float:
        """Note that this process runs, and return the fraction of the bot's requests that it may make.

        That is its weight, or less while processes overlap on a shard, as they do during a deploy.
        """
        mine, seen_at = processes.c.id == self._id, processes.c.seen_at
        async with self._store.write() as transaction:
            connection = transaction.connection
            if not (await connection.execute(processes.update().where(mine).values(seen_at=now))).rowcount:
                await connection.execute(processes.delete().where(seen_at < now - HOUR))
                await connection.execute(
                    processes.insert().values(id=self._id, weight=self._weight, seen_at=now)
                )
            running = seen_at.between(now - GONE_AFTER, now + GONE_AFTER)
            total: float | None = await connection.scalar(select(func.sum(processes.c.weight)).where(running))
        return self._weight / max(1, total or 0)

    async def check_out(self) -> None:
        async with self._store.write() as transaction:
            await transaction.connection.execute(processes.delete().where(processes.c.id == self._id))
