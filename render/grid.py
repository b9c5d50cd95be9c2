"""Where a board's spaces lie on a canvas."""

from dataclasses import dataclass
from functools import cache

from render.canvas import Canvas
from render.pen import Point, toward
from rules import Space
from rules.board import SIZE, SPACES

# A full-size board: the side of a space, the red rim that holds the coordinates, and the whole picture.
CELL, RIM, WIDTH = 96, 28, 800


def margin(cell: int) -> int:
    """The width of the band around the spaces that holds the exits."""
    return cell * 3 // 8


def extent(cell: int) -> int:
    """The width of a board with its exits."""
    return SIZE * cell + 2 * margin(cell)


@cache
def _corners(cell: int) -> list[tuple[int, int]]:
    return [(margin(cell) + space.column * cell, margin(cell) + space.row * cell) for space in SPACES]


@dataclass(frozen=True, slots=True)
class Grid:
    canvas: Canvas
    left: int
    top: int
    cell: int

    def corner(self, space: Space) -> tuple[int, int]:
        left, top = _corners(self.cell)[space]
        return self.left + left, self.top + top

    def at(self, space: Space, x: float = 0.5, y: float = 0.5) -> Point:
        (left, top), cell = _corners(self.cell)[space], self.cell
        return self.left + left + x * cell, self.top + top + y * cell

    def edge(self, space: Space, side: int, distance: float = 0.5, across: float = 0) -> Point:
        return self.at(space, *toward(side, distance, across))

    def scaled(self, share: float) -> int:
        """A share of a space's width, in an even number of pixels so that a sprite has an exact middle."""
        return 2 * round(self.cell * share / 2)
