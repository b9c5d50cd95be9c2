"""Train the weights of one variant: play some games, learn from the latest, and repeat."""

import argparse
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from bot.ai.engine import PLAYED
from bot.ai.engine.weights import load_weights, save_weights, shipped_weights
from bot.ai.train.cycles import GAMES_A_SHARE, SHARES, Training
from bot.ai.train.descent import random_weights
from rules import VARIANTS

_GAMES_A_CYCLE = GAMES_A_SHARE * SHARES
_CYCLES_A_REPORT = 25
_FEWEST_EXAMPLES = 20_000


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m bot.ai.train", description=__doc__)
    parser.add_argument("variant", choices=[variant.name for variant in PLAYED])
    parser.add_argument("--games", type=int, default=100_000)
    parser.add_argument(
        "--width", type=int, default=6, choices=range(1, 65), metavar="1-64", help="of the beam"
    )
    parser.add_argument("--rate", type=float, nargs=2, default=(2e-3, 2e-4), metavar=("FIRST", "LAST"))
    parser.add_argument("--gather", type=int, default=0, metavar="GAMES", help="to play before learning")
    parser.add_argument("--examples", type=int, default=2_000_000, help="to keep, at 1.3 GB a million")
    parser.add_argument("--threads", type=int, default=1, choices=range(1, SHARES + 1), metavar=f"1-{SHARES}")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--start", type=Path, help="weights to go on from, of any variant (default: random)")
    parser.add_argument("--out", type=Path, help="default: the variant's weights in the package")
    options = parser.parse_args()
    if options.examples < _FEWEST_EXAMPLES:
        parser.error(f"--examples must be at least {_FEWEST_EXAMPLES}, to hold the games of one cycle")
    return options


def main() -> None:
    options = _arguments()
    variant = VARIANTS[options.variant]
    weights = (
        load_weights(options.start) if options.start else random_weights(np.random.default_rng(options.seed))
    )
    training = Training(variant, weights, options.width, options.seed, options.examples)
    cycles = max(2, -(-options.games // _GAMES_A_CYCLE))  # The first cycle has no games to learn from.
    with ThreadPoolExecutor(options.threads) as threads:
        for _ in range(options.gather // _GAMES_A_CYCLE):
            training.gather(threads)
        for cycle, rate in enumerate(np.linspace(options.rate[0], options.rate[1], cycles), 1):
            training.cycle(threads, rate)
            if cycle % _CYCLES_A_REPORT == 0 or cycle == cycles:
                save_weights(options.out or shipped_weights(variant.name), weights)
                score, error = np.nanmean(training.scores), np.mean(training.errors)
                print(
                    f"{cycle * _GAMES_A_CYCLE} games, {time.process_time():.0f} CPU s: "
                    f"mean score {score:.2f}, squared error {error:.2f}",
                    flush=True,
                )
                training.scores, training.errors = [], []


if __name__ == "__main__":
    main()
