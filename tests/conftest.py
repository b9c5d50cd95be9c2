import logging
import shutil

import pytest
import simcord
from hypothesis import HealthCheck, settings

import render
from bot.cli.loop import run_to_end
from bot.settings import Settings
from bot.store.database import Store
from bot.store.migrate import migrate
from tests.support.databases import ENGINES, fresh_postgres
from tests.support.harness import Harness
from tests.support.openapi import SPEC
from tests.support.pseudo_language import unmarked_in
from tests.support.server import ChatServer, new_bot

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def migrated_file(tmp_path_factory):
    """An empty SQLite database of today's schema. Copying it is far quicker than migrating another."""
    store = Store(f"sqlite:///{tmp_path_factory.mktemp('migrated')}/games.db")

    async def make():
        await migrate(store)
        await store.close()

    run_to_end(make())
    return store.path


@pytest.fixture(params=ENGINES)
async def database_url(request, tmp_path):
    if request.param == "sqlite":
        yield f"sqlite:///{tmp_path}/games.db"
    else:
        async with fresh_postgres() as url:
            yield url


@pytest.fixture
def clean_settings(monkeypatch, tmp_path):
    """No setting or .env file of the developer's reaches a test."""
    for name in Settings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def errors_logged():
    """Fails the test on any ERROR record that it has not taken out of this list."""
    records = []
    handler = logging.Handler(logging.ERROR)
    handler.emit = records.append
    logging.getLogger().addHandler(handler)
    yield records
    logging.getLogger().removeHandler(handler)
    assert not records, [handler.format(record) for record in records]


@pytest.fixture
async def harness(database_url, errors_logged, migrated_file):
    harness = Harness(database_url)
    if (path := harness.games.store.path) and not path.exists():
        shutil.copy(migrated_file, path)
    await migrate(harness.games.store)
    yield harness
    await harness.close()


@pytest.fixture
def unhurried(monkeypatch):
    """A timer that fires moves simcord's clock, so on a busy machine these would shift a test's times."""
    for name in ("reply.DEFER_AFTER", "panel.showing.POST_WAIT"):
        monkeypatch.setattr(f"bot.chat.{name}", 60)


@pytest.fixture
def language():
    """English, unless a module says otherwise."""


@pytest.fixture
async def server(clean_settings, errors_logged, unhurried, language, migrated_file):
    bot = new_bot(1, language)
    if (path := bot.app.store.path) and not path.exists():
        shutil.copy(migrated_file, path)
    env = simcord.Env(bot, settle_timeout=180)
    for tile in render.emoji_tiles():  # Beforehand, since simcord gives a login only 5 s.
        render.tile_emoji(tile)
    await env.start()
    server = ChatServer(env)
    await env.settle()
    yield server
    await server.close()
    await env.shutdown()
    env.raise_errors()
    if language:
        assert not unmarked_in(env.http_requests)
    if SPEC:
        assert not SPEC.faults_in(env.http_requests)
