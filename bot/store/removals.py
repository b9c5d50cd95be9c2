"""Who was removed from a table, and so may join neither it nor its rematches."""

from sqlalchemy import literal, select

from bot.store import marks
from bot.store.schema import removals


class Removals(marks.Marks):
    async def note(self, game_id: int, user_id: int) -> None:
        await self.ensure(removals, {"game_id": game_id, "user_id": user_id})

    async def includes(self, game_id: int, user_id: int) -> bool:
        found = await self.execute(select(removals).filter_by(game_id=game_id, user_id=user_id))
        return found.first() is not None or await self.has(marks.removed(game_id), user_id)

    async def carry_over(self, game_id: int, rematch_id: int) -> None:
        rows = select(literal(rematch_id), removals.c.user_id).where(removals.c.game_id == game_id)
        await self.execute(self.insert(removals).from_select([*removals.c], rows).on_conflict_do_nothing())
        await self.copy(marks.removed(game_id), marks.removed(rematch_id))

    async def forget(self, user_id: int) -> None:
        """Leaves a mark in the place of the person's id."""
        theirs = removals.delete().where(removals.c.user_id == user_id).returning(removals.c.game_id)
        for game_id in (await self.execute(theirs)).scalars().all():
            await self.add(marks.removed(game_id), user_id)
