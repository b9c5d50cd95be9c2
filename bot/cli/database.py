"""`doctor`, `migrate`, `backup` and `copy`: looking after the database, with no login."""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from bot.cli.output import fail, settings_or_fail
from bot.cli.run import HOW_TO_GET_A_TOKEN, token_fault

if TYPE_CHECKING:
    from bot.store.database import Store

T = TypeVar("T")


def _with_stores(work: Callable[..., Awaitable[T]], *urls: str) -> T:
    from bot.store.database import Store, StoreError

    async def session() -> T:
        stores = [Store(url) for url in urls]
        try:
            return await work(*stores)
        finally:
            for store in stores:
                await store.close()

    try:
        return asyncio.run(session())
    except StoreError as error:
        fail(str(error))


def _named(store: "Store") -> str:
    return f"SQLite, {store.path.resolve()}" if store.path else "PostgreSQL"


def doctor() -> None:
    """Check the settings, the database and its schema, without logging in."""
    from bot.store.checkup import checkup

    settings = settings_or_fail()
    fault = token_fault(settings.token)
    typer.echo(f"Token: {fault or 'set, and well formed. Only a login can show whether it is right.'}")
    typer.echo(f"Shards: {', '.join(map(str, settings.shards))} of {settings.shard_count}")

    async def report(store: "Store") -> None:
        typer.echo(f"Database: {_named(store)}")
        for line in await checkup(store):
            typer.echo(line)

    _with_stores(report, settings.url)
    if fault:
        fail(HOW_TO_GET_A_TOKEN)
    typer.echo("All is well.")


def migrate() -> None:
    """Create the database, or bring it up to this release. Starting the bot does the same."""
    from bot.store import migrate as schema

    async def work(store: "Store") -> None:
        await schema.migrate(store)
        typer.echo(f"The database ({_named(store)}) has schema {await schema.revision(store)}.")

    _with_stores(work, settings_or_fail().url)


def backup(file: Annotated[Path, typer.Argument(help="Where to write the copy.")]) -> None:
    """Copy the SQLite database safely, even while the bot runs."""
    from bot.store import copying

    async def work(store: "Store") -> None:
        if not store.path:
            fail("This database is PostgreSQL. Back it up with pg_dump, or with your host's own backups.")
        copying.backup(store.path, file)

    _with_stores(work, settings_or_fail().url)
    typer.echo(f"Wrote {file}.")


def copy(url: Annotated[str, typer.Argument(help="An empty database, such as postgresql://…")]) -> None:
    """Copy everything to another database, such as from SQLite to PostgreSQL. Stop the bot first."""
    from bot.store import copying

    source = settings_or_fail().url
    if url.strip() == source:
        fail("That is the database in DATABASE_URL. Name the one to copy it to.")
    counts = _with_stores(copying.copy, source, url.strip())
    typer.echo(
        f"Copied {counts['games']} games, {sum(counts.values())} rows in all. Now set DATABASE_URL to it."
    )
