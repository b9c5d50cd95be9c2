"""Backups, and moving from one database to another."""

import sqlite3
import tempfile
from collections.abc import AsyncIterator, Sequence
from contextlib import closing, suppress
from pathlib import Path

from sqlalchemy import RowMapping, Table, func, select, text, tuple_
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.model.errors import StoreError
from bot.store.database import PATIENCE, Store
from bot.store.migrate import REVISIONS, migrate, revision
from bot.store.schema import cups, games, metadata, posts

_PAGE = 1000


def backup(source: Path, target: Path) -> None:
    """Copy a SQLite database as it stands at one moment, while the bot goes on writing."""
    if not source.is_file():
        raise StoreError(f"There is no database at {source}. Check DATABASE_URL.")
    if target.resolve() in (Path(f"{source.resolve()}{ending}") for ending in ("", "-wal", "-shm")):
        raise StoreError(f"{target} is the live database itself. Name another file.")
    try:
        if target.is_dir():
            raise StoreError(f"{target} is a folder. Name a file, such as {target / 'backup.db'}.")
        if Path(f"{target}-wal").exists():
            # SQLite would replay that log into the copy.
            raise StoreError(f"{target} is a database in use, since {target}-wal exists. Name another file.")
        target.parent.mkdir(parents=True, exist_ok=True)
        # An earlier backup is replaced only by a whole one.
        with tempfile.TemporaryDirectory(prefix=".unfinished-", dir=target.parent) as folder:
            partial = Path(folder, "partial")
            with (
                closing(sqlite3.connect(source, timeout=PATIENCE)) as live,
                closing(sqlite3.connect(partial)) as copy,
            ):
                live.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")
                if (verdict := copy.execute("PRAGMA quick_check").fetchone()[0]) != "ok":
                    raise StoreError(f"The copy is damaged, and was not kept: {verdict}")
            if (started := _games_started(partial)) is None:
                raise StoreError(f"{source} holds no database of this bot. Check DATABASE_URL.")
            if not started and target.is_file() and _games_started(target):
                raise StoreError(
                    f"{source} has never held a game, but {target} has, so it was kept. "
                    "Check DATABASE_URL, or name another file."
                )
            partial.chmod(0o600)
            partial.replace(target)
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f"No backup was written to {target}: {getattr(error, 'strerror', error)}") from error


def _games_started(path: Path) -> int | None:
    """Deleted games count too. None if the file does not have the bot's tables."""
    query = "SELECT max((SELECT count(*) FROM games), total(seq)) FROM sqlite_sequence WHERE name = 'games'"
    uri = f"{path.resolve().as_uri()}?immutable=1"
    with suppress(sqlite3.Error), closing(sqlite3.connect(uri, uri=True)) as file:
        return int(file.execute(query).fetchone()[0])
    return None


async def copy(source: Store, target: Store) -> dict[str, int]:
    """Copy everything into an empty database, all or nothing. Gives the rows of each table."""
    if await revision(source) != REVISIONS[-1]:
        raise StoreError(
            "The source has no tables of this release. Check DATABASE_URL, or run the bot on it once."
        )
    await migrate(target)
    counts = dict.fromkeys(metadata.tables, 0)
    async with source.read() as reading, target.write() as writing:
        old, new = reading.connection, writing.connection
        for table in metadata.sorted_tables:
            # A bot that was started on the target too early leaves only its heartbeat.
            if table.name not in ("shards", "heard") and await new.scalar(
                select(func.count()).select_from(table)
            ):
                raise StoreError(
                    f"The target already holds {table.name}. Nothing was copied: use an empty database."
                )
            await new.execute(table.delete())
            async for rows in _in_pages(old, table):
                await new.execute(table.insert(), [dict(row) for row in rows])
                counts[table.name] += len(rows)
        for table in (games, posts, cups):
            # Ids of deleted rows stay spent: buttons already posted may name them.
            spent = "SELECT seq FROM sqlite_sequence WHERE name = :name" if source.path else _LAST_ID
            if last := await old.scalar(text(spent), {"name": table.name}):
                for statement in _SPEND_SQLITE if target.path else _SPEND_POSTGRES:
                    await new.execute(text(statement), {"name": table.name, "last": last})
    return counts


async def _in_pages(connection: AsyncConnection, table: Table) -> AsyncIterator[Sequence[RowMapping]]:
    key = [*table.primary_key]
    query = first = select(table).order_by(*key).limit(_PAGE)
    while rows := (await connection.execute(query)).mappings().all():
        yield rows
        query = first.where(tuple_(*key) > tuple(rows[-1][column] for column in key))


_LAST_ID = "SELECT pg_sequence_last_value(pg_get_serial_sequence(:name, 'id'))"
_SPEND_POSTGRES = ("SELECT setval(pg_get_serial_sequence(:name, 'id'), :last)",)
_SPEND_SQLITE = (
    "DELETE FROM sqlite_sequence WHERE name = :name",
    "INSERT INTO sqlite_sequence VALUES (:name, :last)",
)
