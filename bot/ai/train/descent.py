"""Gradient descent on the value function's squared error, in floats."""

from typing import Any

import numpy as np
from llvmlite import ir
from numba.core import types
from numpy.typing import NDArray

from bot.ai.engine.features.blocks import END_BOARD, END_STAGE, POOLS
from bot.ai.engine.jit import compiled, inner, instruction
from bot.ai.engine.moves import Integers
from bot.ai.engine.vectors import FLOATS, LANES, PAIRS, add, load, rectify, store, zeros
from bot.ai.engine.weights import BIAS, HIDDEN, ONE, OUTPUT, VALUE_ROWS, WEIGHT_ROWS, Matrix, aligned_matrix
from bot.ai.train.selfplay import EXAMPLE_ROWS, Examples

BATCH = 1024
_CHUNK = 128
"""How many examples are processed at once: few enough for their pools to stay in the processor's cache."""
_WEIGHT_DECAY = 0.04
_AVERAGING = 0.003
# An example's weight in the loss, by rounds left. The last rounds' targets are the noisiest, so count less.
_IMPORTANCE = np.array([0.6, 0.6, 1.0, 1.3, 1.3, 1.3, 1.3], np.float32)
_SIGNS = ir.VectorType(ir.IntType(1), LANES)


def random_weights(source: np.random.Generator) -> Matrix:
    """Weights to start from when there are no trained ones."""
    floats = np.zeros((WEIGHT_ROWS, LANES))
    floats[:BIAS] = source.normal(0, 0.03, (BIAS, LANES))
    floats[BIAS:OUTPUT, ::2] = 0.5
    floats[OUTPUT:VALUE_ROWS, ::2] = source.normal(0, 0.2, PAIRS)
    weights = aligned_matrix(WEIGHT_ROWS)
    weights[:] = np.rint(floats * ONE)
    return weights


