"""One player's sheet: 49 spaces, twelve exits and the specials crossed off."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import compress
from typing import NamedTuple

from rules.tiles import BLANK, HIGHWAY, RAILWAY, SIDES, Side, Tile

SIZE = 7
COLUMNS = "ABCDEFG"
_NAMES = [f"{letter}{row + 1}" for row in range(SIZE) for letter in COLUMNS]


class Space(int):
    """A space, counted from A1 along each row. It prints as its name."""

    __slots__ = ()

    @staticmethod
    def named(name: str) -> "Space":
        return _BY_NAME[name]

    @property
    def column(self) -> int:
        return self % SIZE

    @property
    def row(self) -> int:
        return self // SIZE

    def __repr__(self) -> str:
        return _NAMES[self]

    def __bool__(self) -> bool:
        """Always true, so that A1, which is number 0, is not mistaken for no space."""
        return True

    def neighbour(self, side: int) -> "Space | None":
        """The space across that side, or None at the rim."""
        return NEIGHBOURS[self][side]


SPACES = tuple(map(Space, range(SIZE * SIZE)))
_BY_NAME = {str(space): space for space in SPACES}


def _at(column: int, row: int) -> Space | None:
    return SPACES[row * SIZE + column] if 0 <= column < SIZE and 0 <= row < SIZE else None


NEIGHBOURS = tuple(
    tuple(_at(space.column + right, space.row + down) for right, down in ((0, -1), (1, 0), (0, 1), (-1, 0)))
    for space in SPACES
)
MIDDLE = Space.named("D4")
CENTRE = frozenset(space for space in SPACES if 2 <= space.column <= 4 and 2 <= space.row <= 4)
EXITS: dict[tuple[Space, Side], str] = {
    (Space.named(name), side): kind
    for side, names, kinds in (
        (Side.NORTH, "B1 D1 F1", (HIGHWAY, RAILWAY, HIGHWAY)),
        (Side.EAST, "G2 G4 G6", (RAILWAY, HIGHWAY, RAILWAY)),
        (Side.SOUTH, "B7 D7 F7", (HIGHWAY, RAILWAY, HIGHWAY)),
        (Side.WEST, "A2 A4 A6", (RAILWAY, HIGHWAY, RAILWAY)),
    )
    for name, kind in zip(names.split(), kinds, strict=True)
}
_BORDERS = tuple(
    tuple((space.neighbour(side), side ^ 2, EXITS.get((space, side), BLANK)) for side in SIDES)
    for space in SPACES
)
"""For each space and side: the neighbour, its side that faces back, and what is met if no tile is there."""


@dataclass(frozen=True, slots=True)
class Board:
    tiles: tuple[Tile | None, ...] = (None,) * len(SPACES)
    rounds: tuple[int, ...] = (0,) * len(SPACES)
    """The round in which each space was drawn; 0 for set-up and on a bare board."""
    specials: tuple[Tile, ...] = ()
    """The specials crossed off, as faces."""
    mark: Space | None = None
    """A space that the expansion keeps marked."""

    def drawn(self) -> Iterator[tuple[Space, Tile]]:
        return zip(compress(SPACES, self.tiles), filter(None, self.tiles), strict=True)

    def empty(self) -> list[Space]:
        return [space for space, tile in zip(SPACES, self.tiles, strict=True) if not tile]

    def facing(self, space: Space) -> str:
        """What each side of a space meets, written like a tile. An exit counts as its route."""
        tiles, sides = self.tiles, ""
        for other, side, otherwise in _BORDERS[space]:
            tile = None if other is None else tiles[other]
            sides += tile.sides[side] if tile else otherwise
        return sides

    def with_tile(self, space: Space, tile: Tile, round: int = 0) -> "Board":
        """This board with a tile put down, unchecked."""
        return Board(
            (*self.tiles[:space], tile, *self.tiles[space + 1 :]),
            (*self.rounds[:space], round, *self.rounds[space + 1 :]),
            self.specials,
            self.mark,
        )

    def crossing_off(self, special: Tile) -> "Board":
        """This board with one more special marked as used."""
        return replace(self, specials=(*self.specials, special.face))


def vacant(board: Board, space: Space) -> bool:
    """Whether nothing on the space could meet a neighbour: it is empty, or its tile has only blank sides."""
    tile = board.tiles[space]
    return not tile or tile.sides == BLANK * len(SIDES)


class Region(NamedTuple):
    """Tiles joined by sides of one kind."""

    spaces: tuple[Space, ...]
    closed: bool
    """Whether each of those sides meets a side of the same kind, or the rim."""


def regions(board: Board, letter: str) -> list[Region]:
    """Every group of tiles that are joined by sides with this letter."""
    found, unseen = [], {space: tile for space, tile in board.drawn() if letter in tile.sides}
    while unseen:
        todo, spaces, closed = [unseen.popitem()], [], True
        while todo:
            space, tile = todo.pop()
            spaces.append(space)
            for other, own, met in zip(NEIGHBOURS[space], tile.sides, board.facing(space), strict=True):
                if own != letter or other is None:
                    continue
                if met != letter:
                    closed = False
                elif other in unseen:
                    todo.append((other, unseen.pop(other)))
        found.append(Region(tuple(sorted(spaces)), closed))
    return sorted(found)
