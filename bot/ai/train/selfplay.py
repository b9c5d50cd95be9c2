"""Play games with the current weights, and turn their positions into examples to learn from."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.ai.engine import tables
from bot.ai.engine.beam import Workspace, search_turn
from bot.ai.engine.features import END_BOARD, Rows, describe
from bot.ai.engine.jit import compiled, inner, wide
from bot.ai.engine.moves import Integers, list_moves, make_move, open_round, settled
from bot.ai.engine.position import Position, Positions, points, rebuild
from bot.ai.engine.tables import SLOTS
from bot.ai.engine.value import Matrix

EXAMPLE_ROWS = 640
# How much of a position's target comes from how the game went on, and not from the next estimate.
_TRACE = 0.15
# The share of turns that start with a random move, so that bad moves are learned to be bad.
_EXPLORATION = 0.1
_MARGIN = 1.5


class Examples(NamedTuple):
    """A ring of the latest examples."""

    rows: Rows
    rounds_left: NDArray[np.int64]
    to_come: NDArray[np.float32]
    written: Integers


def new_examples(capacity: int) -> Examples:
    rows = np.zeros((capacity, EXAMPLE_ROWS), np.int16)
    return Examples(rows, np.zeros(capacity, np.int64), np.zeros(capacity, np.float32), np.zeros(1, np.int64))


def _twin_tile(tile: str) -> int:
    """Mirror a tile in the diagonal and swap highway with railway, which maps the exits onto themselves."""
    return tables.TILES.index(tile[3::-1].translate(str.maketrans("HR", "RH")) + tile[4:])


_TWIN_TILE = np.array([_twin_tile(tile) for tile in tables.TILES])
_TWIN_PIECE = tables.PIECE_OF[_TWIN_TILE[tables.FIRST_TILE[:-1]]]
_TWIN_SPACE = np.array(
    [space % 8 * 8 + space // 8 if space in tables.SPACES else space for space in range(SLOTS)]
)


@inner
def _make_twin(position: Position, twin: Position) -> None:
    """Turn a copy of a position into the one that is just as good with highway and railway swapped."""
    twin.craters, twin.mark = 0, _TWIN_SPACE[position.mark]
    for space in range(SLOTS):
        twin.tile[_TWIN_SPACE[space]] = _TWIN_TILE[position.tile[space]]
        twin.craters |= (position.craters >> space & 1) << _TWIN_SPACE[space]
    for piece in range(len(_TWIN_PIECE)):
        twin.held[_TWIN_PIECE[piece]] = position.held[piece]
    rebuild(twin)


@inner
def _add_example(examples: Examples, work: Workspace, position: Position, target: float) -> None:
    if settled(position) and not position.rounds_left:
        return
    work.spare[0] = position
    _make_twin(position, work.spare[0])
    for version in (position, work.spare[0]):
        describe(version, work.rows)
        slot = examples.written[0] % len(examples.to_come)
        length = 1
        while work.rows[length - 1] != END_BOARD:
            length += 1
        if length <= EXAMPLE_ROWS:
            for at in range(length):
                examples.rows[slot, at] = work.rows[at]
            examples.rounds_left[slot] = position.rounds_left
            examples.to_come[slot] = target - points(position)
            examples.written[0] += 1


@compiled
def play_for_examples(
    examples: Examples,
    work: Workspace,
    weights: Matrix,
    history: Positions,
    rolls: Integers,
    chances: NDArray[np.float64],
    width: int,
) -> float:
    """Play one game from `history[0]`, add its examples, and return its score.

    Round `r` keeps its opening at `2 * r + 1` in the history and its end at `2 * r + 2`.
    """
    for round in range(len(rolls)):
        openings = open_round(history[2 * round], rolls[round], work.openings)
        search_turn(work, weights, openings, width, _MARGIN, wide(1))
        best, opening = work.turns[0].value, work.turns[0].opening
        if chances[round, 0] < _EXPLORATION:
            opening = int(chances[round, 1] * openings)
        history[2 * round + 1] = work.openings[opening]
        history[2 * round + 1].value = best
        if chances[round, 0] < _EXPLORATION:
            work.openings[0] = work.openings[opening]
            count = list_moves(work.openings[0], work.moves)[0]
            if count and chances[round, 0] < _EXPLORATION * (1 if openings == 1 else 0.5):
                make_move(work.openings[0], work.moves[int(chances[round, 2] * count)])
            search_turn(work, weights, wide(1), width, _MARGIN, wide(1))
        history[2 * round + 2] = work.turns[0]

    target = score = history[2 * len(rolls)].value
    for round in range(len(rolls) - 1, -1, -1):
        position, ended = history[2 * round + 1], history[2 * round + 2]
        surprise = _TRACE * (target - ended.value)
        _add_example(examples, work, ended, target)
        target = position.value + surprise  # The best turn's value: a random move is not held against it.
        _add_example(examples, work, position, target)
        for index in range(ended.move_count - 1):
            make_move(position, wide(ended.moves[index]))
            if not settled(position):
                _add_example(examples, work, position, ended.value + surprise)
    return float(score)
