"""What a transaction does with trouble."""

import pytest
from sqlalchemy import text

from bot.store.database import Store, StoreError


async def test_text_that_is_not_utf8_is_read_with_replacements(tmp_path):
    store = Store(f"sqlite:///{tmp_path}/games.db")
    for begin in (store.write, store.read):
        async with begin() as transaction:
            assert await transaction.connection.scalar(text("SELECT CAST(x'41ff42' AS TEXT)")) == "A\ufffdB"
    await store.close()


async def test_only_the_databases_failures_are_counted(hall):
    store = hall.host.store
    with pytest.raises(KeyError):
        async with store.write():
            raise KeyError
    assert store.failures == 0
    for begin in (store.write, store.read):
        with pytest.raises(StoreError):
            async with begin() as transaction:
                await transaction.connection.execute(text("SELECT * FROM missing"))
    assert store.failures == 2
