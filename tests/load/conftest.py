import pytest

from tests.load.standin import StandIn


@pytest.fixture
async def discord():
    async with StandIn() as stand_in:
        yield stand_in
    assert not stand_in.unknown
