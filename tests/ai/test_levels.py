import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import fmean

import pytest

from bot.ai import easy
from bot.ai.engine import player
from bot.ai.play import finish_turn, play_game
from bot.model.levels import Level
from rules import (
    BASE,
    LAKES,
    LAVA,
    METEOR,
    RIVERS,
    VARIANTS,
    Board,
    Longest,
    Resign,
    Space,
    Tile,
    Turn,
    read_record,
    score,
)
from rules.expansions.lava import blocked, has_lava
from rules.tiles import SPECIALS
from tests.ai.workers import hurry_the_expert
from tests.support.computer_games import assert_finishes, drafts, rolls_of

pytestmark = pytest.mark.slow

every_level = pytest.mark.parametrize("level", Level)
every_variant = pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)


@pytest.fixture(autouse=True)
def quick_expert(monkeypatch):
    hurry_the_expert(monkeypatch.setattr)


@every_level
@every_variant
def test_a_game_is_legal_and_repeatable(variant, level):
    rolls = rolls_of(variant, 1)
    record = play_game(variant, rolls, level, Longest.CLASSIC)
    assert read_record(str(record)) == record
    assert [turn.unfinished() for turn in record.played(0)] == [None] * variant.rounds
    play_game(variant, rolls_of(variant, 2)[:2], level, Longest.REVISIT)  # Leaves its traces in the search.
    assert play_game(variant, rolls, level, Longest.CLASSIC) == record


@every_level
@every_variant
def test_later_dice_cannot_change_earlier_moves(variant, level):
    rolls, others = rolls_of(variant, 3), rolls_of(variant, 4)
    first = play_game(variant, rolls, level, Longest.REVISIT).turns[0]
    second = play_game(variant, rolls[:3] + others[3:], level, Longest.REVISIT).turns[0]
    assert first[:3] == second[:3]
    assert first[3:] != second[3:]


@every_level
@every_variant
def test_any_draft_is_finished(variant, level):
    for seed in range(40 if level == Level.EASY else 4):
        for draft in drafts(variant, seed):
            assert_finishes(draft, finish_turn(draft, level, Longest.CLASSIC))


@every_level
def test_a_resigned_turn_is_left_alone(level):
    turn = Turn.open(BASE, Board(), 1, BASE.roll(Random(0))).play(Resign())
    assert finish_turn(turn, level, Longest.CLASSIC) == turn


def lava_turn(tiles):
    board = LAVA.new_board()
    for name, sides in tiles.items():
        board = board.with_tile(Space.named(name), Tile(sides))
    return Turn.open(LAVA, board, 3, LAVA.read_roll(["H.H.", "H.H.", "R.R.", "H.R.", "L.L.", "LL.."]))


@every_level
def test_a_blocked_player_still_draws_lava(level):
    draft = lava_turn({"D3": ".HLH", "E4": "H.HL", "D5": "LH.H", "C4": "HLH."})
    assert blocked(draft)
    turn = finish_turn(draft, level, Longest.CLASSIC)
    assert_finishes(draft, turn)
    assert sum(map(has_lava, turn.dice)) < 2


@every_level
def test_a_blocked_player_with_no_room_for_a_volcano_erases(level):
    draft = lava_turn({str(space): "H.H." for space in LAVA.new_board().empty()})
    turn = finish_turn(draft, level, Longest.CLASSIC)
    assert_finishes(draft, turn)
    assert has_lava(turn.moves[0].tile)


@every_level
def test_a_turn_in_which_nothing_fits_ends(level):
    board = Board()
    for space in board.empty():
        board = board.with_tile(space, Tile("H.H."))
    draft = Turn.open(BASE, board, 5, BASE.roll(Random(0)))
    assert finish_turn(draft, level, Longest.CLASSIC) == draft


@every_variant
def test_the_stand_in_spends_no_special(variant):
    spent_otherwise = 0
    for seed in range(20):
        for draft in drafts(variant, seed):
            turn = easy.finish_turn(draft, specials=False)
            assert_finishes(draft, turn)
            assert turn.board.specials == draft.board.specials
            spent_otherwise += easy.finish_turn(draft).board.specials != draft.board.specials
    assert spent_otherwise


