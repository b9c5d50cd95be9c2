"""What every group of queries shares."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, cast

from sqlalchemy import Column, Executable, Select, Table, bindparam
from sqlalchemy.dialects import sqlite
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.pool import Connection

if TYPE_CHECKING:
    from sqlalchemy.dialects import postgresql

_FEW = 8


class Queries:
    def __init__(self, connection: AsyncConnection) -> None:
        self.execute = connection.execute
        self._connection = cast(Connection, connection)
        self._postgres = connection.dialect.name == "postgresql"

    async def fetch(
        self, query: Select[*tuple[Any, ...]], values: Mapping[str, Any]
    ) -> Sequence[Sequence[Any]]:
        """The quick way for a query that is built once, binds no list, and finds a few rows by an index."""
        return await self._connection.fetch(query, values)

    async def fetch_among(
        self, query: Select[*tuple[Any, ...]], column: Column[Any], keys: Collection[int]
    ) -> Sequence[Sequence[Any]]:
        """The same, for the rows in which a column holds one of these keys."""
        if len(keys) > _FEW:
            return (await self.execute(query.where(column.in_(keys)))).all()
        values = {f"key{index}": key for index, key in enumerate(keys)}
        return await self.fetch(_among(query, column, *values), values) if values else ()

    async def write(self, statement: Executable, values: Mapping[str, Any]) -> int:
        """The same for a statement that writes. Gives the number of rows."""
        return await self._connection.write(statement, values)

    async def write_each(self, statement: Executable, rows: Sequence[Mapping[str, Any]]) -> None:
        if len(rows) <= _FEW:
            for row in rows:
                await self.write(statement, row)
        else:
            await self.execute(statement, rows)

    def insert(self, table: Table) -> "postgresql.Insert | sqlite.Insert":
        """An insert that can say what to do on a conflict."""
        return _insert(self._postgres, table)

    async def ensure(self, table: Table, row: Mapping[str, Any]) -> bool:
        """False if there is such a row already."""
        return bool(await self.write(_upsert(self._postgres, table, ()), row))

    async def upsert(self, table: Table, row: Mapping[str, Any], *changing: str) -> None:
        await self.write(_upsert(self._postgres, table, changing), row)


@cache
def _among(query: Select[*tuple[Any, ...]], column: Column[Any], *names: str) -> Select[*tuple[Any, ...]]:
    return query.where(column.in_([bindparam(name, type_=column.type) for name in names]))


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
