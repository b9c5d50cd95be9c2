"""Small signs that go on top of a board. Each has a shape of its own, so none depends on its colour."""

from PIL.Image import Image, new
from PIL.ImageFilter import MaxFilter
from PIL.ImageOps import expand

from render.cache import sprite
from render.lettering import inscribed, width_of, words
from render.palette import BLUE, EMBER, PAPER, PENCIL, WHITE, Colour
from render.pen import CLEAR, MIDPOINT, Pen, arc, star, toward


def cross(pen: Pen, reach: float, width: float, colour: Colour) -> None:
    for side in (0, 1):
        pen.line([toward(side, reach, reach), toward(side, -reach, -reach)], width, colour, rounded=True)


@sprite
def open_end(size: int) -> Image:
    pen = Pen(size)
    for radius, colour in ((0.5, WHITE), (0.42, EMBER), (0.22, WHITE)):
        pen.disc(MIDPOINT, radius, colour)
    return pen.finish()


@sprite
def error(size: int) -> Image:
    pen = Pen(size)
    pen.disc(MIDPOINT, 0.5, WHITE)
    pen.disc(MIDPOINT, 0.43, EMBER)
    cross(pen, 0.16, 0.12, WHITE)
    return pen.finish()


@sprite
def suggestion(size: int) -> Image:
    pen = Pen(size)
    pen.disc(MIDPOINT, 0.5, BLUE)
    pen.polygon(star((0.5, 0.52), 0.4, 0.18), WHITE)
    return pen.finish()


@sprite
def tag(text: str, height: int, colour: Colour, ink: Colour = WHITE, roundness: float = 0.5) -> Image:
    """A few characters on a pill, or on a disc if they are short."""
    size = round(height * 0.66)
    width = max(height, width_of(text, size) + round(height * (0.36 if len(text) < 4 else 0.56)))
    edge = WHITE if ink == WHITE else ink
    return inscribed(_pill(width, height, colour, edge, roundness).copy(), text, size, ink)


@sprite
def _pill(width: int, height: int, colour: Colour, edge: Colour, roundness: float) -> Image:
    pen = Pen(width, height, unit=height)
    pen.box(0, 0, width / height, 1, edge, roundness)
    pen.box(0.055, 0.055, width / height - 0.055, 0.945, colour, roundness - 0.055)
    return pen.finish()


@sprite
def haloed(text: str, size: int) -> Image:
    """Pencilled words that can be read on any ground."""
    line = words(text, size, PENCIL)
    image = new("RGBA", (line.width + 4, line.height), PAPER)
    image.putalpha(expand(line.getchannel("A"), (2, 0)).filter(MaxFilter(3)))
    image.alpha_composite(line, (2, 0))
    return image


@sprite
def token(text: str, size: int, colour: Colour, corners: int, tilt: int) -> Image:
    """A number on a regular polygon."""
    pen = Pen(size)
    radius = 0.68 if (corners, tilt) == (4, 45) else 0.5
    for inset, ink in ((1, WHITE), (0.9, colour)):
        pen.polygon(arc(MIDPOINT, radius * inset, tilt, tilt + 360, corners), ink)
    return inscribed(pen.finish(), text, round(size * 0.5), WHITE)


@sprite
def brackets(size: int) -> Image:
    """Four corners around the space just tapped."""
    pen = Pen(size)
    pen.square(0.5, BLUE, 0.12)
    pen.square(0.425, CLEAR, 0.06)
    pen.box(0.3, 0, 0.7, 1, CLEAR)
    pen.box(0, 0.3, 1, 0.7, CLEAR)
    return pen.finish()
