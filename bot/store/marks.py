"""Marks that outlast being forgotten, so that it gives nobody a second attempt or a second seat.

A mark is 20 bits of a hash of a person's id. Many ids share each mark, so it cannot give the id back.
"""

from hashlib import sha256

from sqlalchemy import literal, select

from bot.store.queries import Queries
from bot.store.schema import marks


def removed(game_id: int) -> str:
    """The subject for those who were removed from a table."""
    return f"removed {game_id}"


def left(game_id: int) -> str:
    """The subject for those who gave up a seat in a game that is still in play."""
    return f"left {game_id}"


def disqualified(cup_id: int) -> str:
    """The subject for those who were disqualified from a cup that is still taking sign-ups."""
    return f"disqualified {cup_id}"


def _mark(salt: str, user_id: int) -> int:
    return int.from_bytes(sha256(f"{salt} {user_id}".encode()).digest()[:3]) >> 4


class Marks(Queries):
    async def add(self, subject: str, user_id: int) -> None:
        await self.ensure(marks, {"subject": subject, "salt": subject, "mark": _mark(subject, user_id)})

    async def has(self, subject: str, user_id: int) -> bool:
        found = await self.execute(select(marks.c.salt, marks.c.mark).where(marks.c.subject == subject))
        return any(mark == _mark(salt, user_id) for salt, mark in found)

    async def copy(self, subject: str, to: str) -> None:
        """Marks for another subject everyone who is marked for this one."""
        rows = select(literal(to), marks.c.salt, marks.c.mark).where(marks.c.subject == subject)
        await self.execute(self.insert(marks).from_select([*marks.c], rows).on_conflict_do_nothing())

    async def clear(self, subject: str) -> None:
        await self.execute(marks.delete().where(marks.c.subject == subject))
