"""All that a variant's player has learned, as the rows of one matrix of fixed-point numbers."""

from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import DTypeLike, NDArray

from bot.ai.engine.features.blocks import FEATURE_ROWS, POOLS
from bot.ai.engine.patterns import APPROACH, FIT, HEADING
from bot.ai.engine.tables import PIECES
from bot.ai.engine.vectors import LANES, PAIRS

Matrix: TypeAlias = NDArray[Any]

FRACTION_BITS = 9
ONE = 1 << FRACTION_BITS

# After the features come the hidden layer, then its bias and the output for each count of rounds left. Each
# hidden unit has a pair of lanes: a row of the layer serves two inputs, and the others use the first lane.
HIDDEN = FEATURE_ROWS
BIAS = HIDDEN + POOLS * PAIRS
OUTPUT = BIAS + 7
VALUE_ROWS = OUTPUT + 7
# The rest are the move filter's.
BY_PIECE = VALUE_ROWS
BY_FIT = BY_PIECE + len(PIECES)
BY_HEADING = BY_FIT + int(FIT.max()) + 1
BY_APPROACH = BY_HEADING + 3 * (int(HEADING.max()) + 1)
WEIGHT_ROWS = BY_APPROACH + 3 * (int(APPROACH.max()) + 1)

_SECTIONS = {
    "features": slice(HIDDEN),
    "layers": slice(HIDDEN, VALUE_ROWS),
    "by_piece": slice(BY_PIECE, BY_FIT),
    "by_fit": slice(BY_FIT, BY_HEADING),
    "by_heading": slice(BY_HEADING, BY_APPROACH),
    "by_approach": slice(BY_APPROACH, WEIGHT_ROWS),
}


def aligned_matrix(rows: int, dtype: DTypeLike = np.int16) -> Matrix:
    """Zeros, with every row starting a cache line."""
    room = np.zeros(rows * LANES + 32, dtype)
    start = -room.ctypes.data % 64 // room.itemsize
    return room[start : start + rows * LANES].reshape(rows, LANES)


def shipped_weights(variant_name: str) -> Path:
    return Path(__file__).with_name(f"{variant_name}.npz")


def load_weights(path: Path) -> Matrix:
    """A section that has grown since the file was saved ends in zeros, which change no value."""
    weights = aligned_matrix(WEIGHT_ROWS)
    with np.load(path) as file:
        for name, rows in _SECTIONS.items():
            saved = file[name]
            weights[rows][: len(saved)] = saved
    return weights


def save_weights(path: Path, weights: Matrix) -> None:
    sections: dict[str, Any] = {name: weights[rows] for name, rows in _SECTIONS.items()}
    np.savez_compressed(path, **sections)
