"""Chooses the part of a board that a review enlarges."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import product

from rules import Space
from rules.board import SIZE

CELLS = {3: 96, 4: 80, 5: 64}
"""The side of a space in pixels, by the number of spaces across a close-up."""


@dataclass(frozen=True, slots=True)
class CloseUp:
    """A square of whole spaces, given by its north-western one."""

    column: int
    row: int
    across: int

    def __contains__(self, space: Space) -> bool:
        return 0 <= space.column - self.column < self.across and 0 <= space.row - self.row < self.across

    def off_centre(self, spaces: Collection[Space]) -> float:
        """How far these spaces are from its middle, as a sum of squared distances."""
        x, y = self.column + (self.across - 1) / 2, self.row + (self.across - 1) / 2
        return sum((space.column - x) ** 2 + (space.row - y) ** 2 for space in spaces)


def close_up(named: Collection[Space], changed: Collection[Space]) -> CloseUp | None:
    """The smallest square that holds every named space and a changed one, with as many of those as it can.

    Returns None if they lie so far apart that a close-up would be no larger than the whole board.
    """
    for across in CELLS:
        squares = (CloseUp(x, y, across) for x, y in product(range(SIZE - across + 1), repeat=2))
        fitting = [
            square
            for square in squares
            if all(space in square for space in named) and any(space in square for space in changed)
        ]
        if fitting:
            return min(fitting, key=lambda s: (sum(space not in s for space in changed), s.off_centre(named)))
    return None
