"""Is this database fit to use? Nothing here changes it."""

import os

from sqlalchemy import Connection, func, inspect, select, text

from bot.model.errors import StoreError
from bot.store.database import Store
from bot.store.migrate import REVISIONS, revision
from bot.store.schema import games, metadata


async def checkup(store: Store) -> list[str]:
    """What was found, in lines. Raises StoreError on a fault."""
    if store.path:
        nearest = next(
            path for path in (store.path.resolve(), *store.path.resolve().parents) if path.exists()
        )
        if not os.access(nearest, os.W_OK) or (nearest != store.path.resolve()) != nearest.is_dir():
            raise StoreError(
                f"The database {store.path} cannot be written. Check its folder and permissions."
            )
    found = await revision(store)
    if found != REVISIONS[-1]:
        return [f"Schema: {found or 'none yet'}. The next start brings it to {REVISIONS[-1]}."]
    async with store.read() as transaction:
        connection = transaction.connection
        if missing := await connection.run_sync(_missing_columns):
            raise StoreError(f"The schema lacks {', '.join(missing[:5])}. Restore a backup.")
        if store.path and (verdict := await connection.scalar(text("PRAGMA quick_check"))) != "ok":
            raise StoreError(f"The database is damaged: {verdict}. Restore a backup.")
        rows = await connection.execute(select(games.c.status, func.count()).group_by(games.c.status))
        counts = ", ".join(f"{count} {status}" for status, count in sorted(map(tuple, rows)))
    return [f"Schema: {found}, up to date.", f"Games: {counts or 'none yet'}."]


def _missing_columns(connection: Connection) -> list[str]:
    stored = inspect(connection).get_multi_columns()
    have = {f"{table}.{column['name']}" for (_, table), columns in stored.items() for column in columns}
    return [str(column) for table in metadata.sorted_tables for column in table.c if str(column) not in have]
