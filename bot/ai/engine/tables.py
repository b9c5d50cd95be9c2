"""The board and the tiles as numbers.

A space is `8 * row + column`, so a set of spaces is the bits of one integer and the unused eighth
column keeps shifts from wrapping. A side is 0 to 3, clockwise from north. A *piece* is a die face, a
special, the volcano or a flood, and a *tile* is a piece turned one way.
"""

import numpy as np

BASE, LAVA, METEOR, RIVERS, LAKES = range(5)
HIGHWAY, RAILWAY, LAKE = range(3)

SLOTS = 56
SPACES = [8 * row + column for row in range(7) for column in range(7)]
ALL_SPACES = sum(1 << space for space in SPACES)
CENTRE = sum(1 << (8 * row + column) for row in (2, 3, 4) for column in (2, 3, 4))
MIDDLE = 8 * 3 + 3
STEP = np.array([-8, 1, 8, -1])
# For each space, a bit for each of its sides that lies on the rim.
RIM = np.array([(s < 8) | (s % 8 == 6) << 1 | (s >= 48) << 2 | (s % 8 == 0) << 3 for s in range(SLOTS)])
# Each exit's space, side and kind of route.
EXITS = [
    found
    for along, kind in ((1, HIGHWAY), (3, RAILWAY), (5, HIGHWAY))
    for found in (
        (along, 0, kind),
        (48 + along, 2, kind),
        (8 * along, 3, 1 - kind),
        (8 * along + 6, 1, 1 - kind),
    )
]
EXIT_POINTS = np.array([0, 0, 4, 8, 12, 16, 20, 24, 28, 32, 36, 40, 45])

# A letter for each side: Highway, Railway, Lava, riVer or lake Water. A final `o` marks the overpass.
PIECES = [
    *("H.H.", "HH..", "HHH.", "R.R.", "RR..", "RRR.", "HRHRo", "H.R.", "HR.."),
    *("HHHH", "RRRR", "HHHR", "RRRH", "HHRR", "HRHR"),
    *("LL..", "L.L.", "LLL.", "HLH.", "RLR."),
    "LLLL",
    *("VV..", "V.V.", "VHVH", "VRVR"),
    *("W...", "WW..", "WWW.", "H.W.", "R.W.", "RWWH"),
    "WWWW",
]
OVERPASS, FIRST_SPECIAL, FIRST_LAVA, VOLCANO = 6, 9, 15, 20
FIRST_WATER, FIRST_LAKE, FLOOD = 21, 25, 31
# No game has two of lava, rivers and lakes, so they share a number.
_KINDS = {"H": HIGHWAY, "R": RAILWAY, "L": LAKE, "V": LAKE, "W": LAKE}


def _turnings(piece: str) -> list[str]:
    """Every distinct way to turn or mirror a piece."""
    sides, mark = piece[:4], piece[4:]
    return sorted({face[turn:] + face[:turn] + mark for face in (sides, sides[::-1]) for turn in range(4)})


# Tile 0 stands for an empty space.
TILES = ["....", *(tile for piece in PIECES for tile in _turnings(piece))]
TILE_COUNT = len(TILES)
PIECE_OF = np.array([-1, *(number for number, piece in enumerate(PIECES) for _ in _turnings(piece))])
# A piece's tiles run from its own entry up to the next piece's.
FIRST_TILE = np.searchsorted(PIECE_OF, np.arange(len(PIECES) + 1))
# For each tile, a bit for each side with a highway, then four bits for railway and four for lava or water.
SIDES = np.array(
    [sum(1 << (4 * _KINDS[c] + side) for side, c in enumerate(tile[:4]) if c != ".") for tile in TILES]
)

# What a space sees on one side. A hazard is lava, water or a crater, and a blank is a tile's side with no
# route. A railway exit is `SEES_EXIT + 1`.
SEES_EMPTY, SEES_HIGHWAY, SEES_RAILWAY, SEES_HAZARD, SEES_BLANK, SEES_RIM, SEES_EXIT = range(7)
# For each tile and side, what the neighbour there sees.
SHOWS = np.array([[SEES_BLANK if c == "." else 1 + _KINDS[c] for c in tile[:4]] for tile in TILES])
