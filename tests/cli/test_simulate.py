import re
import sys
from random import Random
from statistics import fmean, stdev

import pytest
from typer.testing import CliRunner

from bot.cli import app
from rules import BASE, VARIANTS, Longest, read_record
from tests.support.play import random_record

ROUND = "H.H. .RR. HHH. HRHRo"
GAME = " | ".join([ROUND] * BASE.rounds)


def simulate(*options):
    return CliRunner().invoke(app, ["simulate", *map(str, options)])


def records(folder, *options):
    result = simulate("--out", folder, *options)
    assert result.exit_code == 0, result.output
    return [read_record(path.read_text()) for path in sorted(folder.glob("*.txt"))]


def dice_file(folder, text, encoding="utf-8"):
    path = folder / "dice"
    path.write_text(text, encoding)
    return path


def test_it_prints_the_mean_and_error_of_the_games_it_saves(tmp_path):
    result = simulate("--games", 3, "--out", tmp_path / "new" / "folder")
    files = sorted((tmp_path / "new" / "folder").iterdir())
    assert [file.name for file in files] == [f"000{n}.{kind}" for n in (1, 2, 3) for kind in ("png", "txt")]
    assert all(file.read_bytes().startswith(b"\x89PNG") for file in files[::2])
    totals = [read_record(file.read_text()).score(0).total for file in files[1::2]]
    assert f"mean score {fmean(totals):.2f} ± {stdev(totals) / 3**0.5:.2f}" in result.stdout
    assert re.search(r"CPU time \d+\.\d+ s a game", result.stdout)
    assert "game 2 of 3" in result.stderr


def test_it_needs_no_option():
    assert "easy, base, classic, 10 games" in simulate().stdout


def test_one_game_has_no_standard_error():
    result = simulate("--games", 1)
    assert result.exit_code == 0
    assert "±" not in result.stdout


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_it_plays_whole_games_by_the_rules_asked_for(tmp_path, variant):
    (record,) = records(tmp_path, "--games", 1, "--variant", variant.name.upper(), "--longest", "revisit")
    assert (record.variant, record.longest) == (variant, Longest.REVISIT)
    assert [turn.unfinished() for turn in record.played(0)] == [None] * variant.rounds


def test_the_seed_alone_settles_the_dice(tmp_path):
    first, second = records(tmp_path / "a", "--games", 2, "--seed", 5)
    assert first.rolls != second.rolls
    assert records(tmp_path / "b", "--games", 1, "--seed", 5) == [first]
    assert records(tmp_path / "c", "--games", 1, "--seed", 6)[0].rolls != first.rolls
    (better,) = records(tmp_path / "d", "--games", 1, "--seed", 5, "--level", "normal")
    assert better.rolls == first.rolls
    assert better.turns != first.turns


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_a_dice_file_gives_one_game_a_line(tmp_path, variant, encoding):
    source = Random(0)
    deals = [tuple(variant.roll(source) for _ in range(variant.rounds)) for _ in range(2)]
    lines = ["# A comment", "", *(" | ".join(map(str, rolls)).lower() for rolls in deals)]
    dice = dice_file(tmp_path, "\r\n".join(lines), encoding)
    played = records(tmp_path / "out", "--dice", dice, "--variant", variant.name)
    assert [record.rolls for record in played] == deals


def test_games_takes_the_first_lines_of_a_dice_file(tmp_path):
    dice = dice_file(tmp_path, f"{GAME}\n{GAME.replace('HHH.', 'RRR.')}")
    (record,) = records(tmp_path / "out", "--dice", dice, "--games", 1)
    assert record.rolls[0] == BASE.read_roll(ROUND.split())


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("", (), "holds no games"),
        (f"{GAME}\n{ROUND} | {ROUND}", (), "line 2 has 2 rounds"),
        (GAME.replace("HHH.", "HHX.", 1), (), "line 1: "),
        (GAME.replace("HRHRo", "H.H.", 1), (), "line 1: "),
        (GAME, ("--variant", "lava"), "lava has 6"),
        (GAME, ("--games", 2), "fewer than the 2 asked for"),
    ],
    ids=["empty", "short", "no such die", "no station", "another variant", "too few"],
)
def test_bad_dice_are_refused_before_any_game(tmp_path, text, options, message):
    result = simulate("--dice", dice_file(tmp_path, text), "--out", tmp_path / "out", *options)
    assert result.exit_code == 1
    assert message in result.stderr
    assert not (tmp_path / "out").exists()


