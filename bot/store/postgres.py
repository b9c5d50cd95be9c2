"""SQLAlchemy's engines for PostgreSQL, through psycopg, which reads a URL as psql does.

A pooler refuses start-up parameters, and may give each transaction another server connection. So nothing
here outlives a transaction: settings are made at its start, and no statement is prepared.
"""

import os
import re
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict
from sqlalchemy import Connection, event
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.model.errors import StoreError

_PING_PATIENCE = 1
"""Seconds after which a connection that lay idle is taken to have been dropped, as a NAT does in silence."""


def engines(url: str, patience: float) -> tuple[AsyncEngine, AsyncEngine]:
    """An engine for writers and one for readers, which share a pool."""
    defaults = {
        "connect_timeout": os.environ.get("PGCONNECT_TIMEOUT", patience),
        "fallback_application_name": "railroad-ink",
    }
    parameters: dict[str, Any] = defaults | read_url(url) | {"client_encoding": "utf8"}

    class Impatient(psycopg.AsyncConnection[Any]):
        async def wait(self, gen: Any, *args: Any, **kwargs: Any) -> Any:
            """Gives up on a server that has stopped answering. Only the pool's ping uses autocommit."""
            try:
                return await super().wait(gen, timeout=_PING_PATIENCE if self.autocommit else 2 * patience)
            except psycopg.OperationalError:
                await self.close()
                raise

    engine = create_async_engine(
        "postgresql+psycopg://",
        async_creator=lambda: Impatient.connect(prepare_threshold=None, **parameters),
        isolation_level="READ COMMITTED",
        # Two processes overlap in a deploy, and the smallest hosted plans allow 20 connections.
        pool_size=8,
        max_overflow=0,
        pool_timeout=patience,
        pool_pre_ping=True,
        hide_parameters=True,
        use_native_hstore=False,
    )
    writer = engine.execution_options(preserve_rowcount=True)  # So that an insert says if it added a row.

    @event.listens_for(writer.sync_engine, "begin")
    def limit_locks(connection: Connection) -> None:
        """Keeps a process that freezes in a transaction from holding its game's lock for ever."""
        connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = '60s'")

    return writer, engine.execution_options(isolation_level="REPEATABLE READ")


def read_url(url: str) -> dict[str, Any]:
    """Reads a URL into libpq's parameters. Its complaints are not passed on: they may quote the password."""
    unreadable = StoreError(
        "The PostgreSQL URL cannot be read. Write it as psql takes it. Percent-encode symbols in its "
        "password, and give a server's setting as in options=-csearch_path%3Drail."
    )
    try:
        parameters = conninfo_to_dict(url)
    except psycopg.ProgrammingError as error:
        if unknown := re.search(r'query parameter: "(\w+)"', str(error)):
            raise StoreError(f"{unreadable} psql has no parameter {unknown[1]}.") from None
        raise unreadable from None
    # A symbol in the password pushes the rest of it into these, and so into error messages.
    host, port = str(parameters.get("host", "")), str(parameters.get("port", ""))
    if re.match(r"[^/@][^/]*@", host) or not re.fullmatch(r"[0-9, ]*", port):
        raise unreadable
    return parameters
