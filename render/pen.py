"""Smooth shapes. Pillow draws hard edges, so a pen draws large and shrinks the result."""

import math
from collections.abc import Sequence
from itertools import pairwise

from PIL import Image, ImageDraw

from render.palette import Colour

Point = tuple[float, float]
Path = Sequence[Point]
Ink = Colour | tuple[int, int, int, int]

CLEAR = (0, 0, 0, 0)
MIDPOINT = (0.5, 0.5)
HEADINGS = ((0, -1), (1, 0), (0, 1), (-1, 0))


class Pen:
    """Draws on a clear sprite. Lengths are in units of `unit` pixels: by default, the sprite's width."""

    def __init__(self, width: int, height: int | None = None, *, unit: float = 0, detail: int = 4) -> None:
        self._detail = detail
        self._scale = (unit or width) * detail
        # Inks are solid or clear, so they are premultiplied as they are, and shrinking need not convert them.
        self._image = Image.new("RGBa", (width * detail, (height or width) * detail))
        self._draw = ImageDraw.Draw(self._image)

    def _bounds(self, left: float, top: float, right: float, bottom: float) -> tuple[int, int, int, int]:
        x0, y0, x1, y1 = (round(edge * self._scale) for edge in (left, top, right, bottom))
        return x0, y0, max(x0, x1 - 1), max(y0, y1 - 1)

    def polygon(self, corners: Path, ink: Ink) -> None:
        self._draw.polygon([(x * self._scale, y * self._scale) for x, y in corners], ink)

    def disc(self, at: Point, radius: float, ink: Ink) -> None:
        x, y = at
        self._draw.ellipse(self._bounds(x - radius, y - radius, x + radius, y + radius), ink)

    def box(self, left: float, top: float, right: float, bottom: float, ink: Ink, radius: float = 0) -> None:
        self._draw.rounded_rectangle(self._bounds(left, top, right, bottom), round(radius * self._scale), ink)

    def square(self, half: float, ink: Ink, radius: float = 0) -> None:
        """A square about the middle of a square sprite."""
        self.box(0.5 - half, 0.5 - half, 0.5 + half, 0.5 + half, ink, radius)

    def line(self, path: Path, width: float, ink: Ink, *, rounded: bool = False) -> None:
        self.polygon([*beside(path, width / 2), *reversed(beside(path, -width / 2))], ink)
        if rounded:
            self.disc(path[0], width / 2, ink)
            self.disc(path[-1], width / 2, ink)

    def finish(self) -> Image.Image:
        return self._image.reduce(self._detail).convert("RGBA")


def faded(image: Image.Image, opacity: float) -> Image.Image:
    faint = image.copy()
    faint.putalpha(image.getchannel("A").point(lambda alpha: alpha * opacity))
    return faint


def toward(side: int, distance: float, across: float = 0, start: Point = MIDPOINT) -> Point:
    """Go from the middle toward a side, then step to the right."""
    x, y = HEADINGS[side]
    return start[0] + x * distance - y * across, start[1] + y * distance + x * across


def polar(centre: Point, radius: float, degrees: float) -> Point:
    """Degrees run clockwise from north."""
    angle = math.radians(degrees)
    return centre[0] + radius * math.sin(angle), centre[1] - radius * math.cos(angle)


def arc(centre: Point, radius: float, start: float, end: float, steps: int = 24) -> list[Point]:
    return [polar(centre, radius, start + (end - start) * step / steps) for step in range(steps + 1)]


def star(centre: Point, outer: float, inner: float, points: int = 5) -> list[Point]:
    return [polar(centre, inner if step % 2 else outer, step * 180 / points) for step in range(2 * points)]


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def beside(path: Path, distance: float) -> list[Point]:
    """The path that runs parallel to a smooth one."""
    moved = []
    for index, (x, y) in enumerate(path):
        (x0, y0), (x1, y1) = path[max(index - 1, 0)], path[min(index + 1, len(path) - 1)]
        reach = distance / (math.hypot(x1 - x0, y1 - y0) or 1)
        moved.append((x - (y1 - y0) * reach, y + (x1 - x0) * reach))
    return moved


def curve(*controls: Point, steps: int = 24) -> list[Point]:
    """The Bezier curve of some points."""

    def at(points: Path, share: float) -> Point:
        return at([between(*step, share) for step in pairwise(points)], share) if points[1:] else points[0]

    return [at(controls, step / steps) for step in range(steps + 1)]


def rounded_off(path: Path, passes: int = 3) -> list[Point]:
    """A smooth line from a path's start to its end, made by cutting its corners."""
    smooth = list(path)
    for _ in range(passes):
        cuts = (between(*step, share) for step in pairwise(smooth) for share in (0.25, 0.75))
        smooth = [smooth[0], *cuts, smooth[-1]]
    return smooth


def length(path: Path) -> float:
    return sum(math.dist(*step) for step in pairwise(path))


def along(path: Path, distance: float) -> Point:
    for start, end in pairwise(path):
        if 0 < (step := math.dist(start, end)) >= distance:
            return between(start, end, distance / step)
        distance -= step
    return path[-1]


def dashes(path: Path, spacing: float, size: float) -> list[Path]:
    """Even dashes with half a gap at each end, so that the pattern carries on into the next space."""
    whole = length(path)
    count = max(1, round(whole / spacing))
    middles = [(index + 0.5) * whole / count for index in range(count)]
    return [[along(path, middle + size * end) for end in (-0.5, 0.5)] for middle in middles]


def course(first: int, second: int) -> list[Point]:
    """The line across a space from one side to another: straight, or a quarter circle."""
    if first ^ second == 2:
        return [toward(first, 0.5), toward(second, 0.5)]
    side = first if (first + 1) % 4 == second else second
    curve = arc(toward(side, 0.5, 0.5), 0.5, 270 + 90 * side, 180 + 90 * side)
    # A last step square to each border makes the curve meet its neighbour without a notch.
    return [toward(side, 0.501), *curve, toward((side + 1) % 4, 0.501)]


def spoke(side: int) -> list[Point]:
    return [toward(side, 0.5), MIDPOINT]
