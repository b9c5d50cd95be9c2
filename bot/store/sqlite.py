"""An aiosqlite connection that makes few trips to its thread.

A plain one makes four for each statement: to make a cursor, execute, fetch and close. On a busy event loop
every trip waits its turn, all while the transaction holds SQLite's one write lock. Here a query makes one.
A writer goes there only to wait for the lock and to commit: what lies between is short, and never waits.
"""

import asyncio
import sqlite3
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, Self

import aiosqlite


class Connection(aiosqlite.Connection):
    def __init__(self, path: Path, patience: float, *, writer: bool) -> None:
        def connect() -> sqlite3.Connection:
            # With no isolation level, sqlite3 leaves beginning a transaction to us.
            raw = sqlite3.connect(path, timeout=patience, isolation_level=None, check_same_thread=False)
            # One damaged value must not fail every query that meets its row.
            raw.text_factory = partial(str, encoding="utf-8", errors="replace")
            return raw

        super().__init__(connect, iter_chunk_size=64)
        self._thread.daemon = True  # As SQLAlchemy has it: a store left open must not stop Python's exit.
        self._writer = writer

    def stop(self) -> asyncio.Future[Any] | None:
        # A cancelled close stops twice, and would wait for ever for a thread that has gone.
        return super().stop() if self._running else None

    def cursor(self) -> "_Cursor":  # type: ignore[override]
        return _Cursor(self)

    async def commit(self) -> None:
        if self._writer:
            await super().commit()
        else:
            self._conn.commit()

    async def rollback(self) -> None:
        if self.in_transaction:  # The pool asks after every commit too.
            await super().rollback()

    async def run(self, sql: str, work: Callable[[sqlite3.Connection], None]) -> None:
        # A plain BEGIN takes no lock, and reads nothing.
        if sql == "BEGIN" or (self._writer and self.in_transaction):
            work(self._conn)
        else:
            await self._execute(work, self._conn)  # type: ignore[no-untyped-call]


class _Cursor:
    """As much of a cursor as SQLAlchemy uses, short of streaming."""

    def __init__(self, connection: Connection) -> None:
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
