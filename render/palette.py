"""The inks, and the one palette that every picture shares.

A picture with a palette is a third the size of an RGB one and several times faster to encode. The palette
holds each ink, and blends between the inks that meet, so that edges stay smooth.
"""

from functools import cache
from threading import Lock

from PIL import Image

Colour = tuple[int, int, int]

# Every channel is a multiple of 4: Pillow looks colours up by their top six bits, and so finds these exactly.
RED = (176, 36, 36)
WINE = (124, 24, 28)
EMBER = (216, 52, 40)
BLUSH = (248, 220, 204)
ROSE = (224, 140, 128)
PAPER = (252, 244, 228)
SAND = (240, 224, 196)
RULE = (216, 196, 168)
WHITE = (252, 252, 252)
INK = (44, 28, 28)
PENCIL = (132, 104, 88)
ASPHALT = (64, 68, 80)
TIMBER = (204, 148, 96)
BUTTER = (252, 228, 148)
GOLD = (252, 196, 48)
ORANGE = (248, 128, 24)
BLUE = (20, 100, 180)
SKY = (184, 224, 248)
GREEN = (24, 124, 80)
VIOLET = (112, 60, 168)
ASH = (172, 152, 140)
BASALT = (96, 68, 60)
# Water is green, since blue is for labels, hints and the longest railway.
TEAL = (8, 104, 100)
LAGOON = (52, 184, 164)
FOAM = (156, 232, 208)

_GROUNDS = (PAPER, BLUSH, BUTTER, SKY)
_BLENDS = (
    *((ground, ink, 4) for ground in _GROUNDS for ink in (INK, ASPHALT, WINE)),
    *((ground, ink, 2) for ground in _GROUNDS for ink in (TIMBER, EMBER, RULE)),
    *((WHITE, ink, 6) for ink in (RED, WINE, INK, BLUE)),
    *((WHITE, ink, 4) for ink in (ASPHALT, EMBER, GREEN, VIOLET)),
    *((GOLD, ink, 4) for ink in (RED, WINE, INK, ORANGE, PAPER)),
    *((PAPER, ink, 4) for ink in (RED, PENCIL, ORANGE)),
    *((INK, ink, 3) for ink in (RED, TIMBER, ORANGE)),
    (RED, WINE, 3),
    (WINE, TIMBER, 3),
    (WINE, ROSE, 3),
    (WINE, EMBER, 2),
    (EMBER, ORANGE, 3),
    (SKY, BLUE, 3),
    (SKY, PAPER, 2),
    (ASH, BASALT, 3),
    (BASALT, INK, 2),
    (BASALT, ORANGE, 2),
    (GOLD, ASPHALT, 2),
    *((TEAL, ink, 3) for ink in (LAGOON, FOAM, PAPER, WHITE)),
    *((LAGOON, ink, 2) for ink in (FOAM, WHITE, INK)),
    (FOAM, PAPER, 2),
)
_LOOKUP = Lock()


def blend(first: Colour, second: Colour, share: float) -> Colour:
    red, green, blue = (4 * round((a + (b - a) * share) / 4) for a, b in zip(first, second, strict=True))
    return red, green, blue


@cache
def colours() -> tuple[Colour, ...]:
    inks = [SAND, *(ink for first, second, _ in _BLENDS for ink in (first, second))]
    between = [blend(a, b, step / (steps + 1)) for a, b, steps in _BLENDS for step in range(1, steps + 1)]
    return tuple(dict.fromkeys(inks + between))


@cache
def channels() -> bytes:
    return bytes(channel for colour in colours() for channel in colour)


@cache
def _swatch() -> Image.Image:
    swatch = Image.new("P", (1, 1))
    swatch.putpalette(channels())
    swatch.load()
    return swatch


@cache
def index_of(colour: Colour) -> int:
    return colours().index(colour)


def indexed(image: Image.Image) -> Image.Image:
    """Convert an RGB image to indices into the shared palette. It carries no palette, so it pastes faster."""
    # Pillow fills the palette's lookup table as it goes, with the GIL released.
    with _LOOKUP:
        found = image.quantize(palette=_swatch(), dither=Image.Dither.NONE)
    return Image.frombytes("L", found.size, found.tobytes())


def coloured(indices: Image.Image) -> Image.Image:
    """Copy an image of indices, and attach the shared palette."""
    image = indices.copy()
    image.putpalette(channels())
    return image
