"""The outbox: posts owed to Discord."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import BigInteger, bindparam, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.models import Post
from bot.store.queries import Queries, changed
from bot.store.schema import posts

_QUEUE = select(posts).where(posts.c.queue == bindparam("of")).order_by(posts.c.id).with_for_update()
_ADD = posts.insert()
_SAVE = posts.update().where(posts.c.id == bindparam("post"))
_DELETE = posts.delete().where(posts.c.id == bindparam("post"))
_REFRESH = (
    posts.update()
    .where(posts.c.queue == bindparam("of"))
    .values(
        due_at=func.coalesce(posts.c.due_at, bindparam("now", type_=BigInteger)), version=posts.c.version + 1
    )
)


class Posts(Queries):
    def __init__(self, connection: AsyncConnection) -> None:
        super().__init__(connection)
        self._stored: dict[int, dict[str, Any]] = {}

    async def add(self, owed: Sequence[Post]) -> None:
        if owed:
            rows = [{name: value for name, value in vars(post).items() if name != "id"} for post in owed]
            await self.execute(_ADD, rows)

    async def refresh(self, queues: Sequence[int], now: int) -> None:
        """Owe an edit of every post already sent, and another try at any that were set aside."""
        if queues:
            await self.execute(_REFRESH, [{"of": queue, "now": now} for queue in queues])

    async def lock_queue(self, queue: int) -> list[Post]:
        found = [Post(**row) for row in (await self.execute(_QUEUE, {"of": queue})).mappings()]
        self._stored |= {post.id: dict(vars(post)) for post in found}
        return found

    async def save(self, post: Post) -> None:
        if changes := changed(vars(post), self._stored[post.id]):
            await self.execute(_SAVE, {"post": post.id, **changes})
            self._stored[post.id] |= changes

    async def delete(self, post: Post) -> None:
        await self.execute(_DELETE, {"post": post.id})

    async def due_queues(self, now: int, limit: int) -> list[int]:
        query = select(posts.c.queue).where(posts.c.due_at <= now, posts.c.leased_until <= now)
        oldest_first = query.group_by(posts.c.queue).order_by(func.min(posts.c.due_at))
        return list((await self.execute(oldest_first.limit(limit))).scalars())

    async def queues_that_ping(self, user_id: int) -> list[int]:
        rows = await self.execute(select(posts.c.queue, posts.c.users).where(posts.c.users != ()))
        return sorted({queue for queue, users in rows if user_id in users})
