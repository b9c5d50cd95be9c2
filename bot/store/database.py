"""Connections and transactions, on SQLite or PostgreSQL."""

import sqlite3
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, aclosing, asynccontextmanager
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import exc
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from bot.model.errors import StoreError
from bot.store import sqlite
from bot.store.clocks import Clocks
from bot.store.games import GameQueries
from bot.store.languages import LanguageSettings
from bot.store.marks import Marks
from bot.store.people import People, Servers
from bot.store.posts import Posts
from bot.store.removals import Removals
from bot.store.requests import Requests

Q = TypeVar("Q")

PATIENCE = 10
"""Seconds to wait for a connection or a lock before saying that the database is unavailable."""

_FAILURES = (exc.DBAPIError, exc.TimeoutError, sqlite3.Error, OSError)


def sqlite_path(url: str) -> Path | None:
    """The file that a URL names, or None for PostgreSQL."""
    scheme, _, rest = url.partition("://")
    if scheme in ("postgres", "postgresql"):
        return None
    if scheme not in ("sqlite", "sqlite+aiosqlite") or not rest.startswith("/") or rest in ("/", "/:memory:"):
        raise StoreError(
            "A database URL is sqlite:///path/to/file.db or postgresql://user:password@host/name."
        )
    return Path(rest[1:]).expanduser()


def _when_needed(group: Callable[[AsyncConnection], Q]) -> "cached_property[Q]":
    return cached_property(lambda transaction: transaction.queries(group))


class Transaction:
    """The core's groups of queries, on one connection."""

    games = _when_needed(GameQueries)
    clocks = _when_needed(Clocks)
    posts = _when_needed(Posts)
    people = _when_needed(People)
    languages = _when_needed(LanguageSettings)
    servers = _when_needed(Servers)
    removals = _when_needed(Removals)
    marks = _when_needed(Marks)
    requests = _when_needed(Requests)

    def __init__(self, connection: AsyncConnection) -> None:
        self.connection = connection
        self._groups: dict[object, Any] = {}

    def queries(self, group: Callable[[AsyncConnection], Q]) -> Q:
        """This transaction's one instance of a group of queries, such as a feature's."""
        if group not in self._groups:
            self._groups[group] = group(self.connection)
        found: Q = self._groups[group]
        return found


class Store:
    """Connects when first used."""

    def __init__(self, url: str, patience: float | None = None) -> None:
        self._url, self.path, patience = url, sqlite_path(url), patience or PATIENCE
        self.failures = 0
        """How many transactions have failed with StoreError."""
        if self.path:
            self.writer, self.reader = sqlite.engines(self.path, patience)
        else:
            from bot.store import postgres  # Its driver is slow to import.

            self.writer, self.reader = postgres.engines(url, patience)
        self._brisk_writer = self.writer.execution_options(implicit_begin=True)
        self._brisk_reader = self.reader.execution_options(implicit_begin=True)

    def with_patience(self, seconds: float) -> "Store":
        """The same database, on connections of its own, which the caller closes."""
        return Store(self._url, seconds)

    def write(self, *, writes_first: bool = False) -> AbstractAsyncContextManager[Transaction]:
        """Commits when the block ends, and saves nothing if it raises.

        `writes_first` promises that its first statement writes, which saves SQLite a BEGIN.
        """
        return self._transaction(self._brisk_writer if writes_first else self.writer)

    def read(self, *, one_statement: bool = False) -> AbstractAsyncContextManager[Transaction]:
        """One consistent view, which waits for no writer. With `one_statement`, SQLite needs no BEGIN."""
        return self._transaction(self._brisk_reader if one_statement else self.reader)

    @asynccontextmanager
    async def _transaction(self, engine: AsyncEngine) -> AsyncIterator[Transaction]:
        try:
            # `engine.begin()` would close in a task of its own, which a shutdown can cancel before it starts.
            async with aclosing(await engine.connect()) as connection, connection.begin():
                yield Transaction(connection)
        except _FAILURES as error:
            self.failures += 1
            cause = getattr(error, "orig", None) or error
            why = " ".join(str(cause).split()) or type(cause).__name__
            raise StoreError(f"The database is unavailable: {why}") from error

    async def close(self) -> None:
        await self.reader.dispose()
        await self.writer.dispose()
