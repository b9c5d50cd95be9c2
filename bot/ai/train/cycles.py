"""The training loop. Each cycle plays some games while it learns from the games of earlier cycles."""

from concurrent.futures import Executor
from random import Random

import numpy as np

from bot.ai.engine.beam import UNFILTERED, Effort, new_workspace
from bot.ai.engine.bridge import board_position
from bot.ai.engine.position import POSITION
from bot.ai.engine.rolls import balanced_rolls
from bot.ai.engine.weights import Matrix
from bot.ai.train.descent import BATCH, Learner
from bot.ai.train.selfplay import CHANCES, Examples, new_examples, play_for_examples
from rules import Longest, Variant

GAMES_A_SHARE, SHARES = 25, 8
"""A cycle's games are played in shares, which threads take in turn."""
_EXAMPLES_A_GAME = 100
"""An upper bound. A round gives its start, its end, a random move and four detour steps, each with a twin."""
_USES_OF_AN_EXAMPLE = 4
_MARGIN, _DOUBT = 4.0, 2.2
_FILTER_RATE = 10
"""The move filter's learning rate, as a multiple of the value function's."""
_ROLLS, _OTHER_ROLLS = 60_000, 18


class Training:
    """Improves `weights` in place, keeping the latest `room` examples to learn from.

    With several threads, runs with the same seed differ, because every thread updates the move filter.
    """

    def __init__(self, variant: Variant, weights: Matrix, width: int, seed: int, room: int) -> None:
        self._variant, self._weights, self._width = variant, weights, width
        self._source = np.random.default_rng(seed)
        self._learner, self._exact = Learner(weights), weights.astype(np.float32)
        self._examples, self._learned = new_examples(room), 0
        self._room, self._starts_well = room, False
        self._starts = [board_position(variant.new_board(), variant, longest, 0)[0] for longest in Longest]
        # The prefix keeps these dice different from those of `simulate --seed`.
        self._rolls = balanced_rolls(variant, Random(f"training {seed}"), _ROLLS)
        whole = _ROLLS - _ROLLS % _OTHER_ROLLS
        self._samples = self._rolls[:whole].reshape(-1, _OTHER_ROLLS, self._rolls.shape[1])
        self.scores: list[float] = []
        self.errors: list[float] = []

    def gather(self, threads: Executor) -> None:
        """Play a cycle without learning. Good weights would get worse by learning from only a few games."""
        for share in self._play_shares(threads, 0.0):
            self._keep(share)
        self._starts_well, self._learned = True, int(self._examples.written[0])

    def cycle(self, threads: Executor, rate: float) -> None:
        """Play one cycle's games, learn from earlier ones at this learning rate, and update the weights."""
        learning = threads.submit(self._learn, rate, *self._source.spawn(1))
        shares = self._play_shares(threads, rate)
        learning.result()
        self._learner.publish(self._weights)
        for share in shares:
            self._keep(share)

    def _play_shares(self, threads: Executor, rate: float) -> list[Examples]:
        return list(threads.map(self._play, [rate] * SHARES, self._source.spawn(SHARES)))

    def _play(self, rate: float, source: np.random.Generator) -> Examples:
        """Play one share of a cycle's games, and return their examples."""
        rounds = self._variant.rounds
        examples, work = new_examples(GAMES_A_SHARE * _EXAMPLES_A_GAME), new_workspace()
        history = np.zeros(2 * rounds + 2, POSITION)
        for game in range(GAMES_A_SHARE):
            history[0] = self._starts[source.integers(len(self._starts))]
            deal = self._rolls[source.integers(_ROLLS, size=rounds)]
            others = self._samples[source.integers(len(self._samples))]
            chances = source.random((rounds, CHANCES))
            # The first game is played without the move filter, so that it can learn the moves it misses.
            effort = Effort(self._width, _MARGIN, _DOUBT if game else UNFILTERED)
            score = play_for_examples(
                examples,
                work,
                self._weights,
                self._exact,
                history,
                deal,
                others,
                chances,
                effort,
                _FILTER_RATE * rate,
            )
            self.scores.append(score)
        return examples

    def _keep(self, share: Examples) -> None:
        """Copy a share's examples into the ring, over the oldest."""
        count, examples = share.written[0], self._examples
        slots = (examples.written[0] + np.arange(count)) % self._room
        examples.rows[slots] = share.rows[:count]
        examples.rounds_left[slots] = share.rounds_left[:count]
        examples.to_come[slots] = share.to_come[:count]
        examples.written[0] += count

    def _learn(self, rate: float, source: np.random.Generator) -> None:
        """Take gradient steps on stored examples, in proportion to how many are new."""
        before, written = self._learned, int(self._examples.written[0])
        if written == before:
            return
        # The reported error comes from a batch of unseen examples, so overfitting cannot lower it.
        fresh = source.integers(before, written, BATCH) % self._room
        self.errors.append(self._learner.learn(self._examples, fresh, rate))
        # Poor weights improve fast, so their first games are best forgotten soon.
        kept = min(written if self._starts_well else written // 2 + 1, self._room)
        for _ in range((written - before) * _USES_OF_AN_EXAMPLE // BATCH):
            batch = (written - 1 - source.integers(kept, size=BATCH)) % self._room
            self._learner.learn(self._examples, batch, rate)
        self._learned = written
