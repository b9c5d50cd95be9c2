"""Tiles as people describe them, such as "straight station, railway north"."""

import re

import render
from rules import Side, Tile
from rules.notation import tidy
from rules.phrases import _
from rules.tiles import BLANK, HIGHWAY, RAILWAY, SIDE_KINDS, SIDES, drawable_tiles

# Translators: words that people type in describing a tile, which add nothing.
_FILLER = _("to|on|at|and|with|from|of|the|a|an|going|facing|pointing")
_WORDS = (
    # Translators: words that people type for a side.
    _("north|up|top"),
    # Translators: words that people type for a side.
    _("east|right"),
    # Translators: words that people type for a side.
    _("south|down|bottom"),
    # Translators: words that people type for a side.
    _("west|left"),
    # Translators: words that people type for a kind of route.
    _("highway|road"),
    # Translators: words that people type for a kind of route.
    _("railway|railroad"),
    # Translators: words that people type for a tile's shape.
    _("straight|line"),
    # Translators: words that people type for a tile's shape.
    _("curve|bend"),
    # Translators: words that people type for a tile's shape.
    _("junction|fork"),
    # Translators: words that people type for a tile's shape.
    _("crossing|crossroads"),
    # Translators: words that people type for a tile.
    _("station|stop"),
)
_ALSO_CALLED = {"road": HIGHWAY, "railroad": RAILWAY}
_SIDES = {
    word: side
    for side, others in zip(SIDES, ("up top", "right", "down bottom", "left"), strict=True)
    for word in (side.word, *others.split())
}


def tiles_described(text: str) -> list[Tile]:
    """Every way round of every tile that the words fit. A tile's whole name rules out the other tiles."""
    words = _words(text)
    found = [tile for tile in drawable_tiles() if _fits(tile, words)]
    return [tile for tile in found if set(_words(tile.name)) <= set(words)] or found


def sides_named(text: str) -> list[Side]:
    return [side for word in _words(text) if (side := _side(word)) is not None]


def _words(text: str) -> list[str]:
    words = re.split(r"[\s,:;()·/-]+", tidy(text).lower())
    return [
        word
        for word in (re.sub(r"(?<=[a-z]{4})\.$", "", word) for word in words)
        if word and word not in _FILLER.split("|")
    ]


def _side(word: str) -> Side | None:
    return next((side for name, side in _SIDES.items() if word == name or side.word.startswith(word)), None)


def _kind(word: str) -> str | None:
    kinds = {str(kind.name): letter for letter, kind in SIDE_KINDS.items()} | _ALSO_CALLED
    return next((kind for name, kind in kinds.items() if len(word) > 2 and name.startswith(word)), None)


def _fits(tile: Tile, words: list[str]) -> bool:
    known = f"{render.glyph(tile)} {tile.name} {tile} {'special' if tile.is_special else ''}".lower()
    if len(words) == 1 and words[0] in known:
        return True
    # A kind in the tile's own name does not say which way that kind points.
    rest = " ".join(words).replace(" ".join(_words(tile.name)), "", 1).split()
    pointers = [word for word in rest if _kind(word) or _side(word) is not None]
    if pointers and not _kind(pointers[0]):
        pointers.reverse()  # "north railway" for "railway north"
    kind = None
    for word in pointers:
        if (side := _side(word)) is None:
            if (kind := _kind(word) or BLANK) not in tile.sides:
                return False
        elif tile.sides[side] == BLANK or kind not in (None, tile.sides[side]):
            return False
    return all(word in known for word in rest if word not in pointers)
