"""The layout, loading and saving of a variant's weights, which are one matrix of fixed-point numbers."""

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

# The matrix holds a row for each feature, then the hidden layer, then a bias row and an output row for each
# number of rounds left. Each hidden unit has a pair of lanes (columns). In the hidden layer, the pair holds
# its weights for two inputs. The bias and output rows use only the first lane of each pair.
HIDDEN = FEATURE_ROWS
BIAS = HIDDEN + POOLS * PAIRS
OUTPUT = BIAS + 7
VALUE_ROWS = OUTPUT + 7
# The remaining rows are the move filter's.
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
    """A matrix of zeros, `LANES` wide, in which every row starts on a cache line."""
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
    """Overwrite `weights` from a file. Rows that it lacks become zeros, which affect no estimate."""
    weights[:] = 0
    with np.load(path) as file:
        for key, block in file.items():
            section, _, first = key.partition(" ")
            weights[_SECTIONS[section]][int(first or 0) :][: len(block)] = block


class WeightsInUse:
    """Holds the shipped weights of one variant at a time, to save memory: each variant's take 6 MB."""

    def __init__(self) -> None:
        self._matrix = aligned_matrix(WEIGHT_ROWS)
        self._variant_name: str | None = None

    def of(self, variant_name: str) -> Matrix:
        """Return a variant's weights. Asking for another variant's overwrites the same matrix."""
        if variant_name != self._variant_name:
            self._variant_name = None  # In case the reading fails halfway.
            _read_into(self._matrix, shipped_weights(variant_name))
            self._variant_name = variant_name
        return self._matrix


def save_weights(path: Path, weights: Matrix) -> None:
    """Write weights to a file, in small blocks so that loading them needs little extra memory.

    Each block is named by its section and first row. Blocks of zeros are left out.
    """
    blocks: dict[str, Any] = {
        f"{section} {first}": block
        for section, rows in _SECTIONS.items()
        for first in range(0, len(weights[rows]), _BLOCK_ROWS)
        if (block := weights[rows][first : first + _BLOCK_ROWS]).any()
    }
    np.savez_compressed(path, **blocks)
