import json

import pytest

from bot.ai import play
from rules import BASE, LAVA, Longest, read_moves
from tests.ai.workers import hurry_the_expert
from tests.cli.commands import command
from tests.support.play import random_record

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def hurried(monkeypatch, tmp_path):
    hurry_the_expert(monkeypatch.setattr)
    monkeypatch.chdir(tmp_path)


def test_each_round_gets_its_loss_the_experts_moves_and_reasons(tmp_path):
    record = random_record(BASE, 1, rounds=2)
    (tmp_path / "a.txt").write_text(str(record), "utf-16")
    (tmp_path / "bad.txt").write_text("B1 H.H.\nB2 RR..")
    (tmp_path / "bare.txt").write_text("B1 H.H.")
    result = command("review", "--json", "bad.txt", "bare.txt", "a.txt")
    bad, bare, good = map(json.loads, result.stdout.splitlines())
    assert result.exit_code == 1
    assert bad == json.loads(command("score", "--json", "bad.txt").stdout)
    assert "no whole round" in bare["error"]
    assert "turn 2 of 2" in result.stderr
    (player,) = good["players"]
    assert (player["name"], player["total"]) == ("Ada", record.score(0).total)
    for played, said in zip(record.played(0), player["rounds"], strict=True):
        judged = play.review_turn(played, Longest.CLASSIC)
        assert (said["round"], said["lost"]) == (played.round, round(judged.lost, 1))
        assert read_moves(said["best"]) == judged.best.moves
        assert said["reasons"]


def test_it_prints_a_report_and_draws_its_pages(tmp_path):
    result = command("review", "--png", "pages", "-", input=str(random_record(LAVA, 1, rounds=2)))
    assert result.exit_code == 0
    assert "Expert's lead now" in result.stdout
    drawn = {path.name for path in (tmp_path / "pages").iterdir() if path.read_bytes().startswith(b"\x89PNG")}
    assert drawn == {f"stdin-{page}.png" for page in ("1-overview", "1-round-1", "1-round-2", "expert")}
