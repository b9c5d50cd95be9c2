"""Refusing work that is safe only while no bot runs on a database."""

import asyncio
import time

from sqlalchemy import func, select

from bot.model.errors import StoreError
from bot.store.database import Store
from bot.store.files import is_in_use
from bot.store.health import LONGEST_SILENCE
from bot.store.migrate import describe, has_table
from bot.store.schema import processes, shards

BRIEF_USE = 2
"""Seconds to wait for a command such as `status` to let go of a SQLite file."""


async def require_stopped(store: Store) -> None:
    """Raises StoreError if a bot is running on this database. Closes the store's own connections."""
    if store.path:
        await store.close()
        if await asyncio.to_thread(is_in_use, store.path, BRIEF_USE):
            raise StoreError(
                f"A running bot, or another program, has {store.path.resolve()} open. Nothing was changed. "
                "Stop the bot, and run this again."
            )
    elif await _has_a_heartbeat(store):
        raise StoreError(
            f"A bot is running on the database ({await describe(store)}). Nothing was changed. Stop the bot, "
            f"and run this again. One that was killed counts as running for {LONGEST_SILENCE} s."
        )


async def _has_a_heartbeat(store: Store) -> bool:
    """A process notes itself even while Discord is out of reach, and its shards only while connected."""
    now = int(time.time())
    recent = now - LONGEST_SILENCE, now + LONGEST_SILENCE
    async with store.read() as transaction:
        connection = transaction.connection
        if not await connection.run_sync(has_table, processes.name):
            return False
        running = select(func.count()).where(processes.c.seen_at.between(*recent))
        connected = select(func.count()).where(shards.c.seen_at.between(*recent), ~shards.c.stopped)
        return bool(await connection.scalar(running) or await connection.scalar(connected))
