"""Lakes: one shoreline across their spaces, piers, and the ferries between them."""

import math
from collections.abc import Hashable, Sequence
from itertools import pairwise
from typing import NamedTuple

from PIL.Image import Image

from render.cache import sprite
from render.expansions.base import Art
from render.grid import Grid
from render.marks import token
from render.palette import BASALT, BLUSH, EMBER, FOAM, INK, LAGOON, PAPER, TEAL, TIMBER, WHITE, blend
from render.pen import (
    Path,
    Pen,
    Point,
    arc,
    beside,
    between,
    course,
    dashes,
    rounded_off,
    spoke,
    toward,
)
from render.routes import FINE, ICON, Gauge, sides_with
from rules import Board, Side, Space, Tile
from rules.board import CENTRE
from rules.expansions.lakes import OPEN_WATER, WATER, lakes
from rules.phrases import _, _n, all_of, commas
from rules.tiles import BLANK, ROUTES, SIDES
from rules.variant import Award

# A shoreline crosses a border at a right angle, this far from the border's middle.
_HALF = 0.37
_RULING = blend(LAGOON, FOAM, 1 / 3)


class _Setting(NamedTuple):
    """How a space's water meets its neighbours. A corner is named by the side whose clockwise end it is."""

    through: tuple[int, ...]
    """The sides by which water leaves the space. At its other water sides it stops just short."""
    wet_corners: tuple[int, ...]


def _wet(board: Board, space: Space | None, side: int) -> bool:
    tile = board.tiles[space] if space else None
    return tile is not None and tile.sides[side % 4] == WATER


def _corner_is_wet(board: Board, space: Space, side: int) -> bool:
    """Whether water goes all the way round a corner, through the four spaces that share it."""
    here: Space | None = space
    for turn in range(side, side + 4):
        if not (here and _wet(board, here, turn) and _wet(board, here, turn + 1)):
            return False
        here = here.neighbour(turn % 4)
    return True


def _bank(tile: Tile, side: int) -> list[Point]:
    """Clockwise, the points that draw the shoreline toward a side by which no water leaves."""
    before, own, after = (tile.sides[(side + step) % 4] == WATER for step in (-1, 0, 1))
    if own:
        return [toward(side, 0.42, -0.3), toward(side, 0.48, 0.02), toward(side, 0.43, 0.3)]
    if before and after:
        return [toward(side, 0.34, -0.2), toward(side, 0.25, 0.02), toward(side, 0.34, 0.22)]
    if tile.sides.count(WATER) == 2:
        along = 0.2 if _is_pier(tile) else 0.1
        return [toward(side, 0.3, along if after else -along)]
    if before or after:
        return [toward(side, 0.41, 0.14 if after else -0.14)]
    reach = 0.06 if tile.sides[side] in ROUTES else 0.2
    return [toward(side, reach - 0.03, -0.22), toward(side, reach + 0.03, 0.2)]


def _shores(tile: Tile, setting: _Setting) -> tuple[list[Point], list[Path]]:
    """The outline of the water, and the parts of it that are shoreline. Water lies to their right."""
    if not setting.through:
        banks = [point for side in SIDES for point in _bank(tile, side)]
        start = between(banks[-1], banks[0], 0.5)
        ring = rounded_off([start, *banks, start])
        return ring, [[*ring, ring[1]]]
    outline: list[Point] = []
    shores: list[Path] = []
    for side, onward in pairwise((*setting.through, setting.through[0] + 4)):
        if side in setting.wet_corners:
            outline.append(toward(side, 0.52, 0.52))
            continue
        banks = [point for passed in range(side + 1, onward) for point in _bank(tile, passed % 4)]
        leaving = [toward(side, depth, _HALF) for depth in (0.52, 0.5, _HALF)]
        arriving = [toward(onward % 4, depth, -_HALF) for depth in (_HALF, 0.5, 0.52)]
        if not banks:  # A spit of land in the corner.
            shore = [
                leaving[0],
                *arc(toward(side, 0.5, 0.5), 0.5 - _HALF, 270 + 90 * side, 180 + 90 * side, 8),
                arriving[-1],
            ]
        else:
            shore = rounded_off([*leaving, *banks, *arriving])
        shores.append(shore)
        outline += shore
    return outline, shores


def _draw_shore(pen: Pen, shore: Path, gauge: Gauge) -> None:
    if gauge is FINE:
        pen.line(beside(shore, 0.035), 0.07, FOAM)
    pen.line(shore, 0.03 if gauge is FINE else 0.04, TEAL)


