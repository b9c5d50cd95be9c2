"""Caches of sprites, bounded by bytes and shared between threads."""

from collections.abc import Callable
from threading import Lock
from typing import ParamSpec, TypeVar

from cachetools import LRUCache, cached
from PIL.Image import Image

from render.picture import Picture

Drawn = Image | Picture | tuple[Image, ...]
P = ParamSpec("P")
D = TypeVar("D", bound=Drawn)

# What Python and Pillow hold for an image besides its pixels: mostly two copies of a palette.
_OVERHEAD = 3000


def _weight(drawn: Drawn) -> int:
    if isinstance(drawn, Picture):
        return len(drawn.data) + _OVERHEAD
    if isinstance(drawn, tuple):
        return sum(map(_weight, drawn))
    return drawn.width * drawn.height * (4 if drawn.mode == "RGBA" else 1) + _OVERHEAD


class SpriteCache:
    """Decorates functions that draw a sprite. The sprites are shared, so callers never change them.

    Words reach a sprite already translated, so the text itself keeps one language's sprites from another's.
    """

    def __init__(self, budget: int) -> None:
        self.sprites: LRUCache[object, Drawn] = LRUCache(budget, _weight)
        self._lock = Lock()

    def __call__(self, draw: Callable[P, D]) -> Callable[P, D]:
        return cached(self.sprites, lambda *args, **named: (draw, args, *named.items()), self._lock)(draw)


sprite = SpriteCache(budget=12_000_000)
"""For art: slow to draw, but there is only so much of it."""
scrap = SpriteCache(budget=10_000_000)
"""For words and combinations: endless but quick to make, and kept apart so that they never push art out."""
posted = SpriteCache(budget=1_000_000)
"""For a round's pictures, which go again unchanged with each edit of its post."""
