import re
from random import Random
from statistics import fmean, stdev

import pytest
from typer.testing import CliRunner

from bot.cli import app
from rules import BASE, VARIANTS, Longest, read_record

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
