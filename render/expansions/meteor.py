"""Meteor: its dice, its flight and its craters."""

import math
from collections.abc import Collection, Sequence
from itertools import pairwise

from PIL import Image

from render.cache import sprite
from render.expansions.base import Art, EventDie
from render.faces import die
from render.grid import Grid
from render.lettering import inscribed
from render.marks import tag
from render.palette import ASH, BASALT, GOLD, GREEN, INK, ORANGE, PENCIL, RULE, SAND, VIOLET, WHITE
from render.pen import HEADINGS, MIDPOINT, Pen, Point, arc, faded, polar, star, toward
from render.routes import FINE, Gauge, draw_routes
from rules import Board, Roll, Side, Space, Tile, Turn
from rules.board import MIDDLE
from rules.expansions.meteor import (
    CRATER,
    CRATER_END_POINTS,
    DIRECTION_DIE,
    DISTANCE_DIE,
    FREE_CHOICE,
    Flight,
    flights,
    undecided,
)
from rules.phrases import _, _n
from rules.tiles import SIDE_TITLES
from rules.variant import Award

# After a bounce the trail runs back this far to the side, so that it does not cover itself.
_LANE = 0.27


def _rubble(degrees: float) -> float:
    """How far a crater's debris is thrown in each direction."""
    angle = math.radians(degrees)
    return 0.385 + 0.018 * math.sin(5 * angle + 1) + 0.012 * math.sin(9 * angle)


def _arrowhead(side: int, tip: Point, size: float) -> list[Point]:
    return [tip, toward(side, -size, size * 0.72, tip), toward(side, -size, -size * 0.72, tip)]


@sprite
def _direction_die(face: str, size: int) -> Image.Image:
    pen = Pen(size)
    if face == FREE_CHOICE:
        for side in Side:
            pen.polygon(_arrowhead(side, toward(side, 0.44), 0.15), WHITE)
        pen.polygon(star((0.5, 0.51), 0.25, 0.11), GOLD)
    else:
        side = Side("NESW".index(face))
        pen.line([toward(side, -0.34), toward(side, 0.1)], 0.17, WHITE)
        pen.polygon(_arrowhead(side, toward(side, 0.4), 0.38), WHITE)
    return die(pen.finish(), size, VIOLET, INK)


@sprite
def _distance_die(face: str, size: int) -> Image.Image:
    return die(inscribed(Image.new("RGBA", (size, size)), face, round(size * 0.72), WHITE), size, VIOLET, INK)


@sprite
def _meteorite(size: int) -> Image.Image:
    pen = Pen(size)
    pen.polygon(star(MIDPOINT, 0.5, 0.33, 8), WHITE)
    pen.polygon(star(MIDPOINT, 0.42, 0.27, 8), VIOLET)
    pen.disc(MIDPOINT, 0.14, GOLD)
    return pen.finish()


@sprite
def _target(cell: int) -> Image.Image:
    """A ring with a gap at each side, where the marks on route ends go."""
    pen = Pen(cell)
    for side in Side:
        for width, ink in ((0.125, WHITE), (0.08, VIOLET)):
            pen.line(arc(MIDPOINT, 0.44, 90 * side + 24, 90 * side + 66), width, ink, rounded=True)
    return pen.finish()


@sprite
def _ghost(tile: Tile, cell: int) -> Image.Image:
    """The route that a strike destroys, faint, in place of the crater's bowl."""
    bowl, route = Pen(cell), Pen(cell)
    bowl.disc(MIDPOINT, 0.35, SAND)
    draw_routes(route, tile, FINE)
    ghost = bowl.finish()
    ghost.alpha_composite(faded(route.finish(), 0.6))
    return ghost


def _steps(flight: Flight) -> tuple[int, ...]:
    """How far each space of a flight lies from its start, in the direction that it sets off."""
    (x, y), start = HEADINGS[flight.direction], flight.path[0]
    return tuple((space.column - start.column) * x + (space.row - start.row) * y for space in flight.path)


@sprite
def _trail(steps: tuple[int, ...], cell: int) -> Image.Image:
    """A flight that sets off eastward, on a strip that covers every space it passes."""
    start = 0.5 - min(steps)
    heading, lane = 1, 0.5
    path = [(start, lane)]
    for here, there in pairwise(steps):
        if there - here != heading:
            # The first bounce swings to one side, and a second to the other.
            after = 0.5 + _LANE * heading
            swing = (0, 180) if heading == 1 else (180, 360)
            path += arc((start + here + 0.28 * heading, (lane + after) / 2), abs(after - lane) / 2, *swing)
            heading, lane = -heading, after
    tip = (start + steps[-1] - 0.33 * heading, 0.5)
    side = Side.EAST if heading == 1 else Side.WEST
    # Ease back to the middle, which leaves the corners of the space hit free for labels.
    for step in range(9):
        eased = (1 - math.cos(math.pi * step / 8)) / 2
        if lane != 0.5 or step == 8:
            path.append((tip[0] - (0.72 - step / 16) * heading, lane + (0.5 - lane) * eased))
    pen = Pen((max(steps) - min(steps) + 1) * cell, cell, unit=cell, detail=3)
    for grown, ink in ((0.05, WHITE), (0, VIOLET)):
        for stroke in pairwise(path):
            pen.line(stroke, 0.085 + grown, ink, rounded=True)
        pen.polygon(_arrowhead(side, toward(side, grown, start=tip), 0.25 + grown * 1.5), ink)
    return pen.finish()


