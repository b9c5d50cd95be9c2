from functools import partial
from random import Random

import numpy as np
import pytest

from bot.ai.engine import PLAYED
from bot.ai.engine.beam import MAX_TURNS, MAX_WIDTH, Effort, new_workspace
from bot.ai.engine.bridge import board_position, roll_numbers
from bot.ai.engine.heats import Heat, Judge
from bot.ai.engine.player import Plan, plan_for
from bot.ai.engine.rolls import balanced_rolls, faces_of
from bot.ai.engine.weights import load_weights, shipped_weights
from bot.ai.play import play_game
from bot.ai.train import measure
from bot.model.levels import Level
from rules import BASE, LAKES, LAVA, RIVERS, Longest
from tests.support.computer_games import rolls_of

pytestmark = pytest.mark.slow

REPLY = Effort(2, 2.0, 3.0)
SHALLOW, DEEP = Heat(4, 99, 24, REPLY), Heat(4, 99, 12, REPLY, REPLY)


@pytest.fixture
def judge():
    weights = load_weights(shipped_weights("base"))
    return Judge(new_workspace(), weights, partial(balanced_rolls, BASE, Random(0)))


def poor_and_good(round, values):
    records = (
        play_game(BASE, rolls_of(BASE, 0), level, Longest.CLASSIC) for level in (Level.EASY, Level.STRONG)
    )
    boards = [
        board_position(record.played(0)[round - 1].board, BASE, Longest.CLASSIC, round) for record in records
    ]
    positions = np.concatenate(boards, dtype=boards[0].dtype)
    positions["value"] = values
    return positions


@pytest.mark.parametrize("heat", [SHALLOW, DEEP], ids=["shallow", "deep"])
def test_a_heat_overrules_a_wrong_first_impression(judge, heat):
    assert judge.winner(poor_and_good(5, [50, 49]), (heat,)) == 1


def test_a_turn_that_trails_too_far_is_not_tried(judge):
    assert judge.winner(poor_and_good(5, [50, 49]), (SHALLOW._replace(gap=0.5),)) == 0


def test_a_deep_heat_looks_no_further_than_the_last_round(judge):
    assert judge.look_ahead(poor_and_good(5, 0), DEEP).surprises.all()
    totals, surprises, _ = judge.look_ahead(poor_and_good(6, 0), DEEP)
    assert (totals == totals.round()).all() and not surprises.any()


def test_a_roll_that_comes_again_is_answered_once_and_counts_each_time(judge):
    positions, rolls = poor_and_good(6, 0), judge.sample(12)
    one_by_one = [sum(judge.reply(board, roll, REPLY)["value"] for roll in rolls) for board in positions]
    once = judge.valued
    twice = judge._replace(sample=lambda _: np.tile(rolls, (2, 1))).look_ahead(positions, SHALLOW)
    assert (twice.totals / 2).tolist() == one_by_one and twice.rolls == 24
    assert 0 < judge.valued - once <= once


@pytest.mark.parametrize("variant", [LAVA, RIVERS, LAKES], ids=str)
def test_a_reply_that_runs_into_a_dead_end_is_worth_what_its_board_is_and_not_nothing(variant):
    weights = load_weights(shipped_weights(variant.name))
    judge = Judge(new_workspace(), weights, partial(balanced_rolls, variant, Random(0)))
    dead_ends = 0
    for seed in range(12):
        played = play_game(variant, rolls_of(variant, seed), Level.STRONG, Longest.CLASSIC).played(0)[2]
        board = board_position(played.board, variant, Longest.CLASSIC, played.round)[0]
        replies = np.array(
            [judge.reply(board, roll, Effort(1, 0.0, 0.0)).copy() for roll in judge.sample(120)]
        )
        stuck = replies["rounds_left"] == board["rounds_left"]
        assert (abs(replies["value"][stuck] - replies["value"][~stuck].mean()) < 15).all()
        dead_ends += stuck.sum()
    assert dead_ends


def test_only_the_order_of_the_route_dice_makes_no_difference_to_a_roll(judge):
    assert len(set(map(faces_of, judge.sample(6000)))) == 168
    roll, reordered, other_meteor = np.array([[0, 1, 2, 6, 1, 2], [2, 0, 1, 6, 1, 2], [0, 1, 2, 6, 2, 1]])
    assert faces_of(roll) == faces_of(reordered) != faces_of(other_meteor)


@pytest.mark.parametrize(("spent", "rolls"), [(0, 6), (1, 0)])
def test_a_heat_past_its_budget_ends_after_a_balanced_run_of_rolls(judge, spent, rolls):
    assert judge.look_ahead(poor_and_good(5, 0), SHALLOW._replace(budget=1), spent).rolls == rolls


def test_the_heats_of_a_turn_share_a_budget_that_earlier_turns_do_not_touch(judge):
    positions, long = poor_and_good(3, [50, 49]), DEEP._replace(rolls=600, budget=30_000)
    for _ in range(2):
        before = judge.valued
        assert judge.winner(positions, (long,) * 3) == 1
        assert 30_000 <= judge.valued - before < 45_000


@pytest.mark.parametrize("variant", PLAYED, ids=str)
def test_every_round_has_a_plan_that_fits_the_workspace_and_has_a_budget(variant):
    for round in range(1, variant.rounds + 1):
        plan = plan_for(variant, round)
        assert plan.heats[0].places <= plan.shortlist <= MAX_TURNS
        assert plan.heats[-1].budget < 500_000, "more would take a hint past 2 s"
        assert max(plan.search.width, *(heat.reply.width for heat in plan.heats)) <= MAX_WIDTH


def test_luck_explains_most_of_a_score_and_seeing_the_rolls_helps(judge, monkeypatch):
    monkeypatch.setattr(measure, "_BOARDS_KEPT", 6)
    start = board_position(BASE.new_board(), BASE, Longest.CLASSIC, 0)
    games = [[roll_numbers(roll) for roll in rolls_of(BASE, seed)] for seed in range(8)]
    plans = [Plan(REPLY, 1, (SHALLOW,))] * BASE.rounds
    scores, luck = np.array([measure.play(judge, plans, start, rolls, 24)[:2] for rolls in games]).T
    assert (scores - luck).std() < scores.std() * 0.7
    assert np.mean([measure.play_foreseeing(judge, start, rolls) for rolls in games]) > scores.mean() + 3
