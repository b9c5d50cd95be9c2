"""Is this database fit to use? Nothing here changes it."""

import os
from pathlib import Path

from sqlalchemy import Connection, func, inspect, select, text

from bot.model.errors import StoreError
from bot.store.database import Store
from bot.store.migrate import REVISIONS, revision
from bot.store.schema import games, metadata

_MEND = " Restore a backup."


def check_writable(path: Path) -> None:
    path = path.resolve()
    nearest = next(each for each in (path, *path.parents) if each.exists())
    if not os.access(nearest, os.W_OK) or (nearest != path) != nearest.is_dir():
        raise StoreError(f"The database {path} cannot be written. Check its folder and permissions.")


async def checkup(store: Store) -> list[str]:
    """What was found, in lines: none if no release has made its tables here. Raises StoreError on a fault."""
    found = await revision(store)
    if store.path and not store.path.exists():
        return []
    async with store.read() as transaction:
        connection = transaction.connection
        if store.path and (verdict := await connection.scalar(text("PRAGMA integrity_check(1)"))) != "ok":
            raise StoreError(f"The database is damaged: {verdict}.{_MEND}")
        if not found:
            return []
        latest = found == REVISIONS[-1]
        if latest and (missing := await connection.run_sync(_missing_columns)):
            raise StoreError(f"The schema lacks {', '.join(missing[:5])}.{_MEND}")
        rows = await connection.execute(select(games.c.status, func.count()).group_by(games.c.status))
        counts = ", ".join(f"{count} {status}" for status, count in sorted(map(tuple, rows)))
    state = ", up to date" if latest else f". The next start brings it to {REVISIONS[-1]}"
    return [f"Schema: {found}{state}.", f"Games: {counts or 'none yet'}."]


async def check_backup(file: Path, name: str) -> list[str]:
    """The checkup's lines for a SQLite backup. Raises StoreError, calling it `name`, unless it is sound."""
    store = Store(f"sqlite:///{file}")
    try:
        lines = await checkup(store)
    except StoreError as error:
        fault = str(error).removeprefix("The database is unavailable: ").removesuffix(_MEND)
        raise StoreError(f"{name} is no backup that this release can use: {fault}") from error
    finally:
        await store.close()
    if not lines:
        raise StoreError(f"{name} is no backup: it is missing or empty, or holds no database of this bot.")
    return lines


def _missing_columns(connection: Connection) -> list[str]:
    stored = inspect(connection).get_multi_columns()
    have = {f"{table}.{column['name']}" for (_, table), columns in stored.items() for column in columns}
    return [str(column) for table in metadata.sorted_tables for column in table.c if str(column) not in have]
