"""The outbox: posts owed to Discord."""

import logging
from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict
from typing import Any

from sqlalchemy import BigInteger, bindparam, cast, func, select, union
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.model.posts import KEPT_CURRENT, OF_A_FEATURE, Owner, OwnerKind, PostKind
from bot.store.models import StoredPost
from bot.store.queries import Queries, changed
from bot.store.rows import checked
from bot.store.schema import Json, named, posts, seats

log = logging.getLogger(__name__)

# The detail is read as text, so that bad JSON in it is one damaged post and not a failed query.
_COLUMNS = [cast(column, Json).label("detail") if column is posts.c.detail else column for column in posts.c]
_NAMES = [str(column.name) for column in posts.c]
_OWNED = (posts.c.owner == bindparam("by")) & (posts.c.queue == bindparam("of"))
_QUEUE = select(*_COLUMNS).where(_OWNED).order_by(posts.c.id).with_for_update()
_ADD = posts.insert()
_SAVE = posts.update().where(posts.c.id == bindparam("post"))
_DELETE = posts.delete().where(posts.c.id == bindparam("post"))
_REFRESH = (
    posts.update()
    .where(_OWNED)
    .values(
        due_at=func.coalesce(posts.c.due_at, bindparam("now", type_=BigInteger)), version=posts.c.version + 1
    )
)
_WITH_A_LIST = (
    select(posts.c.queue)
    .where(posts.c.owner == OwnerKind.PERSON, posts.c.queue.in_(bindparam("users", expanding=True)))
    .distinct()
)

_NEED_AN_EVENT = (
    PostKind.NOTICE,
    PostKind.PROPOSAL,
    PostKind.ALERT,
    *OF_A_FEATURE,
)


def _row(post: StoredPost) -> dict[str, Any]:
    row = dict(vars(post))
    row["owner"], row["queue"] = post.owner
    event, dms_closed = row.pop("event"), row.pop("dms_closed")
    return row | {"detail": (asdict(event) if event else {}) | ({"dms_closed": True} if dms_closed else {})}


def _post(row: Mapping[str, Any]) -> tuple[StoredPost, tuple[str, ...]]:
    detail = row["detail"] if isinstance(row["detail"], dict) else {"event": "unreadable"}
    told = {"event": detail if "event" in detail else None, "dms_closed": bool(detail.get("dms_closed"))}
    return checked(StoredPost, {**row, **told, "owner": (row["owner"], row["queue"])})


class Posts(Queries):
    def __init__(self, connection: AsyncConnection) -> None:
        super().__init__(connection)
        self._stored: dict[int, dict[str, Any]] = {}

    async def add(self, owed: Sequence[StoredPost]) -> None:
        rows = [{name: value for name, value in _row(post).items() if name != "id"} for post in owed]
        await self.write_each(_ADD, rows)

    async def refresh(self, game_ids: Sequence[int], now: int) -> None:
        """Owe an edit of every post already sent, and another try at any that were set aside."""
        await self.refresh_of([*map(Owner.game, game_ids)], now)

    async def refresh_of(self, owners: Sequence[Owner], when: int) -> None:
        await self.write_each(_REFRESH, [{"by": kind, "of": id, "now": when} for kind, id in owners])

    async def lock_queue(self, owner: Owner) -> list[StoredPost]:
        """Locks and returns an owner's posts. A damaged one is mended, or dropped if its subject is lost."""
        found = []
        for row in await self.execute(_QUEUE, {"by": owner.kind, "of": owner.id}):
            post, damaged = _post(dict(zip(_NAMES, row, strict=True)))
            if {"kind", "round"} & set(damaged) or (post.kind in _NEED_AN_EVENT and not post.event):
                log.warning("Post %d of %s is damaged, and was dropped.", post.id, owner)
                await self.delete(post)
                continue
            self._stored[post.id] = _row(post)
            if damaged:
                log.warning("Post %d of %s was damaged, and is mended.", post.id, owner)
                await self.execute(_SAVE, {"post": post.id, **_row(post)})
            found.append(post)
        return found

    async def save(self, post: StoredPost) -> None:
        if changes := changed(_row(post), self._stored[post.id]):
            await self.execute(_SAVE, {"post": post.id, **changes})
            self._stored[post.id] |= changes

    async def delete(self, post: StoredPost) -> None:
        await self.execute(_DELETE, {"post": post.id})

    async def delete_all(self, owner: Owner) -> None:
        """Drops an owner's posts from the outbox. Their messages stay as they are."""
        await self.execute(posts.delete().where(_OWNED), {"by": owner.kind, "of": owner.id})

    async def owners_due(self, now: int, limit: int) -> list[Owner]:
        key = posts.c.owner, posts.c.queue
        query = select(*key).where(posts.c.due_at <= now, posts.c.leased_until <= now)
        # Damage can leave anything in these two.
        query = query.where(posts.c.owner.in_(OwnerKind), posts.c.queue == cast(posts.c.queue, BigInteger))
        rows = await self.execute(query.group_by(*key).order_by(func.min(posts.c.due_at)).limit(limit))
        return [Owner(OwnerKind(kind), id) for kind, id in rows]

    async def any_owed(self, owner: Owner) -> bool:
        query = select(posts.c.id).where(_OWNED, posts.c.due_at.is_not(None), posts.c.kind.in_(KEPT_CURRENT))
        return (await self.execute(query, {"by": owner.kind, "of": owner.id})).first() is not None

    async def games_that_ping(self, user_id: int) -> list[int]:
        theirs = union(
            *(select(table.c.game_id).where(table.c.user_id == user_id) for table in (seats, named))
        )
        query = select(posts.c.queue, posts.c.users).where(
            posts.c.owner == OwnerKind.GAME, posts.c.queue.in_(theirs), posts.c.users != ()
        )
        rows = await self.execute(query)
        return sorted({queue for queue, users in rows if isinstance(users, list) and user_id in users})

    async def people_with_a_list(self, user_ids: Collection[int]) -> list[int]:
        return list((await self.execute(_WITH_A_LIST, {"users": [*user_ids]})).scalars())

    async def follow_time_back(self, now: int, lease: int) -> None:
        """Brings every stored time that is in the future back to now, after the system's clock went back."""
        for column in (posts.c.due_at, posts.c.tried_at, posts.c.sent_at, posts.c.edited_at):
            await self.execute(posts.update().where(column > now).values({column: now}))
        await self.execute(posts.update().where(posts.c.leased_until > now).values(leased_until=now + lease))
