"""SQLAlchemy's engines for a SQLite file, through aiosqlite."""

from operator import methodcaller
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, event
from sqlalchemy.engine import AdaptedConnection
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

# FULL keeps an acknowledged move through a power cut. Deleted names are overwritten.
_PRAGMAS = "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON"


def engines(path: Path, patience: float) -> tuple[AsyncEngine, AsyncEngine]:
    """An engine for writers and one for readers. SQLite has one writer at a time, so ours queue for it."""
    return _engine(path, patience, "BEGIN IMMEDIATE", size=1), _engine(path, patience, "BEGIN", size=3)


def _engine(path: Path, patience: float, begin: str, *, size: int) -> AsyncEngine:
    engine = create_async_engine(
        URL.create("sqlite+aiosqlite", database=str(path)),
        # sqlite3 itself begins a transaction only ahead of a statement that writes.
        connect_args={"timeout": patience, "isolation_level": "IMMEDIATE"},
        pool_size=size,
        max_overflow=0,
        pool_timeout=patience,
        pool_reset_on_return=None,
        hide_parameters=True,
    )
    # Terminating closes in a task of its own, which never ends if it is cancelled, as it is in a shutdown.
    engine.dialect.do_terminate = engine.dialect.do_close  # type: ignore[method-assign]

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: AdaptedConnection, _record: object) -> None:
        # One damaged value must not fail every query that meets its row.
        connection.driver_connection.text_factory = methodcaller("decode", "utf-8", "replace")
        connection.run_async(methodcaller("executescript", _PRAGMAS))

    @event.listens_for(engine.sync_engine, "begin")
    def begin_transaction(connection: Connection) -> None:
        if not connection.get_execution_options().get("implicit_begin"):
            connection.exec_driver_sql(begin)

    @event.listens_for(engine.sync_engine, "reset")
    def roll_back_what_is_open(connection: Any, _record: object, _state: object) -> None:
        """Spares a committed transaction the pool's own rollback, which is a trip to aiosqlite's thread."""
        if connection.driver_connection.in_transaction:
            connection.rollback()

    return engine
