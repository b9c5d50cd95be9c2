"""Each person's puzzles, and the records that they have uploaded."""

from sqlalchemy import ColumnElement, Table, select

from bot.features.coach.queries.rows import sound
from bot.features.coach.values import Puzzle, Upload
from bot.store.queries import Queries
from bot.store.schema import games, puzzles, uploads


def _of(table: Table, user_id: int, key: str) -> ColumnElement[bool]:
    return (table.c.user_id == user_id) & (table.c.key == key)


class Puzzles(Queries):
    async def _matching(self, condition: ColumnElement[bool]) -> list[Puzzle]:
        rows = (await self.execute(select(puzzles).where(condition))).mappings()
        return [puzzle for row in rows if (puzzle := sound(Puzzle, dict(row)))]

    async def get(self, user_id: int, key: str) -> Puzzle | None:
        return next(iter(await self._matching(_of(puzzles, user_id, key))), None)

    async def tried_in(self, user_id: int, attempt_id: int) -> Puzzle | None:
        found = await self._matching((puzzles.c.user_id == user_id) & (puzzles.c.attempt_id == attempt_id))
        return next(iter(found), None)

    async def due(self, user_id: int, now: int, last_closed_day: int) -> list[Puzzle]:
        """The puzzles that are due, leaving out those from a daily that can still be played."""
        open_daily = select(games.c.id).where(games.c.id == puzzles.c.game_id, games.c.day > last_closed_day)
        return await self._matching(
            (puzzles.c.user_id == user_id) & (puzzles.c.due_at <= now) & ~open_daily.exists()
        )

    async def attempts(self, user_id: int) -> list[int]:
        query = select(puzzles.c.attempt_id).where(puzzles.c.user_id == user_id)
        return [game_id for game_id in (await self.execute(query)).scalars() if game_id]

    async def add(self, puzzle: Puzzle) -> None:
        """Does nothing if its person has that position already."""
        await self.ensure(puzzles, vars(puzzle) | {"key": puzzle.key})

    async def save(self, puzzle: Puzzle) -> None:
        await self.upsert(puzzles, vars(puzzle) | {"key": puzzle.key}, *vars(puzzle))

    async def trim(self, user_id: int, most: int) -> None:
        """Keeps so many of a person's puzzles: the one in hand, then unsolved ones, then the newest."""
        order = puzzles.c.attempt_id.is_(None), puzzles.c.due_at.is_(None), puzzles.c.used_at.desc()
        theirs = puzzles.c.user_id == user_id
        kept = select(puzzles.c.key).where(theirs).order_by(*order).limit(most).correlate(None)
        await self.execute(puzzles.delete().where(theirs, puzzles.c.key.not_in(kept)))

    async def drop_attempts(self, user_id: int) -> None:
        tried = (puzzles.c.user_id == user_id) & puzzles.c.attempt_id.is_not(None)
        await self.execute(puzzles.update().where(tried).values(attempt_id=None))

    async def forget(self, user_id: int) -> None:
        await self.execute(puzzles.delete().where(puzzles.c.user_id == user_id))


class Uploads(Queries):
    async def get(self, user_id: int, key: str) -> Upload | None:
        row = (await self.execute(select(uploads).where(_of(uploads, user_id, key)))).mappings().first()
        return sound(Upload, dict(row)) if row else None

    async def add(self, user_id: int, key: str, record: str, now: int, most: int) -> None:
        """Keeps this record, and the person's newest others up to `most` in all."""
        row = {"user_id": user_id, "key": key, "record": record, "reviews": {}, "added_at": now}
        await self.upsert(uploads, row, "added_at")
        others = (uploads.c.user_id == user_id) & (uploads.c.key != key)
        kept = select(uploads.c.key).where(others).order_by(uploads.c.added_at.desc()).limit(most - 1)
        await self.execute(uploads.delete().where(others, uploads.c.key.not_in(kept.correlate(None))))

    async def save_reviews(self, user_id: int, key: str, upload: Upload) -> None:
        await self.execute(uploads.update().where(_of(uploads, user_id, key)).values(reviews=upload.reviews))

    async def expire(self, before: int) -> None:
        await self.execute(uploads.delete().where(uploads.c.added_at < before))

    async def forget(self, user_id: int) -> None:
        await self.execute(uploads.delete().where(uploads.c.user_id == user_id))
