"""SQLite for an event loop, with few trips to a thread.

On a busy event loop every trip waits its turn, all while the transaction holds SQLite's one write lock, and
aiosqlite makes four for each statement. Here a query makes one at most. A writer goes to its thread only to
commit, and to wait for another process's lock: what lies between is short, and never waits.
"""

import asyncio
import sqlite3
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from operator import methodcaller
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from typing import Any, TypeVar, cast

from sqlalchemy import Engine, Executable, NullPool, Result, create_engine

from bot.store.compiled import compiled
from bot.store.pool import Pool

T = TypeVar("T")

_Job = tuple[Callable[[], Any], asyncio.Future[Any]]

# FULL keeps an acknowledged move through a power cut. Deleted names are overwritten.
# The system caches the file too, so each connection keeps only 512 KB of it.
_PRAGMAS = ("synchronous = FULL", "foreign_keys = ON", "secure_delete = ON", "cache_size = -512")


def pools(path: Path, patience: float) -> tuple[Pool, Pool]:
    """For writers and for readers. SQLite has one writer at a time, and a pool of one queues ours fairly."""
    engine = create_engine(
        "sqlite://",
        creator=partial(_connect, path, patience),
        poolclass=NullPool,
        paramstyle="named",
        hide_parameters=True,
    )
    writer, reader = (partial(Connection, engine, patience, writes) for writes in (True, False))
    return Pool(engine, writer, 1, patience), Pool(engine, reader, 3, patience)


def _connect(path: Path, patience: float) -> sqlite3.Connection:
    # With no isolation level, sqlite3 leaves beginning a transaction to us.
    raw = sqlite3.connect(path, timeout=patience, isolation_level=None, check_same_thread=False)
    # One damaged value must not fail every query that meets its row.
    raw.text_factory = methodcaller("decode", "utf-8", "replace")
    try:
        for pragma in _PRAGMAS:
            raw.execute(f"PRAGMA {pragma}")
    except sqlite3.Error:
        raw.close()
        raise
    return raw


class Connection:
    """As much of SQLAlchemy's AsyncConnection as the store uses, without its greenlets and its pool."""

    def __init__(self, engine: Engine, patience: float, writer: bool) -> None:
        self.dialect, self._engine = engine.dialect, engine
        self._patience, self._writer = patience, writer
        self._raw: sqlite3.Connection | None = None
        # An executor would add a tenth to a transaction's cost.
        self._jobs: SimpleQueue[_Job | None] = SimpleQueue()
        self._in_its_thread = False
        Thread(target=self._work_through, name="sqlite", daemon=True).start()

    async def begin(self, *, writes: bool) -> None:
        raw = self._raw or await self._in_thread(self._open)
        if not writes:
            raw.execute("BEGIN")  # This takes no lock, and reads nothing.
            return
        try:
            raw.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError:  # Most likely another process has the lock.
            await self._in_thread(partial(self._wait_for_the_lock, raw))
        self._sync.begin()

    async def commit(self) -> None:
        if self._writer:
            await self._in_thread(self._sync.commit)

    async def recover(self) -> bool:
        if self._in_its_thread or not self._raw:  # Its task was cancelled, or it never opened.
            return False
        try:
            self._sync.rollback()
            self._raw.rollback()
        except Exception:
            return False
        return True

    async def execute(self, statement: Any, parameters: Any = None) -> Result[Any]:
        return await self._run(lambda: _buffered(self._sync.execute(statement, parameters)))

    async def exec_driver_sql(self, sql: str, parameters: Any = None) -> Result[Any]:
        return await self._run(lambda: _buffered(self._sync.exec_driver_sql(sql, parameters)))

    async def scalar(self, statement: Any, parameters: Any = None) -> Any:
        return (await self.execute(statement, parameters)).scalar()

    async def run_sync(self, work: Callable[..., T], *arguments: object) -> T:
        return await self._run(partial(work, self._sync, *arguments))

    async def fetch(self, query: Executable, values: Mapping[str, Any]) -> Sequence[Sequence[Any]]:
        """In WAL mode this waits for no writer, so it needs no trip."""
        assert self._raw
        ready = compiled(self.dialect, query, tuple(values))
        return ready.rows(self._raw.execute(ready.sql, ready.parameters(values)).fetchall())

    async def write(self, statement: Executable, values: Mapping[str, Any]) -> int:
        assert self._raw
        ready = compiled(self.dialect, statement, tuple(values))
        return self._raw.execute(ready.sql, ready.parameters(values)).rowcount

    async def close(self) -> None:
        try:
            await self._in_thread(self._close)
        finally:
            self.close_soon()

    def close_soon(self) -> None:
        """After whatever a cancelled task left running in the thread."""
        self._jobs.put(None)

    def _open(self) -> sqlite3.Connection:
        self._sync = self._engine.connect()
        self._raw = cast(sqlite3.Connection, self._sync.connection.driver_connection)
        if self._writer:
            self._raw.execute("PRAGMA busy_timeout = 0")
        return self._raw

    def _wait_for_the_lock(self, raw: sqlite3.Connection) -> None:
        raw.execute(f"PRAGMA busy_timeout = {round(1000 * self._patience)}")
        try:
            raw.execute("BEGIN IMMEDIATE")
        finally:
            raw.execute("PRAGMA busy_timeout = 0")

    def _close(self) -> None:
        if self._raw:
            self._raw = None
            self._sync.close()

    async def _run(self, work: Callable[[], T]) -> T:
        return work() if self._writer else await self._in_thread(work)

    async def _in_thread(self, work: Callable[[], T]) -> T:
        done: asyncio.Future[tuple[T, Exception | None]] = asyncio.get_running_loop().create_future()
        self._in_its_thread = True
        self._jobs.put((work, done))
        value, failure = await done
        self._in_its_thread = False
        if failure:
            raise failure
        return value

    def _work_through(self) -> None:
        for work, done in iter(self._jobs.get, None):
            value = failure = None
            try:
                value = work()
            except Exception as error:
                failure = error
            with suppress(RuntimeError):  # The event loop has closed.
                done.get_loop().call_soon_threadsafe(_settle, done, (value, failure))
        self._close()


def _settle(done: asyncio.Future[T], outcome: T) -> None:
    if not done.cancelled():
        done.set_result(outcome)


def _buffered(result: Any) -> Result[Any]:
    """With every row fetched, so that reading them needs no further trip."""
    return cast(Result[Any], result.freeze()() if result.returns_rows else result)
