"""Caches of sprites, bounded by bytes and shared between threads."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from threading import Lock
from typing import Any, ParamSpec, TypeVar

from isal import isal_zlib
from PIL import Image

from render.picture import Picture

Drawn = Image.Image | Picture | tuple[Image.Image, ...]
P = ParamSpec("P")
D = TypeVar("D", bound=Drawn)

# What Python and Pillow hold besides the pixels.
_OVERHEAD, _PACKED_OVERHEAD = 1500, 500


class _Packed:
    """A sprite in about a twentieth of its room. Unpacking it is far quicker than drawing it."""

    __slots__ = ("data", "mode", "size")

    def __init__(self, image: Image.Image) -> None:
        self.mode, self.size, self.data = image.mode, image.size, isal_zlib.compress(image.tobytes(), 1)

    def unpacked(self) -> Image.Image:
        return Image.frombytes(self.mode, self.size, isal_zlib.decompress(self.data))


def _each(change: Callable[[Any], Any], drawn: Any) -> Any:
    return tuple(map(change, drawn)) if isinstance(drawn, tuple) else change(drawn)


def _weight(drawn: Drawn | _Packed) -> int:
    if isinstance(drawn, tuple):
        return sum(map(_weight, drawn))
    if isinstance(drawn, Picture | _Packed):
        return len(drawn.data) + _PACKED_OVERHEAD
    return drawn.width * drawn.height * (4 if drawn.mode == "RGBA" else 1) + _OVERHEAD


@dataclass(slots=True)
class _Kept:
    thing: Any
    weight: int
    used: bool = False


class _Shelf:
    """The oldest thing goes first, unless it was used since its last turn came.

    A panel finds about eighty sprites. That takes no lock here, and in cachetools is slower than a paste.
    """

    def __init__(self, budget: int) -> None:
        self.budget, self.held = budget, 0
        self._things, self._turns, self._lock = dict[object, _Kept](), deque[object](), Lock()

    def find(self, key: object) -> Any:
        if kept := self._things.get(key):
            kept.used = True
            return kept.thing
        return None

    def keep(self, key: object, thing: Any) -> None:
        with self._lock:
            if key in self._things or (weight := _weight(thing)) > self.budget:
                return
            while self.held + weight > self.budget:
                if (kept := self._things[self._turns[0]]).used:
                    kept.used = False
                    self._turns.rotate(-1)
                else:
                    self.held -= self._things.pop(self._turns.popleft()).weight
            self._things[key] = _Kept(thing, weight)
            self._turns.append(key)
            self.held += weight

    def clear(self) -> None:
        with self._lock:
            self._things.clear()
            self._turns.clear()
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


sprite = SpriteCache(ready=3_000_000, packed=2_500_000)
"""For art: slow to draw, but there is only so much of it."""
scrap = SpriteCache(ready=7_000_000, packed=3_500_000)
"""For words and combinations: endless but quick to make, and kept apart so that they never push art out."""
posted = SpriteCache(ready=1_000_000)
"""For a round's pictures, which go again unchanged with each edit of its post."""
