"""Play games with the current weights, and turn their positions into examples to learn from."""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from bot.ai.engine import tables
from bot.ai.engine.beam import Effort, Workspace, list_sensible_moves, search_turn
from bot.ai.engine.features.blocks import END_BOARD, Rows
from bot.ai.engine.features.board import EVERYTHING, describe
from bot.ai.engine.jit import compiled, inner, wide
from bot.ai.engine.move_filter import is_rated, look_over, promise
from bot.ai.engine.moves import Integers, list_moves, make_move, open_round, settled
from bot.ai.engine.position import Position, Positions, points, rebuild
from bot.ai.engine.tables import SLOTS
from bot.ai.engine.value import estimate
from bot.ai.engine.weights import Matrix
from bot.ai.train.imitation import imitate

Chances: TypeAlias = NDArray[np.float64]

EXAMPLE_ROWS = 640
# The lambda of TD(lambda): the share of a target that comes from later rounds, not from the next estimate.
_TRACE = 0.3
# The share of turns that start with a random move, so that the network also sees bad moves.
_EXPLORATION = 0.05
# The share of turns after which the game goes on from a runner-up, since the expert must judge those too.
_STRAYING, _RUNNERS_UP = 0.25, 4
# The share of the positions along a detour that become examples, and how freely it picks its moves.
_SAMPLED, _TEMPERATURE = 0.45, 1.5
_DETOUR_MOVES = 4
CHANCES = 6 + 2 * _DETOUR_MOVES
"""How many random numbers each round uses."""


class Examples(NamedTuple):
    """A ring buffer of positions to learn from: each one's features, rounds left and points to come."""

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
    """Change `twin`, a copy of `position`, into its mirror image with highway and railway swapped.

    The twin is worth exactly as much, so it is a second example for free.
    """
    twin.craters, twin.mark = 0, _TWIN_SPACE[position.mark]
    for space in range(SLOTS):
        twin.tile[_TWIN_SPACE[space]] = _TWIN_TILE[position.tile[space]]
        twin.craters |= (position.craters >> space & 1) << _TWIN_SPACE[space]
    for piece in range(len(_TWIN_PIECE)):
        twin.held[_TWIN_PIECE[piece]] = position.held[piece]
    rebuild(twin)


@inner
def _add_example(examples: Examples, work: Workspace, position: Position, target: float) -> None:
    """Store a position and its twin, with `target` as the final score to learn. Skip a finished game."""
    if settled(position) and not position.rounds_left:
        return
    work.spare[0] = position
    _make_twin(position, work.spare[0])
    for version in (position, work.spare[0]):
        describe(version, work.rows, EVERYTHING)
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


@inner
def _first_sight(work: Workspace, weights: Matrix, ended: Position, roll: Integers) -> float:
    """Estimate the final score after a roll, by the value function alone with no search."""
    best = -np.inf
    for index in range(open_round(ended, roll, work.openings)):
        best = max(best, estimate(work.openings[index], weights, work.rows, work.activations))
    return best


@inner
def _luck(work: Workspace, weights: Matrix, ended: Position, roll: Integers, others: Integers) -> float:
    """Estimate how many points better a roll is than the mean of `others`.

    This is zero on average, so subtracting it from a target removes noise and adds no bias.
    """
    usual = 0.0
    for index in range(len(others)):
        usual += _first_sight(work, weights, ended, others[index])
    return _first_sight(work, weights, ended, roll) - usual / len(others)


@inner
def _likely_move(work: Workspace, weights: Matrix, position: Position, chance: float) -> int:
    """Pick a random move, favouring those that the move filter rates highly. Return -1 if there is none."""
    count = list_sensible_moves(position, work.moves)[0]
    look_over(position, weights, work.rows, work.activations)
    odds = 0.0
    for at in range(count):
        if is_rated(position, work.moves[at]):
            odds += np.exp(promise(position, work.moves[at], weights, work.activations) / _TEMPERATURE)
        work.promises[at] = odds
    for at in range(count):
        if work.promises[at] > chance * odds:
            return int(work.moves[at])
    return -1


@inner
def _take_detour(
    examples: Examples, work: Workspace, weights: Matrix, effort: Effort, walker: Positions, chances: Chances
) -> None:
    """Make a few plausible moves from `walker[0]`, and store some of the half-finished turns as examples.

    Positions taken only from the best turn would not teach the network what a poor start looks like.
    """
    position = walker[0]
    for step in range(_DETOUR_MOVES):
        move = _likely_move(work, weights, position, chances[2 * step])
        if move < 0:
            return
        make_move(position, move)
        if settled(position):
            return
        if chances[2 * step + 1] < _SAMPLED:
            work.openings[0] = position
            if search_turn(work, weights, wide(1), effort, wide(1)):
                _add_example(examples, work, position, work.turns[0].value)


@compiled
def play_for_examples(
    examples: Examples,
    work: Workspace,
    weights: Matrix,
    exact: Matrix,
    history: Positions,
    rolls: Integers,
    other_rolls: Integers,
    chances: Chances,
    effort: Effort,
    filter_rate: float,
) -> float:
    """Play one game from `history[0]`, add its examples and train the move filter.

    Return the score, less its luck and plus the estimated cost of exploring, or NaN after a dead end.

    `history` gets round `r`'s opening at `2 * r + 1` and its end at `2 * r + 2`. Its last place is scratch.
    """
    correction, walker = 0.0, history[-1:]
    position = walker[0]
    for round in range(len(rolls)):
        explores, which_opening, which_move = chances[round, 0], chances[round, 1], chances[round, 2]
        which_step, strays, which_turn = chances[round, 3], chances[round, 4], chances[round, 5]
        openings = open_round(history[2 * round], rolls[round], work.openings)
        found = search_turn(work, weights, openings, effort, wide(_RUNNERS_UP + 1))
        if not found:  # A narrow beam can run into a dead end when lava is blocked.
            return np.nan
        best = work.turns[0]
        history[2 * round + 1] = walker[0] = work.openings[best.opening]
        start = history[2 * round + 1]
        start.value = best.value
        for index in range(int(which_step * (best.move_count + 1))):
            make_move(position, wide(best.moves[index]))
        imitate(work, weights, exact, position, best, filter_rate)

        if explores < _EXPLORATION:
            walker[0] = work.openings[int(which_opening * openings)]
            count = list_moves(position, work.moves)[0]
            if count and explores < _EXPLORATION * (1 if openings == 1 else 0.5):
                make_move(position, work.moves[int(which_move * count)])
            work.openings[0] = position
            found = search_turn(work, weights, wide(1), effort, wide(_RUNNERS_UP + 1))
            if not found:
                return np.nan
            _add_example(examples, work, position, work.turns[0].value)
        history[2 * round + 2] = work.turns[int(which_turn * found) if strays < _STRAYING else 0]
        correction += start.value - history[2 * round + 2].value
        walker[0] = start
        _take_detour(examples, work, weights, effort, walker, chances[round, 6:])

    target = score = history[2 * len(rolls)].value
    for round in range(len(rolls) - 1, -1, -1):
        start, ended = history[2 * round + 1], history[2 * round + 2]
        _add_example(examples, work, ended, target)
        # Start from the best turn's value, so that an exploring move does not lower the opening's target.
        target = start.value + _TRACE * (target - ended.value)
        _add_example(examples, work, start, target)
        luck = _luck(work, weights, history[2 * round], rolls[round], other_rolls)
        target -= luck
        correction -= luck
    return float(score + correction)
