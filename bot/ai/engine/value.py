"""The value function: the final score to expect from a position, in the middle of a turn or after it.

It is a small neural network. Each feature of the position selects a row of weights. The rows of each group of
features are summed with those of the game's stage, rectified (ReLU) and added to the *pool* for that kind of
group. The pools feed one hidden layer, which gives the points still to come.
"""

from bot.ai.engine.features.blocks import END_BOARD, END_SPACE, END_STAGE, POOLS, Rows
from bot.ai.engine.features.board import EVERYTHING, describe
from bot.ai.engine.jit import inner, lowest_bit, wide
from bot.ai.engine.moves import settled
from bot.ai.engine.position import Position, points
from bot.ai.engine.tables import SLOTS
from bot.ai.engine.vectors import (
    PAIRS,
    add,
    add_products,
    load,
    no_sums,
    pairs_in_use,
    rectify,
    repeat_pair,
    shift_and_add,
    store,
    total,
    weigh,
    zeros,
)
from bot.ai.engine.weights import BIAS, FRACTION_BITS, HIDDEN, ONE, OUTPUT, Matrix

# The rows of activations are the pools, then the group of each open space in turn.
ACTIVATION_ROWS = POOLS + SLOTS


@inner
def pool_groups(weights: Matrix, rows: Rows, activations: Matrix) -> None:
    """Run the network's first layer on a position's features, and write the result to `activations`."""
    stage, at = zeros(weights), 0
    while rows[at] != END_STAGE:
        stage = add(stage, load(weights, rows[at]))
        at += 1
    for pool in range(POOLS):
        store(activations, pool, zeros(weights))
    next_space = POOLS
    while rows[at] != END_BOARD:
        group = stage
        at += 1
        while rows[at] >= 0:
            group = add(group, load(weights, rows[at]))
            at += 1
        group, pool = rectify(group), -1 - rows[at]
        store(activations, pool, add(load(activations, pool), group))
        if rows[at] == END_SPACE:
            store(activations, next_space, group)
            next_space += 1


@inner
def predict(weights: Matrix, rows: Rows, rounds_left: int, activations: Matrix) -> float:
    """Estimate the points still to come, from the features that `describe` wrote to `rows`."""
    pool_groups(weights, rows, activations)
    sums = no_sums()
    for pool in range(POOLS):
        pairs = pairs_in_use(load(activations, pool))
        while pairs:
            pair = lowest_bit(pairs)
            pairs &= pairs - 1
            inputs = repeat_pair(activations, pool, pair)
            sums = add_products(sums, load(weights, HIDDEN + PAIRS * pool + pair), inputs)
    hidden = rectify(shift_and_add(sums, FRACTION_BITS, load(weights, BIAS + rounds_left)))
    return float(total(weigh(hidden, load(weights, OUTPUT + rounds_left))) / ONE**2)


@inner
def estimate(position: Position, weights: Matrix, rows: Rows, activations: Matrix) -> float:
    """Estimate a position's final score. Once the game is over, this is the exact score."""
    if settled(position) and not position.rounds_left:
        return float(points(position))
    describe(position, rows, EVERYTHING)
    return points(position) + predict(weights, rows, wide(position.rounds_left), activations)