def _draw_wave(pen: Pen, at: Point) -> None:
    x, y = at
    crest = [(x + step / 80, y + 0.018 * math.sin(step * 0.55)) for step in range(-9, 10)]
    pen.line(crest, 0.03, FOAM, rounded=True)


def _seaward(tile: Tile, distance: float, across: float = 0) -> Point:
    """The point at a distance from the middle of a pier or a shore, toward its water."""
    sides = sides_with(tile, WATER)
    if len(sides) != 2:
        return toward(tile.sides.index(BLANK) ^ 2 if len(sides) == 3 else sides[0], distance, across)
    first = sides[0] if sides[0] + 1 == sides[1] else sides[1]
    return toward(first, (distance - across) / math.sqrt(2), (distance + across) / math.sqrt(2))


def _is_pier(tile: Tile | None) -> bool:
    return tile is not None and WATER in tile.sides and any(side in ROUTES for side in tile.sides)


def _draw_pier(pen: Pen, tile: Tile, gauge: Gauge) -> None:
    """A quay under the end of the route, and a jetty of planks from it."""
    double = BLANK not in tile.sides
    if double and gauge is ICON:  # Its station leaves little enough water to see.
        return
    end, half = (0.53, 0.1) if double else (0.36, 0.09)
    parts = [(0, end, half)] if double else [(0, end, half), (-0.12, 0.1, 0.25)]
    for grown, ink in ((0.025, BASALT), (0, TIMBER)):
        for start, stop, reach in parts:
            pen.line([_seaward(tile, start - grown), _seaward(tile, stop + grown)], 2 * (reach + grown), ink)
    if gauge is FINE:
        for plank in range(1, 6):
            if (at := end - 0.062 * plank) > 0.1:
                pen.line([_seaward(tile, at, -half), _seaward(tile, at, half)], 0.013, BASALT)
    if gauge is not ICON:
        for flank in (-1, 1):
            pen.disc(_seaward(tile, end, flank * (half + 0.015)), 0.04, INK)


def _shallows(side: Side, cell: int) -> Image:
    """Shallow water, for a side of an empty space that water faces. Three such sides flood the space."""
    pen = Pen(cell)
    corners = (
        (0.52, -1),
        (0.5, -1),
        (0.41, -0.95),
        (0.37, -0.35),
        (0.39, 0.3),
        (0.41, 0.95),
        (0.5, 1),
        (0.52, 1),
    )
    edge = rounded_off([toward(side, depth, share * _HALF) for depth, share in corners])
    pen.polygon(edge, FOAM)
    for dash in dashes(edge, 0.1, 0.055):
        pen.line(dash, 0.03, TEAL)
    return pen.finish()


def _crossings(board: Board, lake: Sequence[Space]) -> dict[Space, set[int]]:
    """The sides of each space by which ferries pass, on the shortest ways from one pier to the others."""
    piers = [space for space in lake if _is_pier(board.tiles[space])]
    passed: dict[Space, set[int]] = {}
    back: dict[Space, Side] = {}
    reached = piers[:1]
    for space in reached:
        for side in SIDES:
            other = space.neighbour(side)
            if other and other not in reached and _wet(board, space, side) and _wet(board, other, side ^ 2):
                reached.append(other)
                back[other] = side.opposite
    for space in piers[1:]:
        while space in back and (other := space.neighbour(back[space])):
            passed.setdefault(space, set()).add(back[space])
            passed.setdefault(other, set()).add(back[space].opposite)
            space = other
    return passed


@sprite
def _ferry_line(tile: Tile, sides: tuple[int, ...], cell: int) -> Image:
    pen = Pen(cell)
    paths: list[Path]
    if _is_pier(tile):
        paths = [
            [toward(side, 0.5), toward(side, 0.3 if BLANK not in tile.sides else 0.38)] for side in sides
        ]
    else:
        paths = [course(*sides)] if len(sides) == 2 else [spoke(side) for side in sides]
    for width, ink in ((0.105, TEAL), (0.07, WHITE)):
        for path in paths:
            for dot in dashes(path, 0.165, 0.001):
                pen.disc(dot[0], width / 2, ink)
    return pen.finish()


