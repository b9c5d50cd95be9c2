"""What the database shows of a running bot. It is all counts, with no name or id."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import BigInteger, ColumnElement, cast, func, or_, select

from bot.model.game import OPEN, Status
from bot.store.database import Store
from bot.store.schema import games, posts, shards

LONGEST_SILENCE = 60
"""Seconds. A connected process notes each of its shards at every tick."""
LONGEST_DELAY = 300
"""Seconds that a post may wait for its turn before the bot counts as stuck."""


@dataclass(frozen=True, slots=True)
class Health:
    silences: dict[int, int | None]
    """Seconds since each shard was connected, or None if it never was."""
    stopped: frozenset[int]
    """Shards whose process has stopped cleanly, with none connected since."""
    lobbies: int
    playing: int
    troubles: dict[str, int]
    """Open games whose posts are not arriving, by the reason."""
    posts_owed: int
    posts_failing: int
    oldest_post: int
    """Seconds since the oldest owed post fell due, or was first tried."""
    post_delay: int
    """Seconds that a post has been due with nobody trying it."""

    @property
    def silent_shards(self) -> list[int]:
        return [
            shard
            for shard, age in self.silences.items()
            if age is None or age > LONGEST_SILENCE or shard in self.stopped
        ]

    @property
    def faults(self) -> list[str]:
        """One server's deleted channel is not among them: the bot is well, and a restart would not help."""
        if silent := self.silent_shards:
            return [f"No process is connected to Discord on shard {', '.join(map(str, silent))}."]
        return (
            [f"A post has not been tried for {self.post_delay} s."] if self.post_delay > LONGEST_DELAY else []
        )


async def health(store: Store, now: int, shard_count: int, shard_ids: Collection[int]) -> Health:
    async with store.read() as transaction:
        execute = transaction.connection.execute
        beats = select(shards.c.shard_id, _number(shards.c.seen_at), shards.c.stopped).where(
            shards.c.shard_count == shard_count
        )
        rows = (await execute(beats)).all()
        seen = {shard: at for shard, at, _stopped in rows}
        kinds = games.c.status, games.c.trouble
        counts = (
            await execute(select(*kinds, func.count()).where(games.c.status.in_(OPEN)).group_by(*kinds))
        ).all()
        owed, failing, oldest, due = (
            await execute(
                select(
                    func.count(),
                    func.count().filter(posts.c.attempts > 0),
                    _number(func.min(func.coalesce(posts.c.tried_at, posts.c.due_at))),
                    _number(func.min(posts.c.due_at).filter(posts.c.leased_until <= now)),
                )
                # A ping that waits for quiet hours to end is not owed yet.
                .where(posts.c.due_at.is_not(None), or_(posts.c.due_at <= now, posts.c.attempts > 0))
            )
        ).one()

    def age(since: int | None) -> int:
        return 0 if since is None else max(0, now - since)

    troubles: Counter[str] = Counter()
    statuses: Counter[str] = Counter()
    for status, trouble, count in counts:
        statuses[status] += count
        if trouble:
            troubles[trouble] += count
    return Health(
        # A time in the future is no sign of life either.
        silences={shard: abs(now - seen[shard]) if shard in seen else None for shard in shard_ids},
        stopped=frozenset(shard for shard, _at, stopped in rows if stopped),
        lobbies=statuses[Status.LOBBY],
        playing=statuses[Status.PLAYING],
        troubles=dict(sorted(troubles.items())),
        posts_owed=owed,
        posts_failing=failing,
        oldest_post=age(oldest),
        post_delay=age(due),
    )


def _number(value: ColumnElement[int]) -> ColumnElement[int]:
    """A column as a number, since SQLite lets damage leave text in any column."""
    return cast(value, BigInteger)
