"""The features of the game's stage and of the whole board, and `describe`, which gathers all features."""

import numpy as np

from bot.ai.engine.features import blocks as block
from bot.ai.engine.features.blocks import (
    END_BOARD,
    END_STAGE,
    Rows,
)
from bot.ai.engine.features.lines import describe_lines
from bot.ai.engine.features.networks import describe_networks, list_networks, measure_rings
from bot.ai.engine.features.scratchpad import (
    FOR_BOARD,
)
from bot.ai.engine.features.spaces import describe_spaces
from bot.ai.engine.features.water import describe_all_water, describe_bodies, describe_water_dice
from bot.ai.engine.jit import count_bits, inner, scratch, wide
from bot.ai.engine.moves import landing, settled
from bot.ai.engine.position import Position
from bot.ai.engine.tables import CENTRE, FIRST_LAVA, FIRST_SPECIAL, METEOR, RIVERS, VOLCANO

# Values for `only_spaces`. With Python's True and False, Numba would compile `describe` once for each.
EVERYTHING, ONLY_SPACES = np.False_, np.True_
_MIRROR_3 = np.array([0, 4, 2, 6, 1, 5, 3, 7])


@inner
def _describe_stage(position: Position, rows: Rows) -> int:
    """Write the first group: the rounds left, the rules, and the dice and specials in hand."""
    drawing = not settled(position)
    may_spend = drawing and not position.special_spent
    specials = min(position.specials_left, position.rounds_left + may_spend)
    rows[0] = block.STAGE + 5 * position.rounds_left + position.route_dice
    rows[1] = block.SPECIALS_LEFT + 8 * position.rounds_left + 2 * specials + (may_spend and specials > 0)
    rows[2] = block.RULES + 2 * position.lava_owed + position.revisit
    count = 3
    for piece in range(VOLCANO):
        counts = specials > 0 if FIRST_SPECIAL <= piece < FIRST_LAVA else drawing
        rows[count] = block.HELD + 3 * piece + position.held[piece] - 1
        count += counts & (position.held[piece] > 0)
    if position.variant >= RIVERS and drawing:
        count = describe_water_dice(position, rows, wide(count))
    rows[count] = END_STAGE
    return count + 1


@inner
def _describe_layout(position: Position, rows: Rows, count: int) -> int:
    """Add features for which parts of the board are full, its water, and where the next meteor may land."""
    free_centre = CENTRE & position.empty & ~position.craters
    rows[count] = block.CENTRE + 10 * count_bits(free_centre) + count_bits(free_centre & position.faced)
    count += 1
    for corner in range(4):
        shape = 0
        for step in range(3):
            row = position.empty >> 8 * (6 - step if corner & 1 else step)
            shape = 8 * shape + (_MIRROR_3[row >> 4 & 7] if corner & 2 else row & 7)
        rows[count] = block.CORNER + shape
        count += 1
    if position.variant >= RIVERS:
        count = describe_all_water(position, rows, count)
    if position.variant == METEOR and position.rounds_left:
        rows[count] = block.MARK + 4 * abs((position.mark >> 3) - 3) + abs((position.mark & 7) - 3)
        count += 1
        for side in range(4):
            for flown in range(3):
                space = landing(position, side, flown + 1)
                if position.tile[space]:
                    target = 5 + count_bits(position.links[0, space] | position.links[1, space])
                else:
                    target = count_bits(position.facing[space])
                rows[count] = block.TARGET + 12 * flown + target
                count += 1
    return count


@inner
def describe(position: Position, rows: Rows, only_spaces: np.bool_) -> None:
    """Write all of a position's features to `rows`, ending with the whole board's group.

    With `only_spaces`, which is enough for the move filter, leave out lines, networks and the layout.
    """
    listed, numbers, outlets = scratch(128), scratch(64), scratch(256)
    near, lines, notes = scratch(16), scratch(388), scratch(96)
    numbers[0] = outlets[0] = outlets[64] = outlets[128] = notes[FOR_BOARD] = 0
    network_count = list_networks(position, listed, numbers, outlets)
    measure_rings(position, numbers, outlets, network_count, near)
    count = _describe_stage(position, rows)
    count = describe_spaces(position, rows, count, numbers[0], listed, outlets, near, lines, notes)
    if not only_spaces:
        count = describe_lines(position, rows, count, lines, notes)
        if position.variant >= RIVERS:
            count = describe_bodies(position, rows, count)
        count = describe_networks(position, rows, count, numbers, outlets, network_count, near, notes)
        count = _describe_layout(position, rows, count)
    for index in range(notes[FOR_BOARD]):
        rows[count + index] = notes[FOR_BOARD + 1 + index]
    rows[count + notes[FOR_BOARD]] = END_BOARD
