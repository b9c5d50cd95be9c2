"""A beam search for the best whole turns.

It draws one move at a time, and after each keeps only the positions with the highest values.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.ai.engine.features.blocks import MAX_ROWS, Rows
from bot.ai.engine.jit import compiled, count_bits, inner, wide
from bot.ai.engine.move_filter import is_rated, look_over, promise
from bot.ai.engine.moves import MAX_OPENINGS, MOVE_NUMBERS, Integers, end_turn, list_moves, make_move, settled
from bot.ai.engine.position import MAX_MOVES, POSITION, Position, Positions, points
from bot.ai.engine.tables import (
    ALL_SPACES,
    CENTRE,
    FIRST_LAVA,
    FIRST_SPECIAL,
    FIRST_WATER,
    PIECE_OF,
    PIECES,
    RIM,
    RIVERS,
    SIDES,
    STEP,
    VOLCANO,
)
from bot.ai.engine.value import ACTIVATION_ROWS, estimate
from bot.ai.engine.water import faced_by
from bot.ai.engine.weights import Matrix, aligned_matrix

MAX_WIDTH = 512
MAX_TURNS = 160
_SEEN_SLOTS = 1 << 16
_UNKNOWN = 1e9
UNFILTERED = 1e3

_CHOICE = np.dtype([("value", "f8"), ("parent", "i4"), ("move", "i4")])
_GAIN = np.dtype([("context", "i8"), ("gain", "f8")])


class Effort(NamedTuple):
    """How hard a search tries."""

    width: int
    """How many positions are kept after each move."""
    margin: float
    """A move is not tried again if it was more than this many points worse than its piece's best move."""
    doubt: float
    """A move is skipped if the move filter rates it this far below the best. `UNFILTERED` skips none."""
    foresight: float = 1.0
    """The weight given to the points still to come. Below 1, the player favours points that it has now."""


class Workspace(NamedTuple):
    """All the memory that a search uses. Nothing left in it affects the next search."""

    openings: Positions
    """Where the turn may start: there are several when a meteor can be aimed or ignored."""
    turns: Positions
    """The best ways to end it, best first."""
    beams: Positions
    """Two halves, used in turn for the current beam and the next."""
    spare: Positions
    choices: NDArray[np.void]
    """The moves that will make the next beam, best first."""
    gains: NDArray[np.void]
    """For each move, how much it changed the value when it was last tried."""
    best_gains: NDArray[np.float64]
    seen: Integers
    """A hash table of the positions that this search has reached."""
    searches: Integers
    """A count of the searches, mixed into `gains` and `seen` so that they never need clearing."""
    valued: Integers
    """A count of the positions valued, which measures work without a clock."""
    moves: Integers
    promises: NDArray[np.float64]
    rows: Rows
    activations: Matrix


def new_workspace() -> Workspace:
    """Allocate a workspace, which can be reused for any number of searches."""
    return Workspace(
        openings=np.zeros(MAX_OPENINGS, POSITION),
        turns=np.zeros(MAX_TURNS, POSITION),
        beams=np.zeros(2 * MAX_WIDTH, POSITION),
        spare=np.zeros(1, POSITION),
        choices=np.zeros(MAX_WIDTH, _CHOICE),
        gains=np.zeros(MOVE_NUMBERS, _GAIN),
        best_gains=np.zeros(len(PIECES)),
        seen=np.zeros(_SEEN_SLOTS, np.int64),
        searches=np.zeros(1, np.int64),
        valued=np.zeros(1, np.int64),
        moves=np.zeros(MOVE_NUMBERS, np.int64),
        promises=np.zeros(MOVE_NUMBERS),
        rows=np.zeros(MAX_ROWS, np.int16),
        activations=aligned_matrix(ACTIVATION_ROWS),
    )


@inner
def _value(work: Workspace, weights: Matrix, position: Position, effort: Effort) -> float:
    """Estimate a position's final score, with the points still to come scaled by `effort.foresight`."""
    work.valued[0] += 1
    value = estimate(position, weights, work.rows, work.activations)
    return value if effort.foresight == 1 else value - (1 - effort.foresight) * (value - points(position))


