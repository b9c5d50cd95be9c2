"""Bring a database up to this release's schema."""

import asyncio
import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import Connection, inspect, text

from bot.model.errors import StoreError
from bot.store.database import PATIENCE, Store

REVISIONS = ("0001", "0002", "0003", "0004", "0005", "0006", "0007", "0008", "0009", "0010", "0011", "0012")
"""Every migration, oldest first. Listed here so that an ordinary start need not import Alembic."""

_TAKE_THE_LOCK = text(f"SELECT pg_try_advisory_xact_lock({0x5241494C})")


async def revision(store: Store) -> str | None:
    """The database's schema version, or None if it is empty. Changes nothing."""
    if store.path and not store.path.exists():
        return None
    async with store.read() as transaction:
        return await transaction.connection.run_sync(_revision)


async def migrate(store: Store) -> None:
    current = await revision(store)
    if store.path:
        _prepare_file(store.path)
    if current != REVISIONS[-1]:
        async with store.write() as transaction:
            # One long wait for another process's migration would look like a server that has stopped.
            while not store.path and not await transaction.connection.scalar(_TAKE_THE_LOCK):  # noqa: ASYNC110
                await asyncio.sleep(0.1)
            await transaction.connection.run_sync(_upgrade)


def _prepare_file(path: Path) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(path, timeout=PATIENCE)) as connection:
            connection.execute("PRAGMA journal_mode = WAL")
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f"The database {path} cannot be opened: {error}") from error


def _revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    found: str | None = connection.execute(text("SELECT version_num FROM alembic_version")).scalar()
    if found is not None and found not in REVISIONS:
        raise StoreError(
            f"This database has schema {found}, from a newer release; this one knows up to {REVISIONS[-1]}. "
            "It was left untouched. Upgrade the bot, or restore a backup made by this release."
        )
    return found


def _upgrade(connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config

    _revision(connection)  # Another process may have migrated while this one waited for the lock.
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "bot.store:migrations")
    command.upgrade(config, "head")