@pytest.mark.parametrize(
    ("variant", "lead"), [(BASE, 22), (LAVA, 15), (METEOR, 15), (RIVERS, 22), (LAKES, 22)], ids=str
)
def test_the_levels_are_in_order(variant, lead):
    games = [rolls_of(variant, seed) for seed in range(6)]
    weakest, normal, strong, expert = (
        fmean(play_game(variant, rolls, level, Longest.CLASSIC).score(0).total for rolls in games)
        for level in Level
    )
    assert weakest < normal < strong < expert
    assert expert >= weakest + lead


@pytest.mark.parametrize(
    ("variant", "normal", "strong"),
    [(BASE, 45.4, 55.1), (LAVA, 51.9, 63.4), (METEOR, 48.1, 57.2), (RIVERS, 49.0, 59.4), (LAKES, 54.6, 67.2)],
    ids=str,
)
def test_new_weights_leave_the_lower_levels_as_strong_as_players_know_them(variant, normal, strong):
    games = [rolls_of(variant, seed) for seed in range(200)]
    for level, known in (Level.NORMAL, normal), (Level.STRONG, strong):
        mean = fmean(play_game(variant, rolls, level, Longest.CLASSIC).score(0).total for rolls in games)
        assert mean == pytest.approx(known, abs=2), level  # About four standard errors of 200 games.


def best_total(turn):
    totals = [best_total(turn.play(move)) for move in turn.legal_moves()]
    return max(totals + ([] if turn.unfinished() else [score(turn.board, BASE).total]))


def test_the_expert_finds_the_best_end_to_the_last_round():
    for seed in range(3):
        last = play_game(BASE, rolls_of(BASE, seed), Level.EASY, Longest.CLASSIC).played(0)[-1]
        # With the specials gone, `rules` can try every way in a moment.
        last = replace(last, start=replace(last.start, specials=SPECIALS[:3]))
        last = easy.finish_turn(last.rewound())
        draft = last.rewound(len(last.moves) - 2)
        assert score(finish_turn(draft, Level.EXPERT, Longest.CLASSIC).board, BASE).total == best_total(draft)


def test_a_review_charges_for_poor_turns_only():
    turns = play_game(BASE, rolls_of(BASE, 5), Level.EASY, Longest.CLASSIC).played(0)
    reviews = [player.review_turn(turn, Longest.CLASSIC) for turn in turns]
    assert sum(review.lost for review in reviews) > 10
    last = reviews[-1]
    assert last.lost == score(last.best.board, BASE).total - score(last.played.board, BASE).total
    for review in reviews:
        assert_finishes(review.played.rewound(), review.best)
        assert player.review_turn(review.best, Longest.CLASSIC).lost == 0


def test_after_warming_up_no_turn_waits_for_the_compiler():
    program = """
import random, rules
from bot.ai import play
from bot.ai.engine.beam import search_turn
from bot.ai.engine.bridge import refresh
from bot.ai.engine.moves import open_round
def versions():
    print([len(function.signatures) for function in (search_turn, refresh, open_round)])
play.warm_up("expert")
versions()
for level in ("normal", "strong", "expert"):
    play.play_game(rules.METEOR, [rules.METEOR.roll(random.Random(0))], level, rules.Longest.REVISIT)
versions()
"""
    assert output_of(program) == "[1, 1, 1]\n[1, 1, 1]"


def test_the_bot_side_imports_neither_numba_nor_numpy():
    program = """
import random, sys
import bot.ai.easy, bot.ai.play, bot.ai.review, bot.ai.thinker, rules
bot.ai.thinker.Thinker()
bot.ai.play.warm_up("easy")
bot.ai.play.play_game(rules.BASE, [rules.BASE.roll(random.Random(0))], "easy", rules.Longest.CLASSIC)
print(sorted({"numba", "numpy"} & set(sys.modules)))
"""
    assert output_of(program) == "[]"


def output_of(program):
    root = Path(__file__).parents[2]
    return subprocess.check_output([sys.executable, "-c", program], cwd=root, text=True).strip()