@compiled
def value_without_search(work: Workspace, weights: Matrix, position: Position) -> float:
    """Estimate a position's final score by the value function alone."""
    return estimate(position, weights, work.rows, work.activations)


@inner
def _scramble(number: int) -> int:
    """Hash an integer."""
    number = (number + 1) * 0x2545F4914F6CDD1D
    return (number ^ number >> 29) * 0x5851F42D4C957F2D


@inner
def _starts_water_well(position: Position, move: int) -> bool:
    """Whether a water die that joins nothing is worth trying.

    It is if it starts a river from the rim while no other can grow, starts the first lake in the centre, or
    floods a space.
    """
    space, water = move & 63, SIDES[move >> 6] >> 8
    if position.variant == RIVERS:
        growing = faced_by(position.wet, wide(ALL_SPACES), wide(1)) & position.empty
        return bool(water & RIM[space] and not growing)
    if not position.water_points:
        return bool(CENTRE >> space & 1)
    floods = False
    for side in range(4):
        if (water & ~RIM[space]) >> side & 1 and position.empty >> space + STEP[side] & 1:
            floods |= count_bits(position.facing[space + STEP[side]] >> 8) == 2
    return floods


@inner
def _is_sensible(position: Position, move: int, blocked: bool) -> bool:
    """Whether a legal move is worth searching.

    The specials, volcanoes and water that this rules out are hardly ever good, and would be most of the work.
    """
    piece, space = PIECE_OF[move >> 6], move & 63
    if piece >= FIRST_WATER:
        return bool(SIDES[move >> 6] & position.facing[space]) or _starts_water_well(position, move)
    if piece == VOLCANO:
        for index in range(position.move_count):
            if PIECE_OF[position.moves[index] >> 6] == VOLCANO:
                return False
        return bool(blocked or count_bits(RIM[space]) == 2)  # Two dice can close a corner's lake.
    if FIRST_SPECIAL <= piece < FIRST_LAVA and position.specials_left <= position.rounds_left:
        return bool(count_bits(SIDES[move >> 6] & position.facing[space]) >= 2)
    return True


@inner
def list_sensible_moves(position: Position, moves: Integers) -> tuple[int, bool, bool]:
    """List the legal moves that are worth searching. Return the same three values as `list_moves`."""
    count, may_end, blocked = list_moves(position, moves)
    kept = 0
    for at in range(count):
        moves[kept] = moves[at]
        kept += _is_sensible(position, moves[at], blocked)
    return kept, may_end, blocked


@inner
def _drop_unpromising(
    work: Workspace, weights: Matrix, position: Position, count: int, may_end: bool, doubt: float
) -> int:
    """Remove the moves that the move filter rates over `doubt` below the best. Return how many are left."""
    look_over(position, weights, work.rows, work.activations)
    best = 0.0 if may_end else -_UNKNOWN
    for at in range(count):
        work.promises[at] = _UNKNOWN
        if is_rated(position, work.moves[at]):
            work.promises[at] = promise(position, work.moves[at], weights, work.activations)
            best = max(best, work.promises[at])
    kept = 0
    for at in range(count):
        work.moves[kept] = work.moves[at]
        kept += work.promises[at] >= best - doubt
    return kept


@inner
def _context(parent: Position, move: int, search: int) -> int:
    """A number for a move's circumstances: the search, the opening and what surrounds the move's space.

    The gain remembered for a move is trusted only while this number stays the same.
    """
    context: int = (search * MAX_OPENINGS + parent.opening) * 4096 + parent.around[move & 63]
    return context


