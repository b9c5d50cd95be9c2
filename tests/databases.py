"""An empty database for each test: SQLite, or PostgreSQL where TEST_POSTGRES_URL names a server."""

import os
from contextlib import asynccontextmanager
from secrets import token_hex

import asyncpg
import pytest

POSTGRES = os.environ.get("TEST_POSTGRES_URL")
ENGINES = [
    "sqlite",
    pytest.param("postgres", marks=pytest.mark.skipif(not POSTGRES, reason="TEST_POSTGRES_URL is not set")),
]


@asynccontextmanager
async def fresh_postgres():
    """A schema of its own, which is far quicker to make than a database."""
    name, server = f"test_{token_hex(6)}", await asyncpg.connect(POSTGRES)
    await server.execute(f"CREATE SCHEMA {name}")
    try:
        yield f"{POSTGRES}{'&' if '?' in POSTGRES else '?'}search_path={name}"
    finally:
        await server.execute(f"DROP SCHEMA {name} CASCADE")
        await server.close()
