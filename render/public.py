"""What the whole table sees: the roll, and everyone's board."""

import math
from collections.abc import Sequence

from render.board import draw_board, draw_coordinates, drawn_in
from render.canvas import Canvas
from render.describe import roll_in_words, spoken
from render.grid import CELL, RIM, WIDTH, Grid, extent
from render.heading import draw_heading
from render.lettering import drawable
from render.picture import Picture, Sheet
from render.tray import draw_roll
from rules import Roll, Variant

_GAP, _TITLE = 16, 72
_BESIDE_DICE, _ON_A_PAGE = 6, 9


def _banner_height(width: int, roll: Roll | None) -> int:
    return _TITLE + (width // 7 + 16 if roll else 0)


def _draw_banner(canvas: Canvas, variant: Variant, round: int, roll: Roll | None) -> str:
    """Draw the top of a post, and give it in words."""
    title = f"Round {round} of {variant.rounds}" if roll else "Final boards"
    draw_heading(canvas, (20, canvas.width - 20), _TITLE // 2 + 2, 42, title, variant.title, None)
    if roll is None:
        return f"{title}."
    draw_roll(canvas, _TITLE, _banner_height(canvas.width, roll) - _TITLE, variant, roll)
    return f"{title}. Dice: {roll_in_words(variant, roll)}."


def dice(variant: Variant, round: int, roll: Roll) -> Picture:
    canvas = Canvas(WIDTH, _banner_height(WIDTH, roll) + _GAP)
    return canvas.picture(_draw_banner(canvas, variant, round, roll))


def _opening(variant: Variant, roll: Roll) -> Picture:
    """Before the first round every board is the same, so one stands for them all."""
    top = _banner_height(WIDTH, roll) + 38
    canvas = Canvas(WIDTH, top + extent(CELL) + _GAP)
    alt = _draw_banner(canvas, variant, 1, roll)
    grid = Grid(canvas, RIM, top, CELL)
    draw_board(grid, variant.new_board(), variant, {})
    draw_coordinates(grid)
    return canvas.picture(f"{alt} Below them is the board that everyone starts with.")


def _standing(sheet: Sheet) -> str:
    note = f" ({spoken(sheet.note, '')})" if sheet.note else ""
    return f"{spoken(sheet.name, sheet.stand_in)} {sheet.total}{note}"


def _page(
    variant: Variant, round: int, roll: Roll | None, sheets: Sequence[Sheet], *, first: bool
) -> Picture:
    columns = 1 if len(sheets) < 2 else 2 if len(sheets) <= 4 else 3
    cell = (CELL, 64, 48)[columns - 1]
    side, line = extent(cell), (64, 56, 52)[columns - 1]
    width = columns * (side + _GAP) + _GAP
    top = _banner_height(width, roll) if first else 0
    canvas = Canvas(width, top + math.ceil(len(sheets) / columns) * (line + side + 4) + _GAP)
    alt = _draw_banner(canvas, variant, round, roll) if first else "More players."
    for index, sheet in enumerate(sheets):
        row, column = divmod(index, columns)
        in_row = min(columns, len(sheets) - row * columns)
        left = _GAP + (2 * column + columns - in_row) * (side + _GAP) // 2
        y = top + 4 + row * (line + side + 4)
        name = drawable(sheet.name, sheet.stand_in)
        draw_heading(
            canvas, (left + 4, left + side), y + line // 2, line * 9 // 16, name, sheet.note, sheet.total
        )
        looks = drawn_in(sheet.board, round - 1) if roll else {}
        draw_board(Grid(canvas, left, y + line, cell), sheet.board, variant, looks)
    return canvas.picture(f"{alt} Boards and scores: {'; '.join(map(_standing, sheets)) or 'none'}.")


def _page_count(boards: int) -> int:
    return 1 + math.ceil(max(0, boards - _BESIDE_DICE) / _ON_A_PAGE)


def _pages(sheets: Sequence[Sheet]) -> list[Sequence[Sheet]]:
    """Share the boards out evenly, in order. The first page has less room, as it holds the dice."""
    more = _page_count(len(sheets)) - 1
    cuts = [0, min(_BESIDE_DICE, math.ceil(len(sheets) / (more + 1)))]
    for left in range(more, 0, -1):
        cuts.append(cuts[-1] + math.ceil((len(sheets) - cuts[-1]) / left))
    return [sheets[cuts[page] : cuts[page + 1]] for page in range(more + 1)]


def sheet_count(round: int, boards: int) -> int:
    """How many pictures a round's post has."""
    return 1 if round == 1 else _page_count(boards)


def round_sheets(
    variant: Variant, round: int, roll: Roll | None, sheets: Sequence[Sheet]
) -> tuple[Picture, ...]:
    """A round's post: its dice, and the boards as the last round left them. With no roll, the end."""
    if roll and round == 1:
        return (_opening(variant, roll),)
    return tuple(
        _page(variant, round, roll, page, first=not index) for index, page in enumerate(_pages(sheets))
    )
