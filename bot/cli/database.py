"""`migrate`, `backup`, `restore` and `copy`: looking after the database, with no login."""

import signal
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from bot.cli.loop import run_to_end
from bot.cli.output import fail, settings_or_fail
from bot.wiped_disks import wiped_disk_fault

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


@contextmanager
def _interrupted_by_sigterm() -> Iterator[None]:
    """Treat SIGTERM as Ctrl+C, so that an unfinished copy is cleared away."""
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)


def migrate() -> None:
    """Create the database, or bring it up to this release. Starting the bot does the same."""
    from bot.store import migrate as schema

    async def work(store: "Store") -> None:
        await schema.migrate(store)
        typer.echo(
            f"The database ({await schema.describe(store)}) has schema {await schema.revision(store)}."
        )

    with_stores(work, settings_or_fail().url)


def backup(file: Annotated[Path, typer.Argument(help="Where to write the copy.")]) -> None:
    """Copy the SQLite database safely, even while the bot runs."""
    from bot.store import backups

    async def work(store: "Store") -> None:
        if not store.path:
            fail("This database is PostgreSQL. Back it up with pg_dump, or with your host's own backups.")
        backups.backup(store.path, file)
        typer.echo(f"Backed up {store.path.resolve()}.")

    with _interrupted_by_sigterm():
        with_stores(work, settings_or_fail(any_disk=True).url)
    typer.echo(f"Wrote {file.resolve()}.")


def restore(file: Annotated[Path, typer.Argument(help="A backup; - is standard input.")]) -> None:
    """Check a backup, and put it in the SQLite database's place. The database is kept under another name."""
    from bot.store import backups

    async def work(store: "Store") -> None:
        if not store.path:
            fail(
                "This database is PostgreSQL. Restore a dump with pg_restore. To load a SQLite backup, name "
                "it in DATABASE_URL and use `railroad-ink copy`."
            )
        restored = await backups.restore(
            store, typer.get_binary_stream("stdin") if str(file) == "-" else file
        )
        typer.echo("\n".join(restored.findings))
        if restored.kept_as:
            typer.echo(f"The database that was there is kept as {restored.kept_as}.")
        typer.echo(f"Restored {store.path.resolve()}. You can start the bot.")

    with _interrupted_by_sigterm():
        with_stores(work, settings_or_fail().url)


def copy(url: Annotated[str, typer.Argument(help="An empty database, such as postgresql://…")]) -> None:
    """Copy everything to another database, such as from SQLite to PostgreSQL. The bot must be stopped."""
    from bot.store import copying

    async def work(source: "Store", target: "Store") -> dict[str, int]:
        if target.path and (fault := wiped_disk_fault(target.path)):
            fail(fault)
        return await copying.copy(source, target)

    source = settings_or_fail(any_disk=True).url
    if url.strip() == source:
        fail("That is the database in DATABASE_URL. Name the one to copy it to.")
    counts = with_stores(work, source, url.strip())
    typer.echo(
        f"Copied {counts['games']} games, {sum(counts.values())} rows in all. Now set DATABASE_URL to it."
    )
