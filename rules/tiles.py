"""Tiles: the faces of the dice, the special routes, and every way to turn them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from rules.phrases import Phrase, _, commas, joined

HIGHWAY, RAILWAY, BLANK = "H", "R", "."
ROUTES = (HIGHWAY, RAILWAY)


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
    def word(self) -> Phrase:
        return _SIDE_WORDS[self]


SIDES = tuple(Side)
_SIDE_WORDS = (_("north"), _("east"), _("south"), _("west"))
SIDE_TITLES = (_("North"), _("East"), _("South"), _("West"))


class Tile(NamedTuple):
    """What is drawn on a space: its four sides, north, east, south, west."""

    sides: str
    overpass: bool = False

    def __str__(self) -> str:
        if (face := FACES.get(self)) and face.word:
            return face.word
        return f"{self.sides}o" if self.overpass else self.sides

    def turned(self) -> "Tile":
        """This tile after a quarter turn clockwise."""
        return Tile(self.sides[3] + self.sides[:3], self.overpass)

    def mirrored(self) -> "Tile":
        """This tile with east and west swapped."""
        north, east, south, west = tuple(self.sides)
        return Tile(north + west + south + east, self.overpass)

    @property
    @cache  # noqa: B019 (there are only so many tiles)
    def orientations(self) -> tuple["Tile", ...]:
        found = []
        for way in (self, self.mirrored()):
            for _side in SIDES:
                found.append(way)
                way = way.turned()
        return tuple(dict.fromkeys(found))

    @property
    def face(self) -> "Tile":
        """The die face or special that this is, turned as the rules list it."""
        return FACES[self].tile

    @property
    def name(self) -> Phrase:
        return FACES[self].name

    @property
    def is_special(self) -> bool:
        return FACES[self].kind == SPECIAL

    @property
    @cache  # noqa: B019
    def layout(self) -> Phrase:
        """Where its sides point: "highway north, railway east"."""
        return commas(
            _("{kind} {sides}", kind=kind.name, sides=sides_in_words(self, kind.letter))
            for kind in kinds_on(self)
        )


@dataclass(frozen=True, slots=True)
class SideKind:
    """What may lie on a side of a tile. It joins the same kind on a neighbour."""

    letter: str
    name: Phrase
    never_meets: str = ""
    """Letters of the kinds that it may not face, whichever is drawn first."""
    clash: tuple[Phrase, Phrase] | None = None
    """The rule of `never_meets` in words, twice: to follow a colon, and as a sentence."""
    may_stay_open: bool = False
    """Whether an end of this kind may join nothing without being an error."""
    also_typed: str = ""
    """Other characters that may be typed for its letter."""
    sign: str = "░"
    """The character that shows it on a button that has no emoji."""


class Anchor(NamedTuple):
    """The rule that a tile must join a neighbour or an exit by a side of one of these kinds."""

    letters: str
    refusal: Callable[[object], Phrase]
    """Words the refusal of a move that breaks the rule."""
    rule: Phrase


DIE, SPECIAL = "die", "special"
BY_A_ROUTE = Anchor(
    HIGHWAY + RAILWAY,
    lambda move: _(
        "{move} joins nothing: at least one side must meet a route or an exit of the same kind.", move=move
    ),
    _("At least one side must meet a route or an exit of the same kind."),
)


@dataclass(frozen=True, slots=True)
class Face:
    """All that the rules know of a tile, whichever way round it is."""

    tile: Tile
    name: Phrase
    joins: tuple[str, ...] = (HIGHWAY + RAILWAY,)
    """Groups of kinds that join across the tile. Sides of one kind always do."""
    anchor: Anchor | None = BY_A_ROUTE
    """What the tile must join, or None if it may stand alone."""
    kind: str | None = DIE
    """The kind of move that draws it, or None if no player does."""
    optional: bool = False
    """Whether a die that shows it may be left, though it fits."""
    word: str = ""
    """Its notation, where that is not its sides."""


def die_showing(faces: str) -> tuple[Tile, ...]:
    return tuple(Tile(face.removesuffix("o"), face.endswith("o")) for face in faces.split())


SIDE_KINDS: dict[str, SideKind] = {}
FACES: dict[Tile, Face] = {}
"""Every tile that can stand on a board, in every orientation, with its face."""


def add_tiles(kinds: Iterable[SideKind], faces: Iterable[Face]) -> None:
    SIDE_KINDS.update((kind.letter, kind) for kind in kinds)
    FACES.update((way, face) for face in faces for way in face.tile.orientations)


def drawable_tiles() -> list[Tile]:
    return [tile for tile, face in FACES.items() if face.kind]


def kinds_on(tile: Tile) -> list[SideKind]:
    return [kind for letter, kind in SIDE_KINDS.items() if letter in tile.sides]


@cache
def joined_sides(tile: Tile, letter: str) -> tuple[Side, ...]:
    """The sides that can be reached across a tile from its sides of one kind."""
    group = next((group for group in FACES[tile].joins if letter in group), letter)
    return tuple(side for side in SIDES if tile.sides[side] in group)


def sides_in_words(tile: Tile, letter: str) -> Phrase:
    """Name the sides of one kind, as in "north-south"."""
    return joined("-", (side.word for side in SIDES if tile.sides[side] == letter))


OVERPASS = Tile("HRHR", overpass=True)
ROUTE_DIE = die_showing("H.H. HH.. HHH. R.R. RR.. RRR.")
STATION_DIE = die_showing("HRHRo H.R. HR.. HRHRo H.R. HR..")
BASE_FACES = (
    Face(Tile("H.H."), _("straight highway")),
    Face(Tile("HH.."), _("highway curve")),
    Face(Tile("HHH."), _("highway junction")),
    Face(Tile("R.R."), _("straight railway")),
    Face(Tile("RR.."), _("railway curve")),
    Face(Tile("RRR."), _("railway junction")),
    Face(OVERPASS, _("overpass"), joins=()),
    Face(Tile("H.R."), _("straight station")),
    Face(Tile("HR.."), _("curved station")),
    Face(Tile("HHHH"), _("highway crossing"), kind=SPECIAL),
    Face(Tile("RRRR"), _("railway crossing"), kind=SPECIAL),
    Face(Tile("HHHR"), _("three-highway station"), kind=SPECIAL),
    Face(Tile("RRRH"), _("three-railway station"), kind=SPECIAL),
    Face(Tile("HHRR"), _("corner station"), kind=SPECIAL),
    Face(Tile("HRHR"), _("crossing station"), kind=SPECIAL),
)
SPECIALS = tuple(face.tile for face in BASE_FACES if face.kind == SPECIAL)
BASE_TILES = frozenset(way for face in BASE_FACES for way in face.tile.orientations)

add_tiles(
    (
        SideKind(
            HIGHWAY,
            _("highway"),
            never_meets=RAILWAY,
            clash=(_("a highway never meets a railway"), _("A highway never meets a railway.")),
        ),
        SideKind(RAILWAY, _("railway")),
    ),
    BASE_FACES,
)
