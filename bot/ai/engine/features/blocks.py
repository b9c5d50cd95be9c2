"""The rows of weights that each feature has, and the numbers that close a group.

A new feature goes last, so that saved weights keep their places.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from bot.ai.engine import patterns
from bot.ai.engine.tables import FIRST_LAVA, FIRST_WATER, FLOOD, VOLCANO

Rows: TypeAlias = NDArray[np.int16]

MAX_ROWS = 2048
POOLS = 5
END_SPACE, END_GAP, END_NETWORK, END_BOARD, END_LINE, END_STAGE = range(-1, -7, -1)
FAR = 7  # Distances are capped at this many tiles, and `FAR + 1` means unreachable.
RINGS = 4  # Distances below this are also measured separately for highways and railways.

_block_sizes: list[int] = []


def _block(size: int) -> int:
    """Set aside rows for one feature, and return the first."""
    _block_sizes.append(int(size))
    return sum(_block_sizes[:-1])


# The stage of the game.
STAGE = _block(7 * 5)
SPECIALS_LEFT = _block(7 * 4 * 2)
HELD = _block(VOLCANO * 3)
RULES = _block(4)

# An open space.
SHAPE = _block(patterns.SHAPE.max() + 1)
PLACE = _block(patterns.PLACE.max() + 1)
JOINING_PIECES = _block(64)
MEETING = _block(5 * 3 * 4 * 2)
LINE_GAIN = _block(2 * 2 * 20)
CRATER = _block(1)

# A gap.
GAP_HALF = _block(patterns.APPROACH.max() + 1)
GAP_MEETING = _block(5 * 2)
GAP_LINE_GAIN = _block(2 * 20)

# A network or a lava lake.
END = _block(patterns.APPROACH.max() + 1)
NETWORK = _block(13 * 2)
OUTLETS = _block(4 * 7)
NEIGHBOURS = _block(3 * 4 * 4)
ROOM = _block(13)
LINK = _block(2 * 4 * (FAR + 2))
RUNNING_COST = _block(24)
LAKE = _block(16 * 2)
LAKE_LEAKS = _block(8 * 2)

# The whole board.
MAIN = _block(13 * 13)
LINKS_OF_COST = _block(FAR * 8)
TOTAL_COST = _block(40)
SLACK = _block(32)
LONGEST = _block(2 * 24)
GROWING = _block(2 * 8 * 4)
SECOND_LINE = _block(2 * 9 * (FAR + 2))
BEST_SPLICE = _block(2 * 12)
CENTRE = _block(10 * 10)
CORNER = _block(512)
MARK = _block(16)
TARGET = _block(3 * 12)

# What the pieces in hand could join, and how much room there is.
IN_HAND = _block(128)
AT_STAKE = _block(4 * 4)
SPACE_ROOM = _block(14 * 6)
DISTANCES = _block(2 * 4 * 25)
JOIN = _block(2 * 128)
LINK_BY_KIND = _block(3 * 25)
USES = _block(FIRST_LAVA * 2 * 32)

# A line.
LINE = _block(4 * 20)
LINE_BEHIND = _block(2 * 12 * 3)
TIP = _block(4 * (patterns.SHAPE.max() + 1))
TIP_ROOM = _block(2 * 14 * 4)
TIP_EXIT = _block(2 * (RINGS + 1))
PARTNER = _block(2 * RINGS * 16)

# Rivers and Lakes.
WATER_HELD = _block(2 * (FLOOD - FIRST_WATER))
WATER_PLACE = _block(16 * 2)
TO_THE_RIM = _block((FAR + 2) * 2)
RIVER_LENGTH = _block(13)
PIER = _block(2 * 2 * 4 * 2)
MERGING = _block(3 * 4 * 2)
FLOODS_BESIDE = _block(4 * 4)
BODY_SIZE = _block(25)
BODY_BEHIND = _block(13)
BODY_ROOM = _block(25)
TO_ANOTHER_BODY = _block(FAR + 2)
RIVER_ENDS = _block(3 * 3)
RIVER_COST = _block(2 * (FAR + 1) + 1)
SHORE = _block(9 * 4)
WATER_POINTS = _block(28)
BODIES = _block(5)
WATER_AREA = _block(28)

FEATURE_ROWS = sum(_block_sizes)
