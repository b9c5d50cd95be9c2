"""Train the weights of one variant: play some games, learn from the latest, and repeat."""

import argparse
import time
from pathlib import Path
from random import Random

import numpy as np

from bot.ai.engine import PLAYED
from bot.ai.engine.beam import UNFILTERED, Effort, new_workspace
from bot.ai.engine.bridge import board_position
from bot.ai.engine.position import POSITION
from bot.ai.engine.rolls import balanced_rolls
from bot.ai.engine.weights import load_weights, save_weights, shipped_weights
from bot.ai.train.descent import BATCH, Learner, random_weights
from bot.ai.train.selfplay import CHANCES, new_examples, play_for_examples
from rules import VARIANTS, Longest

_GAMES_A_CYCLE = 200
_CYCLES_A_REPORT = 25
_USES_OF_AN_EXAMPLE = 3
_EXAMPLES_KEPT = 2_000_000
_MARGIN, _DOUBT = 4.0, 2.2
_UNFILTERED_GAMES = 25
"""One game in so many is played without the move filter, which else would never learn what it misses."""
_FILTER_RATE = 10
"""As a multiple of the value function's."""
_ROLLS, _OTHER_ROLLS = 60_000, 18


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m bot.ai.train", description=__doc__)
    parser.add_argument("variant", choices=[variant.name for variant in PLAYED])
    parser.add_argument("--games", type=int, default=100_000)
    parser.add_argument(
        "--width", type=int, default=6, choices=range(1, 65), metavar="1-64", help="of the beam"
    )
    parser.add_argument("--rate", type=float, nargs=2, default=(2e-3, 2e-4), metavar=("FIRST", "LAST"))
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--start", type=Path, help="weights to go on from, of any variant (default: random)")
    parser.add_argument("--out", type=Path, help="default: the variant's weights in the package")
    return parser.parse_args()


def main() -> None:
    options = _arguments()
    variant = VARIANTS[options.variant]
    # A seed in words keeps these dice apart from those of `simulate --seed`.
    dice, source = Random(f"training {options.seed}"), np.random.default_rng(options.seed)
    weights = load_weights(options.start) if options.start else random_weights(source)
    learner, exact = Learner(weights), weights.astype(np.float32)
    examples, work = new_examples(_EXAMPLES_KEPT), new_workspace()
    starts = [board_position(variant.new_board(), variant, longest, 0)[0] for longest in Longest]
    history = np.zeros(2 * variant.rounds + 2, POSITION)
    rolls = balanced_rolls(variant, dice, _ROLLS)
    samples = rolls[: _ROLLS - _ROLLS % _OTHER_ROLLS].reshape(-1, _OTHER_ROLLS, rolls.shape[1])
    cycles = -(-options.games // _GAMES_A_CYCLE)
    scores, errors = [], []

    for cycle, rate in enumerate(np.linspace(options.rate[0], options.rate[1], cycles), 1):
        before = examples.written[0]
        for game in range(_GAMES_A_CYCLE):
            history[0] = starts[game % len(starts)]
            deal = rolls[source.integers(_ROLLS, size=variant.rounds)]
            others, chances = samples[source.integers(len(samples))], source.random((variant.rounds, CHANCES))
            effort = Effort(options.width, _MARGIN, _DOUBT if game % _UNFILTERED_GAMES else UNFILTERED)
            scores.append(
                play_for_examples(
                    examples,
                    work,
                    weights,
                    exact,
                    history,
                    deal,
                    others,
                    chances,
                    effort,
                    _FILTER_RATE * rate,
                )
            )
        written = examples.written[0]
        kept = min(written // 2 + 1, _EXAMPLES_KEPT)  # The first games are poor, so forget them soon.
        # The first batch is of new examples, so that its error cannot be one that was learned by heart.
        errors.append(learner.learn(examples, source.integers(before, written, BATCH) % _EXAMPLES_KEPT, rate))
        for _ in range((written - before) * _USES_OF_AN_EXAMPLE // BATCH):
            batch = (written - 1 - source.integers(kept, size=BATCH)) % _EXAMPLES_KEPT
            learner.learn(examples, batch, rate)
        learner.publish(weights)
        if cycle % _CYCLES_A_REPORT == 0 or cycle == cycles:
            save_weights(options.out or shipped_weights(variant.name), weights)
            print(
                f"{cycle * _GAMES_A_CYCLE} games, {time.process_time():.0f} CPU s: "
                f"mean score {np.nanmean(scores):.2f}, squared error {np.mean(errors):.2f}",
                flush=True,
            )
            scores, errors = [], []


if __name__ == "__main__":
    main()
