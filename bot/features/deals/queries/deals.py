"""The deals that have a day or a code, and each person's first attempt at any deal."""

from sqlalchemy import ColumnElement, select

from bot.features.deals.values import Deal
from bot.store.queries import Queries
from bot.store.rows import read
from bot.store.schema import deals, dice_codes, first_attempts


class Deals(Queries):
    async def add(self, deal: Deal) -> None:
        """Stores a deal, unless its rolls or its day are stored already."""
        row = {"variant": deal.variant, "longest": deal.longest, "rolls": deal.rolls, "day": deal.day}
        await self.ensure(deals, {"key": deal.key, "expert": None, **row})

    async def of_day(self, day: int) -> Deal | None:
        return await self._one(deals.c.day == day)

    async def of_code(self, code: str) -> Deal | None:
        key = select(dice_codes.c.dice).where(dice_codes.c.code == code).scalar_subquery()
        return await self._one(deals.c.key == key)

    async def _one(self, which: ColumnElement[bool]) -> Deal | None:
        row = (await self.execute(select(deals).where(which))).mappings().first()
        return read(Deal, row) if row else None

    async def day_of(self, deal: Deal) -> int | None:
        """The day whose daily has these rolls, if there is one."""
        return (await self.execute(select(deals.c.day).where(deals.c.key == deal.key))).scalar()

    async def set_expert(self, day: int, total: int) -> None:
        await self.execute(deals.update().where(deals.c.day == day).values(expert=total))

    async def note_attempt(self, deal: Deal, user_id: int, game_id: int) -> bool:
        """Records a game as someone's first attempt. False if they have had one already."""
        return await self.ensure(first_attempts, {"dice": deal.key, "user_id": user_id, "game_id": game_id})

    async def first_attempt(self, deal: Deal, user_id: int) -> int | None:
        """The id of the game that was someone's first attempt."""
        theirs = (first_attempts.c.dice == deal.key) & (first_attempts.c.user_id == user_id)
        return (await self.execute(select(first_attempts.c.game_id).where(theirs))).scalar()

    async def forget(self, user_id: int) -> list[str]:
        """Deletes someone's first attempts, and returns the keys of their deals."""
        theirs = first_attempts.delete().where(first_attempts.c.user_id == user_id)
        return list((await self.execute(theirs.returning(first_attempts.c.dice))).scalars())
