"""The rounded square behind the art of a die or an emoji."""

from PIL import Image

from render.palette import Colour
from render.pen import Pen


def rounded_face(art: Image.Image, size: int, colour: Colour, edge: Colour | None = None) -> Image.Image:
    """Centre art on a rounded square. The border around small art keeps dark routes off a dark ground."""
    pen = Pen(size)
    if edge:
        pen.square(0.5, edge, 0.16)
    pen.square(0.475 if edge else 0.5, colour, 0.14)
    face = pen.finish()
    face.alpha_composite(art, ((size - art.width) // 2,) * 2)
    return face


def die(art: Image.Image, size: int, colour: Colour, edge: Colour) -> Image.Image:
    """A face with a little of the cube showing below it."""
    pen = Pen(size, size + size // 12)
    pen.box(0, 0.5, 1, 1 + size // 12 / size, edge, 0.14)
    body = pen.finish()
    body.alpha_composite(rounded_face(art, size, colour))
    return body
