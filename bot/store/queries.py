"""What every group of queries shares."""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import Table
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection


class Queries:
    def __init__(self, connection: AsyncConnection) -> None:
        self.execute = connection.execute
        self._postgres = connection.dialect.name == "postgresql"

    def insert(self, table: Table) -> postgresql.Insert | sqlite.Insert:
        """An insert that can say what to do on a conflict."""
        return postgresql.insert(table) if self._postgres else sqlite.insert(table)

    async def ensure(self, table: Table, row: Mapping[str, Any]) -> None:
        await self.execute(self.insert(table).on_conflict_do_nothing(), row)

    async def upsert(self, table: Table, row: Mapping[str, Any], *changing: str) -> None:
        insert = self.insert(table)
        changes = {name: insert.excluded[name] for name in changing}
        await self.execute(insert.on_conflict_do_update(index_elements=table.primary_key, set_=changes), row)


def changed(now: Mapping[str, Any], before: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in now.items() if before[name] != value}
