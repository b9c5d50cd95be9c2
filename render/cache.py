"""Caches of sprites, bounded by bytes and shared between threads."""

from collections import OrderedDict
from collections.abc import Callable
from functools import wraps
from threading import Lock
from typing import Any, ParamSpec, TypeVar

from isal import isal_zlib
from PIL import Image

from render.palette import channels
from render.picture import Picture

Drawn = Image.Image | Picture | tuple[Image.Image, ...]
P = ParamSpec("P")
D = TypeVar("D", bound=Drawn)

# What Python and Pillow hold besides the pixels: for an image, mostly two copies of a palette.
_OVERHEAD, _PACKED_OVERHEAD = 3000, 500


class _Packed:
    """A sprite in about a twentieth of its room. Unpacking it is far quicker than drawing it."""

    __slots__ = ("data", "mode", "size")

    def __init__(self, image: Image.Image) -> None:
        self.mode, self.size, self.data = image.mode, image.size, isal_zlib.compress(image.tobytes(), 1)

    def unpacked(self) -> Image.Image:
        image = Image.frombytes(self.mode, self.size, isal_zlib.decompress(self.data))
        if self.mode == "P":
            image.putpalette(channels())
            image.load()  # Or the threads that share it would each finish setting the palette.
        return image


def _each(change: Callable[[Any], Any], drawn: Any) -> Any:
    return tuple(map(change, drawn)) if isinstance(drawn, tuple) else change(drawn)


def _weight(drawn: Drawn | _Packed) -> int:
    if isinstance(drawn, tuple):
        return sum(map(_weight, drawn))
    if isinstance(drawn, Picture | _Packed):
        return len(drawn.data) + _PACKED_OVERHEAD
    return drawn.width * drawn.height * (4 if drawn.mode == "RGBA" else 1) + _OVERHEAD


class _Shelf:
    """What was used last. A panel finds about eighty sprites, and cachetools is slower at it than a paste."""

    def __init__(self, budget: int) -> None:
        self.budget, self.held = budget, 0
        self._things, self._lock = OrderedDict[object, Any](), Lock()

    def find(self, key: object) -> Any:
        with self._lock:
            if (found := self._things.get(key)) is not None:
                self._things.move_to_end(key)
            return found

    def keep(self, key: object, thing: Any) -> None:
        with self._lock:
            if key not in self._things and (weight := _weight(thing)) <= self.budget:
                self._things[key] = thing
                self.held += weight
            while self.held > self.budget:
                self.held -= _weight(self._things.popitem(last=False)[1])

    def clear(self) -> None:
        with self._lock:
            self._things.clear()
            self.held = 0


class SpriteCache:
    """Decorates functions that draw a sprite. The sprites are shared, so callers never change them.

    Words reach a sprite already translated, so the text itself keeps one language's sprites from another's.
    """

    def __init__(self, *, ready: int, packed: int = 0) -> None:
        """So many bytes of each."""
        self.ready, self.packed = _Shelf(ready), _Shelf(packed)

    def __call__(self, draw: Callable[P, D]) -> Callable[P, D]:
        find = self.ready.find

        @wraps(draw)
        def cached(*args: P.args, **named: P.kwargs) -> D:
            key = (draw, args, *named.items()) if named else (draw, args)
            found: D | None = find(key)
            if found is None:
                if packed := self.packed.find(key):
                    found = _each(_Packed.unpacked, packed)
                else:
                    found = draw(*args, **named)
                    if self.packed.budget:
                        self.packed.keep(key, _each(_Packed, found))
                self.ready.keep(key, found)
            return found

        return cached

    def clear(self) -> None:
        self.ready.clear()
        self.packed.clear()


sprite = SpriteCache(ready=4_000_000, packed=3_000_000)
"""For art: slow to draw, but there is only so much of it."""
scrap = SpriteCache(ready=9_000_000, packed=4_000_000)
"""For words and combinations: endless but quick to make, and kept apart so that they never push art out."""
posted = SpriteCache(ready=1_000_000)
"""For a round's pictures, which go again unchanged with each edit of its post."""


def keep_few_ready() -> None:
    """For a process that leaves most of its drawing to a worker."""
    sprite.ready.budget, scrap.ready.budget = 1_000_000, 2_000_000
    sprite.packed.budget, scrap.packed.budget = 1_500_000, 1_500_000
