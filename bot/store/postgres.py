"""PostgreSQL through psycopg, which reads a URL as psql does.

A pooler refuses start-up parameters, and may give each transaction another server connection. So nothing
here outlives a transaction: settings are made at its start, and no statement is prepared.
"""

import asyncio
import os
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, cast
from urllib.parse import parse_qsl, quote, urlsplit

import psycopg
from psycopg import pq, sql
from psycopg.conninfo import conninfo_to_dict
from sqlalchemy import Executable, NullPool, exc
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.store.compiled import compiled
from bot.store.pool import Pool

# A process that freezes in a transaction must not keep its game locked.
_SETTINGS = {"idle_in_transaction_session_timeout": "60s"}


def pool(url: str, patience: float) -> Pool:
    """For writers and readers alike. Raises ValueError if the URL cannot be read."""
    parameters, settings = read_url(url)
    defaults = {
        "connect_timeout": os.environ.get("PGCONNECT_TIMEOUT", patience),
        "fallback_application_name": "railroad-ink",
    }
    parameters = defaults | parameters | {"client_encoding": "utf8"}

    class Impatient(psycopg.AsyncConnection[Any]):
        async def wait(self, *args: Any, **kwargs: Any) -> Any:
            """Every exchange passes here. A server that has stopped answering cannot time itself out."""
            async with asyncio.timeout(2 * patience):
                return await super().wait(*args, **kwargs)

    engine = create_async_engine(
        "postgresql+psycopg://",
        # With autocommit, psycopg leaves beginning a transaction to us.
        async_creator=lambda: Impatient.connect(autocommit=True, prepare_threshold=None, **parameters),
        poolclass=NullPool,
        hide_parameters=True,
        use_native_hstore=False,
        # Or an insert would not say whether it added a row.
        execution_options={"preserve_rowcount": True},
    )
    configure = ", ".join(
        sql.SQL("set_config({}, {}, true)").format(name, value).as_string()
        for name, value in (settings | _SETTINGS).items()
    )
    # Two processes overlap in a deploy, and the smallest hosted plans allow 20 connections.
    return Pool(engine.sync_engine, partial(Connection, engine, configure), 8, patience)


class Connection:
    """SQLAlchemy's AsyncConnection, with a way past it for the statements that are compiled once."""

    def __init__(self, engine: AsyncEngine, configure: str) -> None:
        self.dialect, self._engine, self._configure = engine.dialect, engine, configure
        self._cursor: psycopg.AsyncCursor[Any] | None = None
        self._alchemy = AsyncConnection(engine)

    async def execute(self, statement: Executable, parameters: Any = None) -> Any:
        return await self._alchemy.execute(statement, parameters)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._alchemy, name)

    async def begin(self, *, writes: bool) -> None:
        level = "READ COMMITTED" if writes else "REPEATABLE READ"
        begin = f"BEGIN ISOLATION LEVEL {level}; SELECT {self._configure}"
        if self._cursor:
            try:
                await self._run(begin)
            except exc.DBAPIError:  # The server has dropped it while it lay idle.
                self.close_soon()
        if not self._cursor:
            await self._open()
            await self._run(begin)
        assert self._alchemy.sync_connection
        self._alchemy.sync_connection.begin()

    async def fetch(self, query: Executable, values: Mapping[str, Any]) -> Sequence[Sequence[Any]]:
        ready = compiled(self.dialect, query, tuple(values))
        cursor = await self._run(ready.sql, ready.parameters(values))
        return ready.rows(await cursor.fetchall())

    async def write(self, statement: Executable, values: Mapping[str, Any]) -> int:
        ready = compiled(self.dialect, statement, tuple(values))
        return (await self._run(ready.sql, ready.parameters(values))).rowcount

    async def commit(self) -> None:
        await self._alchemy.commit()

    async def recover(self) -> bool:
        if not self._cursor:
            return False
        driver = self._cursor.connection.pgconn
        if driver.transaction_status in (pq.TransactionStatus.INTRANS, pq.TransactionStatus.INERROR):
            with suppress(exc.SQLAlchemyError, OSError):
                await self._alchemy.rollback()
        unfit = self._alchemy.invalidated or self._alchemy.in_transaction()
        return driver.transaction_status == pq.TransactionStatus.IDLE and not unfit

    async def close(self) -> None:
        self.close_soon()

    def close_soon(self) -> None:
        if self._cursor:
            self._cursor.connection.pgconn.finish()
            self._cursor = None

    async def _open(self) -> None:
        self._alchemy = await self._engine.connect()
        pooled = await self._alchemy.get_raw_connection()
        self._cursor = cast(psycopg.AsyncConnection[Any], pooled.driver_connection).cursor()
        pooled.detach()  # It is ours to close.

    async def _run(self, statement: str, values: Mapping[str, Any] | None = None) -> psycopg.AsyncCursor[Any]:
        assert self._cursor
        try:
            return await self._cursor.execute(statement, values)
        except psycopg.Error as error:
            raise exc.DBAPIError(None, None, error) from error


def read_url(url: str) -> tuple[dict[str, Any], dict[str, str]]:
    """libpq's parameters, and the server's settings. Raises ValueError, whose text may hold the password."""
    try:
        parameters, settings = conninfo_to_dict(url), dict[str, str]()
    except psycopg.ProgrammingError:
        parameters, settings = _read_as_first_released(url)
    # A symbol in the password pushes the rest of it into these, and so into error messages.
    host, port = str(parameters.get("host", "")), str(parameters.get("port", ""))
    if re.match(r"[^/@][^/]*@", host) or not re.fullmatch(r"[0-9, ]*", port):
        raise ValueError("not a host and port")
    # 1.0.0 understood verify_full, and a plus for a space.
    if mode := parameters.get("sslmode"):
        parameters["sslmode"] = str(mode).replace("_", "-")
    if options := parameters.get("options"):
        parameters["options"] = re.sub(r"(?<=-c)\+|\+(?=-[-c])", " ", str(options))
    return parameters, settings


def _read_as_first_released(url: str) -> tuple[dict[str, Any], dict[str, str]]:
    """1.0.0 took stray symbols as they stood, and a parameter such as search_path as a server's setting."""
    parts = urlsplit(url)
    address = re.sub(r"%(?![0-9a-fA-F]{2})| ", lambda stray: quote(stray[0]), parts.netloc + parts.path)
    query = {
        "dbname" if name == "database" else name: value
        for name, value in parse_qsl(parts.query, strict_parsing=True)
    }
    known = {option.keyword.decode() for option in pq.Conninfo.get_defaults()}
    try:
        parameters = conninfo_to_dict(f"postgresql://{address}")
    except psycopg.ProgrammingError as error:
        raise ValueError from error
    return (
        {name: value for name, value in query.items() if name in known} | parameters,
        {name: value for name, value in query.items() if name not in known},
    )
