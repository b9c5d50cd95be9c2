"""What the value function is told of rivers and lakes, besides all that it is told of any board.

These rows are counted from `first`. They follow all the others, so the weights of a dry variant need none.
"""

import numpy as np
from numpy.typing import NDArray

from bot.ai.engine.jit import count_bits, inner, lowest_bit, wide
from bot.ai.engine.moves import settled
from bot.ai.engine.patterns import APPROACH, SHAPE
from bot.ai.engine.position import Position, beside
from bot.ai.engine.tables import ALL_SPACES, EXITS, FIRST_WATER, FLOOD, RIM, RIVERS, SPACES, STEP
from bot.ai.engine.water import all_water, faced_by, first_body, mouths

_FAR = 7
# Where a river can end: a space with an exit has no other side on the rim.
_ESTUARIES = sum(1 << space for space in SPACES if RIM[space]) - sum(1 << space for space, _, _ in EXITS)

_HELD = 0
_SHAPE = _HELD + 2 * (FLOOD - FIRST_WATER)
_APPROACH = _SHAPE + int(SHAPE.max()) + 1
_PLACE = _APPROACH + int(APPROACH.max()) + 1
_TO_THE_RIM = _PLACE + 16 * 2
_ROOM_AHEAD = _TO_THE_RIM + 9 * 2
_PIER = _ROOM_AHEAD + 10
_MERGING = _PIER + 2 * 2 * 4 * 2
_FLOODS_BESIDE = _MERGING + 3 * 4 * 2
_SIZE = _FLOODS_BESIDE + 4 * 4
_BEHIND = _SIZE + 25
_ENDS = _BEHIND + 13
_RIVER_COST = _ENDS + 3 * 3
_SHORE = _RIVER_COST + 20
_ROOM = _SHORE + 9 * 4
_TO_ANOTHER = _ROOM + 25
_POINTS = _TO_ANOTHER + 9
_BODIES = _POINTS + 28
_AREA = _BODIES + 5
WATER_ROWS = _AREA + 28


@inner
def describe_water_dice(position: Position, rows: NDArray[np.int16], count: int, first: int) -> int:
    if not settled(position):
        for piece in range(FIRST_WATER, FLOOD):
            rows[count] = first + _HELD + 2 * (piece - FIRST_WATER) + position.held[piece] - 1
            count += int(position.held[piece] > 0)
    return count


@inner
def _tiles_to(spaces: int, goal: int, empty: int) -> int:
    """The fewest tiles that lead from some empty spaces to others, or one more than `_FAR` if none do."""
    for tiles in range(1, _FAR + 1):
        if spaces & goal:
            return tiles
        spaces |= beside(spaces) & empty
    return _FAR + 1


@inner
def _within(spaces: int, steps: int, empty: int) -> int:
    for _ in range(steps):
        spaces |= beside(spaces) & empty
    return int(count_bits(spaces))


@inner
def _describe_shore(position: Position, rows: NDArray[np.int16], count: int, first: int, space: int) -> int:
    """An empty space that a lake faces: what a pier there would join, and what water there would."""
    facing, everywhere = wide(position.facing[space]), wide(ALL_SPACES)
    shore = lowest_bit(facing >> 8)
    lake, network = first_body(position.wet, 1 << space + STEP[shore]), position.touching[4 * space + shore]
    ends = facing & 0xFF
    while ends:
        end = lowest_bit(ends)
        ends &= ends - 1
        other = position.touching[4 * space + (end & 3)]
        gained = 0 if other == network else 1 + min(position.size[other], 2)
        pier = (2 * (end >> 2) + ((end ^ shore) & 1)) * 4 + gained
        rows[count] = first + _PIER + 2 * pier + (position.size[network] > 0)
        count += 1
    merges = faced_by(position.wet, ~lake, wide(1)) >> space & 1
    merging = 4 * min(count_bits(facing >> 8), 2) + min(position.size[network], 3)
    rows[count] = first + _MERGING + 2 * merging + merges
    near = beside(1 << space) & position.empty
    once, twice = faced_by(position.wet, everywhere, wide(1)), faced_by(position.wet, everywhere, wide(2))
    rows[count + 1] = first + _FLOODS_BESIDE + 4 * count_bits(near & twice) + count_bits(near & once & ~twice)
    rows[count + 2] = first + _SHAPE + SHAPE[position.around[space]]
    return count + 3


@inner
def describe_bodies(position: Position, rows: NDArray[np.int16], count: int, first: int, end: int) -> int:
    """A group for each river or lake, and for each empty space that one faces. `end` closes a group."""
    wet, empty, is_river = position.wet, position.empty, position.variant == RIVERS
    spaces, described = all_water(wet), 0
    while spaces:
        body = first_body(wet, spaces)
        spaces &= ~body
        size, shores = count_bits(body), faced_by(wet, body, wide(1)) & empty
        behind = min(abs(size - position.water_points), 12)
        waiting, cost = shores & ~described, 0
        described |= shores
        while waiting:
            space = lowest_bit(waiting)
            waiting &= waiting - 1
            place = 4 * abs((space >> 3) - 3) + abs((space & 7) - 3)
            rows[count] = first + _PLACE + 2 * place + (behind == 0)
            rows[count + 1] = first + _ROOM_AHEAD + min(_within(1 << space, wide(2), empty), 9)
            count += 2
            if is_river:
                tiles = _tiles_to(1 << space, wide(_ESTUARIES), empty)
                cost += tiles
                side = lowest_bit(position.facing[space] >> 8)
                rows[count] = first + _TO_THE_RIM + 2 * tiles + (mouths(wet, body) > 0)
                rows[count + 1] = first + _APPROACH + APPROACH[4 * position.around[space] + side]
                count += 2
            else:
                count = _describe_shore(position, rows, count, first, space)
            rows[count] = end
            count += 1

        rows[count] = first + _SIZE + min(size, 24)
        rows[count + 1] = first + _BEHIND + behind
        rows[count + 2] = first + _ROOM + min(_within(shores, wide(3), empty), 24)
        rows[count + 3] = first + _TO_ANOTHER + _tiles_to(shores, faced_by(wet, ~body, wide(1)), empty)
        if is_river:
            rows[count + 4] = first + _ENDS + 3 * mouths(wet, body) + count_bits(shores)
            rows[count + 5] = first + _RIVER_COST + min(cost, 19)
            count += 6
        else:
            nearly = min(count_bits(faced_by(wet, body, wide(2)) & empty), 3)
            rows[count + 4] = first + _SHORE + 4 * min(count_bits(shores), 8) + nearly
            count += 5
        rows[count] = end
        count += 1
    return count


@inner
def describe_all_water(position: Position, rows: NDArray[np.int16], count: int, first: int) -> int:
    """The water's part of the whole board's group."""
    spaces, bodies = all_water(position.wet), 0
    rows[count] = first + _POINTS + min(position.water_points, 27)
    rows[count + 1] = first + _AREA + min(count_bits(spaces), 27)
    while spaces:
        spaces &= ~first_body(position.wet, spaces)
        bodies += 1
    rows[count + 2] = first + _BODIES + min(bodies, 4)
    return count + 3
