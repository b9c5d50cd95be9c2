from functools import partial
from random import Random

import numpy as np
import pytest

from bot.ai.engine import PLAYED
from bot.ai.engine.beam import MAX_TURNS, MAX_WIDTH, Effort, new_workspace
from bot.ai.engine.bridge import board_position, roll_numbers
from bot.ai.engine.heats import Heat, Judge
from bot.ai.engine.player import Plan, plan_for
from bot.ai.engine.rolls import balanced_rolls, tally
from bot.ai.engine.weights import load_weights, shipped_weights
from bot.ai.play import play_game
from bot.ai.train import measure
from bot.model.levels import Level
from rules import BASE, Longest
from tests.ai.games import rolls_of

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
    assert judge.look_ahead(poor_and_good(5, 0), DEEP)[1].all()
    totals, surprises = judge.look_ahead(poor_and_good(6, 0), DEEP)
    assert (totals == totals.round()).all() and not surprises.any()


def test_a_roll_that_comes_again_is_answered_once_and_counts_each_time(judge):
    positions = poor_and_good(6, 0)
    rolls = judge.sample(6000)
    assert len(tally(rolls)) == 168 and sum(times for _, times in tally(rolls)) == 6000
    few = rolls[:120]
    one_by_one = [sum(judge.reply(board, roll, REPLY)["value"] for roll in few) for board in positions]
    totals, _ = judge._replace(sample=lambda _: few).look_ahead(positions, SHALLOW)
    assert len(tally(few)) < len(few) and totals.tolist() == one_by_one


def test_rolls_with_another_meteor_are_different_rolls():
    assert len(tally(np.array([[0, 1, 2, 6, 1, 2], [2, 0, 1, 6, 1, 2], [0, 1, 2, 6, 2, 1]]))) == 2


@pytest.mark.parametrize("variant", PLAYED, ids=str)
def test_every_round_has_a_plan_that_fits_the_workspace(variant):
    for round in range(1, variant.rounds + 1):
        plan = plan_for(variant, round)
        assert plan.heats[0].places <= plan.shortlist <= MAX_TURNS
        assert max(plan.search.width, *(heat.reply.width for heat in plan.heats)) <= MAX_WIDTH


def test_luck_explains_most_of_a_score_and_seeing_the_rolls_helps(judge, monkeypatch):
    monkeypatch.setattr(measure, "_USUAL_ROLLS", 24)
    monkeypatch.setattr(measure, "_BOARDS_KEPT", 6)
    start = board_position(BASE.new_board(), BASE, Longest.CLASSIC, 0)
    games = [[roll_numbers(roll) for roll in rolls_of(BASE, seed)] for seed in range(8)]
    plans = [Plan(REPLY, 1, (SHALLOW,))] * BASE.rounds
    scores, luck = np.array([measure.play(judge, plans, start, rolls) for rolls in games]).T
    assert (scores - luck).std() < scores.std() * 0.7
    assert np.mean([measure.play_foreseeing(judge, start, rolls) for rolls in games]) > scores.mean() + 3
