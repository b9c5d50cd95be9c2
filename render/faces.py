"""The body of a die."""

from PIL import Image

from render.cache import sprite
from render.palette import Colour
from render.pen import Pen


@sprite
def _rounded(size: int) -> Image.Image:
    pen = Pen(size)
    pen.square(0.5, (255, 255, 255), 0.16)
    return pen.finish().getchannel("A")


def rounded_face(art: Image.Image, colour: Colour) -> Image.Image:
    face = Image.new("RGBA", art.size, colour)
    face.alpha_composite(art)
    face.putalpha(_rounded(art.width))
    return face


def die(art: Image.Image, colour: Colour, edge: Colour) -> Image.Image:
    """A face with a little of the cube showing below it."""
    size, depth = art.width, art.width // 12
    body = Image.new("RGBA", (size, size + depth))
    body.alpha_composite(rounded_face(Image.new("RGBA", art.size), edge), (0, depth))
    body.alpha_composite(rounded_face(art, colour))
    return body
