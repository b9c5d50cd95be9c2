"""The touch board's queries: whose keys are good, and how far the games on open pages have got."""

from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import bindparam, select

from bot.store.queries import Queries
from bot.store.schema import bars, board_keys, games, seats

_BARRED = select(bars).where(bars.c.guild_id == bindparam("guild"), bars.c.user_id == bindparam("user"))
_SERIAL = select(board_keys.c.serial).where(board_keys.c.user_id == bindparam("user"))
_STANDING = _SERIAL.add_columns(_BARRED.exists())
_PROGRESS = (
    select(
        *(games.c.id, games.c.status, games.c.round, games.c.deadline),
        *(seats.c.user_id, seats.c.revision, seats.c.done, seats.c.left),
    )
    .join(seats)
    .where(games.c.id.in_(bindparam("games", expanding=True)))
    .order_by(games.c.id, seats.c.number)
)


class TouchBoardQueries(Queries):
    async def serial(self, user_id: int) -> int | None:
        return (await self.execute(_SERIAL, {"user": user_id})).scalar()

    async def add_serial(self, user_id: int, serial: int) -> None:
        """Gives a person this serial number, unless they have one."""
        await self.ensure(board_keys, {"user_id": user_id, "serial": serial})

    async def serial_and_bar(self, user_id: int, guild_id: int | None) -> tuple[int | None, bool]:
        """A person's serial number, and whether that server has barred them."""
        for serial, barred in await self.execute(_STANDING, {"user": user_id, "guild": guild_id or 0}):
            return serial, bool(barred)
        return None, False

    async def forget(self, user_id: int) -> None:
        await self.execute(board_keys.delete().where(board_keys.c.user_id == user_id))

    async def progress(self, game_ids: Collection[int]) -> Sequence[Sequence[Any]]:
        """A row for each seat of these games, in order, with its game's status, round and deadline."""
        return (await self.execute(_PROGRESS, {"games": [*game_ids]})).all()
