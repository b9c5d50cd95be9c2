"""Caches of sprites, bounded by bytes and shared between threads."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from threading import Lock
from typing import ParamSpec

from PIL.Image import Image

P = ParamSpec("P")

# What Python and Pillow hold for an image besides its pixels: mostly two copies of a palette.
_OVERHEAD = 3000


def _weight(image: Image) -> int:
    return image.width * image.height * (4 if image.mode == "RGBA" else 1) + _OVERHEAD


class SpriteCache:
    """Decorates functions that draw a sprite. The sprites are shared, so callers never change them."""

    def __init__(self, budget: int) -> None:
        self.budget = budget
        self.held = 0
        self._sprites: OrderedDict[Hashable, Image] = OrderedDict()
        self._lock = Lock()

    def __call__(self, draw: Callable[P, Image]) -> Callable[P, Image]:
        @wraps(draw)
        def fetch(*args: P.args, **kwargs: P.kwargs) -> Image:
            key = (draw, args, *kwargs.items())
            with self._lock:
                if (found := self._sprites.get(key)) is not None:
                    self._sprites.move_to_end(key)
                    return found
            # Drawn outside the lock, since one sprite is often made of others.
            return self._keep(key, draw(*args, **kwargs))

        return fetch

    def _keep(self, key: Hashable, image: Image) -> Image:
        with self._lock:
            if self._sprites.setdefault(key, image) is image:
                self.held += _weight(image)
            while self.held > self.budget:
                self.held -= _weight(self._sprites.popitem(last=False)[1])
        return image

    def clear(self) -> None:
        with self._lock:
            self._sprites.clear()
            self.held = 0


sprite = SpriteCache(budget=18_000_000)
"""For art: slow to draw, but there is only so much of it."""
scrap = SpriteCache(budget=12_000_000)
"""For words and combinations: endless but quick to make, and kept apart so that they never push art out."""
