"""Backups, and moving to another database."""

import time

import pytest

from bot.features.deals.logic import daily
from bot.host import preferences
from bot.host.play import tutorial
from bot.model.errors import StoreError
from bot.store import copying
from bot.store.backups import backup
from bot.store.copying import copy
from bot.store.database import Store
from bot.store.migrate import migrate
from bot.store.processes import Presence
from bot.store.schema import metadata
from tests.support.harness import ADA, BEN, Harness


@pytest.fixture
async def old(tmp_path):
    """A SQLite database in use."""
    old = Harness(f"sqlite:///{tmp_path}/old.db")
    await migrate(old.games.store)
    await old.play_out(await old.table(ADA, BEN), ADA, BEN)
    await old.draft(ADA, await old.table(ADA, BEN, variant="lava"))
    await daily.attempt(old.games, BEN)
    await preferences.set_notify(old.games, ADA, None, "22-7", "Tokyo")
    await tutorial.start(old.games, ADA)
    await preferences.change_server(old.games, ADA.guild_id, lambda server: None)
    yield old
    await old.close()


async def everything(store):
    async with store.read() as transaction:
        return {
            table.name: (
                await transaction.connection.execute(table.select().order_by(*table.primary_key))
            ).all()
            for table in metadata.sorted_tables
        }


async def test_a_copy_is_whole_and_its_games_go_on(old, harness):
    await copy(old.games.store, harness.games.store)
    assert await everything(harness.games.store) == await everything(old.games.store)
    await harness.play_out(2, ADA, BEN)
    assert await harness.table(ADA) == 5
    with pytest.raises(StoreError, match="use an empty database"):
        await copy(old.games.store, harness.games.store)


async def start_a_bot(harness):
    """Returns a function that stops it. It has not reached Discord yet."""
    store = harness.another_process().store
    presence = Presence(store, 1)
    await presence.check_in(int(time.time()))

    async def stop():
        await presence.check_out()
        await store.close()

    return stop


@pytest.fixture
async def empty(tmp_path):
    store = Store(f"sqlite:///{tmp_path}/empty.db")
    yield store
    await store.close()


@pytest.mark.slow
async def test_no_copy_is_made_from_under_a_running_bot(harness, empty):
    await harness.table(ADA, BEN)
    stop = await start_a_bot(harness)
    with pytest.raises(StoreError, match="Stop the bot"):
        await copy(harness.games.store, empty)
    assert not empty.path.exists()
    await stop()
    assert (await copy(harness.games.store, empty))["games"] == 1


@pytest.mark.slow
async def test_no_copy_is_made_into_a_running_bots_database(old, harness):
    await start_a_bot(harness)
    with pytest.raises(StoreError, match="Stop the bot"):
        await copy(old.games.store, harness.games.store)


@pytest.mark.slow
async def test_a_bot_that_starts_during_a_copy_undoes_it(harness, empty, monkeypatch):
    last_step = copying._copy_spent_ids

    async def start_meanwhile(*connections):
        await last_step(*connections)
        await start_a_bot(harness)

    await harness.table(ADA, BEN)
    monkeypatch.setattr(copying, "_copy_spent_ids", start_meanwhile)
    with pytest.raises(StoreError, match="Stop the bot"):
        await copy(harness.games.store, empty)
    assert not any((await everything(empty)).values())


async def test_a_backup_of_a_live_database_has_all_that_was_committed(old, tmp_path):
    committed = await everything(old.games.store)
    async with old.games.store.write() as transaction:
        await transaction.games.delete(1)
        backup(old.games.store.path, tmp_path / "backup.db")
    restored = Harness(f"sqlite:///{tmp_path}/backup.db")
    await migrate(restored.games.store)
    assert await everything(restored.games.store) == committed
    await restored.close()