def _draw_flight(grid: Grid, flight: Flight) -> None:
    steps = _steps(flight)
    trail = _trail(steps, grid.cell).rotate(90 * (Side.EAST - flight.direction), expand=True)
    grid.canvas.stamp(grid.edge(flight.path[0], flight.direction, (min(steps) + max(steps)) / 2), trail)


def _choice_in_words(flight: Flight) -> str:
    named = {"direction": SIDE_TITLES[flight.direction], "hits": flight.label()}
    if flight.bounces:
        return _("{direction} turns back at the rim, then {hits}.", **named)
    return _("{direction} {hits}.", **named)


class MeteorArt(Art):
    def draw_tile(self, pen: Pen, tile: Tile, gauge: Gauge) -> None:
        if tile != CRATER:
            return
        pen.polygon([polar(MIDPOINT, _rubble(angle), angle) for angle in range(0, 360, 5)], ASH)
        for angle, reach in ((20, 0.48), (68, 0.46), (128, 0.53), (171, 0.46), (232, 0.52), (283, 0.47)):
            crack = [
                polar(MIDPOINT, 0.3, angle - 6),
                polar(MIDPOINT, reach, angle),
                polar(MIDPOINT, 0.3, angle + 4),
            ]
            pen.polygon(crack, PENCIL)
        pen.disc(MIDPOINT, 0.325, RULE)
        pen.disc(MIDPOINT, 0.29, INK)
        pen.disc((0.525, 0.53), 0.25, BASALT)
        if gauge is FINE:
            for x, y, radius in ((0.6, 0.62, 0.05), (0.44, 0.58, 0.03), (0.6, 0.44, 0.025)):
                pen.disc((x, y), radius, PENCIL)
            pen.disc((0.49, 0.68), 0.018, ORANGE)

    def event_dice(self, roll: Roll) -> tuple[EventDie, ...]:
        return (_direction_die, roll.event[0]), (_distance_die, roll.event[1])

    def event_faces(self) -> tuple[tuple[EventDie, ...], ...]:
        dice = (_direction_die, DIRECTION_DIE), (_distance_die, DISTANCE_DIE)
        return tuple(tuple((painter, face) for face in faces) for painter, faces in dice)

    def mark_board(self, grid: Grid, board: Board) -> None:
        if board.mark is None:
            return
        # A route drawn over the crater stays in view: the mark moves to a corner.
        if board.tiles[board.mark] == CRATER:
            grid.canvas.stamp(grid.at(board.mark), _meteorite(grid.scaled(0.46)))
        else:
            grid.canvas.stamp(grid.at(board.mark, 0.18, 0.82), _meteorite(grid.scaled(0.36)))

    def mark_event(self, grid: Grid, turn: Turn) -> Collection[Space]:
        found = flights(turn)
        hits = {flight.hit: flight for flight in found}
        for hit, flight in hits.items():
            if flight.destroys and turn.board.tiles[hit] == CRATER:
                grid.canvas.stamp(grid.at(hit), _ghost(flight.destroys, grid.cell))
            grid.canvas.stamp(grid.at(hit), _target(grid.cell))
        for flight in found:
            _draw_flight(grid, flight)
        for flight in found[:1]:
            grid.canvas.stamp(grid.at(flight.path[0]), tag("", grid.scaled(0.24), VIOLET))
        if undecided(turn):
            for hit in hits:
                letters = "/".join(flight.direction.letter for flight in found if flight.hit == hit)
                grid.canvas.stamp(grid.at(hit, 0.8, 0.14), tag(letters, grid.scaled(0.42), VIOLET))
        return {space for flight in found for space in flight.path}

    def award_key(self, size: int) -> Image.Image:
        return tag("+", size - 4, GREEN)

    def workings(self, awards: Sequence[Award]) -> tuple[str, ...]:
        return _n("{count} end", "{count} ends", len(awards)), _("at {points} each", points=CRATER_END_POINTS)

    def describe_board(self, board: Board) -> list[str]:
        if board.mark is None:
            return [_("No meteor has hit yet: the first flies from {space}.", space=MIDDLE)]
        return [_("The latest meteor hit {space}.", space=board.mark)]

    def describe_choices(self, turn: Turn) -> list[str]:
        return [_choice_in_words(flight) for flight in flights(turn) if undecided(turn)]
