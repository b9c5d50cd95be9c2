"""Look-up tables that give the same number to local patterns that are turned or mirrored copies.

Such patterns then share their weights. A space's *sights* are the `SEES_` values on its four sides, and
`around` is those four packed into 12 bits.
"""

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
    """Build a table from pairs of index and key, in which equal keys get the same number."""
    table = np.zeros(length, np.int16)
    numbers: dict[Hashable, int] = {}
    for index, key in entries:
        table[index] = numbers.setdefault(key, len(numbers))
    return table


def _surroundings(space: int) -> Iterator[Sights]:
    """Every combination of sights that is possible at a space."""
    fixed = [int(BLANK_AROUND[space]) >> 3 * side & 7 for side in range(4)]
    return product(*([sight] if sight else range(SEES_BLANK + 1) for sight in fixed))


def _around(sights: Sights) -> int:
    return sum(sight << 3 * side for side, sight in enumerate(sights))


def _from_side(sights: Sights, side: int) -> Sights:
    """The sights starting from one side, with left and right sorted so that mirror images are equal."""
    own, right, back, left = sights[side:] + sights[:side]
    return own, min(left, right), back, max(left, right)


def _mirrored(space: int, sights: Sights) -> Hashable:
    """A key shared by the four mirror images of a space and its sights. Hazards count as empty."""
    north, east, south, west = (SEES_EMPTY if sight == SEES_HAZARD else sight for sight in sights)
    row, column = divmod(space, 8)
    return min((row, north, south), (6 - row, south, north)), min(
        (column, west, east), (6 - column, east, west)
    )


_ALL_SIGHTS = sorted({sights for space in SPACES for sights in _surroundings(space)})

# Indexed by `around`: a number for the sights, equal for turned or mirrored copies.
SHAPE = _numbered(4096, ((_around(s), min(_from_side(s, side) for side in range(4))) for s in _ALL_SIGHTS))
# Indexed by `4 * around + side`: a number for the sights as seen when entering from that side.
APPROACH = _numbered(
    4 * 4096, ((4 * _around(s) + side, _from_side(s, side)) for s in _ALL_SIGHTS for side in range(4))
)
# Indexed by `around`: the sights packed into one byte, leaving out hazards, the rim and exits.
PLAIN = np.array(
    [
        sum((0, 1, 2, 0, 3, 0, 0, 0)[around >> 3 * side & 7] << 2 * side for side in range(4))
        for around in range(4096)
    ],
    np.int16,
)
# Indexed by `256 * space + PLAIN[around]`: a number for the sights together with their place on the board.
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
    """A key for one side of a space: its axis, and how far the rim is ahead and to the nearer side."""
    row, column = divmod(space, 8)
    ahead = (row, 6 - column, 6 - row, column)[side]
    across = row if side & 1 else column
    return side & 1, ahead, min(across, 6 - across)


# Indexed by `4 * space + side`: a number for leaving that space by that side, equal for mirror images.
HEADING = _numbered(
    4 * SLOTS, ((4 * space + side, _heading(space, side)) for space in SPACES for side in range(4))
)


# The eight ways to turn or mirror a space, each as the order in which it puts the sides.
_TURNINGS = [tuple((first + way * step) % 4 for step in range(4)) for way in (1, -1) for first in range(4)]


def _least_turning(sights: Sights) -> tuple[Sights, int]:
    """The smallest of the sights' eight turned or mirrored forms, and its index in `_TURNINGS`."""
    return min((tuple(sights[side] for side in order), index) for index, order in enumerate(_TURNINGS))


def _fit_tables() -> tuple[NDArray[np.int16], NDArray[np.int8], NDArray[np.int32]]:
    """Build `FIT`, `_TURNING` and `SUITED`, which are described below."""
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


# `FIT`, indexed by shape and turned tile, holds the numbers that `fit_of` returns. Indexed by `around` it
# would be eleven times as large, and loading compiled code makes several copies of each table.
# `_TURNING`, indexed by `around`, is the turning that puts those sights in their smallest form.
# `SUITED`, indexed by `around`, has a bit for each piece that can meet every route there without running into
# a blank side. 16 bits higher, it has a bit for each piece that can also leave no new open end.
FIT, _TURNING, SUITED = _fit_tables()
# Indexed by turning and tile: the tile after that turning.
_TURNED = np.array(
    [
        [TILES.index("".join(tile[side] for side in order) + tile[4:]) for tile in TILES]
        for order in _TURNINGS
    ],
    np.int8,
)


@inner
def fit_of(around: int, tile: int) -> int:
    """A number for how a tile meets its surroundings, equal for turned or mirrored copies of both."""
    return int(FIT[SHAPE[around], _TURNED[_TURNING[around], tile]])
