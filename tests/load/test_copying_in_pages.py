from sqlalchemy import select

from bot.store import copying
from bot.store.database import Store
from bot.store.migrate import migrate
from bot.store.schema import opened


async def test_a_copy_misses_no_row_at_the_edge_of_a_page(database_url, tmp_path, monkeypatch):
    monkeypatch.setattr(copying, "_PAGE", 2)
    source, target = Store(database_url), Store(f"sqlite:///{tmp_path}/copy.db")
    rows = [(10**18 + user, 10**18 + channel, 1) for user in range(3) for channel in range(3)]
    await migrate(source)
    async with source.write() as transaction:
        for row in rows:
            await transaction.people.note_opened(*row)
    await copying.copy(source, target)
    async with target.read() as transaction:
        assert sorted(await transaction.connection.execute(select(opened))) == rows
    await source.close()
    await target.close()
