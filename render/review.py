"""A turn beside the expert's, with what differs marked."""

from collections.abc import Sequence
from dataclasses import dataclass

from render import marks
from render.board import Look, draw_board, draw_coordinates, draw_ends
from render.canvas import LEFT, Canvas
from render.close_up import CELLS, CloseUp, close_up
from render.describe import listed, roll_in_words, round_title, spoken
from render.grid import CELL, RIM, WIDTH, Grid, extent, margin
from render.heading import draw_heading
from render.language import ENGLISH, Language
from render.palette import BLUE, BUTTER, INK, ORANGE, PAPER, RULE, SKY, VIOLET, WHITE, WINE
from render.picture import Picture
from render.tray import dice_shown, draw_dice
from rules import Space, Turn
from rules.board import SIZE
from rules.phrases import Phrase, _, joined

_SMALL, _GAP, _HEADING, _FRAME, _FOOT = 48, 12, 58, 3, 84
_CLOSE_UP = extent(_SMALL), 336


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
    """Draw both boards, the round's dice and a key.

    Under each board is a close-up of all the `named` spaces, unless they lie too far apart for one.
    """
    side, turns = extent(_SMALL), [version.turn for version in pair]
    square = close_up(named, [*changed_by(*turns), *changed_by(*reversed(turns))])
    foot = _HEADING + side + _GAP + (_CLOSE_UP[1] + _GAP if square else 0)
    canvas = Canvas(2 * side + 3 * _GAP, foot + _FOOT + _GAP, language)
    for left, shown, other in zip((_GAP, side + 2 * _GAP), pair, reversed(turns), strict=True):
        draw_heading(canvas, (left + 4, left + side), _HEADING // 2, 34, shown.name, "", shown.total)
        _draw(Grid(canvas, left, _HEADING, _SMALL), shown, other, named, label=26)
        if square:
            cell = CELLS[square.across]
            large = Grid(Canvas(extent(cell), extent(cell), language), 0, 0, cell)
            _draw(large, shown, other, named, label=34 if cell == CELL else 30)
            _paste_close_up(canvas, left, large, square)
    _draw_foot(canvas, foot, turns[0], compared=True)
    first = pair[0].turn
    alt = (_in_words(canvas, shown, other.turn) for shown, other in (pair, pair[::-1]))
    return canvas.picture(
        joined(
            " ", (_("{round}, two ways.", round=round_title(first.variant, first.round)), _dice(first), *alt)
        )
    )


def crop_of(square: CloseUp) -> tuple[int, int, int, int]:
    """The box to cut from a board drawn at the close-up's size. Spare room goes to the rim, if it is near."""
    cell = CELLS[square.across]

    def start(first: int, length: int) -> int:
        spare = length - square.across * cell
        before = spare if first == 0 else 0 if first + square.across == SIZE else spare // 2
        return min(max(margin(cell) + first * cell - before, 0), extent(cell) - length)

    (width, height), x, y = _CLOSE_UP, start(square.column, _CLOSE_UP[0]), start(square.row, _CLOSE_UP[1])
    return x, y, x + width, y + height


def _paste_close_up(canvas: Canvas, left: int, large: Grid, square: CloseUp) -> None:
    """Put a close-up under its small board, and frame the same part of that."""
    box, top = crop_of(square), _HEADING + extent(_SMALL) + _GAP
    canvas.image.paste(large.canvas.image.crop(box), (left, top))
    _draw_frame(canvas, left, top, *_CLOSE_UP)
    x, y, width, height = (length * _SMALL // large.cell for length in (*box[:2], *_CLOSE_UP))
    _draw_frame(canvas, left + x, _HEADING + y, width, height)


def _draw_foot(canvas: Canvas, top: int, turn: Turn, *, compared: bool) -> None:
    """Draw the round's dice on the left, and on the right what the marks mean."""
    middle, bottom = canvas.width // 2, top + _FOOT
    canvas.card((_GAP, top, middle - _GAP // 2, bottom), WINE)
    size = 68 if len(dice_shown(turn.variant, turn.roll, None)) <= 4 else 52
    draw_dice(canvas, ((middle + _GAP // 2) / 2, top + _FOOT / 2), size, turn.variant, turn.roll)
    canvas.card((middle + _GAP // 2, top, canvas.width - _GAP, bottom), PAPER)
    x, upper, lower = middle + 18, top + 24, top + 61
    for left, edge, tint in ((x, ORANGE, BUTTER), (x + 34, BLUE, SKY))[: 1 + compared]:
        canvas.fill(left, upper - 14, left + 28, upper + 14, edge)
        canvas.fill(left + 3, upper - 11, left + 25, upper + 11, tint)
    if compared:
        canvas.stick((x + 48, upper), SKY, marks.suggestion, 18)
    canvas.stick((x + 14, lower), PAPER, marks.open_end, 26)
    x += 72 if compared else 38
    tiles = _("Tiles that differ") if compared else _("This round's tiles")
    for y, words in ((upper, tiles), (lower, _("Open end"))):
        canvas.write((x, y), words, 28, INK, PAPER, LEFT, room=canvas.width - 2 * _GAP - x)


def _dice(turn: Turn) -> Phrase:
    return _("Dice: {dice}.", dice=roll_in_words(turn.variant, turn.roll))


def enlarged(
    shown: Version, other: Turn | None, named: Sequence[Space], language: Language = ENGLISH
) -> Picture:
    """Draw one version at full size, highlighting where it differs from `other`, or else its whole turn."""
    top, turn = 98, shown.turn
    canvas = Canvas(WIDTH, top + extent(CELL) + _FOOT + 2 * _GAP, language)
    draw_heading(
        canvas, (18, WIDTH - 14), 35, 38, shown.name, round_title(turn.variant, turn.round), shown.total
    )
    grid = Grid(canvas, RIM, top, CELL)
    _draw(grid, shown, other, named, label=34)
    draw_coordinates(grid)
    _draw_foot(canvas, top + extent(CELL) + _GAP, turn, compared=other is not None)
    return canvas.picture(joined(" ", (_in_words(canvas, shown, other), _dice(turn))))


def changed_by(turn: Turn, other: Turn | None) -> list[Space]:
    """The spaces that a turn's own moves filled, leaving out any that `other` filled alike.

    What was there before the turn's first move is not among them, even if the other turn drew over it.
    """
    unchosen = [turn.start, turn.rewound().board, *([other.board] if other else [])]
    return [space for space, tile in turn.board.drawn() if all(b.tiles[space] != tile for b in unchosen)]


def _draw(grid: Grid, shown: Version, other: Turn | None, named: Sequence[Space], *, label: int) -> None:
    board, variant = shown.turn.board, shown.turn.variant
    look = Look.SUGGESTED if shown.by_expert else Look.FRESH
    draw_board(grid, board, variant, dict.fromkeys(changed_by(shown.turn, other), look))
    draw_ends(grid, board, variant, marks.open_end, 0.23 if grid.cell > _SMALL else 0.3)
    for space in named:
        at = grid.at(space, 0.76, 0.8) if board.tiles[space] else grid.at(space)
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
    own = changed_by(shown.turn, other)
    tiles = listed(
        _("{tile} on {space}", tile=tile.name, space=space)
        for space, tile in shown.turn.board.drawn()
        if space in own
    )
    name = spoken(canvas.say(shown.name))
    return _("{name}, score {total}. Marked: {tiles}.", name=name, total=shown.total, tiles=tiles)
