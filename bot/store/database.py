"""Connections and transactions, on SQLite or PostgreSQL."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager
from pathlib import Path

from sqlalchemy import exc
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from bot.store import sqlite
from bot.store.clocks import Clocks
from bot.store.games import Games
from bot.store.people import People, Servers
from bot.store.posts import Posts
from bot.store.requests import AlreadyHeard, Heard, Request
from bot.store.standings import Dailies, Standings

PATIENCE = 10
"""Seconds to wait for a connection or a lock before saying that the database is unavailable."""

_FAILURES = (exc.DBAPIError, exc.TimeoutError, sqlite3.Error, OSError)


class StoreError(Exception):
    """The database cannot be used. The message is for whoever runs the bot, and holds no password."""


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


class Transaction:
    def __init__(self, connection: AsyncConnection) -> None:
        self.connection = connection
        self.games = Games(connection)
        self.clocks = Clocks(connection)
        self.posts = Posts(connection)
        self.people = People(connection)
        self.servers = Servers(connection)
        self.standings = Standings(connection)
        self.dailies = Dailies(connection)
        self.heard = Heard(connection)


class Store:
    """Connects when first used."""

    def __init__(self, url: str) -> None:
        self.path = sqlite_path(url)
        self.failures = 0
        """How many transactions have failed with StoreError."""
        self._requests: dict[object, Request] = {}
        if self.path:
            # SQLite has one writer at a time. A pool of one queues ours fairly, without polling.
            self.writer = sqlite.engine(self.path, PATIENCE, connections=1, writer=True)
            self.reader = sqlite.engine(self.path, PATIENCE, connections=3, writer=False)
        else:
            self.writer, self.reader = _postgres(url)

    @contextmanager
    def serving(self, request: Request) -> Iterator[None]:
        """This task's first commit takes the request, at no cost of a commit of its own.

        If another process has taken it, a write raises AlreadyHeard instead.
        """
        task = asyncio.current_task()
        self._requests[task] = request
        try:
            yield
        finally:
            del self._requests[task]

    @asynccontextmanager
    async def write(self) -> AsyncIterator[Transaction]:
        """Commits when the block ends, and saves nothing if it raises."""
        request = self._requests.get(asyncio.current_task())
        async with self._transaction(self.writer) as transaction:
            if request and not request.taken and not await transaction.heard.add(request.id):
                raise AlreadyHeard
            yield transaction
        if request:
            request.taken = True

    def read(self) -> AbstractAsyncContextManager[Transaction]:
        """One consistent view, which waits for no writer."""
        return self._transaction(self.reader)

    @asynccontextmanager
    async def _transaction(self, engine: AsyncEngine) -> AsyncIterator[Transaction]:
        try:
            async with engine.begin() as connection:
                yield Transaction(connection)
        except _FAILURES as error:
            self.failures += 1
            cause = getattr(error, "orig", None) or error
            why = " ".join(str(cause).split()) or type(cause).__name__
            raise StoreError(f"The database is unavailable: {why}") from error

    async def close(self) -> None:
        await self.reader.dispose()
        await self.writer.dispose()


def _postgres(url: str) -> tuple[AsyncEngine, AsyncEngine]:
    from bot.store import postgres  # Its driver is slow to import.

    try:
        return postgres.engines(url, PATIENCE)
    except ValueError:
        raise StoreError(
            "The PostgreSQL URL cannot be read. Percent-encode symbols in its password."
        ) from None
