"""Rivers and lakes on the fast board. `wet` holds, for each side, the spaces that have water there."""

from typing import Any, TypeAlias

import numpy as np

from bot.ai.engine.jit import count_bits, inner
from bot.ai.engine.tables import ALL_SPACES, RIM, SPACES

Wet: TypeAlias = Any

_ON_THE_RIM = np.array([sum(1 << space for space in SPACES if RIM[space] >> side & 1) for side in range(4)])


@inner
def all_water(wet: Wet) -> int:
    """The spaces that have water on any side."""
    spaces: int = wet[0] | wet[1] | wet[2] | wet[3]
    return spaces


@inner
def first_body(wet: Wet, spaces: int) -> int:
    """The whole river or lake that the first of these spaces is part of."""
    eastward, southward = wet[1] & wet[3] >> 1, wet[2] & wet[0] >> 8
    body, before = spaces & -spaces, 0
    while body != before:
        before = body
        body |= (
            (body & eastward) << 1 | body >> 1 & eastward | (body & southward) << 8 | body >> 8 & southward
        )
    return body


@inner
def mouths(wet: Wet, river: int) -> int:
    """How many of a river's ends reach the rim."""
    count = 0
    for side in range(4):
        count += count_bits(river & wet[side] & _ON_THE_RIM[side])
    return count


@inner
def faced_by(wet: Wet, spaces: int, times: int) -> int:
    """The spaces that the water on `spaces` points at from at least `times` sides, which is 1, 2 or 3."""
    north, east = (spaces & wet[2]) << 8, (spaces & wet[3]) >> 1
    south, west = (spaces & wet[0]) >> 8, (spaces & wet[1]) << 1
    faced: int = north | east | south | west
    if times == 2:
        faced = (north | east) & (south | west) | north & east | south & west
    elif times == 3:
        faced = north & east & (south | west) | south & west & (north | east)
    return faced & ALL_SPACES


@inner
def best_river(wet: Wet) -> int:
    """The points for the best river: its length, plus 3 if both ends reach the rim."""
    spaces, best = all_water(wet), 0
    while spaces:
        river = first_body(wet, spaces)
        spaces &= ~river
        best = max(best, count_bits(river) + 3 * (mouths(wet, river) == 2))
    return best


@inner
def smallest_lake(wet: Wet) -> int:
    """The number of spaces in the smallest lake, or 0 if there is none."""
    spaces, smallest = all_water(wet), 0
    while spaces:
        lake = first_body(wet, spaces)
        spaces &= ~lake
        smallest = min(smallest, count_bits(lake)) if smallest else count_bits(lake)
    return smallest
