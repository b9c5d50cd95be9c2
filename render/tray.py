"""The dice and the specials."""

from collections.abc import Collection, Sequence

from PIL import Image

from render import marks
from render.cache import sprite
from render.canvas import RIGHT, Canvas, Painter
from render.expansions import art_of
from render.faces import die, rounded_face
from render.palette import BLUSH, BUTTER, GOLD, INK, PAPER, ROSE, RULE, TIMBER, WHITE, WINE
from render.pen import Pen, Point, faded
from render.tiles import draw_tile, gauge_for
from rules import Roll, Tile, Turn, Variant
from rules.drawing import MOST_SPECIALS
from rules.phrases import _
from rules.tiles import BASE_TILES, SPECIALS


def _art(face: Tile, size: int) -> Image.Image:
    return draw_tile(face, size - 2 * (size // 16), gauge_for(size))


@sprite
def _rolled(face: Tile, size: int) -> Image.Image:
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


def dice_count(variant: Variant, roll: Roll) -> int:
    return len(roll.dice) + len(art_of(variant).event_dice(roll))


def draw_dice(
    canvas: Canvas, middle: Point, size: int, variant: Variant, roll: Roll, left: Sequence[Tile] | None = None
) -> None:
    """A row of dice on the tray. If `left` is given, the others are shown as spent."""
    undrawn = list(roll.dice if left is None else left)
    row: list[tuple[Painter, Tile | str]] = []
    for face in reversed(roll.dice):
        row.insert(0, (_rolled if face in undrawn else _spent, face))
        if face in undrawn:
            undrawn.remove(face)
    row += art_of(variant).event_dice(roll)
    for index, (painter, shown) in enumerate(row):
        x = middle[0] + (index - (len(row) - 1) / 2) * size * 1.1
        canvas.stick((x, middle[1]), WINE, painter, shown, size)


def draw_roll(canvas: Canvas, top: int, height: int, variant: Variant, roll: Roll) -> None:
    """A tray across the canvas, with the dice as large as it allows."""
    canvas.card((16, top, canvas.width - 16, top + height), WINE)
    size = min(height * 0.8, (canvas.width - 52) / (1.1 * dice_count(variant, roll)))
    draw_dice(canvas, (canvas.width / 2, top + height / 2), int(size) // 4 * 4, variant, roll)


def draw_specials(canvas: Canvas, right: int, y: int, turn: Turn, suggested: Collection[Tile]) -> None:
    size, pitch = 48, 52
    for index, face in enumerate(SPECIALS):
        at = (right - size / 2 - (2 - index % 3) * pitch, y + (index // 3 - 0.5) * pitch)
        canvas.stick(at, WINE, _special, face, size, face in turn.board.specials, face in turn.specials)
        if face in suggested:
            canvas.stamp((at[0] - 13, at[1] - 13), marks.suggestion(28))
    edge, left = right - 3 * pitch - 4, MOST_SPECIALS - len(turn.board.specials)
    canvas.write((edge, y - 32), _("Specials"), 18, BLUSH, WINE, RIGHT)
    canvas.write((edge, y), str(left), 36, GOLD if turn.specials else ROSE, WINE, RIGHT)
    canvas.write((edge, y + 32), _("of {most} left", most=MOST_SPECIALS), 18, BLUSH, WINE, RIGHT)
