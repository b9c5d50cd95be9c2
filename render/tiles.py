"""Any tile as a sprite."""

from collections.abc import Hashable

from PIL.Image import Image, alpha_composite

from render.cache import sprite
from render.expansions import ARTS
from render.pen import Pen
from render.routes import BOLD, FINE, Gauge, draw_routes
from rules import Tile
from rules.tiles import BASE_TILES


def gauge_for(size: int) -> Gauge:
    """The gauge for tiles of this size. Small ones get one bold rail, since twin rails would blur."""
    return FINE if size >= 64 else BOLD


@sprite
def draw_terrain(tile: Tile, size: int, gauge: Gauge, setting: Hashable = None) -> Image:
    pen = Pen(size)
    for art in ARTS.values():
        art.draw_terrain(pen, tile, gauge, setting)
    return pen.finish()


def _draw_without_terrain(tile: Tile, size: int, gauge: Gauge) -> Image:
    pen = Pen(size)
    for art in ARTS.values():
        art.draw_tile(pen, tile, gauge)
    draw_routes(pen, tile, gauge)
    return pen.finish()


def draw_tile(tile: Tile, size: int, gauge: Gauge) -> Image:
    """The whole tile, as it looks on a die."""
    image = _draw_without_terrain(tile, size, gauge)
    return image if tile in BASE_TILES else alpha_composite(draw_terrain(tile, size, gauge), image)


@sprite
def sprite_without_terrain(tile: Tile, size: int) -> Image:
    return _draw_without_terrain(tile, size, gauge_for(size))


@sprite
def tile_sprite(tile: Tile, size: int) -> Image:
    return draw_tile(tile, size, gauge_for(size))
