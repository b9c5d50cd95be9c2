"""What each release stored and offered still works."""

import json
import re

import pytest

from bot.features.seasons.logic import leaderboard
from bot.host import preferences, ranking
from bot.host.lobby import opening
from bot.host.replay import record_of
from bot.store.migrate import migrate
from rules import read_record
from tests.released import club
from tests.released.snapshot import scores, surface
from tests.support.harness import ADA, BEN, CY
from tests.support.releases import RELEASES

# The changelog tells what to use in their place. One answer serves every retired button.
RETIRED = (
    *(f"/rail host {name} " for name in ("pause", "resume", "extend", "pace", "clock")),
    *(
        f"button {verb}("
        for verb in ("pair", "clock", "more-time", "give-time", "admit", "latecomers", "wait-for-holidays")
    ),
)


def test_its_commands_buttons_and_names_remain(release):
    def lines(text):
        """The name of the enum that reads a button's argument is ours to change."""
        return set(re.sub(r"(?<=[( ])[A-Z]\w+(?=[,)])", "Enum", text).splitlines())

    gone = lines((release / "surface.txt").read_text()) - lines("\n".join(surface()))
    assert [line for line in gone if not line.startswith(RETIRED)] == []


async def test_its_records_and_database_open_whole_and_the_games_go_on(release, upgraded):
    harness = upgraded
    await migrate(harness.games.store, harness.now)
    for kept in json.loads((release / "games.json").read_text()):
        game, record = await harness.games.load(kept["id"]), read_record(kept["record"])
        assert record_of(game) == record and scores(record) == kept["scores"]
        assert [seat.draft for seat in game.seats] == kept["drafts"]
        await harness.play_out(game.id, *(actor for actor in (ADA, BEN, CY) if game.seat_of(actor.user_id)))
    assert [member.games for member in (await leaderboard.overview(harness.games, ADA))[0].rows] == [3, 3]
    assert (await preferences.set_notify(harness.games, ADA, None, None, None)).zone == "Asia/Tokyo"
    assert (await opening.start(harness.games, CY, 6)).round == 1
    if release != RELEASES[0]:
        await club.check(harness)


@pytest.mark.parametrize("release", RELEASES[:1], ids=["1.0.0"])
async def test_old_ratings_and_places_stand_and_a_stand_ins_score_is_no_best(upgraded):
    harness = upgraded
    async with harness.games.store.write() as transaction:
        run = transaction.connection.exec_driver_sql
        winner = (await run("SELECT seat FROM results WHERE won")).scalar_one()
        await run(
            f"UPDATE seats SET stand_ins = '[1, 2, 3, 4, 5, 6]' WHERE game_id = 1 AND number = {winner}"
        )
        before = (await run("SELECT mu, sigma, games, wins FROM members ORDER BY mu DESC")).all()
    await migrate(harness.games.store, harness.now)

    rated, _daily, base, *_ = await leaderboard.overview(harness.games, ADA)
    assert [(row.total, row.games, row.wins) for row in rated.rows] == [
        (round(1000 + 40 * (mu - 3 * sigma)), games, wins) for mu, sigma, games, wins in before
    ]
    first, second = ranking.standings(await harness.games.load(1))
    assert (first.seat.number, first.won) == (winner, True)
    assert [(row.name, row.total) for row in base.rows] == [(second.seat.name, second.score.total)]
    assert all(result.rated for result in (await harness.games.load(1)).results)
