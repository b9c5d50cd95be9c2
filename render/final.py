"""The final board, marked so that its score can be checked by eye."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from PIL.Image import Image

from render import marks
from render.board import Underlay, draw_board, draw_coordinates, draw_ends
from render.cache import sprite
from render.canvas import LEFT, Canvas
from render.describe import spoken
from render.expansions import art_of
from render.grid import CELL, RIM, WIDTH, Grid, extent
from render.heading import draw_heading
from render.language import ENGLISH, Language
from render.lettering import signed, width_of
from render.palette import (
    ASPHALT,
    BLUE,
    BLUSH,
    EMBER,
    GOLD,
    GREEN,
    INK,
    PAPER,
    PENCIL,
    RED,
    SKY,
    VIOLET,
    WHITE,
    Colour,
)
from render.pen import MIDPOINT, Pen, course, spoke, toward
from render.picture import Picture, Sheet
from render.routes import sides_with
from rules import Board, Longest, Space, Tile, Variant
from rules.phrases import _, commas, joined
from rules.scoring import Network, Survey, survey
from rules.tiles import HIGHWAY, RAILWAY, SIDES

BOARD_TOP, _TABLE_HEIGHT, _KEY = 98, 140, 32
# Twelve exits make at most six networks that score. Each has a colour, a number of corners and a tilt.
_NETWORK_TOKENS = (
    (VIOLET, 36, 0),
    (ASPHALT, 4, 45),
    (RED, 4, 0),
    (GREEN, 6, 30),
    (BLUE, 5, 0),
    (PENCIL, 5, 180),
)


class _Part(NamedTuple):
    """One column of the score table."""

    name: str
    word: str
    """The name as it is written inside a sentence."""
    points: int
    key: Image | None
    workings: tuple[str, ...]


@sprite
def _band(kind: str, colour: Colour, tile: Tile, sides: tuple[int, ...], cell: int) -> Image:
    """A highlighter's stroke under a route, through the sides by which the longest line passes."""
    pen, own, width = Pen(cell), sides_with(tile, kind), 0.47
    if tile.sides.count(".") == 2 and len(own) == 2:
        pen.line(course(*own), width, colour)
    else:
        pen.disc(MIDPOINT, width / 2, colour)
        for side in sides or own:
            pen.line(spoke(side), width, colour)
    return pen.finish()


_highway_band = partial(_band, HIGHWAY, GOLD)
_railway_band = partial(_band, RAILWAY, SKY)


def _highway_count(text: str, size: int) -> Image:
    return marks.tag(text, size, GOLD, INK)


def _railway_count(text: str, size: int) -> Image:
    return marks.tag(text, size, BLUE, WHITE, 0.14)


def _traces(board: Board, found: Survey) -> dict[Space, list[Underlay]]:
    traces: dict[Space, list[Underlay]] = defaultdict(list)
    for line, band in ((found.railway, _railway_band), (found.highway, _highway_band)):
        steps = {*pairwise(line), *pairwise(reversed(line))}
        for space, tile in board.drawn():
            if space in line:
                sides = tuple(side for side in SIDES if (space, space.neighbour(side)) in steps)
                traces[space].append((band, tile, sides))
    return traces


def _draw_counts(grid: Grid, found: Survey) -> None:
    """Number the spaces along both longest routes. A space that is passed twice has both its numbers."""
    for line, count, y in ((found.highway, _highway_count, 0.16), (found.railway, _railway_count, 0.84)):
        for space in dict.fromkeys(line):
            text = ",".join(str(step) for step, passed in enumerate(line, 1) if passed == space)
            grid.canvas.stamp(grid.at(space, 0.985, y), count(text, grid.scaled(0.29)), align=1)


def _scoring(found: Survey) -> list[Network]:
    return sorted((network for network in found.networks if network.points), key=lambda n: -n.points)


def _draw_networks(grid: Grid, networks: Sequence[Network]) -> None:
    for network, style in zip(networks, _NETWORK_TOKENS, strict=False):
        for space, side in network.exits:
            token = marks.token(str(network.points), grid.scaled(0.44), *style)
            grid.canvas.stamp(grid.edge(space, side, 0.69, 0.42), token)


@sprite
def _centre_key(size: int) -> Image:
    pen = Pen(size)
    pen.square(0.44, RED)
    pen.square(0.37, BLUSH)
    for side in SIDES:
        pen.line([toward(side, 0.125, -0.4), toward(side, 0.125, 0.4)], 0.04, EMBER)
    return pen.finish()


