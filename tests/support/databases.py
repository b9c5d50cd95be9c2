"""An empty database for each test: SQLite, or PostgreSQL where TEST_POSTGRES_URL names a server."""

import os
import sqlite3
from contextlib import asynccontextmanager, closing
from secrets import token_hex

import psycopg
import pytest
from sqlalchemy import MetaData, create_engine, text

from bot.store.database import Store, sqlite_path
from bot.store.migrate import upgrade

POSTGRES = os.environ.get("TEST_POSTGRES_URL")
needs_postgres = pytest.mark.skipif(not POSTGRES, reason="TEST_POSTGRES_URL is not set")
ENGINES = ["sqlite", pytest.param("postgres", marks=needs_postgres)]


@asynccontextmanager
async def fresh_postgres():
    """A schema of its own, which is far quicker to make than a database."""
    name = f"test_{token_hex(6)}"
    async with await psycopg.AsyncConnection.connect(POSTGRES, autocommit=True) as server:
        await server.execute(f"CREATE SCHEMA {name}")
        try:
            yield f"{POSTGRES}{'&' if '?' in POSTGRES else '?'}options=-csearch_path%3D{name}"
        finally:
            await server.execute(f"DROP SCHEMA {name} CASCADE")


async def load_released(dump, url):
    """Fill an empty database from a release's SQLite dump, and leave it at that release's revision."""
    path = sqlite_path(url)
    with closing(sqlite3.connect(path or ":memory:")) as released:
        released.executescript(dump.read_text("utf-8"))
        if not path:
            store = Store(url)
            try:
                async with store.write() as transaction:
                    await transaction.connection.run_sync(_fill_postgres, released)
            finally:
                await store.close()


def _fill_postgres(postgres, released):
    (revision,) = released.execute("SELECT version_num FROM alembic_version").fetchone()
    upgrade(postgres, 0, revision)
    # Reflected, since today's tables may differ. Their types turn SQLite's 0 and 1 into booleans.
    tables = MetaData()
    tables.reflect(postgres, only=lambda name, _: name != "alembic_version")
    with create_engine("sqlite://", creator=lambda: released).connect() as sqlite:
        for table in tables.sorted_tables:
            if rows := sqlite.execute(table.select()).mappings().all():
                postgres.execute(table.insert(), [dict(row) for row in rows])
        spend = text("SELECT setval(pg_get_serial_sequence(:name, 'id'), :seq)")
        for row in sqlite.execute(text("SELECT name, seq FROM sqlite_sequence")).mappings():
            postgres.execute(spend, dict(row))
