"""What every group of queries shares."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

from sqlalchemy import Executable, Select, Table
from sqlalchemy.dialects import sqlite
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.sqlite import Connection

if TYPE_CHECKING:
    from sqlalchemy.dialects import postgresql


class Queries:
    def __init__(self, connection: AsyncConnection) -> None:
        self.execute = connection.execute
        self._sqlite: Connection | None = connection if isinstance(connection, Connection) else None
        self._postgres = not self._sqlite

    async def fetch(
        self, query: Select[*tuple[Any, ...]], values: Mapping[str, Any]
    ) -> Sequence[Sequence[Any]]:
        """The quick way for a query that is built once, has no IN, and finds a few rows by an index."""
        if self._sqlite:
            return self._sqlite.fetch(query, values)
        return (await self.execute(query, values)).all()

    async def write(self, statement: Executable, values: Mapping[str, Any]) -> int:
        """The same for a statement that writes. Gives the number of rows."""
        if self._sqlite:
            return self._sqlite.write(statement, values)
        return (await self.execute(statement, values)).rowcount

    def insert(self, table: Table) -> "postgresql.Insert | sqlite.Insert":
        """An insert that can say what to do on a conflict."""
        return _insert(self._postgres, table)

    async def ensure(self, table: Table, row: Mapping[str, Any]) -> bool:
        """False if there is such a row already."""
        return bool(await self.write(_upsert(self._postgres, table, ()), row))

    async def upsert(self, table: Table, row: Mapping[str, Any], *changing: str) -> None:
        await self.write(_upsert(self._postgres, table, changing), row)


def _insert(postgres: bool, table: Table) -> "postgresql.Insert | sqlite.Insert":
    if not postgres:
        return sqlite.insert(table)
    from sqlalchemy.dialects import postgresql  # 2 MB that a bot on SQLite does without.

    return postgresql.insert(table)


@cache  # Building one of these takes longer than running it.
def _upsert(postgres: bool, table: Table, changing: tuple[str, ...]) -> "postgresql.Insert | sqlite.Insert":
    insert = _insert(postgres, table)
    if not changing:
        return insert.on_conflict_do_nothing()
    changes = {name: insert.excluded[name] for name in changing}
    return insert.on_conflict_do_update(index_elements=table.primary_key, set_=changes)


def changed(now: Mapping[str, Any], before: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in now.items() if before[name] != value}
