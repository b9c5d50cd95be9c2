"""Caches of sprites, bounded by bytes and shared between threads."""

from collections import OrderedDict
from collections.abc import Callable
from functools import wraps
from threading import Lock
from typing import Any, ParamSpec, TypeVar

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
        self.budget, self.held = budget, 0
        # A panel looks up about eighty, and cachetools takes longer over one than pasting it does.
        self._sprites, self._lock = OrderedDict[object, Any](), Lock()

    def __call__(self, draw: Callable[P, D]) -> Callable[P, D]:
        sprites, lock = self._sprites, self._lock

        @wraps(draw)
        def cached(*args: P.args, **named: P.kwargs) -> D:
            key = (draw, args, *named.items()) if named else (draw, args)
            with lock:
                found: D | None = sprites.get(key)
                if found is not None:
                    sprites.move_to_end(key)
                    return found
            found = draw(*args, **named)
            self._keep(key, found)
            return found

        return cached

    def clear(self) -> None:
        with self._lock:
            self._sprites.clear()
            self.held = 0

    def _keep(self, key: object, drawn: Drawn) -> None:
        with self._lock:
            if key not in self._sprites and (weight := _weight(drawn)) <= self.budget:
                self._sprites[key] = drawn
                self.held += weight
            while self.held > self.budget:
                self.held -= _weight(self._sprites.popitem(last=False)[1])


sprite = SpriteCache(budget=12_000_000)
"""For art: slow to draw, but there is only so much of it."""
scrap = SpriteCache(budget=10_000_000)
"""For words and combinations: endless but quick to make, and kept apart so that they never push art out."""
posted = SpriteCache(budget=1_000_000)
"""For a round's pictures, which go again unchanged with each edit of its post."""
