"""Lava: flows, volcanoes and lakes."""

import math
from collections.abc import Sequence

from PIL.Image import Image

from render.cache import sprite
from render.expansions.base import Expansion
from render.grid import Grid
from render.marks import tag, token
from render.palette import BASALT, BUTTER, EMBER, GOLD, GREEN, INK, ORANGE, PENCIL, WINE
from render.pen import MIDPOINT, Path, Pen, Point, along, arc, course, length, polar, spoke, star, toward
from render.routes import FINE, Gauge, sides_with
from rules import Board, Space, Tile
from rules.tiles import LAVA_SIDE, VOLCANO
from rules.variants.base import Award
from rules.variants.lava import CLOSED_LAKE, LARGEST_LAKE, lakes

# From the crust to the hot core. Each band has this half-width at every border, so that flows join up.
_BANDS = ((0.3, WINE), (0.268, EMBER), (0.215, ORANGE), (0.075, GOLD))
_STEPS = 28


def _flow(path: Path, half: float, phase: float) -> list[Point]:
    """The outline of a band whose banks wander, but come back to true at both ends."""
    whole = length(path)
    banks: tuple[list[Point], list[Point]] = ([], [])
    for step in range(_STEPS + 1):
        share = step / _STEPS
        x, y = along(path, whole * share)
        (x0, y0), (x1, y1) = (along(path, whole * share + nudge) for nudge in (-0.0005, 0.0005))
        heading = math.degrees(math.atan2(x1 - x0, y0 - y1))
        sway = 0.034 * math.sin(math.pi * share) ** 2
        for bank, turn in zip(banks, (90, -90), strict=True):
            wobble = sway * math.sin(11 * share + phase + turn / 80)
            bank.append(polar((x, y), half + wobble, heading + turn))
    return [*banks[0], *reversed(banks[1])]


def _bay(side: int, half: float) -> list[Point]:
    """Lava that laps in from one side, and stops short of the route."""
    return [toward(side, 0.5 + y, x) for x, y in arc((0, 0), half, -90, 90)]


def _courses(sides: list[int]) -> list[Path]:
    if len(sides) == 2:
        return [course(*sides)]
    if len(sides) == 4:
        return [spoke(side) for side in sides]
    return [course(first, second) for first in sides for second in sides if first < second]


def _volcano(pen: Pen, gauge: Gauge) -> None:
    pen.polygon(star(MIDPOINT, 0.42, 0.38, 11), INK)
    pen.polygon(star(MIDPOINT, 0.385, 0.345, 11), BASALT)
    if gauge is FINE:
        for step in range(11):
            angle = step * 360 / 11
            pen.polygon([MIDPOINT, polar(MIDPOINT, 0.385, angle), polar(MIDPOINT, 0.345, angle + 16)], PENCIL)
    for side in range(4):
        for half, colour in ((0.075, ORANGE), (0.028, GOLD)):
            foot = (toward(side, 0.43, half), toward(side, 0.43, -half))
            pen.polygon([toward(side, 0, -half / 5), toward(side, 0, half / 5), *foot], colour)
    for radius, colour in ((0.19, INK), (0.16, EMBER), (0.125, ORANGE), (0.085, GOLD), (0.04, BUTTER)):
        pen.disc(MIDPOINT, radius, colour)


def _heart(spaces: Sequence[Space], board: Board) -> Space:
    """The space of a lake with the most lava, where a label hides no route."""
    return max(spaces, key=lambda space: str(getattr(board.tiles[space], "sides", "")).count(LAVA_SIDE))


@sprite
def _count(text: str, size: int) -> Image:
    return token(text, size, WINE, 6, 0)


class LavaArt(Expansion):
    def draw_tile(self, pen: Pen, tile: Tile, gauge: Gauge) -> None:
        sides = sides_with(tile, LAVA_SIDE)
        for band, (half, colour) in enumerate(_BANDS):
            if len(sides) == 1:
                pen.polygon(_bay(sides[0], half), colour)
            else:
                for path in _courses(sides):
                    pen.polygon(_flow(path, half, sides[0] + band // 2 * 1.3), colour)
        if tile == VOLCANO:
            _volcano(pen, gauge)

    def mark_awards(self, grid: Grid, board: Board, awards: Sequence[Award]) -> None:
        for award in awards:
            if award.name == LARGEST_LAKE:
                for count, space in enumerate(award.spaces, 1):
                    grid.canvas.stamp(grid.at(space, 0.16, 0.83), _count(str(count), grid.scaled(0.34)))
            else:
                label = tag(f"+{award.points}", grid.scaled(0.4), GREEN)
                grid.canvas.stamp(grid.at(_heart(award.spaces, board)), label)

    def award_key(self, size: int) -> Image:
        return _count("1", size)

    def workings(self, awards: Sequence[Award]) -> str:
        closed = sum(award.points for award in awards if award.name == CLOSED_LAKE)
        largest = sum(award.points for award in awards if award.name == LARGEST_LAKE)
        return f"{closed} closed + {largest}" if closed else "largest lake"

    def describe_board(self, board: Board) -> list[str]:
        found = list(lakes(board))
        largest = max((len(lake.spaces) for lake in found), default=0)
        closed = sum(lake.closed for lake in found)
        return [f"Lakes: {len(found)}, of which {closed} closed. Spaces in the largest: {largest}."]
