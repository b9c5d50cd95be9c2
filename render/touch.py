"""The touch board's art: an empty board, one sheet of each variant's tiles, and small loose pictures."""

from base64 import b64encode
from collections.abc import Hashable
from functools import cache, lru_cache
from hashlib import blake2b
from io import BytesIO
from math import ceil
from typing import NamedTuple

from cachetools import LRUCache
from PIL import Image

from render.board import blank_board, draw_edge_coordinates
from render.canvas import MIDDLE, Canvas, Painter
from render.expansions import art_of
from render.grid import Grid, extent
from render.palette import Colour, coloured
from render.pen import Point
from render.tiles import draw_terrain, draw_tile, gauge_for, sprite_without_terrain
from rules import Board, Roll, Space, Tile, Turn, Variant
from rules.tiles import BASE_TILES

CELL = 128
"""The side of a space in these pictures, in pixels."""
SHEET_COLUMNS, GUTTER = 8, 4
"""The gutter around each tile of a sheet keeps its neighbours out when a browser scales it."""


class Sprite(NamedTuple):
    """A small picture, named after its pixels, so that a page need be sent it only once."""

    name: str
    data_url: str
    size: tuple[int, int]


class Mark(NamedTuple):
    """A sprite that lies over the tiles. Its box is in shares of the board's width."""

    sprite: Sprite
    left: float
    top: float
    width: float
    height: float


def _webp(image: Image.Image, *, lossless: bool = False) -> bytes:
    encoded = BytesIO()
    image.save(encoded, "WEBP", lossless=lossless, quality=88, method=2)
    return encoded.getvalue()


def empty_board() -> bytes:
    """The paper, exits and coordinates, as WebP."""
    canvas = Canvas(extent(CELL), extent(CELL))
    canvas.image.paste(blank_board(CELL))
    draw_edge_coordinates(Grid(canvas, 0, 0, CELL))
    return _webp(coloured(canvas.image).convert("RGB"), lossless=True)


@cache
def sheet_tiles(variant: Variant) -> tuple[Tile, ...]:
    """Every tile that a variant's board can hold, in the order of its sheet."""
    return *sorted(BASE_TILES), *(way for face in variant.faces for way in face.tile.orientations)


def tile_sheet(variant: Variant) -> bytes:
    """A variant's tiles in rows of `SHEET_COLUMNS`, as WebP."""
    tiles, pitch = sheet_tiles(variant), CELL + 2 * GUTTER
    sheet = Image.new("RGBA", (SHEET_COLUMNS * pitch, ceil(len(tiles) / SHEET_COLUMNS) * pitch))
    for index, tile in enumerate(tiles):
        row, column = divmod(index, SHEET_COLUMNS)
        sheet.paste(draw_tile(tile, CELL, gauge_for(CELL)), (column * pitch + GUTTER, row * pitch + GUTTER))
    return _webp(sheet)


_SPRITES = LRUCache[str, Sprite](512)


def _sprite(image: Image.Image) -> Sprite:
    name = blake2b(image.tobytes(), digest_size=6, salt=b"%d" % image.width).hexdigest()
    if name not in _SPRITES:
        _SPRITES[name] = Sprite(
            name, f"data:image/webp;base64,{b64encode(_webp(image)).decode()}", image.size
        )
    return _SPRITES[name]


@lru_cache(maxsize=256)
def _painted(painter: Painter, *args: Hashable) -> Sprite:
    return _sprite(painter(*args))


def shaped_tile(variant: Variant, board: Board, space: Space, tile: Tile) -> Sprite | None:
    """The tile on a space if its neighbours shape its terrain, or None if the sheet's picture will do."""
    setting = art_of(variant).setting(board, space)
    return _shaped(tile, setting) if setting else None


@lru_cache(maxsize=512)
def _shaped(tile: Tile, setting: Hashable) -> Sprite:
    terrain = draw_terrain(tile, CELL, gauge_for(CELL), setting)
    return _sprite(Image.alpha_composite(terrain, sprite_without_terrain(tile, CELL)))


def event_dice(variant: Variant, roll: Roll) -> list[Sprite]:
    return [_painted(painter, face, CELL) for painter, face in art_of(variant).event_dice(roll)]


class _MarkRecorder(Canvas):
    """Takes an expansion's marks as a canvas would, and lists them instead of pasting them."""

    def __init__(self) -> None:
        super().__init__(1, 1)
        self.marks: list[Mark] = []

    def stamp(self, at: Point, layer: Image.Image, align: float = MIDDLE) -> None:
        self._add(_sprite(layer), at, align)

    def stick(
        self, at: Point, ground: Colour, painter: Painter, *args: Hashable, align: float = MIDDLE
    ) -> int:
        sprite = _painted(painter, *args)
        self._add(sprite, at, align)
        return sprite.size[0]

    def _add(self, sprite: Sprite, at: Point, align: float) -> None:
        width, height = sprite.size
        box = at[0] - width * align, at[1] - height / 2, width, height
        self.marks.append(Mark(sprite, *(round(length / extent(CELL), 4) for length in box)))


def marks_on(variant: Variant, board: Board, opening: Turn | None = None) -> list[Mark]:
    """What an expansion draws over a board's tiles, and over those of a turn that is just `opening`."""
    recorder, art = _MarkRecorder(), art_of(variant)
    grid = Grid(recorder, 0, 0, CELL)
    art.mark_board(grid, board)
    if opening:
        art.mark_event(grid, opening)
    return recorder.marks
