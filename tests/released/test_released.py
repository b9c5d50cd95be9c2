"""What each release stored and offered still works."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.host import lobby, preferences, standings
from bot.host.records import record_of
from bot.store.migrate import migrate
from rules import read_record
from tests.host.hall import ADA, BEN, CY, Hall
from tests.released.snapshot import scores, surface

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/surface.txt"))


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


def test_its_commands_buttons_and_names_remain(release):
    assert set((release / "surface.txt").read_text().splitlines()) <= set(surface())


async def test_its_records_and_database_open_whole_and_the_games_go_on(release, tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as database:
        database.executescript((release / "database.sql").read_text())
    hall = Hall(f"sqlite:///{tmp_path}/old.db")
    try:
        await migrate(hall.host.store)
        for kept in json.loads((release / "games.json").read_text()):
            game, record = await hall.host.load(kept["id"]), read_record(kept["record"])
            assert record_of(game) == record and scores(record) == kept["scores"]
            assert [seat.draft for seat in game.seats] == kept["drafts"]
            await hall.play_out(game.id, *(actor for actor in (ADA, BEN, CY) if game.seat_of(actor.user_id)))
        assert [member.games for member in (await standings.leaderboard(hall.host, ADA)).rated] == [3, 3]
        assert (await preferences.set_notify(hall.host, ADA, None, None, None)).zone == "Asia/Tokyo"
        assert (await lobby.start(hall.host, CY, 6)).round == 1
    finally:
        await hall.close()
