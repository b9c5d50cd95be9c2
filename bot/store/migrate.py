"""Bring a database up to this release's schema."""

import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import Connection, inspect, text

from bot.model.errors import StoreError
from bot.store.database import PATIENCE, Store

REVISIONS = (
    "0001",
    "0002",
    "0003",
    "0004",
    "0005",
    "0006",
    "0007",
    "0008",
    "0009",
    "0010",
    "0011",
    "0012",
    "0015",
)
"""Every migration, oldest first. Listed here so that an ordinary start need not import Alembic."""

_MIGRATION_LOCK = 0x5241494C
_MIGRATION_PATIENCE = 30 * 60
"""Seconds. A large database takes long to migrate, and another process may be waiting for that."""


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
        patient = store.with_patience(_MIGRATION_PATIENCE)
        try:
            async with patient.write() as transaction:
                await transaction.connection.run_sync(_upgrade)
        finally:
            await patient.close()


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

    if connection.dialect.name == "postgresql":
        connection.execute(text(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})"))
    _revision(connection)  # Another process may have migrated while this one waited for the lock.
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "bot.store:migrations")
    command.upgrade(config, "head")
