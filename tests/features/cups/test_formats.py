"""Each format, from sign-ups to champion, with a no-show, a tie and a restart at each stage."""

import csv
import io
import zipfile

import pytest

from bot.features.cups.values import MatchOutcome, Out, Phase
from rules import read_record
from tests.support.cup_buttons import tap_in_cup
from tests.support.cup_club import Club


@pytest.mark.parametrize(
    ("format", "stages"), [("swiss", 2), ("knockout", 2), ("league", 3), ("marathon", 2)]
)
@pytest.mark.slow
async def test_a_cup_runs_itself_to_its_champion(server, format, stages):
    club = await Club(server).start(format=format, **({"stages": 2} if format == "marathon" else {}))
    ada, ben, cy, di = club.players
    ada.plays_well = ben.plays_well = True  # On the same dice, so that they tie. Di never comes.

    for stage in range(1, stages + 1):
        tables = await club.tables()
        assert (await club.cup()).stage == stage and len({game.rolls for game in tables}) == 1
        for game in tables:
            assert club.thread_of(game).name.startswith("Winter · Table") and game.host_id is None
        await club.finish_turns(ada, cy)
        await server.restart(minutes=10)
        await club.play_stage(ada, ben, cy)
        assert len({game.rolls for game in await club.tables()}) == 1
        if stage < stages:
            assert f"Stage {stage} is over" in club.post.text
            await server.restart()
            await server.wait(minutes=30)

    cup = await club.cup()
    assert (cup.phase, cup.champion) == (Phase.FINISHED, 1) and cup.entrants[4].out == Out.ABSENT
    between = [match for match in cup.matches if {1, 2} <= set(match.players)][-1]
    one, other = (between.sides[between.players.index(player)] for player in (1, 2))
    assert one.score == other.score
    assert one.outcome == {"knockout": MatchOutcome.WIN, "marathon": MatchOutcome.SCORED}.get(
        format, MatchOutcome.DRAW
    )
    assert "**Ada** is the champion" in club.post.text and len(club.post.files) == 1
    assert ("bracket" in club.post.alts[0]) == (format == "knockout")
    crown = server.post("👑")
    assert "**Ada** wins **Winter**" in crown.text and "🥈 Ben" in crown.text
    assert "Their best board" in crown.text and crown.files and crown.message.raw_mentions == [ada.id]

    table, results, records, _workbook = (await tap_in_cup(di, "Export")).files
    first, *others = csv.DictReader(io.StringIO(table.decode("utf-8-sig")))
    assert (first["name"], first["status"]) == ("Ada", "champion")
    assert {row["name"]: row["status"] for row in others} == {"Ben": "", "Cy": "", "Di": "absent"}
    archive = zipfile.ZipFile(io.BytesIO(records))
    for row in csv.DictReader(io.StringIO(results.decode("utf-8-sig"))):
        if row["game"] and row["result"] != "forfeit":
            record = read_record(archive.read(f"stage-{row['stage']}/game-{row['game']}.txt"))
            assert record.score(record.names.index(row["name"])).total == int(row["score"])
