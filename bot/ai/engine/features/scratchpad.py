"""The scratch arrays that the feature functions share, and their helpers for measuring distances."""

from typing import Any, TypeAlias

from bot.ai.engine.features.blocks import FAR, RINGS
from bot.ai.engine.jit import inner
from bot.ai.engine.position import beside

Scratch: TypeAlias = Any

# With `at = 64 * kind + space`, for each open space:
#   lines[at]               the length of the longest route that arrives there
#   lines[WHICH + at]       the line that this route belongs to
#   lines[SOURCE + at]      the space that it arrives from
#   lines[SPLICE + kind]    the most that one tile could add to the longest route
#   lines[ARRIVALS + kind]  the set of spaces that lines arrive at
WHICH, SOURCE, SPLICE, ARRIVALS = 128, 256, 384, 386
# With `index` as a network's place in the list, and `ring = RINGS * kind + steps`:
#   outlets[index]                    the empty spaces that the network points at
#   outlets[64 * (kind + 1) + index]  those that it points at with one kind of route
#   near[ring]                        the spaces within `steps` of the main network's outlets of that kind
#   near[OTHERS + ring]               the same for all other networks that have exits
OTHERS = 2 * RINGS
# Features that are saved for a later group:
#   notes[space]      a feature for the networks that a tile there could join, or 0
#   notes[FOR_BOARD]  a count, followed by that many features for the whole board's group
FOR_BOARD = 64


@inner
def clip(number: int, top: int) -> int:
    return max(0, min(number, top))


@inner
def note(notes: Scratch, row: int) -> None:
    """Save a feature for the whole board's group, which is written last."""
    notes[FOR_BOARD] += 1
    notes[FOR_BOARD + notes[FOR_BOARD]] = row


@inner
def spread(spaces: int, empty: int) -> int:
    """These spaces, and the empty ones next to them."""
    return spaces | beside(spaces) & empty


@inner
def distance(spaces: int, goal: int, empty: int) -> int:
    """The fewest tiles that could join `spaces` to `goal`: at most `FAR`, or `FAR + 1` if none could."""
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
    """The distance to these spaces, at most `RINGS`, read from the rings that start at `near[first]`."""
    steps = 0
    for ring in range(RINGS):
        steps += not spaces & near[first + ring]
    return steps
