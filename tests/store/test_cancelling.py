"""A shutdown cancels whatever is left, at any step of a transaction, and then waits for it to end."""

import asyncio
from random import Random

import pytest
from sqlalchemy import text

from bot.store.database import Store


async def use(store):
    for begin in (store.write, store.read) * 2:
        async with begin() as transaction:
            await transaction.connection.execute(text("SELECT 1"))


async def steps(count):
    for _ in range(count):
        await asyncio.sleep(0)


@pytest.mark.slow
@pytest.mark.parametrize("times", [1, 2])
async def test_cancelled_work_ends_and_returns_its_connection(database_url, errors_logged, times):
    """Every task is cancelled, SQLAlchemy's own too. A second time meets the cleaning up of the first."""
    ours, source, store = asyncio.all_tasks(), Random(times), Store(database_url)
    for _ in range(300):
        await use(store)
        left = {asyncio.create_task(use(store))}
        await steps(source.randrange(1, 60))
        for _ in range(times):
            left |= asyncio.all_tasks() - ours
            for task in source.sample(list(left), len(left)):
                task.cancel()
            await steps(source.randrange(5))
        _, stuck = await asyncio.wait(left, timeout=30)
        assert not stuck
        assert store.writer.pool.checkedout() == store.reader.pool.checkedout() == 0
    await store.close()
