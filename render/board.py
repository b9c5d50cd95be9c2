"""A board: its paper, exits and coordinates, and the tiles on it."""

from collections.abc import Hashable, Mapping, Sequence
from enum import StrEnum

from PIL import Image

from render import marks
from render.cache import sprite
from render.canvas import Canvas, Painter, flattened
from render.expansions import art_of
from render.grid import Grid, extent, margin
from render.lettering import words
from render.palette import (
    ASPHALT,
    BLUE,
    BLUSH,
    BUTTER,
    GREEN,
    INK,
    ORANGE,
    PAPER,
    PENCIL,
    RED,
    RULE,
    SAND,
    SKY,
    WHITE,
    Colour,
)
from render.pen import Pen, dashes, toward
from render.routes import highway, railway
from render.tiles import draw_terrain, gauge_for, sprite_without_terrain, tile_sprite
from rules import Board, Side, Space, Tile, Variant
from rules.board import CENTRE, COLUMNS, EXITS, MIDDLE, SIZE, SPACES
from rules.scoring import awards_and_errors
from rules.tiles import HIGHWAY, SIDES

Underlay = tuple[Painter, Tile, tuple[int, ...]]
"""A function that draws under a tile, given that tile, some of its sides and its size."""


class Look(StrEnum):
    INKED = "inked"
    FRESH = "fresh"
    SUGGESTED = "suggested"


_TINTS = {Look.FRESH: BUTTER, Look.SUGGESTED: SKY}
_CENTRE_EDGES = {
    space: tuple(side for side in SIDES if space.neighbour(side) not in CENTRE) for space in CENTRE
}


def _ground(central: bool, look: Look) -> Colour:
    return _TINTS.get(look, BLUSH if central else PAPER)


@sprite
def _ruling(cell: int, centre_edges: tuple[Side, ...] | None, look: Look) -> Image.Image:
    pen = Pen(cell)
    for side in SIDES:
        border = [toward(side, 0.5, -0.5), toward(side, 0.5, 0.5)]
        pen.line(border, (2 if cell >= 64 else 1.2) / cell, RULE)
        if look is Look.FRESH:
            pen.line(border, 0.05, ORANGE)
        elif look is Look.SUGGESTED:
            for dash in dashes(border, 0.2, 0.12):
                pen.line(dash, 0.09, BLUE)
    for side in centre_edges or ():
        pen.line([toward(side, 0.5, -0.5), toward(side, 0.5, 0.5)], 0.065, RED)
    return pen.finish()


@sprite
def _space(
    cell: int,
    centre_edges: tuple[Side, ...] | None,
    tile: Tile | None,
    look: Look,
    under: tuple[Underlay, ...],
    setting: Hashable = None,
) -> Image.Image:
    """One space as a finished sprite: its ground, its ruling, and any highlights and tile."""
    layers = [_ruling(cell, centre_edges, look), *(painter(*args, cell) for painter, *args in under)]
    if tile and setting is not None:
        # Terrain may fill the space, and must not hide that it is only a suggestion.
        layers.insert(look is not Look.SUGGESTED, draw_terrain(tile, cell, gauge_for(cell), setting))
        layers.append(sprite_without_terrain(tile, cell))
    elif tile:
        layers.append(tile_sprite(tile, cell))
    return flattened(_ground(centre_edges is not None, look), *layers)


@sprite
def _exit(cell: int, side: Side, kind: str) -> Image.Image:
    """An exit, for the space just off the board: a stub of route, and an arrow that leads away."""
    pen, gauge = Pen(cell), gauge_for(cell)
    draw = highway if kind == HIGHWAY else railway
    draw(pen, [[toward(side, -0.5), toward(side, -0.28)]], gauge)
    arrow = [toward(side, -0.3, -0.21), toward(side, -0.145), toward(side, -0.3, 0.21)]
    pen.polygon(arrow, ASPHALT if kind == HIGHWAY else RED)
    return pen.finish()


