"""Measure the expert's mean score, also with the luck of the dice taken out, or when shown every roll."""

import argparse
import time
from functools import partial
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from bot.ai.engine import PLAYED
from bot.ai.engine.beam import Effort, new_workspace, search_turn
from bot.ai.engine.bridge import board_position, roll_numbers
from bot.ai.engine.heats import Heat, Judge
from bot.ai.engine.moves import Integers, open_round
from bot.ai.engine.player import Plan, plan_for
from bot.ai.engine.position import Positions
from bot.ai.engine.rolls import balanced_rolls
from bot.ai.engine.weights import load_weights, shipped_weights
from rules import VARIANTS, Longest

_BOARDS_KEPT, _TURNS_A_BOARD = 200, 12
_SEER = Effort(24, 2.0, 4.0)


def _turns(judge: Judge, ended: Positions, roll: Integers, effort: Effort, wanted: int) -> Positions:
    """The best `wanted` turns that follow a position and a roll."""
    openings = open_round(ended[0], roll, judge.work.openings)
    return judge.work.turns[: search_turn(judge.work, judge.weights, openings, effort, wanted)].copy()


class Played(NamedTuple):
    score: float
    luck: float
    """The sum of how much better each roll was than a sample of others, so it is zero on average."""
    seconds: list[float]
    """The CPU time of each turn, without that of measuring its luck."""


def play(judge: Judge, plans: list[Plan], ended: Positions, rolls: list[Integers], sample: int) -> Played:
    """Play one game as the expert. Each roll is compared with a `sample` of so many others."""
    luck, seconds = 0.0, []
    for plan, roll in zip(plans, rolls, strict=True):
        usual = Heat(1, 0, sample, plan.heats[-1].reply)
        luck += judge.reply(ended[0], roll, usual.reply)["value"]
        luck -= judge.look_ahead(ended, usual).totals[0] / usual.rolls
        started = time.process_time()
        turns = _turns(judge, ended, roll, plan.search, plan.shortlist)
        ended = turns[[judge.winner(turns, plan.heats) if turns[0]["rounds_left"] else 0]]
        seconds.append(time.process_time() - started)
    return Played(float(ended[0]["value"]), luck, seconds)


def play_foreseeing(judge: Judge, boards: Positions, rolls: list[Integers]) -> float:
    """Return the best score found with every roll known, by carrying many boards from round to round."""
    for roll in rolls:
        turns = [_turns(judge, board, roll, _SEER, _TURNS_A_BOARD) for board in boards[:, None]]
        boards = np.concatenate(turns, dtype=boards.dtype)
        boards = boards[np.unique(-boards["value"], return_index=True)[1][:_BOARDS_KEPT]]
    return float(boards[0]["value"])


def _mean(values: list[float]) -> str:
    return f"{np.mean(values):.2f} ± {np.std(values, ddof=1) / len(values) ** 0.5:.2f}"


def _details(games: list[Played]) -> str:
    if not games:
        return ""
    seconds = np.array([game.seconds for game in games])
    return (
        f", less luck {_mean([game.score - game.luck for game in games])}; "
        f"{seconds.sum(1).mean():.1f} CPU s a game, and at most {seconds.max():.1f} a turn"
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bot.ai.train.measure", description=__doc__)
    parser.add_argument("variant", choices=[variant.name for variant in PLAYED])
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1, help="rolls the same dice as in `simulate`")
    parser.add_argument("--longest", type=Longest, choices=list(Longest), default=Longest.CLASSIC)
    parser.add_argument("--weights", type=Path, help="default: the variant's weights in the package")
    parser.add_argument("--rolls", type=int, default=360, help="with which each roll is compared for luck")
    parser.add_argument("--foresee", action="store_true", help="show the search all of a game's rolls")
    options = parser.parse_args()
    if options.games < 2:
        parser.error("a standard error needs at least 2 games")
    if options.rolls < 1:
        parser.error("luck needs at least 1 roll to compare with")
    variant = VARIANTS[options.variant]
    weights = load_weights(options.weights or shipped_weights(variant.name))
    judge = Judge(new_workspace(), weights, partial(balanced_rolls, variant, Random("measuring")))
    start = board_position(variant.new_board(), variant, options.longest, 0)
    judge.reply(start[0], judge.sample(1)[0], _SEER)  # Compile before the clock starts.
    plans = [plan_for(variant, round) for round in range(1, variant.rounds + 1)]
    scores, games = [], []
    for game in range(options.games):
        dice = Random(f"{options.seed}:{game}")
        rolls = [roll_numbers(variant.roll(dice)) for _ in range(variant.rounds)]
        if options.foresee:
            scores.append(play_foreseeing(judge, start, rolls))
        else:
            games.append(play(judge, plans, start, rolls, options.rolls))
            scores.append(games[-1].score)
        if game % 10 == 9 or game + 1 == options.games:
            print(f"{game + 1} games: mean score {_mean(scores)}{_details(games)}", flush=True)


if __name__ == "__main__":
    main()
