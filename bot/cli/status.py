"""`status`: how the running bot is, as its database shows."""

import time
from typing import TYPE_CHECKING

import typer

from bot.cli.database import with_stores
from bot.cli.output import fail, settings_or_fail

if TYPE_CHECKING:
    from bot.store.database import Store
    from bot.store.health import Health


def status() -> None:
    """Say whether the bot is running and connected, and what it owes. Exits 1 if it is unhealthy."""
    from bot.store.health import health
    from bot.store.migrate import REVISIONS, describe, revision

    settings = settings_or_fail()

    async def look(store: "Store") -> "Health | None":
        typer.echo(f"Database: {await describe(store)}")
        if await revision(store) != REVISIONS[-1]:
            return None
        return await health(store, int(time.time()), settings.shard_count, settings.shards)

    found = with_stores(look, settings.url)
    if not found:
        fail("Unhealthy. This release has never run on this database. Check DATABASE_URL and the folder.")
    for shard, silence in found.silences.items():
        state = "not connected" if shard in found.silent_shards else "connected"
        state = "stopped" if shard in found.stopped else state
        seen = "never seen" if silence is None else f"seen {_span(silence)} ago"
        typer.echo(f"Shard {shard} of {settings.shard_count}: {state}, {seen}")
    typer.echo(f"Games open: {found.playing} playing, {found.lobbies} in a lobby")
    oldest = f", the oldest for {_span(found.oldest_post)}; {found.posts_failing} being retried"
    typer.echo(f"Posts owed: {found.posts_owed}{oldest if found.posts_owed else ''}")
    troubles = ", ".join(f"{count} {trouble.replace('_', ' ')}" for trouble, count in found.troubles.items())
    typer.echo(f"Games in trouble: {troubles or 'none'}")
    if found.faults:
        fail(" ".join(("Unhealthy.", *found.faults)))
    typer.echo("Healthy.")


def _span(seconds: int) -> str:
    if seconds < 120:
        return f"{seconds} s"
    return f"{seconds // 60} min" if seconds < 7200 else f"{seconds // 3600} h"
