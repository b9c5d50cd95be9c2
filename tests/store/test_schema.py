"""Migrations, and databases that cannot be used."""

import asyncio
import socket

import pytest
from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import text

from bot.model.errors import StoreError
from bot.store.checkup import checkup
from bot.store.database import Store
from bot.store.migrate import _MIGRATION_LOCK, REVISIONS, _prepare_file, migrate, revision
from bot.store.schema import metadata


async def test_the_migrations_build_the_schema_that_the_queries_use(harness):
    async with harness.games.store.read() as transaction:
        differences = await transaction.connection.run_sync(
            lambda connection: compare_metadata(MigrationContext.configure(connection), metadata)
        )
    assert differences == []


def test_every_migration_is_listed():
    config = Config()
    config.set_main_option("script_location", "bot.store:migrations")
    assert [script.revision for script in ScriptDirectory.from_config(config).walk_revisions()] == [
        *REVISIONS[::-1]
    ]


async def test_two_processes_may_start_at_once(database_url):
    stores = [Store(database_url) for _ in range(2)]
    await asyncio.gather(*map(migrate, stores))
    assert await revision(stores[0]) == REVISIONS[-1]
    for store in stores:
        await store.close()


@pytest.mark.slow
async def test_a_migration_may_wait_longer_than_any_other_transaction(database_url, monkeypatch):
    monkeypatch.setattr("bot.store.database.PATIENCE", 1)
    first, second = Store(database_url), Store(database_url)
    if first.path:
        _prepare_file(first.path)
    async with first.write() as transaction:
        if not first.path:
            await transaction.connection.execute(text(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})"))
        waiting = asyncio.create_task(migrate(second))
        assert not (await asyncio.wait([waiting], timeout=2.5))[0]
    await waiting
    assert await revision(first) == REVISIONS[-1]
    await first.close()
    await second.close()


async def test_a_database_from_a_newer_release_is_refused_untouched(harness):
    store = harness.games.store
    async with store.write() as transaction:
        await transaction.connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    await store.close()
    before = store.path and store.path.read_bytes()
    for use in (migrate, checkup):
        with pytest.raises(StoreError, match="from a newer release"):
            await use(store)
    await store.close()
    assert before == (store.path and store.path.read_bytes())


async def test_the_checkup_names_a_missing_table(harness):
    assert await checkup(harness.games.store) == [f"Schema: {REVISIONS[-1]}, up to date.", "Games: none yet."]
    async with harness.games.store.write() as transaction:
        await transaction.connection.execute(text("DROP TABLE bests"))
    with pytest.raises(StoreError, match="The schema lacks bests"):
        await checkup(harness.games.store)


async def test_an_unreachable_database_is_an_error_without_its_password():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        store = Store(f"postgres://rail:hunter2@127.0.0.1:{deaf.getsockname()[1]}/rail")
        with pytest.raises(StoreError, match="unavailable") as caught:
            await migrate(store)
    assert "hunter2" not in str(caught.value)
    await store.close()
