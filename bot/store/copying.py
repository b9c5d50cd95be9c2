"""Moving everything from one database to another."""

from collections.abc import AsyncIterator, Sequence

from sqlalchemy import RowMapping, Table, func, select, text, tuple_
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.model.errors import StoreError
from bot.store.database import Store
from bot.store.migrate import REVISIONS, migrate, revision
from bot.store.running import require_stopped
from bot.store.schema import cups, games, metadata, posts, processes, requests, shards

_PAGE = 1000


async def copy(source: Store, target: Store) -> dict[str, int]:
    """Copy everything into an empty database, all or nothing, and return the rows of each table.

    It refuses beside a running bot, whose later moves the copy would lack.
    """
    await require_stopped(source)
    if await revision(source) != REVISIONS[-1]:
        raise StoreError(
            "The source has no tables of this release. Check DATABASE_URL. If the database has not been "
            "upgraded, run `railroad-ink migrate` first."
        )
    await require_stopped(target)
    await migrate(target)
    async with target.write() as writing:
        async with source.read() as reading:
            counts = await _copy_rows(reading.connection, writing.connection)
            await _copy_spent_ids(reading.connection, writing.connection)
        await require_stopped(source)  # A bot may have been started meanwhile.
    return counts


async def _copy_rows(old: AsyncConnection, new: AsyncConnection) -> dict[str, int]:
    counts = dict.fromkeys(metadata.tables, 0)
    for table in metadata.sorted_tables:
        # A bot that was started on the target too early leaves only its heartbeat.
        if table not in (shards, processes, requests) and await new.scalar(
            select(func.count()).select_from(table)
        ):
            raise StoreError(
                f"The target already holds {table.name}. Nothing was copied: use an empty database."
            )
        await new.execute(table.delete())
        async for rows in _in_pages(old, table):
            await new.execute(table.insert(), [dict(row) for row in rows])
            counts[table.name] += len(rows)
    return counts


async def _copy_spent_ids(old: AsyncConnection, new: AsyncConnection) -> None:
    """Ids of deleted rows stay spent, since buttons already posted may name them."""
    for table in (games, posts, cups):
        if last := await old.scalar(text(_LAST_ID[old.dialect.name]), {"name": table.name}):
            for statement in _SPEND[new.dialect.name]:
                await new.execute(text(statement), {"name": table.name, "last": last})


async def _in_pages(connection: AsyncConnection, table: Table) -> AsyncIterator[Sequence[RowMapping]]:
    key = [*table.primary_key]
    query = first = select(table).order_by(*key).limit(_PAGE)
    while rows := (await connection.execute(query)).mappings().all():
        yield rows
        query = first.where(tuple_(*key) > tuple(rows[-1][column] for column in key))


_LAST_ID = {
    "postgresql": "SELECT pg_sequence_last_value(pg_get_serial_sequence(:name, 'id'))",
    "sqlite": "SELECT seq FROM sqlite_sequence WHERE name = :name",
}
_SPEND = {
    "postgresql": ["SELECT setval(pg_get_serial_sequence(:name, 'id'), :last)"],
    "sqlite": [
        "DELETE FROM sqlite_sequence WHERE name = :name",
        "INSERT INTO sqlite_sequence VALUES (:name, :last)",
    ],
}
