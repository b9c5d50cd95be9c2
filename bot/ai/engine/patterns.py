"""Look-up tables that give one number to all the local patterns that are alike by symmetry."""

from collections.abc import Hashable, Iterable, Iterator
from itertools import product

import numpy as np
from numpy.typing import NDArray

from bot.ai.engine.jit import inner
from bot.ai.engine.position import BLANK_AROUND
from bot.ai.engine.tables import (
    FIRST_LAVA,
    FIRST_WATER,
    OVERPASS,
    PIECE_OF,
    SEES_BLANK,
    SEES_EMPTY,
    SEES_EXIT,
    SEES_HAZARD,
    SEES_HIGHWAY,
    SEES_RAILWAY,
    SEES_RIM,
    SHOWS,
    SLOTS,
    SPACES,
    TILES,
)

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


def _heading(space: int, side: int) -> Hashable:
    row, column = divmod(space, 8)
    ahead = (row, 6 - column, 6 - row, column)[side]
    across = row if side & 1 else column
    return side & 1, ahead, min(across, 6 - across)


# By `4 * space + side`: the way out of a space, however mirrored.
HEADING = _numbered(
    4 * SLOTS, ((4 * space + side, _heading(space, side)) for space in SPACES for side in range(4))
)


# The eight ways to turn or mirror a space, each as the order in which it puts the sides.
_TURNINGS = [tuple((first + way * step) % 4 for step in range(4)) for way in (1, -1) for first in range(4)]


def _least_turning(sights: Sights) -> tuple[Sights, int]:
    """The one form that stands for all sights of this shape, and the turning that leads to it."""
    return min((tuple(sights[side] for side in order), index) for index, order in enumerate(_TURNINGS))


def _fit_tables() -> tuple[NDArray[np.int16], NDArray[np.int8], NDArray[np.int32]]:
    arounds = [_around(sights) for sights in _ALL_SIGHTS]
    seen, turning = np.zeros((SHAPE.max() + 1, 1, 4), np.int8), np.zeros(4096, np.int8)
    for around, sights in zip(arounds, _ALL_SIGHTS, strict=True):
        seen[SHAPE[around], 0], turning[around] = _least_turning(sights)
    shown = SHOWS.astype(np.int8)[None]
    arriving = np.where(seen >= SEES_EXIT, seen - SEES_EXIT + SEES_HIGHWAY, seen)
    is_route = (arriving == SEES_HIGHWAY) | (arriving == SEES_RAILWAY)
    leaves = shown != SEES_BLANK
    meets = leaves & (arriving == shown)
    legal = meets.any(2) & ~(is_route & (shown == SEES_HIGHWAY + SEES_RAILWAY - arriving)).any(2)

    sides = np.where(leaves | (seen != SEES_RIM), seen, SEES_BLANK) * 4 + shown - 1
    keys = np.min([sides[legal] @ 32 ** np.array(order) for order in _TURNINGS], axis=0)
    fit = np.zeros(legal.shape, np.int16)
    overpass = np.broadcast_to(PIECE_OF == OVERPASS, legal.shape)[legal]
    # Water is numbered last, so that the weights of the dry variants need no rows for it.
    keys += np.broadcast_to(PIECE_OF >= FIRST_WATER, legal.shape)[legal] * 32**4
    fit[legal] = np.unique(2 * keys + overpass, return_inverse=True)[1]

    clean = legal & np.where(is_route, meets, ~leaves | (seen != SEES_BLANK)).all(2)
    exact = clean & ~(leaves & (seen == SEES_EMPTY)).any(2)
    bits = np.array([1 << piece if 0 <= piece < FIRST_LAVA else 0 for piece in PIECE_OF], np.int32)
    suited = np.zeros(4096, np.int32)
    suited[arounds] = np.bitwise_or.reduce(clean * bits | exact * bits << 16, axis=1)[SHAPE[arounds]]
    return fit, turning, suited


# By shape and turned tile: how the tile sits among the sights, however turned or mirrored. A table by
# `around` would be eleven times as large, and loading compiled code makes several copies of each table.
# By `around`: the turning that leads to its shape's form.
# By `around`: a bit for each piece that can meet every route there and run into no blank side, and 16 bits
# higher, for each that can also leave no new end.
FIT, _TURNING, SUITED = _fit_tables()
# By turning and tile.
_TURNED = np.array(
    [
        [TILES.index("".join(tile[side] for side in order) + tile[4:]) for tile in TILES]
        for order in _TURNINGS
    ],
    np.int8,
)


@inner
def fit_of(around: int, tile: int) -> int:
    return int(FIT[SHAPE[around], _TURNED[_TURNING[around], tile]])
