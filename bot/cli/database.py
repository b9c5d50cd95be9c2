"""`migrate`, `backup` and `copy`: looking after the database, with no login."""

import os
import signal
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from bot.cli.loop import run_to_end
from bot.cli.output import fail, settings_or_fail

if TYPE_CHECKING:
    from bot.store.database import Store

T = TypeVar("T")


def with_stores(work: Callable[..., Awaitable[T]], *urls: str) -> T:
    from bot.model.errors import StoreError
    from bot.store.database import Store

    async def session() -> T:
        stores = [Store(url) for url in urls]
        try:
            return await work(*stores)
        finally:
            for store in stores:
                await store.close()

    try:
        return run_to_end(session())
    except StoreError as error:
        fail(str(error))


def named(store: "Store") -> str:
    return f"SQLite, {store.path.resolve()}" if store.path else "PostgreSQL"


def migrate() -> None:
    """Create the database, or bring it up to this release. Starting the bot does the same."""
    from bot.store import migrate as schema

    async def work(store: "Store") -> None:
        await schema.migrate(store)
        typer.echo(f"The database ({named(store)}) has schema {await schema.revision(store)}.")

    with_stores(work, settings_or_fail().url)


def backup(file: Annotated[Path, typer.Argument(help="Where to write the copy.")]) -> None:
    """Copy the SQLite database safely, even while the bot runs."""
    from bot.store import copying

    async def work(store: "Store") -> None:
        if not store.path:
            fail("This database is PostgreSQL. Back it up with pg_dump, or with your host's own backups.")
        copying.backup(store.path, file)

    replacing = os.path.lexists(file)
    # As Ctrl+C does, so that an unfinished copy is cleared away.
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with_stores(work, settings_or_fail().url)
    finally:
        signal.signal(signal.SIGTERM, before)
    if replacing:
        typer.echo(f"Warning: {file} existed, and has been replaced.", err=True)
    typer.echo(f"Wrote {file}.")


def copy(url: Annotated[str, typer.Argument(help="An empty database, such as postgresql://…")]) -> None:
    """Copy everything to another database, such as from SQLite to PostgreSQL. Stop the bot first."""
    from bot.store import copying

    source = settings_or_fail().url
    if url.strip() == source:
        fail("That is the database in DATABASE_URL. Name the one to copy it to.")
    counts = with_stores(copying.copy, source, url.strip())
    typer.echo(
        f"Copied {counts['games']} games, {sum(counts.values())} rows in all. Now set DATABASE_URL to it."
    )
