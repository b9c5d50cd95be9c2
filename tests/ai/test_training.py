from concurrent.futures import ThreadPoolExecutor
from random import Random

import numpy as np
import pytest

from bot.ai.engine.beam import UNFILTERED, Effort, new_workspace
from bot.ai.engine.bridge import board_position
from bot.ai.engine.jit import compiled
from bot.ai.engine.position import POSITION
from bot.ai.engine.rolls import balanced_rolls
from bot.ai.engine.value import predict
from bot.ai.engine.weights import VALUE_ROWS, load_weights, save_weights, shipped_weights
from bot.ai.train import cycles
from bot.ai.train.descent import Learner, random_weights
from bot.ai.train.selfplay import CHANCES, new_examples, play_for_examples
from rules import BASE, METEOR, Longest

pytestmark = pytest.mark.slow


def self_play(weights, games=1):
    source, examples, work = np.random.default_rng(0), new_examples(1000), new_workspace()
    history, exact = np.zeros(2 * METEOR.rounds + 2, POSITION), weights.astype(np.float32)
    history[0] = board_position(METEOR.new_board(), METEOR, Longest.CLASSIC, 0)[0]
    for game in range(games):
        rolls, others = (balanced_rolls(METEOR, Random(seed), METEOR.rounds) for seed in (game, -1))
        chances, effort = source.random((METEOR.rounds, CHANCES)), Effort(1, 2.0, UNFILTERED)
        play_for_examples(examples, work, weights, exact, history, rolls, others, chances, effort, 0.01)
    return examples, np.arange(examples.written[0])


@compiled
def in_integers(weights, rows, rounds_left, activations):
    return predict(weights, rows, rounds_left, activations)


def test_self_play_gives_examples_that_can_be_learned_and_saved(tmp_path):
    weights = random_weights(np.random.default_rng(0))
    examples, batch = self_play(weights)
    assert weights[VALUE_ROWS:].any()  # The move filter learns as the game goes.

    # Each position is followed by its twin, which has the same score.
    assert len(batch) >= 4 * METEOR.rounds
    assert (examples.to_come[batch[::2]] == examples.to_come[batch[1::2]]).all()
    learner = Learner(weights)
    errors = [learner.learn(examples, batch, 2e-3) for _ in range(300)]
    assert errors[-1] < errors[0] / 10

    before = weights.copy()
    learner.publish(weights)
    assert (weights != before).any()
    save_weights(tmp_path / "weights.npz", weights)
    assert (load_weights(tmp_path / "weights.npz") == weights).all()


def test_play_in_integers_agrees_with_training_in_floats():
    weights, activations = load_weights(shipped_weights("meteor")), new_workspace().activations
    examples, batch = self_play(weights, games=4)
    for at in batch:
        examples.to_come[at] = in_integers(weights, examples.rows[at], examples.rounds_left[at], activations)
    assert examples.to_come[batch].std() > 5
    assert Learner(weights).learn(examples, batch, 0) == pytest.approx(0, abs=0.001)


@pytest.mark.parametrize("threads", [1, 2])
def test_training_from_nothing_learns_while_it_plays(threads, monkeypatch):
    monkeypatch.setattr(cycles, "_ROLLS", 600)
    monkeypatch.setattr(cycles, "GAMES_A_SHARE", 3)
    training = cycles.Training(BASE, random_weights(np.random.default_rng(0)), width=1, seed=0, room=3000)
    with ThreadPoolExecutor(threads) as pool:
        for _ in range(12):
            training.cycle(pool, 0.05)
    assert len(training.scores) == 12 * 3 * cycles.SHARES and len(training.errors) == 11
    assert training.errors[-1] < training.errors[0] / 2


def test_gathering_games_changes_no_weight(monkeypatch):
    monkeypatch.setattr(cycles, "_ROLLS", 600)
    monkeypatch.setattr(cycles, "GAMES_A_SHARE", 1)
    weights = load_weights(shipped_weights("base"))
    training = cycles.Training(BASE, weights, width=2, seed=0, room=3000)
    with ThreadPoolExecutor(1) as pool:
        training.gather(pool)
    assert np.mean(training.scores) > 55
    assert (weights == load_weights(shipped_weights("base"))).all()