@sprite
def blank_board(cell: int) -> Image.Image:
    size = extent(cell)
    grid = Grid(Canvas(size, size), 0, 0, cell)
    grid.canvas.card((0, 0, size, size), SAND, radius=cell // 5)
    near, far = margin(cell) - 1, size - margin(cell) + 1
    grid.canvas.fill(near, near, far, far, PENCIL)
    for space in SPACES:
        grid.canvas.image.paste(
            _space(cell, _CENTRE_EDGES.get(space), None, Look.INKED, ()), grid.corner(space)
        )
    for (space, side), kind in EXITS.items():
        grid.canvas.stamp(grid.edge(space, side, 1), _exit(cell, side, kind))
    return grid.canvas.image


def _labels(texts: str, size: int, across: int, down: int) -> Image.Image:
    """A row or a column of coordinates as one sprite, which is quicker to paste than seven."""
    strip = Image.new("RGBA", (2 * size + across * (SIZE - 1), 2 * size + down * (SIZE - 1)))
    for index, text in enumerate(texts):
        label = words(text, size, WHITE)
        strip.paste(
            label, (size + index * across - label.width // 2, size + index * down - label.height // 2)
        )
    return strip


def draw_coordinates(grid: Grid) -> None:
    """Draw letters above the board and numbers on both sides, on the red around it."""
    size, gap, (x, y) = grid.scaled(0.29), grid.cell * 0.15, grid.at(MIDDLE)
    grid.canvas.stick((x, grid.top - gap - 2), RED, _labels, COLUMNS, size, grid.cell, 0)
    for edge in (grid.left - gap, grid.left + extent(grid.cell) + gap):
        grid.canvas.stick((edge, y), RED, _labels, "1234567", size, 0, grid.cell)


@sprite
def _edge_labels(cell: int, across: bool) -> Image.Image:
    """A strip of coordinates for the band that holds the exits. A label beside an exit moves aside."""
    length, breadth = SIZE * cell, margin(cell)
    strip = Image.new("RGBA", (length, breadth) if across else (breadth, length))
    for index in range(SIZE):
        label = words(COLUMNS[index] if across else str(index + 1), round(cell * 0.29), PENCIL)
        along = round((index + (0.16 if index % 2 else 0.5)) * cell)
        x, y = (along, breadth // 2) if across else (breadth // 2, along)
        strip.paste(label, (x - label.width // 2, y - label.height // 2))
    return strip


def draw_edge_coordinates(grid: Grid) -> None:
    """Draw the coordinates inside the top and left edges, for a board that fills its picture."""
    middle, edge = extent(grid.cell) / 2, margin(grid.cell) / 2
    grid.canvas.stick((grid.left + middle, grid.top + edge), SAND, _edge_labels, grid.cell, True)
    grid.canvas.stick((grid.left + edge, grid.top + middle), SAND, _edge_labels, grid.cell, False)


def drawn_in(board: Board, round: int) -> dict[Space, Look]:
    """The looks that highlight the tiles of one round."""
    return {space: Look.FRESH for space, _ in board.drawn() if board.rounds[space] == round > 0}


def draw_board(
    grid: Grid,
    board: Board,
    variant: Variant,
    looks: Mapping[Space, Look],
    underlays: Mapping[Space, Sequence[Underlay]] | None = None,
) -> None:
    grid.canvas.image.paste(blank_board(grid.cell), (grid.left, grid.top))
    draw_tiles(grid, board, variant, looks, underlays)


def draw_tiles(
    grid: Grid,
    board: Board,
    variant: Variant,
    looks: Mapping[Space, Look],
    underlays: Mapping[Space, Sequence[Underlay]] | None = None,
) -> None:
    canvas, cell = grid.canvas, grid.cell
    numeral, badge, art = grid.scaled(0.19), grid.scaled(0.27), art_of(variant)
    for space, tile in board.drawn():
        look = looks.get(space, Look.INKED)
        under = tuple(underlays.get(space, ())) if underlays else ()
        setting = art.setting(board, space)
        image = _space(cell, _CENTRE_EDGES.get(space), tile, look, under, setting)
        canvas.image.paste(image, grid.corner(space))
        ground, round = _ground(space in CENTRE, look), board.rounds[space]
        if look is Look.SUGGESTED:
            canvas.stick(grid.at(space, 0.17, 0.17), ground, marks.suggestion, badge)
        elif look is Look.FRESH:
            canvas.stick(grid.at(space, 0.17, 0.17), ground, marks.tag, str(round), badge, INK, BUTTER)
        elif round and setting is not None:
            canvas.stick(grid.at(space, 0.12, 0.14), ground, marks.haloed, str(round), numeral)
        elif round:
            canvas.stick(grid.at(space, 0.12, 0.14), ground, words, str(round), numeral, PENCIL)
    art.mark_board(grid, board)


def draw_ends(grid: Grid, board: Board, variant: Variant, sign: Painter, size: float) -> None:
    """Mark the ends that cost a point with a sign, and those that score with their points."""
    awards, ends = awards_and_errors(board, variant)
    for space, side in ends:
        # Ends of two kinds that face each other are two errors at one border.
        shared = (space.neighbour(side), side.opposite) in ends
        at = grid.edge(space, side, 0.5 - size / 2 if shared else 0.5)
        grid.canvas.stick(at, RULE, sign, grid.scaled(size))
    for award in awards:
        if award.side is not None:
            at = grid.edge(award.spaces[0], award.side)
            grid.canvas.stick(at, RULE, marks.tag, f"+{award.points}", grid.scaled(0.32), GREEN)
