"""The card that shares a daily result. It gives away neither the dice nor the board."""

import datetime

from render.canvas import Canvas
from render.describe import spoken
from render.heading import draw_heading
from render.language import ENGLISH, Language
from render.lettering import drawable, signed, width_of
from render.palette import BLUSH, GOLD, INK, PAPER, PENCIL, RED, WHITE, WINE
from render.picture import Picture
from render.tiles import tile_sprite
from rules import Tile
from rules.phrases import _, _n, joined

_WIDTH, _HEIGHT, _CELL = 800, 680, 96
# The same ornament on every card: a loop around the score, half highway and half railway.
_LOOP = (
    ".HH. .H.H .H.H .R.H .R.R .R.R ..RR",
    "H.H. .... .... .... .... .... R.R.",
    "HH.. .H.H .H.H .R.H .R.R .R.R R..R",
)


def daily_card(
    *,
    title: str,
    day: datetime.date,
    score: int,
    rank: int,
    players: int,
    streak: int,
    expert: int | None,
    language: Language = ENGLISH,
) -> Picture:
    canvas, title, date = Canvas(_WIDTH, _HEIGHT, language), language.say(title), language.date(day)
    draw_heading(canvas, (24, _WIDTH - 24), 44, 40, _("Railroad Ink daily"), date, None)
    canvas.card((16, 86, _WIDTH - 16, 500), PAPER, radius=20)
    canvas.write((_WIDTH / 2, 138), drawable(title), 48, INK, PAPER, room=_WIDTH - 90)
    for row, line in enumerate(_LOOP):
        for column, sides in enumerate(line.split()):
            if sides != "....":
                at = (_WIDTH / 2 + (column - 3) * _CELL, 222 + row * _CELL + 10)
                canvas.stamp(at, tile_sprite(Tile(sides), _CELL))
    unit = canvas.say(_n("point", "points", score))
    number_width, unit_width = width_of(signed(score), 140), width_of(unit, 40) + 12
    canvas.write(((_WIDTH - unit_width) / 2, 328), signed(score), 140, RED, PAPER)
    canvas.write(((_WIDTH + number_width) / 2 + 6, 364), unit, 40, PENCIL, PAPER)

    facts: list[tuple[str, str, str]] = [
        (_("Rank"), _("#{rank}", rank=rank), _("of {players}", players=players)),
        (_("Streak"), str(streak), _n("day", "days", streak)),
    ]
    if expert is not None:
        lead = score - expert
        verdict = _("beaten by {points}", points=lead) if lead > 0 else _("on the same dice")
        facts.append((_("Expert's score"), signed(expert), verdict if lead else _("matched")))
    pitch = (_WIDTH - 20) // len(facts)
    for index, (name, value, remark) in enumerate(facts):
        left = 10 + index * pitch
        canvas.card((left + 6, 512, left + pitch - 6, _HEIGHT - 16), WINE, radius=20)
        for y, text, size, colour in (
            (538, name, 28, WHITE),
            (588, value, 56, GOLD),
            (636, remark, 26, BLUSH),
        ):
            canvas.write((left + pitch / 2, y), text, size, colour, WINE, room=pitch - 24)
    alt = _(
        "{name} scored {score} in the Railroad Ink daily of {date}: rank {rank} of {players}, with a streak "
        "of {streak}.",
        name=spoken(title),
        score=score,
        date=date,
        rank=rank,
        players=players,
        streak=streak,
    )
    return canvas.picture(
        alt if expert is None else joined(" ", (alt, _("The expert scored {score}.", score=expert)))
    )
