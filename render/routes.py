"""Highways, railways, stations and bridges, drawn on a space one unit square."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from render.palette import ASPHALT, EMBER, GOLD, INK, PAPER, RED, RULE, TIMBER, WHITE, WINE, Colour
from render.pen import CLEAR, MIDPOINT, Path, Pen, arc, beside, course, dashes, spoke, toward
from rules import Tile
from rules.tiles import HIGHWAY, RAILWAY, SIDES, joined_sides


@dataclass(frozen=True, slots=True)
class Gauge:
    """The widths and colours of routes at one scale. Each pair is a spacing and a size."""

    road: float
    lane: float
    lane_dashes: tuple[float, float]
    rails: tuple[float, ...]
    rail: float
    rail_colour: Colour
    sleeper: float
    sleepers: tuple[float, float]
    sleeper_colour: Colour
    station: float


FINE = Gauge(0.29, 0.034, (0.25, 0.13), (-0.072, 0.072), 0.042, WINE, 0.3, (0.125, 0.062), TIMBER, 0.21)
BOLD = Gauge(0.31, 0.05, (0.33, 0.15), (0,), 0.085, RED, 0.3, (0.2, 0.065), RED, 0.18)
ICON = Gauge(0.34, 0.05, (0.5, 0.2), (0,), 0.14, EMBER, 0.36, (0.25, 0.09), EMBER, 0.17)


def sides_with(tile: Tile, kind: str) -> list[int]:
    return [side for side in SIDES if tile.sides[side] == kind]


def draw_routes(pen: Pen, tile: Tile, gauge: Gauge) -> None:
    roads, tracks = sides_with(tile, HIGHWAY), sides_with(tile, RAILWAY)
    if roads and tracks and tracks[0] not in joined_sides(tile, HIGHWAY):
        railway(pen, [course(*tracks)], gauge)
        _bridge(pen, roads, gauge)
    elif roads and tracks:
        railway(pen, [spoke(side) for side in tracks], gauge)
        highway(pen, [spoke(side) for side in roads], gauge)
        _station(pen, gauge)
    elif len(roads) == 2:
        highway(pen, [course(*roads)], gauge)
    elif len(tracks) == 2:
        railway(pen, [course(*tracks)], gauge)
    elif roads:
        _road_junction(pen, roads, gauge)
    elif len(tracks) == 1:
        railway(pen, [spoke(tracks[0])], gauge)
        pen.line(
            [toward(tracks[0], 0, -0.17), toward(tracks[0], 0, 0.17)], 0.07, gauge.rail_colour, rounded=True
        )
    elif tracks:
        _rail_junction(pen, tracks, gauge)


def highway(pen: Pen, paths: Sequence[Path], gauge: Gauge) -> None:
    for path in paths:
        pen.line(path, gauge.road, ASPHALT)
    for path in paths:
        for dash in dashes(path, *gauge.lane_dashes):
            pen.line(dash, gauge.lane, WHITE)


def railway(pen: Pen, paths: Sequence[Path], gauge: Gauge) -> None:
    for path in paths:
        for sleeper in dashes(path, *gauge.sleepers):
            pen.line(sleeper, gauge.sleeper, gauge.sleeper_colour)
    for path in paths:
        for offset in gauge.rails:
            pen.line(beside(path, offset), gauge.rail, gauge.rail_colour)


def _road_junction(pen: Pen, sides: list[int], gauge: Gauge) -> None:
    kerb = 0.13
    reach = gauge.road / 2 + kerb
    for side in sides:
        if (side + 1) % 4 in sides:
            corner = arc(toward(side, reach, reach), kerb, 270 + 90 * side, 180 + 90 * side)
            pen.polygon([MIDPOINT, *corner], ASPHALT)
    highway(pen, [spoke(side) for side in sides], gauge)


def _rail_junction(pen: Pen, sides: list[int], gauge: Gauge) -> None:
    """Draw railways that meet at a turntable, which shows that they join."""
    railway(pen, [spoke(side) for side in sides], gauge)
    if gauge is FINE:
        for radius, colour in ((0.185, WINE), (0.143, TIMBER), (0.055, WINE)):
            pen.disc(MIDPOINT, radius, colour)
        return
    # The innermost sleepers would run together into a blot.
    pen.square(0.21, CLEAR)
    for side in sides:
        pen.line(spoke(side), gauge.rail, gauge.rail_colour)
    pen.disc(MIDPOINT, 0.13, gauge.rail_colour)


def _bridge(pen: Pen, sides: list[int], gauge: Gauge) -> None:
    pen.line(course(*sides), gauge.road + (0.1 if gauge is ICON else 0.2), CLEAR)
    if gauge is not ICON:
        deck(pen, sides[0], 0.21, gauge)
    highway(pen, [course(*sides)], gauge)


def deck(pen: Pen, side: int, span: float, gauge: Gauge) -> None:
    """The floor and walls of a bridge, which reach `span` from the middle toward a side and away from it."""
    pen.line([toward(side, span + 0.01), toward(side, -span - 0.01)], gauge.road + 0.1, RULE)
    for flank in (-1, 1):
        near, far = flank * (gauge.road / 2 + 0.055), flank * (gauge.road / 2 + 0.135)
        wall = ((span + 0.1, far), (span, near), (-span, near), (-span - 0.1, far))
        for step in pairwise(toward(side, *at) for at in wall):
            pen.line(step, 0.045, INK, rounded=True)


def _station(pen: Pen, gauge: Gauge) -> None:
    half = gauge.station
    if gauge is not FINE:
        pen.square(half + 0.03, WINE, 0.05)
        pen.disc(MIDPOINT, half - 0.025, GOLD)
        return
    pen.square(half + 0.035, PAPER, 0.07)
    pen.square(half + 0.005, INK, 0.045)
    eaves = half - 0.03
    # A hipped roof seen from above and lit from the north-west, with a clock on top.
    for side, shade in zip(SIDES, (EMBER, RED, WINE, RED), strict=True):
        pen.polygon([MIDPOINT, toward(side, eaves, -eaves), toward(side, eaves, eaves)], shade)
    pen.disc(MIDPOINT, 0.1, GOLD)
    pen.line([MIDPOINT, (0.5, 0.435)], 0.022, INK, rounded=True)
    pen.line([MIDPOINT, (0.545, 0.52)], 0.022, INK, rounded=True)
