"""What the features hand to each other while a position is described, and the measures that they share."""

from typing import Any, TypeAlias

from bot.ai.engine.features.blocks import FAR, RINGS
from bot.ai.engine.jit import inner
from bot.ai.engine.position import beside

Scratch: TypeAlias = Any

# `lines` holds, by `64 * kind + space`, the longest route that arrives at each open space. The line that
# it belongs to follows at `WHICH`, and the space that it comes from at `SOURCE`. By kind, the most that one
# tile could add is at `SPLICE`, and the spaces that lines arrive at are at `ARRIVALS`.
WHICH, SOURCE, SPLICE, ARRIVALS = 128, 256, 384, 386
# `outlets` holds the spaces that each listed network points at, and at `64 * (kind + 1)` those of one kind.
# `near` holds, by `RINGS * kind + steps`, the spaces so near to an outlet of the main network, and at
# `OTHERS` the same for all other networks with exits.
OTHERS = 2 * RINGS
# `notes` holds the row that each space adds to the networks that it could join. After `FOR_BOARD` comes a
# count, then that many rows for the board's group.
FOR_BOARD = 64


@inner
def clip(number: int, top: int) -> int:
    return max(0, min(number, top))


@inner
def note(notes: Scratch, row: int) -> None:
    notes[FOR_BOARD] += 1
    notes[FOR_BOARD + notes[FOR_BOARD]] = row


@inner
def spread(spaces: int, empty: int) -> int:
    return spaces | beside(spaces) & empty


@inner
def distance(spaces: int, goal: int, empty: int) -> int:
    """The fewest tiles that could join some empty spaces to others."""
    tiles = 1
    while not spaces & goal:
        wider = spread(spaces, empty)
        if wider == spaces:
            return FAR + 1
        spaces = wider
        tiles += 1
    return min(tiles, FAR)


@inner
def steps_to(spaces: int, near: Scratch, first: int) -> int:
    """How many of the rings from `near[first]` on fall short of these spaces."""
    steps = 0
    for ring in range(RINGS):
        steps += not spaces & near[first + ring]
    return steps