def _signs_address(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    signs = context.make_array(signature.args[0])(context, builder, args[0])
    return builder.gep(builder.bitcast(signs.data, ir.IntType(LANES).as_pointer()), [args[1]])


@instruction
def _note_signs(_typing: Any, signs: Any, index: Any, vector: Any) -> Any:
    """Store a bit for each lane that is above zero."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        positive = builder.fcmp_ordered(">", args[2], ir.Constant(FLOATS.llvm, None))
        bits = builder.bitcast(positive, ir.IntType(LANES))
        builder.store(bits, _signs_address(context, builder, signature, args), align=1)

    return types.void(signs, types.int64, FLOATS), emit


@instruction
def _where_noted(_typing: Any, signs: Any, index: Any, vector: Any) -> Any:
    """Keep the lanes whose bits `_note_signs` set, and zero the rest."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        bits = builder.load(_signs_address(context, builder, signature, args), align=1)
        return builder.select(builder.bitcast(bits, _SIGNS), args[2], ir.Constant(FLOATS.llvm, None))

    return FLOATS(signs, types.int64, FLOATS), emit


@inner
def _add_to(matrix: Matrix, row: int, vector: object) -> None:
    store(matrix, row, add(load(matrix, row), vector))


@compiled
def _pool(chunk: Matrix, weights: Matrix, pools: Matrix, signs: NDArray[np.uint8]) -> None:
    """Run the first layer on each example, as `pool_groups` does, and record the active lanes in `signs`."""
    groups = 0
    for example in range(len(chunk)):
        rows, stage, at = chunk[example], zeros(weights), 0
        while rows[at] != END_STAGE:
            stage = add(stage, load(weights, rows[at]))
            at += 1
        for pool in range(POOLS):
            store(pools, POOLS * example + pool, zeros(weights))
        while rows[at] != END_BOARD:
            group = stage
            at += 1
            while rows[at] >= 0:
                group = add(group, load(weights, rows[at]))
                at += 1
            _add_to(pools, POOLS * example - 1 - rows[at], rectify(group))
            _note_signs(signs, groups, group)
            groups += 1


@compiled
def _unpool(
    chunk: Matrix, by_pools: Matrix, signs: NDArray[np.uint8], gradient: Matrix, used: NDArray[np.bool_]
) -> None:
    """Pass the gradient of the pools back to the rows that made them."""
    groups = 0
    for example in range(len(chunk)):
        rows, at = chunk[example], 0
        while rows[at] != END_STAGE:
            at += 1
        stage_length, by_stage = at, zeros(gradient)
        while rows[at] != END_BOARD:
            first = at = at + 1
            while rows[at] >= 0:
                at += 1
            by_group = _where_noted(signs, groups, load(by_pools, POOLS * example - 1 - rows[at]))
            groups += 1
            by_stage = add(by_stage, by_group)
            for index in range(first, at):
                _add_to(gradient, rows[index], by_group)
                used[rows[index]] = True
        for index in range(stage_length):
            _add_to(gradient, rows[index], by_stage)
            used[rows[index]] = True


@compiled
def _adam_step(
    weights: Matrix,
    average: Matrix,
    gradient: Matrix,
    mean: Matrix,
    square: Matrix,
    used: NDArray[np.bool_],
    rate: float,
) -> None:
    """Apply one Adam update and clear the gradient. To save time, skip rows that the batch did not use."""
    f32 = np.float32
    step, kept = f32(rate), f32(1 - rate * _WEIGHT_DECAY)
    for row in range(VALUE_ROWS):
        if not used[row]:
            continue
        used[row] = row >= HIDDEN
        for lane in range(LANES):
            # The tiny term keeps an idle lane from decaying into subnormal floats, which are slow.
            slope = gradient[row, lane] + f32(1e-12)
            gradient[row, lane] = 0
            mean[row, lane] += f32(0.1) * (slope - mean[row, lane])
            square[row, lane] += f32(0.004) * (slope * slope - square[row, lane])
            change = step * mean[row, lane] / (np.sqrt(square[row, lane]) + f32(0.05))
            weights[row, lane] = kept * weights[row, lane] - change
            average[row, lane] += f32(_AVERAGING) * (weights[row, lane] - average[row, lane])


class Learner:
    """Trains the value function by Adam with weight decay.

    It publishes a moving average of the weights, which plays better than the latest ones.
    """

    def __init__(self, weights: Matrix) -> None:
        self._weights, self._average, self._gradient, self._mean, self._square = (
            aligned_matrix(VALUE_ROWS, np.float32) for _ in range(5)
        )
        self._weights[:] = self._average[:] = weights[:VALUE_ROWS] / ONE
        self._used = np.arange(VALUE_ROWS) >= HIDDEN
        self._pools = aligned_matrix(_CHUNK * POOLS, np.float32)
        self._signs = np.zeros((_CHUNK * EXAMPLE_ROWS, LANES // 8), np.uint8)
        self._steps = 0

    def publish(self, weights: Matrix) -> None:
        """Round the averaged weights to integers, and write them to the matrix that is used for play."""
        weights[:VALUE_ROWS] = np.rint(self._average * ONE)

    def learn(self, examples: Examples, batch: Integers, rate: float) -> float:
        """Take one gradient step on a batch of examples, and return their mean squared error before it."""
        layer = self._weights[HIDDEN:BIAS].reshape(-1, PAIRS, 2).transpose(0, 2, 1).reshape(-1, PAIRS)
        by_layer, squared = np.zeros_like(layer), 0.0
        for start in range(0, len(batch), _CHUNK):
            squared += self._add_gradient(examples, batch[start : start + _CHUNK], layer, by_layer)
        self._gradient[HIDDEN:BIAS] = by_layer.reshape(-1, 2, PAIRS).transpose(0, 2, 1).reshape(-1, LANES)
        self._steps += 1
        rate *= min(1, self._steps / 500)  # Warm up, since Adam's mean squares start at zero.
        _adam_step(self._weights, self._average, self._gradient, self._mean, self._square, self._used, rate)
        return squared / len(batch)

    def _add_gradient(self, examples: Examples, chosen: Integers, layer: Matrix, by_layer: Matrix) -> float:
        """Backpropagate one chunk of examples, and return the sum of their squared errors."""
        chunk, rounds_left = examples.rows[chosen], examples.rounds_left[chosen]
        _pool(chunk, self._weights, self._pools, self._signs)
        pools = self._pools.reshape(_CHUNK, -1)[: len(chosen)]
        hidden = np.maximum(pools @ layer + self._weights[BIAS + rounds_left, ::2], 0)
        output = self._weights[OUTPUT + rounds_left, ::2]
        errors = (hidden * output).sum(1) - examples.to_come[chosen]

        by_output = (errors * _IMPORTANCE[rounds_left])[:, None]
        by_hidden = by_output * output * (hidden > 0)
        by_round = np.eye(7, dtype=np.float32)[:, rounds_left]
        self._gradient[OUTPUT:VALUE_ROWS, ::2] += by_round @ (by_output * hidden)
        self._gradient[BIAS:OUTPUT, ::2] += by_round @ by_hidden
        by_layer += pools.T @ by_hidden
        np.matmul(by_hidden, layer.T, out=pools)
        _unpool(chunk, self._pools, self._signs, self._gradient, self._used)
        return float(errors @ errors)
