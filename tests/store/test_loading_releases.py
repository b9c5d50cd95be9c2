"""The helper on which the tests of upgrading rely."""

from pathlib import Path

from sqlalchemy import text

from bot.store.database import Store
from bot.store.migrate import revision
from tests.support.databases import load_released


async def test_a_released_dump_loads_at_its_own_revision(database_url):
    await load_released(Path(__file__).parents[1] / "released/1.0.0/database.sql", database_url)
    store = Store(database_url)
    assert await revision(store) == "0001"
    async with store.write() as transaction:
        ask = transaction.connection.scalar
        assert await ask(text("SELECT count(*) FROM games")) == 6
        assert await ask(text("SELECT zone FROM people WHERE NOT text_boards")) == "Asia/Tokyo"
        if not store.path:
            assert await ask(text("SELECT nextval(pg_get_serial_sequence('games', 'id'))")) == 7
    await store.close()