@inner
def _try_moves(work: Workspace, weights: Matrix, index: int, effort: Effort, chosen: int) -> int:
    """Value the moves from one beam position, and merge the best into `work.choices`. Return its length.

    A move's gain, the change that it makes to the value, depends little on what is drawn elsewhere. So a move
    is skipped if its last gain was more than `margin` below the best gain for the same piece. For a piece
    that need not be drawn, leaving it out counts as a gain of zero.
    """
    parent, child, choices, search = work.beams[index], work.spare[0], work.choices, work.searches[0]
    width, margin, doubt, _ = effort
    count, may_end, blocked = list_sensible_moves(parent, work.moves)
    if count > 1 and doubt < UNFILTERED:
        count = _drop_unpromising(work, weights, parent, count, may_end, doubt)
    for piece in range(len(work.best_gains)):
        optional = piece >= VOLCANO or FIRST_SPECIAL <= piece < FIRST_LAVA
        work.best_gains[piece] = 0 if optional and not blocked else -_UNKNOWN
    for at in range(count):
        move = work.moves[at]
        if work.gains[move].context == _context(parent, move, search):
            piece = PIECE_OF[move >> 6]
            work.best_gains[piece] = max(work.best_gains[piece], work.gains[move].gain)

    for at in range(count):
        move = work.moves[at]
        last, context = work.gains[move], _context(parent, move, search)
        if last.context == context and last.gain < work.best_gains[PIECE_OF[move >> 6]] - margin:
            continue
        key = parent.key + _scramble(move)  # The same moves in another order have the same key.
        slot = key >> 40 & _SEEN_SLOTS - 1
        if work.seen[slot] == key + search:
            continue
        work.seen[slot] = key + search
        work.spare[0] = parent
        make_move(child, move)
        value = _value(work, weights, child, effort)
        last.context, last.gain = context, value - parent.value
        if chosen < width or value > choices[width - 1].value:
            chosen = min(chosen + 1, width)
            rank = chosen - 1
            while rank and choices[rank - 1].value < value:
                choices[rank] = choices[rank - 1]
                rank -= 1
            choices[rank].value, choices[rank].parent, choices[rank].move = value, index, move
    return chosen


@inner
def _keep_turn(work: Workspace, weights: Matrix, index: int, effort: Effort, wanted: int, found: int) -> int:
    """Add a beam position to `work.turns` if the turn may end there and it is among the best `wanted`.

    Return the number of turns now held.
    """
    turn, turns = work.spare[0], work.turns
    work.spare[0] = work.beams[index]
    if not settled(turn):
        if not list_moves(turn, work.moves)[1]:
            return found
        end_turn(turn)
        turn.value = _value(work, weights, turn, effort)
    if found < wanted or turn.value > turns[wanted - 1].value:
        end_turn(turn)
        found = min(found + 1, wanted)
        rank = found - 1
        while rank and turns[rank - 1].value < turn.value:
            turns[rank] = turns[rank - 1]
            rank -= 1
        turns[rank] = turn
    return found


@compiled
def search_turn(work: Workspace, weights: Matrix, openings: int, effort: Effort, wanted: int) -> int:
    """Find the best ways to finish a turn, starting from the first `openings` of `work.openings`.

    Up to `wanted` of them are written to `work.turns`, best first. Return how many were found.
    """
    work.searches[0] += 1
    beams = work.beams
    for index in range(openings):
        beams[index] = work.openings[index]
        beams[index].opening, beams[index].key = index, _scramble(MOVE_NUMBERS + index)
        beams[index].value = _value(work, weights, beams[index], effort)
    first, size, found = 0, openings, wide(0)
    while size:
        chosen = wide(0)
        for index in range(first, first + size):
            found = _keep_turn(work, weights, index, effort, wanted, found)
            if beams[index].move_count < MAX_MOVES:
                chosen = _try_moves(work, weights, index, effort, chosen)
        first, size = MAX_WIDTH - first, chosen
        for rank in range(size):
            choice, move = work.choices[rank], wide(work.choices[rank].move)
            beams[first + rank] = beams[choice.parent]
            make_move(beams[first + rank], move)
            beams[first + rank].value = choice.value
            beams[first + rank].key += _scramble(move)
    return found