def test_a_path_that_cannot_be_used_is_named(tmp_path):
    missing = simulate("--dice", tmp_path / "missing")
    assert (missing.exit_code, "Cannot read" in missing.stderr) == (1, True)
    taken = simulate("--out", dice_file(tmp_path, ""))
    assert (taken.exit_code, "Cannot write" in taken.stderr) == (1, True)


@pytest.mark.parametrize("options", [("--games", 0), ("--level", "best"), ("--variant", "canals")])
def test_a_bad_option_is_a_usage_error(options):
    assert simulate(*options).exit_code == 2


@pytest.fixture
def own_player(tmp_path, monkeypatch):
    """Writes a player whose third round is this line, and gives its name."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])

    def write(line):
        (tmp_path / "mine.py").write_text(
            "from dataclasses import replace\nfrom rules import *\n"
            f"def play(turn):\n    if turn.round == 3:\n        {line}\n"
            "    while turn.unfinished():\n        turn = turn.play(turn.legal_moves()[0])\n    return turn\n"
        )
        return "mine:play"

    yield write
    sys.modules.pop("mine", None)


def test_an_own_player_meets_a_level_on_the_same_dice(tmp_path, own_player):
    result = simulate("--player", own_player("pass"), "--against", "easy", "--games", 3, "--out", "out")
    own, easy = (
        [read_record((tmp_path / f"out/000{n}{suffix}.txt").read_text()) for n in (1, 2, 3)]
        for suffix in ("", "-easy")
    )
    assert [record.rolls for record in own] == [record.rolls for record in easy]
    assert easy == records(tmp_path / "alone", "--games", 3)
    leads = [a.score(0).total - b.score(0).total for a, b in zip(own, easy, strict=True)]
    assert f"mean difference {fmean(leads):+.2f} ± {stdev(leads) / 3**0.5:.2f}" in result.stdout


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("return turn", "the turn is unfinished. Every die"),
        ("return replace(turn, dice=())", "the turn is unfinished. Every die"),
        ("return turn.play(Resign())", "the turn is unfinished. It resigns"),
        ("return turn.play_all(read_moves('G7 volcano'))", "the turn is illegal. G7 volcano"),
        ("return replace(turn, moves=read_moves('G7 volcano'))", "the turn is illegal. G7 volcano"),
        ("return None", "the player returned NoneType"),
        ("1 / 0", "the player failed.\nTraceback"),
    ],
)
def test_a_foul_is_named_with_its_game_and_round(own_player, line, message):
    result = simulate("--player", own_player(line))
    assert result.exit_code == 1
    assert f"mine:play: game 1, round 3: {message}" in result.stderr


@pytest.mark.parametrize(
    ("name", "message"),
    [("mine", "MODULE:FUNCTION"), ("absent:play", "no module absent"), ("mine.py:go", "no function go")],
)
def test_a_player_that_cannot_be_found_is_named(own_player, name, message):
    own_player("pass")
    assert message in simulate("--player", name).stderr


def test_a_record_gives_its_dice_and_its_rules(tmp_path):
    record = random_record(VARIANTS["meteor"], 1, longest=Longest.REVISIT)
    dice = dice_file(tmp_path, str(record), "utf-16")
    (played,) = records(tmp_path / "out", "--dice", dice)
    assert (played.variant, played.longest, played.rolls) == (record.variant, record.longest, record.rolls)
    assert "is a record of meteor" in simulate("--dice", dice, "--variant", "lava").stderr


def test_a_record_that_stops_early_says_so(tmp_path):
    dice = dice_file(tmp_path, str(random_record(BASE, 1, rounds=2)))
    assert "stopped after round 2 of 7" in simulate("--dice", dice).stdout
