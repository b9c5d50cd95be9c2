"""What a choice would put on other spaces, shown before it is made."""

from collections.abc import Mapping

from PIL import Image

from render import marks
from render.cache import sprite
from render.grid import Grid
from render.lettering import words
from render.palette import INK, PAPER, WHITE
from render.pen import Pen, dashes, toward
from render.routes import BOLD
from render.tiles import draw_tile, gauge_for
from rules import Space, Tile
from rules.tiles import SIDES

_MOST_NUMBERS = 4
_BADGE = (76, 40)


@sprite
def _ghost(tile: Tile, cell: int) -> Image.Image:
    """The tile in stripes, inside a broken line."""
    stripes, outline = Pen(cell), Pen(cell)
    for step in range(-5, 6):
        stripes.line([(step / 4 - 0.1, 1.1), (step / 4 + 1.1, -0.1)], 0.08, PAPER)
    for side in SIDES:
        for dash in dashes([toward(side, 0.47, -0.5), toward(side, 0.47, 0.5)], 0.2, 0.12):
            outline.line(dash, 0.06, INK)
    image = draw_tile(tile, cell, gauge_for(cell))
    image.alpha_composite(stripes.finish())
    image.alpha_composite(outline.finish())
    return image


@sprite
def badge(tile: Tile, count: int) -> Image.Image:
    """A badge for a choice's card, which says that the choice adds `count` more of this tile."""
    width, height = _BADGE
    pen = Pen(width, height, unit=height)
    pen.box(0, 0, width / height, 1, INK, 0.25)
    image, label = pen.finish(), words(f"+{count}", 29, WHITE)
    image.alpha_composite(label, ((width - height - label.width) // 2 + 4, (height - label.height) // 2))
    image.alpha_composite(draw_tile(tile, height - 12, BOLD), (width - height + 6, 6))
    return image


def draw_on_board(grid: Grid, fills: Mapping[int, Mapping[Space, Tile]]) -> None:
    """Show what each numbered choice would fill. A space carries those choices' numbers, if they fit."""
    for space, tile in {space: tile for filled in fills.values() for space, tile in filled.items()}.items():
        grid.canvas.stick(grid.at(space), PAPER, _ghost, tile, grid.cell)
        numbers = [number for number, filled in fills.items() if space in filled]
        if len(numbers) > _MOST_NUMBERS:
            continue
        for index, number in enumerate(numbers):
            x = 0.5 if index == len(numbers) - 1 and index % 2 == 0 else (0.28, 0.72)[index % 2]
            y = 0.5 if len(numbers) <= 2 else (0.28, 0.72)[index // 2]
            grid.canvas.stick(
                grid.at(space, x, y), PAPER, marks.tag, str(number), grid.scaled(0.44), INK, WHITE, 0.3
            )
