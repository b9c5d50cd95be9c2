"""Rivers: their winding course, their bridges and their mouths."""

import math
from collections.abc import Hashable, Sequence

from PIL.Image import Image

from render.expansions.base import Art
from render.grid import Grid
from render.marks import tag, token
from render.palette import FOAM, GREEN, LAGOON, SAND, TEAL
from render.pen import CLEAR, Pen, Point, along, beside, between, curve, length, toward
from render.routes import ICON, Gauge, deck, sides_with
from rules import Board, Side, Space, Tile
from rules.expansions.rivers import BEST_RIVER, RIM_TO_RIM, RIVER_SIDE, River, best_river, rivers
from rules.phrases import Phrase, _, _n, joined
from rules.tiles import BLANK, ROUTES, SIDES
from rules.variant import Award

_BANDS = ((0.42, TEAL), (0.365, FOAM), (0.28, LAGOON))
# A river crosses the middle of every border at this slant, which makes it wind and still meet itself.
_SLANT = 0.28


def _crossing(side: int, depth: float) -> Point:
    """A point on the line by which a river leaves through a side, so far inside the space."""
    return toward(side, 0.5 - depth, -_SLANT * depth)


def _course(first: int, second: int) -> list[Point]:
    """The line of a river between two sides. It overshoots the space, so that its banks reach the borders."""
    if first ^ second == 2:
        pulls = (0.42, 0.42)
    else:
        first, second = (first, second) if (first + 1) % 4 == second else (second, first)
        pulls = (0.3, 0.235)
    inside = curve(
        _crossing(first, 0), _crossing(first, pulls[0]), _crossing(second, pulls[1]), _crossing(second, 0)
    )
    return [_crossing(first, -0.1), *inside, _crossing(second, -0.1)]


def _draw_water(pen: Pen, course: list[Point]) -> None:
    for width, colour in _BANDS:
        pen.line(course, width, colour)


def _draw_river(pen: Pen, course: list[Point], gauge: Gauge) -> None:
    _draw_water(pen, course)
    if gauge is not ICON:
        whole = length(course)
        for middle, offset in ((0.33, 0.05), (0.67, -0.05)):
            reach = [along(course, whole * middle + step / 80) for step in range(-9, 10)]
            ripple = [
                between(here, there, offset + 0.017 * math.sin(step * 0.55))
                for step, (here, there) in enumerate(zip(reach, beside(reach, 1), strict=True))
            ]
            pen.line(ripple, 0.028, FOAM, rounded=True)


def _mouth(side: Side, cell: int) -> Image:
    """A river's mouth, for the space just off the board: it runs on to the edge of the sheet."""
    pen, back = Pen(cell), side.opposite
    course = [
        _crossing(back, -0.1),
        *curve(_crossing(back, 0), _crossing(back, 0.2), toward(back, 0.2, -0.07), toward(back, 0, -0.07)),
    ]
    _draw_water(pen, course)
    pen.line([toward(back, 0.125), toward(back, -0.5)], 1, CLEAR)
    return pen.finish()


def _count(text: str, size: int) -> Image:
    return token(text, size, TEAL, 6, 0)


def _in_words(river: River) -> Phrase:
    named = {"start": river.spaces[0], "end": river.spaces[-1]}
    if river.bonus:
        return _n(
            "The best river has {count} space, {start}, with both ends on the rim.",
            "The best river has {count} spaces, from {start} to {end}, with both ends on the rim.",
            len(river.spaces),
            **named,
        )
    return _n(
        "The best river has {count} space, {start}.",
        "The best river has {count} spaces, from {start} to {end}.",
        len(river.spaces),
        **named,
    )


class RiversArt(Art):
    colour = LAGOON

    def setting(self, board: Board, space: Space) -> Hashable:
        """The same value for every river tile, since its neighbours do not change its shape."""
        tile = board.tiles[space]
        return () if tile and RIVER_SIDE in tile.sides else None

    def draw_terrain(self, pen: Pen, tile: Tile, gauge: Gauge, setting: Hashable) -> None:
        if sides := sides_with(tile, RIVER_SIDE):
            _draw_river(pen, _course(*sides), gauge)

    def draw_tile(self, pen: Pen, tile: Tile, gauge: Gauge) -> None:
        if RIVER_SIDE in tile.sides and BLANK not in tile.sides:
            deck(pen, next(side for side in SIDES if tile.sides[side] in ROUTES), 0.27, gauge)

    def mark_board(self, grid: Grid, board: Board) -> None:
        for space, tile in board.drawn():
            for side in SIDES:
                if tile.sides[side] == RIVER_SIDE and space.neighbour(side) is None:
                    grid.canvas.stick(grid.edge(space, side, 1), SAND, _mouth, side, grid.cell)

    def mark_awards(self, grid: Grid, board: Board, awards: Sequence[Award]) -> None:
        if not (river := best_river(board)):
            return
        for count, space in enumerate(river.spaces, 1):
            grid.canvas.stamp(grid.at(space, 0.17, 0.82), _count(str(count), grid.scaled(0.36)))
        if river.bonus:
            grid.canvas.stamp(
                grid.edge(*river.mouths[-1], 0.68), tag(f"+{river.bonus}", grid.scaled(0.4), GREEN)
            )

    def award_key(self, size: int) -> Image:
        return _count("", size)

    def workings(self, awards: Sequence[Award]) -> tuple[str, ...]:
        points = {award.name: award.points for award in awards}
        spaces = _n("{count} space", "{count} spaces", points.get(BEST_RIVER, 0))
        bonus = points.get(RIM_TO_RIM)
        return spaces, _("rim +{points}", points=bonus) if bonus else _("no bonus")

    def describe_board(self, board: Board) -> list[str]:
        if not (river := best_river(board)):
            return [_("No river is drawn.")]
        return [joined(" ", (_("Rivers: {rivers}.", rivers=len(rivers(board))), _in_words(river)))]
