"""The people who have asked to be reminded of the daily."""

from sqlalchemy import Executable, select

from bot.features.deals.values import Reminder
from bot.store.queries import Queries
from bot.store.rows import read
from bot.store.schema import daily_reminders


class Reminders(Queries):
    async def get(self, user_id: int) -> Reminder | None:
        return await self._one(select(daily_reminders).filter_by(user_id=user_id))

    async def lock(self, user_id: int) -> Reminder | None:
        return await self._one(select(daily_reminders).filter_by(user_id=user_id).with_for_update())

    async def _one(self, query: Executable) -> Reminder | None:
        row = (await self.execute(query)).mappings().first()
        return read(Reminder, row) if row else None

    async def save(self, reminder: Reminder) -> None:
        changing = (name for name in vars(reminder) if name != "user_id")
        await self.upsert(daily_reminders, vars(reminder), *changing)

    async def delete(self, user_id: int) -> None:
        await self.execute(daily_reminders.delete().filter_by(user_id=user_id))

    async def due(self, now: int, limit: int) -> list[int]:
        query = select(daily_reminders.c.user_id).where(daily_reminders.c.alarm_at <= now)
        return list((await self.execute(query.order_by(daily_reminders.c.alarm_at).limit(limit))).scalars())
