"""The fast board: one NumPy record that keeps its networks, lines and score current as tiles are drawn.

A *network* is a set of connected routes, which scores for its exits. A *line* is a set of spaces joined by
one kind of route, within which a longest route is sought.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from bot.ai.engine.jit import count_bits, inner, lowest_bit, scratch, wide
from bot.ai.engine.tables import (
    ALL_SPACES,
    CENTRE,
    EXIT_POINTS,
    EXITS,
    FIRST_TILE,
    FLOOD,
    LAKE,
    LAKES,
    OVERPASS,
    PIECE_OF,
    PIECES,
    RAILWAY,
    RIM,
    RIVERS,
    SEES_EXIT,
    SEES_HAZARD,
    SEES_RIM,
    SHOWS,
    SIDES,
    SLOTS,
    SPACES,
    STEP,
)
from bot.ai.engine.water import best_river, faced_by, smallest_lake

Position: TypeAlias = Any
Positions: TypeAlias = NDArray[np.void]

# Networks and lakes share one numbering. A tile's two separate parts take `2 * space` and `2 * space + 1`,
# and the exits come after those. A merged network takes the number of its newest tile.
NETWORK_NUMBERS = 128
MAX_MOVES = 12

POSITION = np.dtype(
    [
        # The board. Whatever follows from `tile` and `craters` can be worked out afresh by `rebuild`.
        ("empty", "i8"),  # Spaces without a tile, craters among them.
        ("craters", "i8"),
        ("faced", "i8"),  # Spaces that an exit, a route or lava points at.
        ("lava", "i8"),
        ("lakes", "i8"),  # For each lava lake, the space that it is numbered after. In Rivers, all water.
        ("wet", "i8", 4),  # By side, the spaces that have a river or a lake's water there.
        ("facing", "i2", SLOTS),  # What points at each space, in the form of `SIDES`.
        ("around", "i2", SLOTS),  # What each space sees, three bits a side.
        ("tile", "i1", SLOTS),
        ("touching", "i1", 4 * SLOTS),  # By space and side, the network or lake that points there.
        ("size", "i1", NETWORK_NUMBERS),  # The exits of a network, or the spaces of a lake.
        ("leaks", "i1", NETWORK_NUMBERS),  # The open sides of a lake.
        ("links", "i1", (2, SLOTS)),  # By kind and space, the sides joined to a neighbour.
        ("line", "i1", (2, SLOTS)),  # By kind and space, a number shared by the spaces of one line.
        ("reach", "i1", (2, SLOTS)),  # The longest route that starts here. Kept only where a line ends.
        ("longest", "i2", 2),
        ("exit_points", "i2"),
        ("largest_lake", "i2"),
        ("closed_lakes", "i2"),
        ("water_points", "i2"),
        ("open_ends", "i2"),
        # The game and the turn.
        ("variant", "i1"),
        ("revisit", "i1"),
        ("rounds_left", "i1"),  # Not counting the current round.
        ("mark", "i1"),  # The last space that a meteor hit.
        ("held", "i1", len(PIECES)),  # How many of each die are left, and 1 for each unused special.
        ("route_dice", "i1"),
        ("specials_left", "i1"),
        ("special_spent", "i1"),  # Whether a special has been used in this round.
        ("lava_owed", "i1"),  # Whether a lava die must still be drawn in this round.
        # The search.
        ("opening", "i1"),  # Which of the starting positions this one grew from.
        ("move_count", "i1"),
        ("moves", "i2", MAX_MOVES),
        ("key", "i8"),  # A hash of the opening and the moves, whatever their order.
        ("value", "f8"),  # The estimated final score.
    ],
    align=True,
)


def _blank_board() -> tuple[NDArray[np.int16], NDArray[np.int16], NDArray[np.int8]]:
    """The `facing`, `around` and `touching` fields of an empty board."""
    facing, around = np.zeros((2, SLOTS), np.int16)
    touching = np.full(4 * SLOTS, -1, np.int8)
    for space in SPACES:
        around[space] = sum(SEES_RIM << 3 * side for side in range(4) if RIM[space] >> side & 1)
    for number, (space, side, kind) in enumerate(EXITS):
        facing[space] = 1 << 4 * kind + side
        around[space] = (SEES_EXIT + kind) << 3 * side
        touching[4 * space + side] = 2 * SLOTS + number
    return facing, around, touching


_BLANK_FACING, BLANK_AROUND, _BLANK_TOUCHING = _blank_board()
_EXIT_SPACES = sum(1 << space for space, _, _ in EXITS)


@inner
def beside(spaces: int) -> int:
    """The spaces next to any of these."""
    return (spaces << 1 | spaces >> 1 | spaces << 8 | spaces >> 8) & ALL_SPACES


@inner
def _show(position: Position, space: int, side: int, sight: int) -> None:
    """Set what the neighbour on this side of a space sees of it."""
    neighbour, shift = space + STEP[side], 3 * (side ^ 2)
    position.around[neighbour] = position.around[neighbour] & ~(7 << shift) | sight << shift


@inner
def _join(position: Position, space: int, sides: int, number: int) -> None:
    """Merge these sides of a tile, and all that they meet, into one network or lake numbered `number`.

    A river is stored like a lava lake. In Lakes, water is part of a network, and its open sides are no
    errors.
    """
    is_lake = sides >> 4 * LAKE != 0 and position.variant != LAKES
    size, leaks = int(is_lake), 0
    while sides:
        bit = lowest_bit(sides)
        sides &= sides - 1
        kind, side = bit >> 2, bit & 3
        inland = not RIM[space] >> side & 1
        neighbour = space + STEP[side]
        costs = is_lake or kind != LAKE
        if position.facing[space] >> bit & 1:
            leaks -= inland and costs
            if inland and kind != LAKE:
                position.links[kind, space] |= 1 << side
                position.links[kind, neighbour] |= 1 << (side ^ 2)
            other = position.touching[4 * space + side]
            if other != number:
                size += position.size[other]
                if is_lake:
                    position.leaks[number] += position.leaks[other]
                    position.lakes &= ~(1 << (other >> 1))
                else:
                    position.exit_points -= EXIT_POINTS[position.size[other]]
                renamed = np.int8(number)
                for end in range(4 * SLOTS):
                    position.touching[end] = (
                        renamed if position.touching[end] == other else position.touching[end]
                    )
        elif inland:
            leaks += costs
            position.facing[neighbour] |= 1 << (bit ^ 2)
            position.faced |= 1 << neighbour
            position.touching[4 * neighbour + (side ^ 2)] = number
    position.size[number] = size
    position.open_ends += leaks
    if is_lake:
        position.leaks[number] += leaks
    else:
        position.exit_points += EXIT_POINTS[size]


@inner
def _attach(position: Position, space: int, tile: int) -> None:
    """Put a tile on an empty space and bring everything up to date but the lines."""
    position.tile[space] = tile
    position.empty &= ~(1 << space)
    position.craters &= ~(1 << space)
    for side in range(4):
        if not RIM[space] >> side & 1:
            _show(position, space, side, SHOWS[tile, side])
    sides = SIDES[tile]
    apart = sides & (0x0F0 if PIECE_OF[tile] == OVERPASS else 0xF00)
    apart *= position.variant != LAKES or PIECE_OF[tile] == OVERPASS
    for part in range(2):
        joined = apart if part else sides & ~apart
        if joined:
            _join(position, space, joined, 2 * space + part)
    if sides >> 4 * LAKE and position.variant >= RIVERS:
        for side in range(4):
            position.wet[side] |= (sides >> 4 * LAKE + side & 1) << space
        if position.variant == RIVERS:
            position.lakes |= 1 << space
            position.water_points = best_river(position.wet)
        else:
            position.water_points = smallest_lake(position.wet)
    elif sides >> 4 * LAKE:
        position.lava |= 1 << space
        position.lakes |= 1 << space
        lakes, largest, closed = position.lakes, 0, 0
        while lakes:
            lake = 2 * lowest_bit(lakes) + 1
            lakes &= lakes - 1
            largest = max(largest, position.size[lake])
            closed += position.leaks[lake] == 0
        position.largest_lake, position.closed_lakes = largest, closed


@inner
def _longest_from(position: Position, kind: int, start: int) -> int:
    """The length of the longest route that starts at a space, found by trying them all.

    Under the `classic` rule a route uses each space once, and under `revisit` each border between spaces.
    """
    pending = scratch(512)
    space, length, used, used_upright = start, 1, 0 if position.revisit else 1 << start, 0
    best = top = 0
    while True:
        best = max(best, length)
        links = wide(position.links[kind, space])
        while links:
            side = lowest_bit(links)
            links &= links - 1
            neighbour = space + STEP[side]
            bit, upright_bit = 1 << neighbour, 0
            if position.revisit:
                border = 1 << min(space, neighbour)
                bit, upright_bit = (0, border) if side & 1 else (border, 0)
            if not (used & bit or used_upright & upright_bit):
                pending[top] = neighbour | (length + 1) << 6
                pending[top + 1] = used | bit
                pending[top + 2] = used_upright | upright_bit
                top += 3
        if not top:
            return best
        top -= 3
        space, length = pending[top] & 63, pending[top] >> 6
        used, used_upright = pending[top + 1], pending[top + 2]


@inner
def _measure_line(position: Position, kind: int, start: int) -> int:
    """Update `line`, `reach` and `longest` for the line through a space, and return its spaces."""
    members = waiting = 1 << start
    ends = link_count = 0
    while waiting:
        space = lowest_bit(waiting)
        waiting &= waiting - 1
        position.line[kind, space] = start
        links = wide(position.links[kind, space])
        link_count += count_bits(links)
        if count_bits(links) < 2 or SIDES[position.tile[space]] >> 4 * kind & 15 & ~links & ~RIM[space]:
            ends |= 1 << space
        here = 1 << space
        linked = (here >> 8) * (links & 1) | (here << 1) * (links >> 1 & 1)
        linked |= (here << 8) * (links >> 2 & 1) | (here >> 1) * (links >> 3)
        waiting |= linked & ~members
        members |= linked
    if link_count >= 2 * count_bits(members):  # With a ring in it, the longest route may start anywhere.
        ends = members
    while ends:
        space = lowest_bit(ends)
        ends &= ends - 1
        length = _longest_from(position, kind, space)
        position.reach[kind, space] = length
        position.longest[kind] = max(position.longest[kind], length)
    return members


@inner
def rebuild(position: Position) -> None:
    """Recompute the board's other fields from its tiles and craters, as is needed after erasing."""
    position.empty, position.faced = ALL_SPACES, _EXIT_SPACES
    position.lava = position.lakes = 0
    position.exit_points = position.largest_lake = position.closed_lakes = position.open_ends = 0
    position.wet[0] = position.wet[1] = position.wet[2] = position.wet[3] = position.water_points = 0
    for space in range(SLOTS):
        position.facing[space], position.around[space] = _BLANK_FACING[space], BLANK_AROUND[space]
        position.links[0, space] = position.links[1, space] = 0
    for end in range(4 * SLOTS):
        position.touching[end] = _BLANK_TOUCHING[end]
    for number in range(NETWORK_NUMBERS):
        position.size[number], position.leaks[number] = number >= 2 * SLOTS, 0
    for space in range(SLOTS):
        if position.tile[space]:
            _attach(position, space, wide(position.tile[space]))
        elif position.craters >> space & 1:
            for side in range(4):
                if not RIM[space] >> side & 1:
                    _show(position, space, side, wide(SEES_HAZARD))
    for kind in range(RAILWAY + 1):
        position.longest[kind] = measured = 0
        for space in range(SLOTS):
            if SIDES[position.tile[space]] >> 4 * kind & 15 and not measured >> space & 1:
                measured |= _measure_line(position, kind, space)


