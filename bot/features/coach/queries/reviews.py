"""Finished reviews, and the queue of those to make in spare time."""

from collections.abc import Iterable

from sqlalchemy import ColumnElement, Table, select

from bot.features.coach.queries.results import counted_for
from bot.features.coach.queries.rows import sound
from bot.features.coach.values import ReviewedGame, StoredReview
from bot.store.queries import Queries
from bot.store.schema import results, review_queue, reviews, seats

_OF_RESULT = (reviews.c.game_id == results.c.game_id) & (reviews.c.seat == results.c.seat)
_NEWEST_FIRST = results.c.finished_at.desc(), results.c.game_id.desc()


def _of(table: Table, game_id: int, seat: int) -> ColumnElement[bool]:
    return (table.c.game_id == game_id) & (table.c.seat == seat)


class Reviews(Queries):
    async def get(self, game_id: int, seat: int) -> StoredReview | None:
        found = await self.execute(select(reviews.c.review).where(_of(reviews, game_id, seat)))
        return sound(StoredReview, found.scalar())

    async def save(self, game_id: int, seat: int, review: StoredReview) -> None:
        await self.upsert(reviews, {"game_id": game_id, "seat": seat, "review": review}, "review")
        await self.dequeue(game_id, seat)

    async def lock_seat(self, game_id: int, seat: int) -> None:
        """Keeps its person from being forgotten until this transaction ends."""
        query = select(seats.c.number).where(seats.c.game_id == game_id, seats.c.number == seat)
        await self.execute(query.with_for_update())

    async def latest(self, user_id: int, guild_id: int | None, limit: int) -> list[ReviewedGame]:
        """A person's reviewed games that they played whole and without hints, newest first."""
        query = (
            select(results.c.finished_at, results.c.variant, reviews.c.review)
            .join_from(results, reviews, _OF_RESULT)
            .where(counted_for(user_id, guild_id), results.c.whole, results.c.hints == 0, ~results.c.struck)
        )
        rows = await self.execute(query.order_by(*_NEWEST_FIRST).limit(limit))
        return [game for row in rows if (game := sound(ReviewedGame, tuple(row)))]

    async def unreviewed(self, user_id: int, latest: int) -> list[tuple[int, int]]:
        """The game and seat of each of a person's latest results that has no review."""
        query = select(results.c.game_id, results.c.seat, reviews.c.seat).outerjoin(reviews, _OF_RESULT)
        rows = await self.execute(
            query.where(results.c.user_id == user_id).order_by(*_NEWEST_FIRST).limit(latest)
        )
        return [(game_id, seat) for game_id, seat, reviewed in rows if reviewed is None]

    async def enqueue(self, boards: Iterable[tuple[int, int]]) -> None:
        rows = [{"game_id": game_id, "seat": seat, "due_at": 0} for game_id, seat in boards]
        await self.write_each(self.insert(review_queue).on_conflict_do_nothing(), rows)

    async def dequeue(self, game_id: int, seat: int) -> None:
        await self.execute(review_queue.delete().where(_of(review_queue, game_id, seat)))

    async def next_due(self, now: int) -> tuple[int, int] | None:
        """The game and seat to review next: the newest game, among those not yet tried if there are any."""
        query = select(review_queue.c.game_id, review_queue.c.seat).where(review_queue.c.due_at <= now)
        order = review_queue.c.due_at, review_queue.c.game_id.desc(), review_queue.c.seat
        for game_id, seat in await self.execute(query.order_by(*order).limit(1)):
            return game_id, seat
        return None

    async def put_off(self, game_id: int, seat: int, until: int, *, due_by: int) -> bool:
        """Sets when a review is next due. False if it was not due by then, as when another process has it."""
        waiting = _of(review_queue, game_id, seat) & (review_queue.c.due_at <= due_by)
        return bool((await self.execute(review_queue.update().where(waiting).values(due_at=until))).rowcount)

    async def trim_queue(self, most: int) -> None:
        """Drops the oldest games from the queue, until at most so many boards wait."""
        newest = select(review_queue.c.game_id).where(review_queue.c.game_id > 0)
        first_extra = newest.order_by(review_queue.c.game_id.desc()).offset(most).limit(1).correlate(None)
        await self.execute(
            review_queue.delete().where(review_queue.c.game_id <= first_extra.scalar_subquery())
        )
