"""A shutdown cancels whatever is left, at any step of a transaction, and then waits for it to end."""

import asyncio
from itertools import product

import pytest
from sqlalchemy import text

from bot.store.database import Store


async def use(store):
    for begin in (store.write, store.read) * 5:
        async with begin() as transaction:
            await transaction.connection.execute(text("SELECT 1"))


async def steps(count):
    for _ in range(count):
        await asyncio.sleep(0)


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:The garbage collector is trying to clean up")
async def test_cancelled_work_ends_even_if_its_cleaning_up_is_cancelled_too(database_url):
    ours = asyncio.all_tasks()
    for before, between, order in product(range(1, 7), range(5), (1, -1)):
        store = Store(database_url)
        await use(store)
        work = asyncio.create_task(use(store))
        await steps(before)
        work.cancel()
        await steps(between)
        left = [work, *(asyncio.all_tasks() - ours - {work})]
        for task in left[::order]:
            task.cancel()
        _, stuck = await asyncio.wait(left, timeout=30)
        assert not stuck
        await store.close()