@inner
def draw(position: Position, space: int, tile: int) -> None:
    """Draw a tile, replacing any that is there, and flood the spaces that a lake now surrounds."""
    if position.tile[space]:
        position.tile[space] = tile
        rebuild(position)
        return
    _attach(position, space, tile)
    while position.variant == LAKES:
        flooding = faced_by(position.wet, wide(ALL_SPACES), wide(3)) & position.empty
        if not flooding:
            break
        _attach(position, lowest_bit(flooding), wide(FIRST_TILE[FLOOD]))
    for kind in range(RAILWAY + 1):
        if SIDES[tile] >> 4 * kind & 15:
            _measure_line(position, kind, space)


@inner
def points(position: Position) -> int:
    """The score as the board stands."""
    craters, crater_ends = position.craters, 0
    while craters:
        space = lowest_bit(craters)
        craters &= craters - 1
        crater_ends += count_bits(position.facing[space] & ~_BLANK_FACING[space])
    centre = count_bits(CENTRE & (~position.empty | position.craters))
    routes = position.exit_points + position.longest[0] + position.longest[1]
    errors = position.open_ends - crater_ends
    expansion = position.largest_lake + 5 * position.closed_lakes + 2 * crater_ends + position.water_points
    score: int = routes + centre + expansion - errors
    return score
