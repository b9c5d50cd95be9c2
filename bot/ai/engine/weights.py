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
_BLOCK_ROWS = 500


def aligned_matrix(rows: int, dtype: DTypeLike = np.int16) -> Matrix:
    """Zeros, with every row starting a cache line."""
    room = np.zeros(rows * LANES + 32, dtype)
    start = -room.ctypes.data % 64 // room.itemsize
    return room[start : start + rows * LANES].reshape(rows, LANES)


def shipped_weights(variant_name: str) -> Path:
    return Path(__file__).with_name(f"{variant_name}.npz")


def load_weights(path: Path) -> Matrix:
    weights = aligned_matrix(WEIGHT_ROWS)
    _read_into(weights, path)
    return weights


def _read_into(weights: Matrix, path: Path) -> None:
    """Rows that the file lacks, such as those of a newer feature, are zeros, which change no value."""
    weights[:] = 0
    with np.load(path) as file:
        for key, block in file.items():
            section, _, first = key.partition(" ")
            weights[_SECTIONS[section]][int(first or 0) :][: len(block)] = block


class WeightsInUse:
    """The shipped weights of one variant at a time. Each takes 6 MB, and changing takes about 20 ms."""

    def __init__(self) -> None:
        self._matrix = aligned_matrix(WEIGHT_ROWS)
        self._variant_name: str | None = None

    def of(self, variant_name: str) -> Matrix:
        """Good until another variant's are asked for."""
        if variant_name != self._variant_name:
            self._variant_name = None  # In case the reading fails halfway.
            _read_into(self._matrix, shipped_weights(variant_name))
            self._variant_name = variant_name
        return self._matrix


def save_weights(path: Path, weights: Matrix) -> None:
    """In small blocks, each named by its section and first row, so that reading needs little room."""
    blocks: dict[str, Any] = {
        f"{section} {first}": block
        for section, rows in _SECTIONS.items()
        for first in range(0, len(weights[rows]), _BLOCK_ROWS)
        if (block := weights[rows][first : first + _BLOCK_ROWS]).any()
    }
    np.savez_compressed(path, **blocks)
