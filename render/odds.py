"""A variant's dice: each face, and how often a roll shows it."""

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from render.canvas import LEFT, Canvas, Painter
from render.expansions import art_of
from render.language import ENGLISH, Language
from render.palette import BLUSH, WHITE, WINE
from render.picture import Picture
from render.tray import rolled
from rules import Variant
from rules.phrases import Phrase, _, _n, commas, joined

_WIDTH, _ROW, _FACE, _PITCH = 744, 186, 96, 118


class _Odds(NamedTuple):
    face: Hashable
    painter: Painter
    percent: int
    """The share of rolls in which at least one die shows the face."""


def _odds(faces: Sequence[tuple[Painter, Hashable]], dice: int) -> list[_Odds]:
    return [
        _Odds(face, painter, round(100 * (1 - (1 - count / len(faces)) ** dice)))
        for (painter, face), count in Counter(faces).items()
    ]


def _count(dice: int) -> Phrase:
    return _n("{count} die", "{count} dice", dice)


def odds_in_words(variant: Variant) -> list[str]:
    said = []
    for die, dice in Counter(variant.dice).items():
        odds = zip(dict.fromkeys(die), _odds([(rolled, face) for face in die], dice), strict=True)
        faces = commas(_("{face} {percent}%", face=face.name, percent=o.percent) for face, o in odds)
        said.append(_("{dice}: {faces}.", dice=_count(dice), faces=faces))
    return [*said, *variant.other_dice]


def dice_odds(variant: Variant, language: Language = ENGLISH) -> Picture:
    rows = [(_odds([(rolled, face) for face in die], n), n) for die, n in Counter(variant.dice).items()]
    rows += [(_odds(faces, 1), 1) for faces in art_of(variant).event_faces()]
    canvas = Canvas(_WIDTH, len(rows) * (_ROW + 8) + 8, language)
    for index, (faces, dice) in enumerate(rows):
        top = 8 + index * (_ROW + 8)
        canvas.card((8, top, _WIDTH - 8, top + _ROW), WINE)
        canvas.write((28, top + 22), _count(dice), 26, BLUSH, WINE, LEFT)
        for place, odds in enumerate(faces):
            x = 77 + place * _PITCH
            canvas.stick((x, top + 94), WINE, odds.painter, odds.face, _FACE)
            canvas.write((x, top + 166), _("{percent}%", percent=odds.percent), 30, WHITE, WINE)
    return canvas.picture(joined(" ", odds_in_words(variant)))
