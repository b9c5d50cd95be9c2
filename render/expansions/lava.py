"""Lava: flows, volcanoes and lakes."""

import math
from collections.abc import Sequence
from itertools import pairwise

from PIL.Image import Image

from render.expansions.base import Art
from render.grid import Grid
from render.marks import tag, token
from render.palette import BASALT, BUTTER, EMBER, GOLD, GREEN, INK, ORANGE, PENCIL, WINE
from render.pen import MIDPOINT, Path, Pen, Point, along, arc, course, length, polar, spoke, toward
from render.routes import FINE, Gauge, sides_with
from rules import Board, Tile
from rules.expansions.lava import CLOSED_LAKE, LARGEST_LAKE, LAVA_SIDE, VOLCANO, lakes
from rules.phrases import _, _n
from rules.tiles import BLANK
from rules.variant import Award

# From the crust to the hot core. Each band has this half-width at every border, so that flows join up.
_BANDS = ((0.262, WINE), (0.235, EMBER), (0.19, ORANGE), (0.07, GOLD))
_STEPS = 32


def _flow(path: Path, half: float, phase: float) -> list[Point]:
    """The outline of a band whose banks wander, but come back to true at both ends."""
    whole = length(path)
    banks: tuple[list[Point], list[Point]] = ([], [])
    for step in range(_STEPS + 1):
        share = step / _STEPS
        x, y = along(path, whole * share)
        freedom = math.sin(math.pi * share)
        (x0, y0), (x1, y1) = (along(path, whole * share + way * (0.0005 + freedom / 9)) for way in (-1, 1))
        heading = math.degrees(math.atan2(x1 - x0, y0 - y1))
        for bank, turn in zip(banks, (90, -90), strict=True):
            wobble = 0.028 * freedom**2 * math.sin(7.5 * share + phase + turn / 80)
            bank.append(polar((x, y), half + wobble, heading + turn))
    return [*banks[0], *reversed(banks[1])]


def _bay(side: int, half: float) -> list[Point]:
    """Lava that laps in from one side, and stops short of the route."""
    return [toward(side, 0.5 + y * 1.12, x) for x, y in arc((0, 0), half, -90, 90)]


def _courses(sides: list[int]) -> list[Path]:
    if len(sides) == 2:
        return [course(*sides)]
    if len(sides) == 4:
        return [spoke(side) for side in sides]
    return [course(first, second) for first in sides for second in sides if first < second]


def _volcano(pen: Pen, gauge: Gauge) -> None:
    """A cone seen from the side, standing in its own pool."""
    for radius, colour in ((0.36, ORANGE), (0.3, GOLD)):
        pen.disc(MIDPOINT, radius, colour)
    slope = [(0.11, 0.37), (0.15, 0.48), (0.22, 0.6), (0.33, 0.72), (0.22, 0.77), (0, 0.79)]
    cone = [(0.5 + x, y) for x, y in slope] + [(0.5 - x, y) for x, y in reversed(slope)]
    for step in pairwise([*cone, cone[0]]):
        pen.line(step, 0.05, INK, rounded=True)
    pen.polygon(cone, BASALT)
    if gauge is FINE:
        pen.polygon([(0.46, 0.4), (0.43, 0.6), (0.36, 0.78), *cone[-5:]], PENCIL)
    pen.polygon([(0.39, 0.36), (0.61, 0.36), (0.64, 0.46), (0.36, 0.46)], EMBER)
    for x, end in ((0.395, 0.5), (0.5, 0.61), (0.6, 0.53)):
        pen.line([((x + 0.5) / 2, 0.4), (x, end)], 0.07, EMBER, rounded=True)
    pen.line([(0.42, 0.37), (0.58, 0.37)], 0.06, BUTTER, rounded=True)
    for angle, reach in ((-42, 0.2), (0, 0.23), (42, 0.2)):
        pen.line([polar((0.5, 0.4), 0.13, angle), polar((0.5, 0.4), reach, angle)], 0.055, WINE, rounded=True)


def _count(text: str, size: int) -> Image:
    return token(text, size, WINE, 6, 0)


class LavaArt(Art):
    colour = ORANGE

    def draw_tile(self, pen: Pen, tile: Tile, gauge: Gauge) -> None:
        sides = sides_with(tile, LAVA_SIDE)
        for band, (half, colour) in enumerate(_BANDS):
            if len(sides) == 1:
                pen.polygon(_bay(sides[0], half), colour)
            else:
                for path in _courses(sides):
                    pen.polygon(_flow(path, half, sides[0] + band // 2 * 1.3), colour)
        if len(sides) == 3:
            # Fill the gap where the three cores meet.
            pen.disc(toward(tile.sides.index(BLANK), -0.1), 0.13, GOLD)
        if tile == VOLCANO:
            _volcano(pen, gauge)

    def mark_awards(self, grid: Grid, board: Board, awards: Sequence[Award]) -> None:
        for award in awards:
            if award.name == LARGEST_LAKE:
                for count, space in enumerate(award.spaces, 1):
                    grid.canvas.stamp(grid.at(space, 0.16, 0.83), _count(str(count), grid.scaled(0.34)))
            else:
                label = tag(f"+{award.points}", grid.scaled(0.4), GREEN)
                source = max(award.spaces, key=lambda space: board.tiles[space] == VOLCANO)
                grid.canvas.stamp(grid.at(source, 0.8, 0.18), label)

    def award_key(self, size: int) -> Image:
        return _count("", size)

    def workings(self, awards: Sequence[Award]) -> tuple[str, ...]:
        closed = [award.points for award in awards if award.name == CLOSED_LAKE]
        largest = sum(award.points for award in awards if award.name == LARGEST_LAKE)
        return (
            _n("{count} closed: {points}", "{count} closed: {points}", len(closed), points=sum(closed)),
            _("largest: {points}", points=largest),
        )

    def describe_board(self, board: Board) -> list[str]:
        found = lakes(board)
        largest = max((len(lake.spaces) for lake in found), default=0)
        closed = sum(lake.closed for lake in found)
        return [
            _(
                "Lakes: {lakes}, of which {closed} closed. Spaces in the largest: {largest}.",
                lakes=len(found),
                closed=closed,
                largest=largest,
            )
        ]
