"""A cup's standings as a table, and a knockout as a bracket. A phone has room for about 16 players."""

from collections.abc import Sequence
from dataclasses import dataclass

from render.canvas import LEFT, RIGHT, Canvas
from render.describe import spoken
from render.heading import draw_heading
from render.language import ENGLISH, Language
from render.lettering import drawable, fitted, signed, width_of
from render.marks import tag
from render.palette import BUTTER, GOLD, INK, PAPER, PENCIL, RED, ROSE, RULE, SAND, WINE, Colour
from render.picture import Picture
from rules.phrases import Phrase, _, all_of, commas, joined

_WIDTH, _TOP, _MARGIN = 800, 84, 16
_ROW, _COLUMN = 46, 112
_SLOT, _PITCH = 41, 94


@dataclass(frozen=True, slots=True)
class Name:
    text: str
    seed: int

    @property
    def stand_in(self) -> Phrase:
        """What to call a player whose name cannot be drawn."""
        return _("Seed {seed}", seed=self.seed)

    def spoken(self, canvas: Canvas) -> str:
        return spoken(canvas.say(self.text))

    def drawn(self, canvas: Canvas, size: int, room: int) -> str:
        return fitted(canvas.say(drawable(canvas.say(self.text), self.stand_in)), size, room)


@dataclass(frozen=True, slots=True)
class Line:
    place: int
    name: Name
    figures: tuple[int, ...]
    note: str = ""
    """A short word, such as "withdrew"."""
    gold: bool = False
    """True for the leader or the champion, whose place is drawn on a gold tag."""


@dataclass(frozen=True, slots=True)
class Table:
    title: str
    lines: Sequence[Line]


@dataclass(frozen=True, slots=True)
class Slot:
    name: Name
    score: int | None = None
    won: bool = False
    lost: bool = False
    note: str = ""
    """A short word in place of a score, such as "disqualified"."""


Duel = Sequence[Slot]
"""With those of its players who are known."""


def _canvas(title: str, note: str, height: int, language: Language) -> Canvas:
    canvas = Canvas(_WIDTH, height, language)
    draw_heading(canvas, (24, _WIDTH - 24), 44, 40, title, note, None, _("Cup"))
    return canvas


def standings_table(
    title: str, note: str, columns: Sequence[str], tables: Sequence[Table], language: Language = ENGLISH
) -> Picture:
    """The first of the columns is the one that ranks."""
    heights = [_ROW * (len(table.lines) + 1) + 14 for table in tables]
    canvas, top = _canvas(title, note, _TOP + sum(heights) + 12 * len(tables) + 4, language), _TOP
    rights = [_WIDTH - 36 - _COLUMN * back for back in reversed(range(len(columns)))]
    for table, height in zip(tables, heights, strict=True):
        canvas.card((_MARGIN, top, _WIDTH - _MARGIN, top + height), PAPER)
        canvas.write((36, top + 26), table.title or _("Standings"), 26, RED, PAPER, LEFT, room=380)
        for right, column in zip(rights, columns, strict=True):
            canvas.write((right, top + 26), column, 24, PENCIL, PAPER, RIGHT, room=_COLUMN - 8)
        for index, line in enumerate(table.lines, 1):
            _draw_line(canvas, line, top + index * _ROW, rights, SAND if index % 2 else PAPER)
        top += height + 12

    def told(line: Line) -> Phrase:
        entry = _("{place}: {player}", place=line.place, player=line.name.spoken(canvas))
        return commas((entry, line.figures[0], line.note))

    parts = (part for table in tables for part in (table.title, *map(told, table.lines)))
    opening = _("The standings of {cup}, with place, name and {column}", cup=spoken(title), column=columns[0])
    return canvas.picture(joined(". ", (opening, *parts)))


