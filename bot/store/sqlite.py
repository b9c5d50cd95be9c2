"""SQLite for SQLAlchemy's asyncio engine, with few trips to a thread.

On a busy event loop every trip waits its turn, all while the transaction holds SQLite's one write lock, and
aiosqlite makes four for each statement. Here a query makes one at most. A writer goes to its thread only to
wait for the lock and to commit: what lies between is short, and never waits.
"""

import asyncio
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from typing import Any, Self, cast

from sqlalchemy import Connection, event
from sqlalchemy.connectors.asyncio import AsyncAdapt_dbapi_connection
from sqlalchemy.dialects import registry
from sqlalchemy.dialects.sqlite.pysqlite import SQLiteDialect_pysqlite
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine
from sqlalchemy.pool import AsyncAdaptedQueuePool

BY_KEY = "/* by key */"
"""A prefix for a SELECT that is quicker than a trip to the thread. In WAL mode it waits for no writer."""

_Job = tuple[Callable[[], None], asyncio.Future[Exception | None]]


def engine(path: Path, patience: float, *, connections: int, writer: bool) -> AsyncEngine:
    made = create_async_engine(
        "sqlite+threaded://",
        creator=lambda: AsyncAdapt_dbapi_connection(
            sqlite3, cast(Any, _Connection(path, patience, writer=writer))
        ),
        poolclass=AsyncAdaptedQueuePool,
        pool_size=connections,
        max_overflow=0,
        pool_timeout=patience,
        hide_parameters=True,
    )

    @event.listens_for(made.sync_engine, "connect")
    def configure(connection: Any, _: object) -> None:
        # FULL keeps an acknowledged move through a power cut. Deleted names are overwritten.
        # The system caches the file too, so each connection keeps only 256 KB of it.
        for pragma in ("synchronous = FULL", "foreign_keys = ON", "secure_delete = ON", "cache_size = -256"):
            connection.cursor().execute(f"PRAGMA {pragma}")

    @event.listens_for(made.sync_engine, "begin")
    def begin(connection: Connection) -> None:
        connection.exec_driver_sql("BEGIN IMMEDIATE" if writer else "BEGIN")

    return made


class _Connection:
    """As much of a connection as SQLAlchemy uses."""

    def __init__(self, path: Path, patience: float, *, writer: bool) -> None:
        # With no isolation level, sqlite3 leaves beginning a transaction to us.
        self._raw = sqlite3.connect(path, timeout=patience, isolation_level=None, check_same_thread=False)
        # One damaged value must not fail every query that meets its row.
        self._raw.text_factory = partial(str, encoding="utf-8", errors="replace")
        self._writer = writer
        # An executor would add a tenth to a transaction's cost.
        self._jobs: SimpleQueue[_Job | None] = SimpleQueue()
        self._closed = False
        Thread(target=_work_through, args=(self._jobs, self._raw), name="sqlite", daemon=True).start()

    def cursor(self) -> "_Cursor":
        return _Cursor(self)

    async def run(self, sql: str, work: Callable[[sqlite3.Connection], None]) -> None:
        # A plain BEGIN takes no lock, and reads nothing.
        if (
            sql == "BEGIN"
            or sql.startswith(f"SELECT {BY_KEY}")
            or (self._writer and self._raw.in_transaction)
        ):
            work(self._raw)
        else:
            await self._in_thread(partial(work, self._raw))

    async def commit(self) -> None:
        if self._writer:
            await self._in_thread(self._raw.commit)
        else:
            self._raw.commit()

    async def rollback(self) -> None:
        if self._raw.in_transaction:  # The pool asks after every commit too.
            await self._in_thread(self._raw.rollback)

    async def close(self) -> None:
        try:
            await self._in_thread(self._raw.close)
        finally:
            self.close_soon()

    def close_soon(self) -> None:
        """After whatever a cancelled task left running in the thread."""
        self._closed = True
        self._jobs.put(None)

    async def _in_thread(self, work: Callable[[], None]) -> None:
        if self._closed:
            raise sqlite3.ProgrammingError("Cannot operate on a closed database.")
        done: asyncio.Future[Exception | None] = asyncio.get_running_loop().create_future()
        self._jobs.put((work, done))
        if error := await done:
            raise error


def _work_through(jobs: SimpleQueue[_Job | None], raw: sqlite3.Connection) -> None:
    for work, done in iter(jobs.get, None):
        failure = None
        try:
            work()
        except Exception as error:
            failure = error
        with suppress(RuntimeError):  # The event loop has closed.
            done.get_loop().call_soon_threadsafe(_settle, done, failure)
    raw.close()


def _settle(done: asyncio.Future[Exception | None], failure: Exception | None) -> None:
    if not done.cancelled():
        done.set_result(failure)


class _Cursor:
    """Fetches every row at once, so that reading them needs no further trip."""

    def __init__(self, connection: _Connection) -> None:
        self._connection = connection
        self._rows: list[Any] = []
        self.description: Any = None
        self.rowcount = -1
        self.lastrowid: int | None = None

    async def __aenter__(self) -> Self:
        return self

    async def execute(self, sql: str, parameters: Any = ()) -> None:
        await self._connection.run(sql, lambda raw: self._drain(raw.execute(sql, parameters)))

    async def executemany(self, sql: str, parameters: Any) -> None:
        await self._connection.run(sql, lambda raw: self._drain(raw.executemany(sql, parameters)))

    def _drain(self, cursor: sqlite3.Cursor) -> None:
        try:
            self._rows = cursor.fetchall()
            self.description = cursor.description
            self.rowcount, self.lastrowid = cursor.rowcount, cursor.lastrowid
        finally:
            cursor.close()

    async def fetchall(self) -> list[Any]:
        return self._rows

    async def close(self) -> None:
        pass


class Dialect(SQLiteDialect_pysqlite):
    driver = "threaded"
    is_async = has_terminate = supports_statement_cache = True

    def do_terminate(self, dbapi_connection: Any) -> None:
        dbapi_connection.driver_connection.close_soon()

    def get_driver_connection(self, connection: Any) -> Any:
        return connection.driver_connection

    def on_connect(self) -> None:  # type: ignore[override]
        """No query of ours needs the functions that SQLAlchemy would add."""


registry.register("sqlite.threaded", __name__, "Dialect")
