"""The cache of sprites and pictures, which all threads share."""

from collections.abc import Callable, Hashable
from functools import partial
from threading import Lock
from typing import ParamSpec, TypeVar

from cachetools import LRUCache, cached
from PIL import Image

from render.picture import Picture

Drawn = Image.Image | Picture | tuple[Image.Image, ...]
P = ParamSpec("P")
D = TypeVar("D", bound=Drawn)

MAX_BYTES = 40_000_000
_OVERHEAD = 1500
"""The bytes that Python and Pillow hold for an image, besides its pixels."""


def _bytes_held(drawn: Drawn) -> int:
    if isinstance(drawn, tuple):
        return sum(map(_bytes_held, drawn))
    if isinstance(drawn, Picture):
        return len(drawn.data) + _OVERHEAD
    return drawn.width * drawn.height * (4 if drawn.mode == "RGBA" else 1) + _OVERHEAD


CACHE: LRUCache[Hashable, Drawn] = LRUCache(MAX_BYTES, _bytes_held)
_LOCK = Lock()


def _key(*args: Hashable, **named: Hashable) -> Hashable:
    """Make a plain tuple. A panel looks up some eighty keys, and cachetools' own are slower to hash."""
    return (args, *named.items()) if named else args


def sprite(draw: Callable[P, D]) -> Callable[P, D]:
    """Cache what a function draws, dropping the least recently used beyond `MAX_BYTES` in all.

    The results are shared, so callers never change them.
    """
    return cached(CACHE, partial(_key, draw), _LOCK)(draw)
