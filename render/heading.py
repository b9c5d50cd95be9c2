"""The line above a board: whose it is, a word about it, and its score."""

from render.canvas import LEFT, RIGHT, Canvas
from render.lettering import drawable, signed
from render.marks import tag
from render.palette import BLUSH, GOLD, INK, RED, WHITE
from render.picture import A_PLAYER
from rules.phrases import _n


def draw_heading(
    canvas: Canvas,
    span: tuple[int, int],
    y: int,
    size: int,
    name: str,
    note: str,
    total: int | None,
    stand_in: str = A_PLAYER,
) -> None:
    """Draw a name, a note and a score on one line. The name gets the room that the others leave."""
    left, right = span
    gap, small = size // 2, round(size * 0.8)
    if total is not None:
        points = (
            _n("{score} pt", "{score} pts", total, score=signed(total))
            if right - left > 600
            else signed(total)
        )
        score = (canvas.say(points), 2 * round(size * 0.66), GOLD, INK, 0.3)
        right -= canvas.stick((right, y), RED, tag, *score, align=RIGHT) + gap
    if note:
        right -= canvas.write((right, y), note, small, BLUSH, align=RIGHT, room=(right - left) * 3 // 5) + gap
    canvas.write((left, y), drawable(canvas.say(name), stand_in), size, WHITE, align=LEFT, room=right - left)
