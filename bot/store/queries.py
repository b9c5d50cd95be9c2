"""What every group of queries shares."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

from sqlalchemy import Executable, Table
from sqlalchemy.dialects import sqlite
from sqlalchemy.ext.asyncio import AsyncConnection

if TYPE_CHECKING:
    from sqlalchemy.dialects import postgresql


class Queries:
    def __init__(self, connection: AsyncConnection) -> None:
        self.execute = connection.execute
        self._postgres = connection.dialect.name == "postgresql"

    async def write_each(self, statement: Executable, rows: Sequence[Mapping[str, Any]]) -> None:
        """Runs a statement once for each row, and not at all for none."""
        if rows:
            await self.execute(statement, rows)

    def insert(self, table: Table) -> "postgresql.Insert | sqlite.Insert":
        """An insert that can say what to do on a conflict."""
        return _insert(self._postgres, table)

    async def ensure(self, table: Table, row: Mapping[str, Any]) -> bool:
        """Adds a row. False if there is such a row already."""
        return bool((await self.execute(_upsert(self._postgres, table, ()), row)).rowcount)

    async def upsert(self, table: Table, row: Mapping[str, Any], *changing: str) -> None:
        await self.execute(_upsert(self._postgres, table, changing), row)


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
