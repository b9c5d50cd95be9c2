"""Naming a database, creating it, and bringing it up to this release's schema."""

import logging
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from secrets import randbelow

from sqlalchemy import Connection, inspect, text

from bot.model.errors import StoreError
from bot.store.database import PATIENCE, Store
from bot.store.files import make_private

log = logging.getLogger(__name__)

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
    "0013",
    "0014",
    "0015",
    "0016",
    "0017",
    "0018",
    "0019",
    "0020",
    "0023",
    "0024",
)
"""Every migration, oldest first. Listed here so that an ordinary start need not import Alembic."""

OLDEST_SQLITE = (3, 35)
"""The first with RETURNING."""

_MIGRATION_LOCK = 0x5241494C
_MIGRATION_PATIENCE = 30 * 60
"""Seconds. A large database takes long to migrate, and another process may be waiting for that."""


async def describe(store: Store) -> str:
    """Which database this is, in words that hold no password. It connects to a PostgreSQL to find out."""
    if store.path:
        return f"SQLite, {store.path.resolve()}"
    async with store.read() as transaction:
        return await transaction.connection.run_sync(_describe_postgres)


def _describe_postgres(connection: Connection) -> str:
    """Names the open connection's database. In a URL, part of a password can pass for the host."""
    name, schema = connection.execute(text("SELECT current_database(), current_schema()")).one()
    driver = connection.connection.driver_connection
    assert driver
    return f"PostgreSQL, {name} on {driver.info.host}:{driver.info.port}, schema {schema}"


async def revision(store: Store) -> str | None:
    """The database's schema version, or None if it is empty. Raises StoreError if this bot cannot use it."""
    if store.path and sqlite3.sqlite_version_info < OLDEST_SQLITE:
        have, needed = (".".join(map(str, each)) for each in (sqlite3.sqlite_version_info, OLDEST_SQLITE))
        raise StoreError(
            f"This Python has SQLite {have}, and the bot needs {needed} or newer. Use a newer Python or "
            "system, or the Docker image, or set DATABASE_URL to a PostgreSQL database."
        )
    if store.path and not store.path.exists():
        return None
    async with store.read() as transaction:
        return await transaction.connection.run_sync(_revision)


async def migrate(store: Store, now: int | None = None) -> None:
    current = await revision(store)
    if store.path:
        _prepare_file(store.path)
    if current != REVISIONS[-1]:
        patient = store.with_patience(_MIGRATION_PATIENCE)
        try:
            async with patient.write() as transaction:
                await transaction.connection.run_sync(upgrade, now or int(time.time()))
        finally:
            await patient.close()
        # Reading it also leaves a connection open, by which other commands know that the file is in use.
        schema, name = await revision(store), await describe(store)
        if current:
            log.info("Upgraded the database (%s) from schema %s to %s.", name, current, schema)
        else:
            log.info("Made a new, empty database (%s).", name)


def _prepare_file(path: Path) -> None:
    """Make the file private, put it in WAL mode, and give it the identity by which backups know it."""
    try:
        make_private(path)
        with closing(sqlite3.connect(path, timeout=PATIENCE)) as connection:
            connection.execute("PRAGMA journal_mode = WAL")
            if not connection.execute("PRAGMA user_version").fetchone()[0]:
                connection.execute(f"PRAGMA user_version = {1 + randbelow(2**31 - 1)}")
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f"The database {path} cannot be opened: {error}") from error


def has_table(connection: Connection, name: str) -> bool:
    return inspect(connection).has_table(name)


def _revision(connection: Connection) -> str | None:
    if not has_table(connection, "alembic_version"):
        return None
    found: str | None = connection.execute(text("SELECT version_num FROM alembic_version")).scalar()
    if found is not None and found not in REVISIONS:
        raise StoreError(
            f"This database has schema {found}, from a newer release; this one knows up to {REVISIONS[-1]}. "
            "It was left untouched. Upgrade the bot, or restore a backup made by this release."
        )
    return found


def upgrade(connection: Connection, now: int, revision: str = "head") -> None:
    """Runs the migrations up to a revision, in the connection's transaction."""
    from alembic import command
    from alembic.config import Config

    if connection.dialect.name == "postgresql":
        connection.execute(text(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})"))
    _revision(connection)  # Another process may have migrated while this one waited for the lock.
    config = Config(attributes={"connection": connection, "now": now})
    config.set_main_option("script_location", "bot.store:migrations")
    command.upgrade(config, revision)
