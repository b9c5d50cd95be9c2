"""A picture being put together from sprites, in the shared palette."""

from collections.abc import Callable, Hashable, Sequence
from itertools import product
from math import floor

from PIL import Image

from render.cache import sprite
from render.language import ENGLISH, Language
from render.lettering import fitted, size_to_fit, words
from render.palette import RED, Colour, coloured, index_of, indexed
from render.pen import Pen, Point
from render.picture import LONGEST_ALT, Picture
from render.png import Scanlines

LEFT, MIDDLE, RIGHT = 0.0, 0.5, 1.0
Painter = Callable[..., Image.Image]


def flattened(ground: Colour, *layers: Image.Image) -> Image.Image:
    """Blend layers onto a plain ground, and convert the result to the shared palette."""
    image = Image.new("RGB", layers[0].size, ground)
    for layer in layers:
        image.paste(layer, mask=layer)
    return indexed(image)


@sprite
def _decal(ground: Colour, painter: Painter, *args: Hashable) -> tuple[Image.Image, Image.Image]:
    """A sprite blended onto its ground, and the mask to paste it through."""
    layer = painter(*args)
    _left, top, _right, bottom = layer.getbbox() or (0, 0, 0, layer.height)
    clear = min(top, layer.height - bottom)  # Cropping both edges alike keeps it centred.
    layer = layer.crop((0, clear, layer.width, layer.height - clear))
    return flattened(ground, layer), layer.getchannel("A").point([0] * 24 + [255] * 232, "1")


@sprite
def _corners(radius: int, colour: Colour, ground: Colour) -> tuple[Image.Image, ...]:
    """The four rounded corners of a card: the left two from the top, then the right two."""
    pen = Pen(2 * radius)
    pen.disc((0.5, 0.5), 0.5, colour)
    disc = flattened(ground, pen.finish())
    return tuple(disc.crop((x, y, x + radius, y + radius)) for x, y in product((0, radius), repeat=2))


def _placed(image: Image.Image, at: Point, align: float) -> tuple[int, int]:
    return floor(at[0] - image.width * align + 0.5), floor(at[1] - image.height / 2 + 0.5)


class Canvas:
    """A picture in the making. Sprites are placed by their middle, or with `align` by a side edge."""

    def __init__(
        self, width: int, height: int, language: Language = ENGLISH, *, top: Sequence[bytes] = ()
    ) -> None:
        """Start with a red ground, below any `top` rows taken from another canvas's `rows`."""
        self._scanlines = Scanlines([*top, *[bytes([index_of(RED)]) * width] * (height - len(top))])
        self.image = self._scanlines.image
        self.say = language.say
        self.width, self.height = width, height

    def rows(self) -> list[bytes]:
        """The rows of pixels. Equal rows share one object, so that they take little memory."""
        pixels, distinct = self.image.tobytes(), dict[bytes, bytes]()
        rows = (pixels[start : start + self.width] for start in range(0, len(pixels), self.width))
        return [distinct.setdefault(row, row) for row in rows]

    def fill(self, left: int, top: int, right: int, bottom: int, colour: Colour) -> None:
        self.image.paste(index_of(colour), (left, top, right, bottom))

    def card(self, box: tuple[int, int, int, int], colour: Colour, radius: int = 14) -> None:
        """Draw a rounded box on the red ground."""
        left, top, right, bottom = box
        self.fill(*box, colour)
        places = product((left, right - radius), (top, bottom - radius))
        for corner, at in zip(_corners(radius, colour, RED), places, strict=True):
            self.image.paste(corner, at)

    def stick(
        self, at: Point, ground: Colour, painter: Painter, *args: Hashable, align: float = MIDDLE
    ) -> int:
        """Paste the sprite that `painter(*args)` draws, and return its width.

        This is quicker than `stamp`, since the sprite is blended with its `ground` once and then cached.
        """
        decal, outline = _decal(ground, painter, *args)
        width, height = decal.size
        x, y = floor(at[0] - width * align + 0.5), floor(at[1] - height / 2 + 0.5)
        self.image.paste(decal, (x, y, x + width, y + height), outline)
        return width

    def stamp(self, at: Point, layer: Image.Image, align: float = MIDDLE) -> None:
        """Blend a sprite with whatever is under it."""
        x, y = _placed(layer, at, align)
        under = coloured(self.image.crop((x, y, x + layer.width, y + layer.height))).convert("RGB")
        under.paste(layer, mask=layer)
        self.image.paste(indexed(under), (x, y))

    def write(
        self,
        at: Point,
        text: str,
        size: int,
        colour: Colour,
        ground: Colour = RED,
        align: float = MIDDLE,
        room: int = 0,
    ) -> int:
        """Draw a line of text and return its width. Text wider than `room` shrinks, and is then cut short."""
        text = self.say(text)
        if room:
            size = size_to_fit(text, size, room)
            text = fitted(text, size, room)
        return self.stick(at, ground, words, text, size, colour, align=align)

    def picture(self, alt: str) -> Picture:
        return Picture(self._scanlines.encoded(), clipped(self.say(alt)))


def clipped(alt: str) -> str:
    return alt if len(alt) <= LONGEST_ALT else alt[: LONGEST_ALT - 1] + "…"