def _draw_line(canvas: Canvas, line: Line, top: int, rights: Sequence[int], ground: Colour) -> None:
    y, ink, room = top + _ROW // 2, PENCIL if line.note else INK, rights[0] - 80 - 106
    canvas.fill(_MARGIN, top, _WIDTH - _MARGIN, top + _ROW, ground)
    if line.gold:
        canvas.stick((60, y), ground, tag, "1", 40, GOLD, INK)
    else:
        canvas.write((60, y), str(line.place), 28, PENCIL, ground)
    if line.note:
        room -= canvas.write((106 + room, y), line.note, 22, RED, ground, RIGHT, room=room // 2) + 12
    canvas.write((106, y), line.name.drawn(canvas, 32, room), 32, ink, ground, LEFT)
    for index, (right, figure) in enumerate(zip(rights, line.figures, strict=True)):
        canvas.write((right, y), signed(figure), 28 if index else 34, PENCIL if index else ink, ground, RIGHT)


def bracket(title: str, note: str, stages: Sequence[Sequence[Duel]], language: Language = ENGLISH) -> Picture:
    """Up to four stages, each with half the duels of the last. Later ones are nested, to give names room."""
    width, lefts = {
        1: (768, (16,)),
        2: (366, (16, 418)),
        3: (320, (16, 364, 464)),
        4: (290, (16, 332, 413, 494)),
    }[len(stages)]
    canvas = _canvas(title, note, _TOP + _PITCH * len(stages[0]) + 6, language)

    def middle(stage: int, index: int) -> int:
        return _TOP - 6 + (2 * index + 1) * (_PITCH << stage) // 2

    for stage, duels in enumerate(stages[:-1]):
        right, x = lefts[stage] + width, lefts[stage] + width + 12
        for index in range(len(duels)):
            y, joins = middle(stage, index), middle(stage + 1, index // 2)
            canvas.fill(right, y - 2, x + 2, y + 2, ROSE)
            canvas.fill(x - 2, min(y, joins), x + 2, max(y, joins), ROSE)
            canvas.fill(x - 2, joins - 2, max(x + 2, lefts[stage + 1]), joins + 2, ROSE)
    for stage, duels in enumerate(stages):
        for index, duel in enumerate(duels):
            _draw_duel(canvas, duel, lefts[stage], lefts[stage] + width, middle(stage, index))

    def named(slot: Slot) -> str:
        player = slot.name.spoken(canvas)
        return _("{player} ({absence})", player=player, absence=slot.note) if slot.note else player

    def told(duel: Duel) -> Phrase:
        if len(duel) == 1 and duel[0].won:
            return _("{player} ({absence})", player=named(duel[0]), absence=_("bye"))
        players = all_of(map(named, duel))
        winner = next((slot.name.spoken(canvas) for slot in duel if slot.won), None)
        return _("{players}: {winner} won", players=players, winner=winner) if winner else players

    latest = (told(duel) for duels in reversed(stages) for duel in duels if duel)
    return canvas.picture(joined(". ", (_("The bracket of {cup}, latest first", cup=spoken(title)), *latest)))


def _draw_duel(canvas: Canvas, duel: Duel, left: int, right: int, y: int) -> None:
    canvas.card((left, y - _SLOT, right, y + _SLOT), PAPER if duel else WINE, radius=10)
    canvas.fill(left, y - 1, right, y + 1, RULE if duel else RED)
    for slot, at in zip(duel, (y - _SLOT // 2 - 1, y + _SLOT // 2 + 1), strict=False):
        end, score = right - 8, "" if slot.score is None else signed(slot.score)
        if slot.won:  # A tag, so that winning never rests on colour.
            end -= canvas.stick((end, at), PAPER, tag, score or "›", 36, BUTTER, INK, 0.3, align=RIGHT) + 4
        elif slot.note:
            end -= (
                canvas.write((end - 6, at), slot.note, 22, RED, PAPER, RIGHT, room=(right - left) // 2) + 14
            )
        elif score:
            canvas.write((end - 6, at), score, 24, PENCIL, PAPER, RIGHT)
            end -= width_of(score, 24) + 14
        name = slot.name.drawn(canvas, 28, end - left - 12)
        canvas.write((left + 12, at), name, 28, PENCIL if slot.lost else INK, PAPER, LEFT)
