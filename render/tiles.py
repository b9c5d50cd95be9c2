"""Any tile as a sprite."""

from PIL.Image import Image

from render.cache import sprite
from render.expansions import ARTS
from render.pen import Pen
from render.routes import BOLD, FINE, Gauge, draw_routes
from rules import Tile


def gauge_for(size: int) -> Gauge:
    """Twin rails blur into one when they are small."""
    return FINE if size >= 64 else BOLD


def draw_tile(tile: Tile, size: int, gauge: Gauge) -> Image:
    pen = Pen(size)
    for art in ARTS.values():
        art.draw_tile(pen, tile, gauge)
    draw_routes(pen, tile, gauge)
    return pen.finish()


@sprite
def tile_sprite(tile: Tile, size: int) -> Image:
    return draw_tile(tile, size, gauge_for(size))
