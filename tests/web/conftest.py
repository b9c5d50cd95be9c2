import pytest

from tests.support.touch import Tab, chromium, free_port, http_client, link_on


@pytest.fixture
def clean_settings(clean_settings, monkeypatch):
    """Every bot here serves the touch board on loopback."""
    monkeypatch.setenv("PUBLIC_URL", f"http://127.0.0.1:{free_port()}")


@pytest.fixture
async def http():
    async with http_client() as session:
        yield session


@pytest.fixture
def open_tab(http):
    """Follows the link on a player's panel."""

    async def open_tab(player, name="tab", **options):
        tab = Tab(http, link_on(await player.say("board", **options)), name)
        await tab.look()
        return tab

    return open_tab


@pytest.fixture
async def browser(server):
    async with chromium() as browser:
        yield browser
