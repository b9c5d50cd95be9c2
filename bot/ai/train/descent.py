"""Gradient descent on the value function's squared error."""

import numpy as np

from bot.ai.engine.features import END_BOARD, END_STAGE, POOLS
from bot.ai.engine.jit import compiled, inner
from bot.ai.engine.moves import Integers
from bot.ai.engine.value import (
    ACTIVATION_ROWS,
    BIAS,
    HIDDEN,
    HIDDEN_SUM,
    OUTPUT,
    STAGE_SUM,
    WEIGHT_ROWS,
    Matrix,
    aligned_matrix,
    predict,
)
from bot.ai.engine.vectors import LANES, add, load, multiply, scale, store, total, where_positive, zeros
from bot.ai.train.selfplay import Examples

_WEIGHT_DECAY = 0.02
_AVERAGING = 0.005


def random_weights(source: np.random.Generator) -> Matrix:
    weights = aligned_matrix(WEIGHT_ROWS)
    weights[:] = source.normal(0, 0.03, weights.shape)
    weights[BIAS:OUTPUT] = 0.5
    weights[OUTPUT:] = source.normal(0, 0.2, LANES)
    return weights


@inner
def _add_to(matrix: Matrix, row: int, vector: object) -> None:
    store(matrix, row, add(load(matrix, row), vector))


@compiled
def add_gradient(
    examples: Examples, batch: Integers, weights: Matrix, gradient: Matrix, activations: Matrix
) -> float:
    """Add each example's gradient, by running `predict` backwards. Return the sum of squared errors."""
    squared = 0.0
    for example in batch:
        rows, rounds_left = examples.rows[example], examples.rounds_left[example]
        error = np.float32(predict(weights, rows, rounds_left, activations) - examples.to_come[example])
        squared += float(error * error)
        hidden = load(activations, HIDDEN_SUM)
        _add_to(gradient, OUTPUT + rounds_left, scale(where_positive(hidden, hidden), error))
        by_hidden = where_positive(hidden, scale(load(weights, OUTPUT + rounds_left), error))
        _add_to(gradient, BIAS + rounds_left, by_hidden)
        for pool in range(POOLS):
            for lane in range(LANES):  # Each pool's activations give way to their gradient.
                if activations[pool, lane] > 0:
                    row = HIDDEN + LANES * pool + lane
                    _add_to(gradient, row, scale(by_hidden, activations[pool, lane]))
                    activations[pool, lane] = total(multiply(by_hidden, load(weights, row)))

        at = 0
        while rows[at] != END_STAGE:
            at += 1
        stage_length, by_stage = at, zeros()
        while rows[at] != END_BOARD:
            first = at = at + 1
            group = load(activations, STAGE_SUM)
            while rows[at] >= 0:
                group = add(group, load(weights, rows[at]))
                at += 1
            by_group = where_positive(group, load(activations, -1 - rows[at]))
            by_stage = add(by_stage, by_group)
            for index in range(first, at):
                _add_to(gradient, rows[index], by_group)
        for index in range(stage_length):
            _add_to(gradient, rows[index], by_stage)
    return squared


@compiled
def _adam_step(
    weights: Matrix, average: Matrix, gradient: Matrix, mean: Matrix, square: Matrix, rate: float
) -> None:
    f32 = np.float32
    step, kept = f32(rate), f32(1 - rate * _WEIGHT_DECAY)
    for row in range(WEIGHT_ROWS):
        for lane in range(LANES):
            # The tiny terms keep unused rows from decaying into subnormal floats, which are slow.
            slope = gradient[row, lane] + f32(1e-12)
            gradient[row, lane] = 0
            mean[row, lane] += f32(0.1) * (slope - mean[row, lane])
            square[row, lane] += f32(0.002) * (slope * slope - square[row, lane])
            change = step * mean[row, lane] / (np.sqrt(square[row, lane]) + f32(0.05))
            weights[row, lane] = kept * weights[row, lane] - change
            average[row, lane] += f32(_AVERAGING) * (weights[row, lane] - average[row, lane])


class Learner:
    """Adam with weight decay. `average` follows the weights smoothly, and plays better than they do."""

    def __init__(self, weights: Matrix) -> None:
        self._weights = weights
        self.average, self._gradient, self._mean, self._square = (
            aligned_matrix(WEIGHT_ROWS) for _ in range(4)
        )
        self.average[:] = weights
        self._activations = aligned_matrix(ACTIVATION_ROWS)
        self._steps = 0

    def learn(self, examples: Examples, batch: Integers, rate: float) -> float:
        """Take one step, and return the mean squared error before it."""
        squared = add_gradient(examples, batch, self._weights, self._gradient, self._activations)
        self._steps += 1
        rate *= min(1, self._steps / 500)  # Adam's second moment starts at zero, so start gently.
        _adam_step(self._weights, self.average, self._gradient, self._mean, self._square, rate)
        return squared / len(batch)
