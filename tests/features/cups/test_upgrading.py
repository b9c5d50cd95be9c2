"""Matches stored before their sides said what they rest on."""

import json

import pytest
from alembic.migration import MigrationContext
from alembic.operations import Operations
from sqlalchemy import create_engine

from bot.store.migrations.versions import v0014_cup_accounts_and_podiums as migration
from tests.support.cup_buttons import withdraw
from tests.support.cup_club import Club


@pytest.mark.slow
async def test_the_upgrade_finds_byes_no_shows_and_rulings_again(server):
    club = await Club(server, 5).start()
    _ada, ben, cy, di, _ed = club.players  # Ada plays Cy, Ben plays Di, and Ed has the bye.
    ben.plays_well = True
    await withdraw(cy)
    await club.play_stage(ben, di)
    await club.organiser.say("rail-cup correct", player="Di", result="win")
    before = await club.cup()

    for number, sides in server.sql("SELECT number, sides FROM cup_matches"):
        old = [
            {key: side[key] for key in ("player", "outcome", "score", "errors")} for side in json.loads(sides)
        ]
        server.sql("UPDATE cup_matches SET sides = ? WHERE number = ?", json.dumps(old), number)
    server.sql("DROP TABLE unlisted")
    engine = create_engine(f"sqlite:///{server.games.store.path}")
    with engine.begin() as connection, Operations.context(MigrationContext.configure(connection)):
        migration.upgrade()
    engine.dispose()
    assert (await club.cup()).matches == before.matches
