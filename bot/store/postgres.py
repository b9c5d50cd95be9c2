"""PostgreSQL through psycopg, which reads a URL as psql does.

A pooler refuses start-up parameters, and may give each transaction another server connection. So nothing
here outlives a transaction: settings are made at its start, and no statement is prepared.
"""

import asyncio
import os
import re
from typing import Any
from urllib.parse import parse_qsl, quote, urlsplit

import psycopg
from psycopg import pq, sql
from psycopg.conninfo import conninfo_to_dict
from sqlalchemy import Connection, event
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

# A process that freezes in a transaction must not keep its game locked.
_SETTINGS = {"idle_in_transaction_session_timeout": "60s"}


def engines(url: str, patience: float) -> tuple[AsyncEngine, AsyncEngine]:
    """A writer and a reader, which share a pool. Raises ValueError if the URL cannot be read."""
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

    # Two processes overlap in a deploy, and the smallest hosted plans allow 20 connections.
    writer = create_async_engine(
        "postgresql+psycopg://",
        # With autocommit, psycopg leaves beginning a transaction to us.
        async_creator=lambda: Impatient.connect(autocommit=True, prepare_threshold=None, **parameters),
        pool_size=8,
        max_overflow=0,
        pool_timeout=patience,
        pool_pre_ping=True,
        hide_parameters=True,
        use_native_hstore=False,
        # Or an insert would not say whether it added a row.
        execution_options={"preserve_rowcount": True},
    )
    configure = ", ".join(
        sql.SQL("set_config({}, {}, true)").format(name, value).as_string()
        for name, value in (settings | _SETTINGS).items()
    )

    @event.listens_for(writer.sync_engine, "begin")
    def begin(connection: Connection) -> None:
        level = "REPEATABLE READ" if connection.get_execution_options().get("reader") else "READ COMMITTED"
        connection.exec_driver_sql(
            f"BEGIN ISOLATION LEVEL {level}; SELECT {configure}", execution_options={"no_parameters": True}
        )

    return writer, writer.execution_options(reader=True)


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
