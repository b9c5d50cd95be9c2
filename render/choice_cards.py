"""The numbered cards under a panel's board. Each shows one choice for a space, among its neighbours."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import ceil

from PIL import Image

from render import foreseen, marks
from render.cache import sprite
from render.canvas import Canvas, flattened
from render.palette import BUTTER, GREEN, INK, PAPER, RED, WHITE
from render.pen import MIDPOINT, Pen, Point, toward
from render.routes import FINE
from render.tiles import draw_tile
from rules import Board, Draw, Move, Side, Space, Tile
from rules.menu import Meeting, meetings
from rules.moves import Choice
from rules.tiles import BLANK, ROUTES, SIDES, drawable_tiles

ACROSS = 5
"""Cards in a row."""
PITCH = 164
_TILE, _SURROUND = 112, 24
_CARD = _TILE + 2 * _SURROUND


@sprite
def _face(tile: Tile, *, chosen: bool) -> Image.Image:
    """A tile for a card: on yellow if it is the choice, as it will be on the board, and else on paper."""
    return flattened(BUTTER if chosen else PAPER, draw_tile(tile, _TILE, FINE))


@sprite
def _card() -> Image.Image:
    pen = Pen(_CARD)
    pen.square(0.5, PAPER, 0.08)
    return flattened(RED, pen.finish())


@sprite
def _tick(size: int) -> Image.Image:
    pen = Pen(size)
    pen.disc(MIDPOINT, 0.5, WHITE)
    pen.disc(MIDPOINT, 0.43, GREEN)
    for stroke in (((0.29, 0.52), (0.44, 0.67)), ((0.44, 0.67), (0.71, 0.35))):
        pen.line(stroke, 0.12, WHITE, rounded=True)
    return pen.finish()


_SIGNS = {Meeting.JOINS: _tick, Meeting.DEAD_END: marks.error, Meeting.SHUTS_AN_EXIT: marks.error}


@lru_cache(maxsize=8)  # A space's choices share one, and few panels ever do.
def _surroundings(neighbours: tuple[Tile | None, ...]) -> Image.Image:
    """A card with the near edge of each neighbour."""
    card = _card().copy()
    for side, tile in zip(SIDES, neighbours, strict=True):
        if tile:
            x, y = toward(side, _TILE, start=(_SURROUND, _SURROUND))
            card.paste(_face(tile, chosen=False), (round(x), round(y)))
    return card


def _neighbours(board: Board, space: Space) -> tuple[Tile | None, ...]:
    """The tile across each side of a space. An exit shows as a straight route of its kind."""

    def beyond(side: Side, met: str) -> Tile | None:
        if (other := space.neighbour(side)) is not None:
            return board.tiles[other]
        straight = Tile(2 * (met + BLANK))
        return None if met not in ROUTES else straight.turned() if side % 2 else straight

    return tuple(map(beyond, SIDES, board.facing(space)))


def height_of(choices: int) -> int:
    return ceil(choices / ACROSS) * PITCH


def draw_choices(
    canvas: Canvas,
    top: int,
    board: Board,
    choices: Sequence[Move],
    fills: Sequence[Mapping[Space, Tile]],
    first: int,
) -> None:
    """Draw a card for each choice, numbered from `first`. `fills` has what each puts on other spaces."""
    across = canvas.width // ACROSS
    for index, move in enumerate(choices):
        x, y = (across - _CARD) // 2 + index % ACROSS * across, top + index // ACROSS * PITCH
        if isinstance(move, Draw):
            after = board
            for space, tile in fills[index].items():
                after = after.with_tile(space, tile)
            canvas.image.paste(_surroundings(_neighbours(after, move.space)), (x, y))
            canvas.image.paste(_face(move.tile, chosen=True), (x + _SURROUND, y + _SURROUND))
            _mark_meetings(canvas, (x + _CARD / 2, y + _CARD / 2), meetings(after, move))
            if filled := [*fills[index].values()]:
                canvas.stick((x + _CARD - 38, y + _CARD - 18), PAPER, foreseen.badge, filled[0], len(filled))
        else:
            assert isinstance(move, Choice) and isinstance(move.picked, Tile)
            canvas.image.paste(_card(), (x, y))
            canvas.image.paste(_face(move.picked, chosen=True), (x + _SURROUND, y + _SURROUND))
        canvas.stick((x + 26, y + 26), PAPER, marks.tag, str(first + index), 52, INK, WHITE, 0.3)


def _mark_meetings(canvas: Canvas, middle: Point, found: Sequence[Meeting]) -> None:
    """Draw a tick or a cross at each border that needs one, beside the route so as not to hide it."""
    for side, meeting in zip(SIDES, found, strict=True):
        if sign := _SIGNS.get(meeting):
            across = -36 if side is Side.WEST else 36
            canvas.stick(toward(side, _TILE / 2 + 6, across, middle), PAPER, sign, 34)


def warm_up() -> None:
    for tile in drawable_tiles():
        _face(tile, chosen=True)
