"""A turn beside the expert's, with what differs marked."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

from render import marks
from render.board import Look, draw_board, draw_coordinates, draw_ends, drawn_in
from render.canvas import Canvas
from render.describe import listed, round_title, spoken
from render.grid import CELL, RIM, WIDTH, Grid, extent, margin
from render.heading import draw_heading
from render.language import ENGLISH, Language
from render.palette import RULE, VIOLET, WHITE
from render.picture import Picture
from rules import Space, Turn
from rules.board import SIZE, SPACES
from rules.phrases import Phrase, _, joined

_SMALL, _GAP, _HEADING, _FRAME = 48, 12, 58, 3
_ACROSS, _DOWN = 3, 3
"""The whole spaces in a close-up. A part of each space around them shows too."""
_CLOSE_UP = extent(_SMALL), extent(_SMALL) - 48


@dataclass(frozen=True, slots=True)
class Version:
    """One way to play a turn."""

    name: str
    turn: Turn
    total: int
    by_expert: bool = False


def side_by_side(
    pair: tuple[Version, Version], named: Sequence[Space], language: Language = ENGLISH
) -> Picture:
    """Draw both boards, and under each a close-up of the `named` spaces that can be read on a phone."""
    side, (width, height) = extent(_SMALL), _CLOSE_UP
    canvas = Canvas(2 * side + 3 * _GAP, _HEADING + side + height + 2 * _GAP, language)
    corner = _busiest_corner(named, differing(pair[0].turn, pair[1].turn))
    x = margin(CELL) + corner.column * CELL - (width - _ACROSS * CELL) // 2
    y = margin(CELL) + corner.row * CELL - (height - _DOWN * CELL) // 2
    x, y = min(max(x, 0), extent(CELL) - width), min(max(y, 0), extent(CELL) - height)
    for left, shown, other in zip((_GAP, side + 2 * _GAP), pair, reversed(pair), strict=True):
        draw_heading(canvas, (left + 4, left + side), _HEADING // 2, 34, shown.name, "", shown.total)
        _draw(Grid(canvas, left, _HEADING, _SMALL), shown, other.turn, named, label=26)
        large = Canvas(extent(CELL), extent(CELL), language)
        _draw(Grid(large, 0, 0, CELL), shown, other.turn, named, label=34)
        top = _HEADING + side + _GAP
        canvas.image.paste(large.image.crop((x, y, x + width, y + height)), (left, top))
        _draw_frame(canvas, left, top, width, height)
        _draw_frame(canvas, left + x // 2, _HEADING + y // 2, width // 2, height // 2)
    first = pair[0].turn
    alt = (_in_words(canvas, shown, other.turn) for shown, other in (pair, pair[::-1]))
    return canvas.picture(
        joined(" ", (_("{round}, two ways.", round=round_title(first.variant, first.round)), *alt))
    )


def enlarged(
    shown: Version, other: Turn | None, named: Sequence[Space], language: Language = ENGLISH
) -> Picture:
    """Draw one version at full size, highlighting where it differs from `other`, or else its whole turn."""
    top, turn = 98, shown.turn
    canvas = Canvas(WIDTH, top + extent(CELL) + 16, language)
    draw_heading(
        canvas, (18, WIDTH - 14), 35, 38, shown.name, round_title(turn.variant, turn.round), shown.total
    )
    grid = Grid(canvas, RIM, top, CELL)
    _draw(grid, shown, other, named, label=34)
    draw_coordinates(grid)
    return canvas.picture(_in_words(canvas, shown, other))


def differing(first: Turn, second: Turn) -> list[Space]:
    return [space for space in SPACES if first.board.tiles[space] != second.board.tiles[space]]


def _own_spaces(turn: Turn, other: Turn | None) -> list[Space]:
    if other is None:
        return [*drawn_in(turn.board, turn.round)]
    return [space for space in differing(turn, other) if turn.board.tiles[space]]


def _busiest_corner(named: Sequence[Space], changed: Sequence[Space]) -> Space:
    """The north-western space of the close-up that shows most. The first named space counts above all."""

    def interest(corner: Space) -> int:
        def shown(spaces: Sequence[Space]) -> int:
            return sum(
                0 <= space.column - corner.column < _ACROSS and 0 <= space.row - corner.row < _DOWN
                for space in spaces
            )

        return 100 * shown(named[:1]) + 2 * shown(named) + 3 * shown(changed)

    corners = product(range(SIZE - _DOWN + 1), range(SIZE - _ACROSS + 1))
    return max((SPACES[row * SIZE + column] for row, column in corners), key=interest)


def _draw(grid: Grid, shown: Version, other: Turn | None, named: Sequence[Space], *, label: int) -> None:
    board, variant = shown.turn.board, shown.turn.variant
    look = Look.SUGGESTED if shown.by_expert else Look.FRESH
    draw_board(grid, board, variant, dict.fromkeys(_own_spaces(shown.turn, other), look))
    if grid.cell == CELL:
        draw_ends(grid, board, variant, marks.open_end, 0.23)
    for space in named:
        at = grid.at(space, 0.76, 0.84) if board.tiles[space] else grid.at(space)
        grid.canvas.stick(at, RULE, marks.tag, str(space), label, VIOLET, WHITE, 0.25)


def _draw_frame(canvas: Canvas, left: int, top: int, width: int, height: int) -> None:
    right, bottom = left + width, top + height
    for box in (
        (left, top, right, top + _FRAME),
        (left, bottom - _FRAME, right, bottom),
        (left, top, left + _FRAME, bottom),
        (right - _FRAME, top, right, bottom),
    ):
        canvas.fill(*box, VIOLET)


def _in_words(canvas: Canvas, shown: Version, other: Turn | None) -> Phrase:
    own = _own_spaces(shown.turn, other)
    tiles = listed(
        _("{tile} on {space}", tile=tile.name, space=space)
        for space, tile in shown.turn.board.drawn()
        if space in own
    )
    name = spoken(canvas.say(shown.name))
    return _("{name}, score {total}. Marked: {tiles}.", name=name, total=shown.total, tiles=tiles)
