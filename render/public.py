"""What the whole table sees: the roll, and everyone's board."""

import math
from collections.abc import Sequence

from render.board import draw_board, draw_coordinates, drawn_in
from render.cache import sprite
from render.canvas import Canvas
from render.describe import roll_in_words, round_title, spoken
from render.grid import CELL, RIM, WIDTH, Grid, extent
from render.heading import draw_heading
from render.language import ENGLISH, Language
from render.picture import Picture, Sheet
from render.tray import draw_roll
from rules import Roll, Variant
from rules.phrases import Phrase, _, joined

_GAP, _TITLE = 16, 72
_BESIDE_DICE, _ON_A_PAGE = 6, 9


def _banner_height(width: int, roll: Roll | None) -> int:
    return _TITLE + (width // 7 + 16 if roll else 0)


def _draw_banner(canvas: Canvas, variant: Variant, round: int, roll: Roll | None) -> str:
    """Draw the top of a post, and give it in words."""
    title = round_title(variant, round) if roll else _("Final boards")
    draw_heading(canvas, (20, canvas.width - 20), _TITLE // 2 + 2, 42, title, variant.title, None)
    if roll is None:
        return _("Final boards.")
    draw_roll(canvas, _TITLE, _banner_height(canvas.width, roll) - _TITLE, variant, roll)
    return _("{round}. Dice: {dice}.", round=title, dice=roll_in_words(variant, roll))


@sprite
def _opening(variant: Variant, roll: Roll, language: Language) -> Picture:
    """Draw the first round's post: the roll and one board, since every board is still the same."""
    top = _banner_height(WIDTH, roll) + 38
    canvas = Canvas(WIDTH, top + extent(CELL) + _GAP, language)
    alt = _draw_banner(canvas, variant, 1, roll)
    grid = Grid(canvas, RIM, top, CELL)
    draw_board(grid, variant.new_board(), variant, {})
    draw_coordinates(grid)
    return canvas.picture(joined(" ", (alt, _("Below them is the board that everyone starts with."))))


def _standing(sheet: Sheet, language: Language) -> Phrase:
    named = {"name": spoken(language.say(sheet.name), sheet.stand_in), "total": sheet.total}
    if sheet.note:
        return _("{name} {total} ({note})", note=spoken(language.say(sheet.note), ""), **named)
    return _("{name} {total}", **named)


@sprite
def _page(
    variant: Variant,
    round: int,
    roll: Roll | None,
    sheets: Sequence[Sheet],
    language: Language,
    *,
    first: bool,
) -> Picture:
    columns = 1 if len(sheets) < 2 else 2 if len(sheets) <= 4 else 3
    cell = (CELL, 64, 48)[columns - 1]
    side, line = extent(cell), (64, 56, 52)[columns - 1]
    width = columns * (side + _GAP) + _GAP
    top = _banner_height(width, roll) if first else 0
    canvas = Canvas(width, top + math.ceil(len(sheets) / columns) * (line + side + 4) + _GAP, language)
    alt = _draw_banner(canvas, variant, round, roll) if first else _("More players.")
    for index, sheet in enumerate(sheets):
        row, column = divmod(index, columns)
        in_row = min(columns, len(sheets) - row * columns)
        left = _GAP + (2 * column + columns - in_row) * (side + _GAP) // 2
        y = top + 4 + row * (line + side + 4)
        draw_heading(
            canvas,
            (left + 4, left + side),
            y + line // 2,
            line * 9 // 16,
            sheet.name,
            sheet.note,
            sheet.total,
            sheet.stand_in,
        )
        looks = drawn_in(sheet.board, round - 1) if roll else {}
        draw_board(Grid(canvas, left, y + line, cell), sheet.board, variant, looks)
    standings = joined("; ", (_standing(sheet, language) for sheet in sheets)) or _("none")
    return canvas.picture(joined(" ", (alt, _("Boards and scores: {boards}.", boards=standings))))


def _pages(sheets: Sequence[Sheet]) -> list[Sequence[Sheet]]:
    """Share the boards out evenly, in order. The first page has less room, as it holds the dice."""
    more = math.ceil(max(0, len(sheets) - _BESIDE_DICE) / _ON_A_PAGE)
    cuts = [0, min(_BESIDE_DICE, math.ceil(len(sheets) / (more + 1)))]
    for left in range(more, 0, -1):
        cuts.append(cuts[-1] + math.ceil((len(sheets) - cuts[-1]) / left))
    return [sheets[cuts[page] : cuts[page + 1]] for page in range(more + 1)]


def round_sheets(
    variant: Variant, round: int, roll: Roll | None, sheets: Sequence[Sheet], language: Language = ENGLISH
) -> tuple[Picture, ...]:
    """Draw the pages of a round's post: its dice and everyone's board. With no roll, the final boards."""
    if roll and round == 1:
        return (_opening(variant, roll, language),)
    return tuple(
        _page(variant, round, roll, tuple(page), language, first=not index)
        for index, page in enumerate(_pages(sheets))
    )