@sprite
def _ferry(size: int) -> Image:
    pen = Pen(size)
    hull = [(0.1, 0.62), (0.9, 0.62), (0.74, 0.84), (0.24, 0.84)]
    sails = ([(0.46, 0.08), (0.46, 0.54), (0.16, 0.54)], [(0.55, 0.2), (0.8, 0.54), (0.55, 0.54)])
    for shape, colour in ((hull, EMBER), *((sail, WHITE) for sail in sails)):
        for step in pairwise([*shape, shape[0]]):
            pen.line(step, 0.09, INK, rounded=True)
        pen.polygon(shape, colour)
    return pen.finish()


def _count(text: str, size: int) -> Image:
    return token(text, size, TEAL, 6, 0)


class LakesArt(Art):
    colour = LAGOON

    def setting(self, board: Board, space: Space) -> Hashable:
        if not (sides := [side for side in SIDES if _wet(board, space, side)]):
            return None
        through = tuple(
            side
            for side in sides
            if (other := space.neighbour(side)) and (not board.tiles[other] or _wet(board, other, side ^ 2))
        )
        return _Setting(through, tuple(side for side in through if _corner_is_wet(board, space, side)))

    def draw_terrain(self, pen: Pen, tile: Tile, gauge: Gauge, setting: Hashable) -> None:
        if not (sides := sides_with(tile, WATER)):
            return
        on_a_board = setting is not None
        if not isinstance(setting, _Setting):
            setting = _Setting(tuple(sides), tuple(side for side in sides if (side + 1) % 4 in sides))
        outline, shores = _shores(tile, setting)
        pen.polygon(outline, LAGOON)
        if gauge is FINE and on_a_board:
            for side in setting.through:
                left, right = (
                    0.5 if corner % 4 in setting.wet_corners else _HALF for corner in (side - 1, side)
                )
                pen.line([toward(side, 0.5, -left), toward(side, 0.5, right)], 0.02, _RULING)
        for shore in shores:
            _draw_shore(pen, shore, gauge)
        if gauge is ICON or _is_pier(tile):
            return
        if tile == OPEN_WATER:
            for at in ((0.73, 0.3), (0.3, 0.7)):
                _draw_wave(pen, at)
        else:
            _draw_wave(pen, _seaward(tile, 0.24, 0.17 if len(sides) != 2 else 0))

    def draw_tile(self, pen: Pen, tile: Tile, gauge: Gauge) -> None:
        if _is_pier(tile):
            _draw_pier(pen, tile, gauge)

    def mark_board(self, grid: Grid, board: Board) -> None:
        for space, tile in board.drawn():
            for side in SIDES:
                if tile.sides[side] == WATER and (other := space.neighbour(side)) and not board.tiles[other]:
                    ground = BLUSH if other in CENTRE else PAPER
                    grid.canvas.stick(grid.at(other), ground, _shallows, side.opposite, grid.cell)

    def mark_awards(self, grid: Grid, board: Board, awards: Sequence[Award]) -> None:
        for lake in lakes(board):
            crossings = _crossings(board, lake)
            for space, tile in board.drawn():
                if space in crossings:
                    grid.canvas.stamp(
                        grid.at(space), _ferry_line(tile, tuple(sorted(crossings[space])), grid.cell)
                    )
            if afloat := [space for space in crossings if not _is_pier(board.tiles[space])]:
                grid.canvas.stamp(grid.at(afloat[len(afloat) // 2], 0.5, 0.42), _ferry(grid.scaled(0.5)))
        for award in awards:
            for count, space in enumerate(award.spaces, 1):
                grid.canvas.stamp(grid.at(space, 0.17, 0.82), _count(str(count), grid.scaled(0.36)))

    def award_key(self, size: int) -> Image:
        return _count("", size)

    def workings(self, awards: Sequence[Award]) -> tuple[str, ...]:
        return (_("smallest\nlake") if awards else _("no lake"),)

    def describe_board(self, board: Board) -> list[str]:
        if not (found := lakes(board)):
            return [_("No lake is drawn.")]
        lines = [
            _n(
                "Lakes: {lakes}. The smallest has {count} space: {spaces}.",
                "Lakes: {lakes}. The smallest has {count} spaces: {spaces}.",
                len(found[0]),
                lakes=len(found),
                spaces=commas(found[0]),
            )
        ]
        for lake in found:
            if len(piers := [space for space in lake if _is_pier(board.tiles[space])]) > 1:
                lines.append(_("One lake joins the piers on {spaces}.", spaces=all_of(piers)))
        return list(lines)
