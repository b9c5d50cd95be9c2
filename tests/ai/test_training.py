import numpy as np

from bot.ai.engine.beam import new_workspace
from bot.ai.engine.bridge import board_position, roll_numbers
from bot.ai.engine.position import POSITION
from bot.ai.engine.value import load_weights, save_weights
from bot.ai.train.descent import Learner, random_weights
from bot.ai.train.selfplay import new_examples, play_for_examples
from rules import METEOR, Longest
from tests.ai.games import rolls_of


def test_self_play_gives_examples_that_can_be_learned_and_saved(tmp_path):
    source = np.random.default_rng(0)
    learner, examples, work = Learner(random_weights(source)), new_examples(1000), new_workspace()
    history = np.zeros(2 * METEOR.rounds + 1, POSITION)
    history[0] = board_position(METEOR.new_board(), METEOR, Longest.CLASSIC, 0)[0]
    rolls = np.array([roll_numbers(roll) for roll in rolls_of(METEOR, 0)])
    play_for_examples(examples, work, learner.average, history, rolls, source.random((METEOR.rounds, 3)), 1)

    # Each position is followed by its twin, which has the same score.
    batch = np.arange(examples.written[0])
    assert len(batch) >= 8 * METEOR.rounds
    assert (examples.to_come[batch[::2]] == examples.to_come[batch[1::2]]).all()
    errors = [learner.learn(examples, batch, 2e-3) for _ in range(300)]
    assert errors[-1] < errors[0] / 10

    save_weights(tmp_path / "weights.npz", learner.average)
    assert np.allclose(load_weights(tmp_path / "weights.npz"), learner.average, atol=1e-3)
