import pytest

from tests.support.databases import load_released
from tests.support.harness import Harness
from tests.support.releases import RELEASES


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
async def upgraded(release, database_url, errors_logged):
    await load_released(release / "database.sql", database_url)
    harness = Harness(database_url)
    yield harness
    await harness.close()
