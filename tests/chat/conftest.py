import pytest
import simcord

from tests.chat.club import Club, new_bot


@pytest.fixture
async def club(clean_settings, errors_logged):
    env = simcord.Env(new_bot(1), settle_timeout=180)
    await env.start()
    club = Club(env)
    await env.settle()
    yield club
    await club.close()
    await env.shutdown()
    env.raise_errors()
