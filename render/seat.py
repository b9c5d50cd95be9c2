"""One player's board, large, as a closed round left it, with their specials."""

from render import marks
from render.board import draw_board, draw_edge_coordinates, draw_ends, drawn_in
from render.canvas import Canvas
from render.describe import specials_left, spoken
from render.grid import CELL, Grid, extent
from render.heading import draw_heading
from render.language import ENGLISH, Language
from render.palette import WINE
from render.picture import Picture, Sheet
from render.tray import draw_specials
from rules import Variant
from rules.phrases import _, joined

_HEADING, _TRAY = 60, 92


def seat_board(sheet: Sheet, variant: Variant, round: int, language: Language = ENGLISH) -> Picture:
    width, board = extent(CELL), sheet.board
    canvas = Canvas(width, _HEADING + width + 6 + _TRAY, language)
    draw_heading(
        canvas, (14, width - 10), _HEADING // 2, 36, sheet.name, sheet.note, sheet.total, sheet.stand_in
    )
    grid = Grid(canvas, 0, _HEADING, CELL)
    draw_board(grid, board, variant, drawn_in(board, round))
    draw_edge_coordinates(grid)
    draw_ends(grid, board, variant, marks.open_end, 0.23)
    canvas.card((0, canvas.height - _TRAY, width, canvas.height), WINE)
    draw_specials(canvas, (width / 2, canvas.height - _TRAY / 2), 80, board)
    name = spoken(canvas.say(sheet.name), sheet.stand_in)
    alt = _("{name}: score {total}.", name=name, total=sheet.total)
    return canvas.picture(joined(" ", (alt, specials_left(board))))
