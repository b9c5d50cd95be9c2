"""Connections that stay open, and the transactions that take them in turn.

SQLAlchemy's own asyncio pool costs a transaction more than its statements do.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
from typing import Any, Protocol

from sqlalchemy import Engine, Executable


class Connection(Protocol):
    """It also has as much of SQLAlchemy's AsyncConnection as the store uses."""

    async def begin(self, *, writes: bool) -> None:
        """Connects, if it has to."""

    async def fetch(self, query: Executable, values: Mapping[str, Any]) -> Sequence[Sequence[Any]]: ...

    async def write(self, statement: Executable, values: Mapping[str, Any]) -> int: ...

    async def commit(self) -> None: ...

    async def recover(self) -> bool:
        """End what is left of a transaction. False if the connection is not fit for another."""

    async def close(self) -> None: ...

    def close_soon(self) -> None:
        """Without waiting, as a task that was cancelled must."""


class Pool:
    """So many connections, which transactions take in the order that they asked."""

    def __init__(self, engine: Engine, make: Callable[[], Connection], size: int, patience: float) -> None:
        self.sync_engine, self._make, self._patience = engine, make, patience
        self._turns, self._idle = asyncio.Semaphore(size), list[Connection]()

    @asynccontextmanager
    async def begin(self, *, writes: bool) -> AsyncIterator[Connection]:
        if self._turns.locked():
            async with asyncio.timeout(self._patience):
                await self._turns.acquire()
        else:
            await self._turns.acquire()
        try:
            idle = self._idle
            connection = idle.pop() if idle else self._make()
            try:
                await connection.begin(writes=writes)
                yield connection
                await connection.commit()
            finally:
                await self._give_back(connection, idle)
        finally:
            self._turns.release()

    async def _give_back(self, connection: Connection, idle: list[Connection]) -> None:
        kept = False
        try:
            kept = await connection.recover() and idle is self._idle
        finally:
            if kept:
                idle.append(connection)
            else:
                connection.close_soon()

    async def dispose(self) -> None:
        """Those in use close as their transactions end."""
        idle, self._idle = self._idle, []
        for connection in idle:
            await connection.close()
