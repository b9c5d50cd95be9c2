"""Tiles: the faces of the dice, the special routes, and every way to turn them."""

from enum import IntEnum
from functools import cache
from typing import NamedTuple

HIGHWAY, RAILWAY, LAVA_SIDE, BLANK = "H", "R", "L", "."
ROUTES = (HIGHWAY, RAILWAY)
KIND_NAMES = {HIGHWAY: "highway", RAILWAY: "railway", LAVA_SIDE: "lava"}


class Side(IntEnum):
    NORTH = 0
    EAST = 1
    SOUTH = 2
    WEST = 3

    @property
    def opposite(self) -> "Side":
        return SIDES[self ^ 2]

    @property
    def letter(self) -> str:
        return self.name[0]

    @property
    def word(self) -> str:
        return self.name.lower()


SIDES = tuple(Side)


class Tile(NamedTuple):
    """What is drawn on a space: its four sides, north, east, south, west."""

    sides: str
    overpass: bool = False

    def __str__(self) -> str:
        return "volcano" if self == VOLCANO else self.sides + "o" * self.overpass

    def turned(self) -> "Tile":
        """A quarter turn clockwise."""
        return Tile(self.sides[3] + self.sides[:3], self.overpass)

    def mirrored(self) -> "Tile":
        """East and west swapped."""
        north, east, south, west = tuple(self.sides)
        return Tile(north + west + south + east, self.overpass)

    @property
    def orientations(self) -> tuple["Tile", ...]:
        return _orientations(self)

    @property
    def face(self) -> "Tile":
        """The die face or special that this is, turned as the rules list it."""
        return FACES[self]

    @property
    def name(self) -> str:
        return _NAMES[self.face]

    @property
    def is_special(self) -> bool:
        return self.face in SPECIALS

    @property
    def has_lava(self) -> bool:
        return LAVA_SIDE in self.sides

    @property
    def layout(self) -> str:
        """Where its sides point: "highway north, railway east"."""
        return ", ".join(
            f"{name} {'-'.join(side.word for side in SIDES if self.sides[side] == kind)}"
            for kind, name in KIND_NAMES.items()
            if kind in self.sides
        )


@cache
def _orientations(tile: Tile) -> tuple[Tile, ...]:
    found = []
    for way in (tile, tile.mirrored()):
        for _ in SIDES:
            found.append(way)
            way = way.turned()
    return tuple(dict.fromkeys(found))


OVERPASS = Tile("HRHR", overpass=True)
VOLCANO = Tile("LLLL")
CRATER = Tile("....")

ROUTE_DIE = tuple(map(Tile, ("H.H.", "HH..", "HHH.", "R.R.", "RR..", "RRR.")))
STATION_DIE = (OVERPASS, Tile("H.R."), Tile("HR..")) * 2
LAVA_DIE = tuple(map(Tile, ("LL..", "LL..", "L.L.", "LLL.", "HLH.", "RLR.")))
SPECIALS = tuple(map(Tile, ("HHHH", "RRRR", "HHHR", "RRRH", "HHRR", "HRHR")))

_NAMES = {
    Tile("H.H."): "straight highway",
    Tile("HH.."): "highway curve",
    Tile("HHH."): "highway junction",
    Tile("R.R."): "straight railway",
    Tile("RR.."): "railway curve",
    Tile("RRR."): "railway junction",
    OVERPASS: "overpass",
    Tile("H.R."): "straight station",
    Tile("HR.."): "curved station",
    Tile("HHHH"): "highway crossing",
    Tile("RRRR"): "railway crossing",
    Tile("HHHR"): "three-highway station",
    Tile("RRRH"): "three-railway station",
    Tile("HHRR"): "corner station",
    Tile("HRHR"): "crossing station",
    Tile("LL.."): "lava curve",
    Tile("L.L."): "straight lava",
    Tile("LLL."): "lava junction",
    Tile("HLH."): "highway beside lava",
    Tile("RLR."): "railway beside lava",
    VOLCANO: "volcano",
    CRATER: "crater",
}

FACES = {way: face for face in _NAMES for way in face.orientations}
"""Every tile that can stand on a board, with the face that it is a turning of."""
