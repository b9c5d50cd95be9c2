"""Quicker pickles of what a panel is drawn from, for drawing it in another process."""

import copyreg
from dataclasses import fields
from functools import cache
from operator import attrgetter

from render.language import Language
from rules import Board, Draw, Roll, Space, Tile, Turn


@cache
def _tile(sides: str, overpass: bool) -> Tile:
    return Tile(sides, overpass)


def _by_fields(kind: type) -> None:
    """A dataclass with slots lists its fields afresh each time that it is pickled or read back."""
    values = attrgetter(*(field.name for field in fields(kind)))
    copyreg.pickle(kind, lambda value: (kind, values(value)))


def speed_up() -> None:
    for kind in (Turn, Board, Roll, Draw, Language):
        _by_fields(kind)
    # For a subclass of int or tuple, pickle looks up half a dozen methods each time.
    copyreg.pickle(Space, cache(lambda space: (Space, (int(space),))))
    copyreg.pickle(Tile, cache(lambda tile: (_tile, tuple(tile))))
