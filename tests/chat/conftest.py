import shutil

import pytest
import simcord

import render
from tests.chat.openapi import SPEC
from tests.chat.pseudo_language import unmarked_in
from tests.chat.server import ChatServer, new_bot


@pytest.fixture
def unhurried(monkeypatch):
    """A timer that fires moves simcord's clock, so on a busy machine these would shift a test's times."""
    for name in ("reply.DEFER_AFTER", "handlers.boards.POST_WAIT"):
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
