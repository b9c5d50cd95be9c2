"""The names of the spaces on offer, each with a sign for every kind of die that fits there."""

from collections.abc import Collection
from enum import IntEnum
from functools import cache

from PIL import Image

from render import marks
from render.cache import sprite
from render.expansions import art_of
from render.grid import Grid
from render.lettering import words
from render.palette import ASPHALT, BLUE, BLUSH, GOLD, INK, PAPER, RED, RULE, TIMBER, WHITE, WINE, Colour
from render.pen import MIDPOINT, Pen
from rules import Side, Space, Tile, Variant
from rules.board import CENTRE
from rules.tiles import BLANK, HIGHWAY, RAILWAY

_CORNERS = {
    (Side.SOUTH, Side.EAST): (0.78, 0.84),
    (Side.SOUTH, Side.WEST): (0.22, 0.84),
    (Side.NORTH, Side.EAST): (0.78, 0.16),
    (Side.NORTH, Side.WEST): (0.22, 0.16),
}


class DieKind(IntEnum):
    HIGHWAY = 0
    RAILWAY = 1
    STATION = 2
    """The die that has both routes, which may also show an overpass."""
    EXPANSION = 3


@cache
def kind_of(die: Tile) -> DieKind:
    kinds = {HIGHWAY: DieKind.HIGHWAY, RAILWAY: DieKind.RAILWAY, HIGHWAY + RAILWAY: DieKind.STATION}
    return kinds.get("".join(sorted(set(die.sides) - {BLANK})), DieKind.EXPANSION)


@sprite
def _sign(kind: DieKind, colour: Colour, size: int) -> Image.Image:
    pen = Pen(size)
    if kind is DieKind.HIGHWAY:
        pen.box(0.18, 0, 0.82, 1, ASPHALT)
        pen.box(0.44, 0.25, 0.56, 0.75, WHITE)
    elif kind is DieKind.RAILWAY:
        for top in (0.06, 0.41, 0.76):
            pen.box(0.08, top, 0.92, top + 0.18, TIMBER)
        for left in (0.24, 0.62):
            pen.box(left, 0, left + 0.14, 1, WINE)
    elif kind is DieKind.STATION:
        pen.square(0.47, INK, 0.1)
        pen.square(0.4, RED, 0.06)
        pen.disc(MIDPOINT, 0.2, GOLD)
    else:
        pen.disc((0.5, 0.64), 0.36, colour)
        pen.polygon([(0.5, 0), (0.8, 0.44), (0.2, 0.44)], colour)
    return pen.finish()


def _signs(kinds: tuple[DieKind, ...], colour: Colour, cell: int) -> Image.Image:
    size = round(cell * (0.26 if len(kinds) < len(DieKind) else 0.205))
    strip = Image.new("RGBA", ((size + 1) * len(kinds), size))
    for index, kind in enumerate(kinds):
        strip.paste(_sign(kind, colour, size), (index * (size + 1), 0))
    return strip


@sprite
def _blank_plate(cell: int, selected: bool) -> Image.Image:
    """The plate behind a space's name, which looks like that space's button."""
    pen = Pen(cell)
    pen.box(0.05, 0.12, 0.95, 0.93, INK if selected else RULE, 0.14)
    pen.box(0.05, 0.09, 0.95, 0.89, BLUE if selected else RULE, 0.14)
    pen.box(0.065, 0.105, 0.935, 0.878, BLUE if selected else WHITE, 0.125)
    return pen.finish()


def _plate(cell: int, selected: bool, kinds: tuple[DieKind, ...], colour: Colour) -> Image.Image:
    plate = _blank_plate(cell, selected).copy()
    if kinds:
        signs = _signs(kinds, colour, cell)
        plate.alpha_composite(signs, ((cell - signs.width + 1) // 2, round(cell * 0.68 - signs.height / 2)))
    return plate


def draw_label(grid: Grid, variant: Variant, space: Space, dice: Collection[Tile], selected: bool) -> None:
    """Label an empty space. The name is pasted apart from the plate, so that few plates are cached."""
    canvas, cell, (x, y) = grid.canvas, grid.cell, grid.at(space)
    kinds, ground = tuple(sorted({*map(kind_of, dice)})), BLUSH if space in CENTRE else PAPER
    canvas.stick((x, y), ground, _plate, cell, selected, kinds, art_of(variant).colour)
    ink, face = (WHITE, BLUE) if selected else (BLUE, WHITE)
    raised = round(cell * 0.17) if dice else 1
    canvas.stick((x, y - raised), face, words, str(space), round(cell * 0.42), ink)


def draw_small_label(grid: Grid, variant: Variant, space: Space, dice: Collection[Tile]) -> None:
    """Label an empty space straight on the paper, with no plate."""
    kinds, ground = tuple(sorted({*map(kind_of, dice)})), BLUSH if space in CENTRE else PAPER
    name_at = grid.at(space, 0.5, 0.4 if kinds else 0.5)
    grid.canvas.stick(name_at, ground, words, str(space), grid.scaled(0.33), BLUE)
    if kinds:
        grid.canvas.stick(
            grid.at(space, 0.5, 0.68), ground, _signs, kinds, art_of(variant).colour, grid.scaled(0.7)
        )


def draw_corner_label(grid: Grid, space: Space, at_risk: Tile | None, selected: bool) -> None:
    """Label a space that has something on it, in the corner that hides least."""
    sides = at_risk.sides if at_risk else BLANK * 4
    x, y = _CORNERS[max(_CORNERS, key=lambda corner: sum(sides[side] == BLANK for side in corner))]
    colours = (BLUE, WHITE) if selected else (WHITE, BLUE)
    grid.canvas.stick(grid.at(space, x, y), RULE, marks.tag, str(space), grid.scaled(0.42), *colours, 0.25)