def _parts(found: Survey, variant: Variant) -> list[_Part]:
    score, networks, art = found.score, _scoring(found), art_of(variant)
    exits = (_("joined:"), "+".join(str(len(network.exits)) for network in networks) or _("none"))
    exit_key = marks.token("", _KEY, *_NETWORK_TOKENS[0])
    parts = [
        _Part(_("Exits"), _("exits"), score.exits, exit_key, exits),
        _Part(_("Highway"), _("highway"), score.highway, _highway_count("", _KEY - 4), (_("longest\nline"),)),
        _Part(_("Railway"), _("railway"), score.railway, _railway_count("", _KEY - 4), (_("longest\nline"),)),
        _Part(_("Centre"), _("centre"), score.centre, _centre_key(_KEY), (_("of nine\nspaces"),)),
    ]
    if variant.award_name:
        parts.append(
            _Part(
                variant.award_name,
                variant.award_word or variant.award_name,
                score.expansion,
                art.award_key(_KEY),
                art.workings(found.awards),
            )
        )
    return [*parts, _Part(_("Errors"), _("errors"), -score.errors, marks.error(_KEY), (_("open\nends"),))]


def _draw_table(canvas: Canvas, top: int, parts: Sequence[_Part]) -> None:
    pitch = (WIDTH - 16) // len(parts)
    for index, part in enumerate(parts):
        left = (WIDTH - pitch * len(parts)) // 2 + index * pitch
        middle, points = left + pitch / 2, signed(part.points)
        canvas.card((left + 4, top, left + pitch - 4, top + _TABLE_HEIGHT), PAPER)
        canvas.write((middle, top + 23), part.name, 25, RED, PAPER, room=pitch - 16)
        size = 46 if len(points) < 3 else 40
        key_width = part.key.width + 6 if part.key else 0
        start = middle - (key_width + width_of(points, size)) / 2
        if part.key:
            canvas.stamp((start, top + 64), part.key, LEFT)
        canvas.write((start + key_width, top + 64), points, size, INK, PAPER, LEFT)
        for row, line in enumerate(canvas.say(joined("\n", part.workings)).splitlines()):
            canvas.write((middle, top + 101 + 21 * row), line, 18, PENCIL, PAPER, room=pitch - 10)


def final_board(sheet: Sheet, variant: Variant, longest: Longest, language: Language = ENGLISH) -> Picture:
    """Draw a board with its score marked and tabled. The total is scored here, not taken from the sheet."""
    board, table_top = sheet.board, BOARD_TOP + extent(CELL) + 12
    found = survey(board, variant, longest)
    canvas = Canvas(WIDTH, table_top + _TABLE_HEIGHT + 12, language)
    grid = Grid(canvas, RIM, BOARD_TOP, CELL)
    total, parts = found.score.total, _parts(found, variant)
    draw_heading(canvas, (18, WIDTH - 14), 35, 38, sheet.name, sheet.note, total, sheet.stand_in)
    draw_board(grid, board, variant, {}, _traces(board, found))
    draw_coordinates(grid)
    _draw_counts(grid, found)
    _draw_networks(grid, _scoring(found))
    art_of(variant).mark_awards(grid, board, found.awards)
    draw_ends(grid, board, variant, marks.error, 0.29)
    _draw_table(canvas, table_top, parts)

    table = commas(_("{part} {points}", part=part.word, points=part.points) for part in parts)
    name = spoken(canvas.say(sheet.name), sheet.stand_in)
    alt = [
        _("The board of {name}, with its score: {table}. Total {total}.", name=name, table=table, total=total)
    ]
    if note := spoken(canvas.say(sheet.note), ""):
        alt.append(_("Note: {note}.", note=note))
    if line := found.highway:
        alt.append(_("The longest highway runs from {start} to {end}.", start=line[0], end=line[-1]))
    if line := found.railway:
        alt.append(_("The longest railway runs from {start} to {end}.", start=line[0], end=line[-1]))
    for network in _scoring(found):
        exits = commas(space for space, _side in network.exits)
        alt.append(
            _("A network joins the exits at {exits} for {points}.", exits=exits, points=network.points)
        )
    return canvas.picture(joined(" ", (*alt, *art_of(variant).describe_board(board))))
