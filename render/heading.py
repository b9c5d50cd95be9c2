"""The line above a board: whose it is, a word about it, and its score."""

from render.canvas import LEFT, RIGHT, Canvas
from render.lettering import drawable, fitted, signed, width_of, words
from render.marks import tag
from render.palette import BLUSH, GOLD, INK, RED, WHITE


def draw_heading(
    canvas: Canvas, span: tuple[int, int], y: int, size: int, name: str, note: str, total: int | None
) -> None:
    """The name, which must be drawable, takes whatever room the note and the score leave."""
    left, right = span
    gap, small = size // 2, round(size * 0.8)
    if total is not None:
        unit = (" pt" if abs(total) == 1 else " pts") if right - left > 600 else ""
        score = (signed(total) + unit, 2 * round(size * 0.66), GOLD, INK, 0.3)
        canvas.stick((right, y), RED, tag, *score, align=RIGHT)
        right -= tag(*score).width + gap
    if note := drawable(note, ""):
        note = fitted(note, small, (right - left) * 3 // 5)
        canvas.write((right, y), note, small, BLUSH, align=RIGHT)
        right -= width_of(note, small) + gap
    # Stamped, since names are too many to keep a decal of each.
    canvas.stamp((left, y), words(fitted(name, size, right - left), size, WHITE), LEFT)
