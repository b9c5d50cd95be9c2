"""The value function: the final score to expect from a position, in the middle of a turn or after it.

Each group of features is summed with the stage, rectified and added to its pool. The pools feed one
hidden layer, which gives the points still to come. All the weights are rows of one matrix.
"""

from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from bot.ai.engine.features import END_BOARD, END_STAGE, FEATURE_ROWS, POOLS, Rows, describe
from bot.ai.engine.jit import inner, wide
from bot.ai.engine.moves import settled
from bot.ai.engine.position import Position, points
from bot.ai.engine.vectors import LANES, add, load, multiply, scale, store, total, where_positive, zeros

Matrix: TypeAlias = NDArray[np.float32]

# The rows after the features: the hidden layer, then its bias and the output for each count of rounds left.
HIDDEN = FEATURE_ROWS
BIAS = HIDDEN + POOLS * LANES
OUTPUT = BIAS + 7
WEIGHT_ROWS = OUTPUT + 7
# The rows of activations after the pools.
STAGE_SUM, HIDDEN_SUM = POOLS, POOLS + 1
ACTIVATION_ROWS = POOLS + 2
# Weights are stored as whole multiples of this, which compress well.
_STEP = 1 / 1024


def aligned_matrix(rows: int) -> Matrix:
    """Zeros, with every row starting a cache line."""
    room = np.zeros(rows * LANES + 16, np.float32)
    start = -room.ctypes.data % 64 // 4
    return room[start : start + rows * LANES].reshape(rows, LANES)


def shipped_weights(variant_name: str) -> Path:
    return Path(__file__).with_name(f"{variant_name}.npz")


def load_weights(path: Path) -> Matrix:
    weights = aligned_matrix(WEIGHT_ROWS)
    with np.load(path) as file:
        weights[:] = file["weights"] * _STEP
    return weights


def save_weights(path: Path, weights: Matrix) -> None:
    np.savez_compressed(path, weights=np.rint(weights / _STEP).astype(np.int16))


@inner
def predict(weights: Matrix, rows: Rows, rounds_left: int, activations: Matrix) -> float:
    """The points still to come, for a position as `describe` gave it."""
    stage, at = zeros(), 0
    while rows[at] != END_STAGE:
        stage = add(stage, load(weights, rows[at]))
        at += 1
    store(activations, STAGE_SUM, stage)
    for pool in range(POOLS):
        store(activations, pool, zeros())
    while rows[at] != END_BOARD:
        group = stage
        at += 1
        while rows[at] >= 0:
            group = add(group, load(weights, rows[at]))
            at += 1
        pool = -1 - rows[at]
        store(activations, pool, add(load(activations, pool), where_positive(group, group)))

    hidden, other_half = load(weights, BIAS + rounds_left), zeros()  # Two sums keep the processor busy.
    for pool in range(POOLS):
        for lane in range(0, LANES, 2):
            row = HIDDEN + LANES * pool + lane
            hidden = add(hidden, scale(load(weights, row), activations[pool, lane]))
            other_half = add(other_half, scale(load(weights, row + 1), activations[pool, lane + 1]))
    hidden = add(hidden, other_half)
    store(activations, HIDDEN_SUM, hidden)
    return float(total(multiply(where_positive(hidden, hidden), load(weights, OUTPUT + rounds_left))))


@inner
def estimate(position: Position, weights: Matrix, rows: Rows, activations: Matrix) -> float:
    if settled(position) and not position.rounds_left:
        return float(points(position))
    describe(position, rows)
    return points(position) + predict(weights, rows, wide(position.rounds_left), activations)
