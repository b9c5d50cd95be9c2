"""Train the move filter to predict which moves are in the turn that the search chooses."""

import numpy as np

from bot.ai.engine.beam import Workspace, list_sensible_moves
from bot.ai.engine.jit import inner, scratch
from bot.ai.engine.move_filter import is_rated, list_terms, look_over, promise
from bot.ai.engine.position import Position
from bot.ai.engine.vectors import LANES
from bot.ai.engine.weights import Matrix

_NEGLIGIBLE = 0.004


@inner
def _is_in_turn(ended: Position, move: int) -> bool:
    found = False
    for index in range(ended.move_count):
        found |= ended.moves[index] == move
    return found


@inner
def imitate(
    work: Workspace, weights: Matrix, exact: Matrix, position: Position, ended: Position, rate: float
) -> None:
    """Take one step of softmax regression, to favour the moves that lead from `position` to `ended`.

    Both `weights` and `exact`, which holds the same weights before rounding, are updated.
    """
    listed, may_end, _ = list_sensible_moves(position, work.moves)
    look_over(position, weights, work.rows, work.activations)
    count = wanted = 0
    best = 0.0 if may_end else -np.inf
    for at in range(listed):
        move = work.moves[at]
        if is_rated(position, move):
            work.moves[count], work.promises[count] = move, promise(position, move, weights, work.activations)
            best = max(best, work.promises[count])
            wanted += _is_in_turn(ended, move)
            count += 1
    if not wanted and not may_end:
        return
    odds = np.exp(-best) if may_end else 0.0
    for at in range(count):
        work.promises[at] = np.exp(work.promises[at] - best)
        odds += work.promises[at]

    terms = scratch(24)
    for at in range(count):
        error = _is_in_turn(ended, work.moves[at]) / max(wanted, 1) - work.promises[at] / odds
        if abs(error) > _NEGLIGIBLE:
            step = np.float32(rate * error)
            for term in range(0, list_terms(position, work.moves[at], terms), 2):
                row, inputs = terms[term], work.activations[terms[term + 1]]
                for lane in range(LANES):
                    exact[row, lane] += step * np.float32(inputs[lane])
                    weights[row, lane] = np.rint(exact[row, lane])
