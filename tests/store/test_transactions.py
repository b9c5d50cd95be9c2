"""What a transaction does with trouble."""

import asyncio

import pytest
from sqlalchemy import text

from bot.model.errors import StoreError
from bot.store.database import Store


async def test_text_that_is_not_utf8_is_read_with_replacements(tmp_path):
    store = Store(f"sqlite:///{tmp_path}/games.db")
    for begin in (store.write, store.read):
        async with begin() as transaction:
            assert await transaction.connection.scalar(text("SELECT CAST(x'41ff42' AS TEXT)")) == "A\ufffdB"
    await store.close()


async def test_only_the_databases_failures_are_counted(harness):
    store = harness.games.store
    with pytest.raises(KeyError):
        async with store.write():
            raise KeyError
    assert store.failures == 0
    for begin in (store.write, store.read):
        with pytest.raises(StoreError):
            async with begin() as transaction:
                await transaction.connection.execute(text("SELECT * FROM missing"))
    assert store.failures == 2


async def test_an_insert_says_whether_it_added_a_row(harness):
    async with harness.games.store.write() as transaction:
        assert [await transaction.requests.add(1), await transaction.requests.add(1)] == [True, False]


async def test_a_reader_keeps_one_view_while_a_writer_commits(harness):
    store, count = harness.games.store, text("SELECT count(*) FROM heard")
    async with store.read() as reading:
        assert await reading.connection.scalar(count) == 0
        async with store.write() as writing:
            await writing.requests.add(1)
        assert await reading.connection.scalar(count) == 0
    async with store.read() as reading:
        assert await reading.connection.scalar(count) == 1


async def test_a_write_that_raises_saves_nothing(harness):
    with pytest.raises(KeyError):
        async with harness.games.store.write() as transaction:
            await transaction.requests.add(1)
            raise KeyError
    async with harness.games.store.write() as transaction:
        assert await transaction.requests.add(1)


async def test_waiting_for_another_writer_leaves_the_event_loop_free(harness):
    async def add():
        async with harness.another_process().store.write() as transaction:
            return await transaction.requests.add(1)

    async with harness.games.store.write() as transaction:
        await transaction.requests.add(1)
        waiting = asyncio.create_task(add())
        await asyncio.sleep(0.1)
        assert not waiting.done()
    assert not await waiting
