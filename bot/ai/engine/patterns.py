"""Look-up tables that give one number to all the local patterns that are alike by symmetry."""

from collections.abc import Hashable, Iterable, Iterator
from itertools import product

import numpy as np
from numpy.typing import NDArray

from bot.ai.engine.position import BLANK_AROUND
from bot.ai.engine.tables import SEES_BLANK, SEES_EMPTY, SEES_HAZARD, SLOTS, SPACES

Sights = tuple[int, ...]


def _numbered(length: int, entries: Iterable[tuple[int, Hashable]]) -> NDArray[np.int16]:
    """A table in which the indices that have equal keys have equal numbers."""
    table = np.zeros(length, np.int16)
    numbers: dict[Hashable, int] = {}
    for index, key in entries:
        table[index] = numbers.setdefault(key, len(numbers))
    return table


def _surroundings(space: int) -> Iterator[Sights]:
    """Everything that a space may see on its four sides."""
    fixed = [int(BLANK_AROUND[space]) >> 3 * side & 7 for side in range(4)]
    return product(*([sight] if sight else range(SEES_BLANK + 1) for sight in fixed))


def _around(sights: Sights) -> int:
    return sum(sight << 3 * side for side, sight in enumerate(sights))


def _from_side(sights: Sights, side: int) -> Sights:
    """The sights starting at one side, whichever way round is less."""
    own, right, back, left = sights[side:] + sights[:side]
    return own, min(left, right), back, max(left, right)


def _mirrored(space: int, sights: Sights) -> Hashable:
    """The least of the four mirror images of a space and its sights, hazards left out."""
    north, east, south, west = (SEES_EMPTY if sight == SEES_HAZARD else sight for sight in sights)
    row, column = divmod(space, 8)
    return min((row, north, south), (6 - row, south, north)), min(
        (column, west, east), (6 - column, east, west)
    )


_ALL_SIGHTS = sorted({sights for space in SPACES for sights in _surroundings(space)})

# By `around`: the sights, however turned or mirrored.
SHAPE = _numbered(4096, ((_around(s), min(_from_side(s, side) for side in range(4))) for s in _ALL_SIGHTS))
# By `4 * around + side`: the sights as met from that side.
APPROACH = _numbered(
    4 * 4096, ((4 * _around(s) + side, _from_side(s, side)) for s in _ALL_SIGHTS for side in range(4))
)
# By `around`: the sights in one byte. A space's rim and exits never change, so they need no bits.
PLAIN = np.array(
    [
        sum((0, 1, 2, 0, 3, 0, 0, 0)[around >> 3 * side & 7] << 2 * side for side in range(4))
        for around in range(4096)
    ],
    np.int16,
)
# By `256 * space + PLAIN[around]`: the sights at that very place on the board.
PLACE = _numbered(
    256 * SLOTS,
    (
        (256 * space + int(PLAIN[_around(sights)]), _mirrored(space, sights))
        for space in SPACES
        for sights in _surroundings(space)
        if SEES_HAZARD not in sights
    ),
)
