"""The dice and the specials."""

from collections.abc import Sequence

from PIL import Image

from render import marks
from render.cache import sprite
from render.canvas import Canvas, Painter
from render.expansions import art_of
from render.faces import die, rounded_face
from render.palette import BUTTER, INK, PAPER, RULE, TIMBER, WHITE, WINE, Colour
from render.pen import Pen, Point, faded
from render.tiles import draw_tile, gauge_for
from rules import Board, Roll, Tile, Variant
from rules.drawing import MOST_SPECIALS
from rules.tiles import BASE_TILES, SPECIALS


def _art(face: Tile, size: int) -> Image.Image:
    return draw_tile(face, size - 2 * (size // 16), gauge_for(size))


@sprite
def rolled(face: Tile, size: int) -> Image.Image:
    colours = (WHITE, RULE) if face in BASE_TILES else (BUTTER, TIMBER)
    return die(_art(face, size), size, *colours)


@sprite
def _spent(face: Tile, size: int) -> Image.Image:
    image = faded(rounded_face(_art(face, size), size, WHITE), 0.3)
    pen = Pen(size)
    for stroke in (((0.3, 0.52), (0.45, 0.67)), ((0.45, 0.67), (0.72, 0.34))):
        pen.line(stroke, 0.11, WHITE, rounded=True)
    image.alpha_composite(pen.finish())
    return image


@sprite
def _special(face: Tile, size: int, crossed_off: bool, usable: bool) -> Image.Image:
    image = faded(rounded_face(_art(face, size), size, PAPER), 1 if usable else 0.45 if crossed_off else 0.7)
    if crossed_off:
        pen = Pen(size)
        marks.cross(pen, 0.33, 0.16, INK)
        marks.cross(pen, 0.33, 0.09, WHITE)
        image.alpha_composite(pen.finish())
    return image


def _dice_count(variant: Variant, roll: Roll) -> int:
    return len(roll.dice) + len(art_of(variant).event_dice(roll))


def dice_shown(variant: Variant, roll: Roll, left: Sequence[Tile] | None) -> list[tuple[Painter, Tile | str]]:
    """Each die of a roll, with the function that draws it. Dice missing from `left` are shown as spent."""
    undrawn = list(roll.dice if left is None else left)
    row: list[tuple[Painter, Tile | str]] = []
    for face in reversed(roll.dice):
        row.insert(0, (rolled if face in undrawn else _spent, face))
        if face in undrawn:
            undrawn.remove(face)
    return [*row, *art_of(variant).event_dice(roll)]


def draw_dice(
    canvas: Canvas, middle: Point, size: int, variant: Variant, roll: Roll, left: Sequence[Tile] | None = None
) -> None:
    """A row of dice on the tray."""
    row = dice_shown(variant, roll, left)
    for index, (painter, shown) in enumerate(row):
        x = middle[0] + (index - (len(row) - 1) / 2) * size * 1.1
        canvas.stick((x, middle[1]), WINE, painter, shown, size)


def draw_roll(canvas: Canvas, top: int, height: int, variant: Variant, roll: Roll) -> None:
    """A tray across the canvas, with the dice as large as it allows."""
    canvas.card((16, top, canvas.width - 16, top + height), WINE)
    size = min(height * 0.8, (canvas.width - 52) / (1.1 * _dice_count(variant, roll)))
    draw_dice(canvas, (canvas.width / 2, top + height / 2), int(size) // 4 * 4, variant, roll)


def draw_specials(
    canvas: Canvas, middle: Point, size: int, board: Board, ground: Colour = WINE, pitch: float = 0
) -> None:
    """Draw all six specials in a row, with those used crossed off."""
    any_left = len(board.specials) < MOST_SPECIALS
    for index, face in enumerate(SPECIALS):
        at = middle[0] + (index - (len(SPECIALS) - 1) / 2) * (pitch or size * 1.1), middle[1]
        used = face in board.specials
        canvas.stick(at, ground, _special, face, size, used, any_left and not used)
