"""Moves as people type them, in Discord and in records."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import product

from rules.board import Space
from rules.errors import Malformed, quote
from rules.moves import CHOICES, Draw, Move, Moves, Resign
from rules.phrases import _, any_of, commas
from rules.tiles import BLANK, FACES, SIDE_KINDS, SIDES, Tile

_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\u00ad"))
_FENCE = re.compile(r"```(?!resign)[a-z]*[ \t]*\r?\n", re.IGNORECASE)
_BETWEEN = re.compile(r"[\s,;:=`、]+")
_SPACE = re.compile(r"([A-G])([1-7])|([1-7])([A-G])")
_GLUED = re.compile(r"([A-G][1-7]|[1-7][A-G])(..+)", re.IGNORECASE)
# A phone makes one long dash of "--" and an ellipsis of dots. A word processor may make a dash of "-".
_DOTS = {"—": (".", ".."), "–": (".", ".."), "…": ("..", "...")} | dict.fromkeys("-_‐−", (".",))


def tidy(text: str) -> str:
    """Undo what keyboards add: wide letters, odd spaces and invisible marks."""
    if text.isascii():
        return text
    # One character at a time, since putting a long run of accents in order takes quadratic time.
    plain = (c if c == "…" else unicodedata.normalize("NFKC", c) for c in text.translate(_INVISIBLE))
    return "".join(plain).replace("。", ".")


def words_of(text: str) -> list[str]:
    """Split typed moves into words.

    It parts a space from a tile typed against it, and mends a tile that a phone split after a dot.
    """
    words: list[str] = []
    for typed in filter(None, _BETWEEN.split(_FENCE.sub(" ", tidy(text)))):
        glued = _GLUED.fullmatch(typed)
        for word in glued.groups() if glued and not glued[2][0].isdigit() else (typed,):
            if words and _cut_short(words[-1]) and _like_sides(word):
                words[-1] += word
            else:
                words.append(word)
    return [word for word in words if word != "."]


def side_signs() -> str:
    """The characters that stand for a kind of side."""
    return "".join(kind.letter + kind.also_typed for kind in SIDE_KINDS.values())


def _readings(sign: str) -> tuple[str, ...]:
    """The sides that one character can stand for."""
    if sign == BLANK or sign in SIDE_KINDS:
        return (sign,)
    return _DOTS.get(sign) or tuple(kind.letter for kind in SIDE_KINDS.values() if sign in kind.also_typed)


def _like_sides(word: str) -> bool:
    body = re.sub(r"O\.?$", "", word.upper())
    return bool(body) and all(map(_readings, body))


def _cut_short(word: str) -> bool:
    return len(word) < len(SIDES) and word[-1] in ".…" and _like_sides(word) and not _tiles(word)


def read_space(text: str) -> Space:
    found = _SPACE.fullmatch(text) or _SPACE.fullmatch("".join(words_of(text)).upper())
    if not found:
        raise Malformed(
            _("{text} is not a space: columns run from A to G and rows from 1 to 7.", text=quote(text))
        )
    return Space.named((found[1] or found[4]) + (found[2] or found[3]))


@lru_cache(maxsize=256)  # Stored rolls are read again too.
def read_tile(text: str) -> Tile:
    word = words[0] if len(words := words_of(text)) == 1 else text
    if len(found := _tiles(word)) == 1:
        return found[0]
    text = quote(text)
    if found:
        raise Malformed(_("{text} is not a tile: it could be {tiles}.", text=text, tiles=any_of(found)))
    if not (shapes := _shapes(word)):
        raise Malformed(
            _(
                "{text} is not a tile: give its four sides, north, east, south and west, "
                "each {letters} or a dot, such as H.H.",
                text=text,
                letters=commas(SIDE_KINDS),
            )
        )
    if shapes[0].overpass:
        raise Malformed(_("{text} is not a tile: only HRHRo and RHRHo are overpasses.", text=text))
    raise Malformed(_("{text} is not a tile: no die or special has that shape.", text=text))


def _tiles(word: str) -> list[Tile]:
    return [tile for tile in _shapes(word) if tile in FACES and FACES[tile].kind]


def _shapes(word: str) -> list[Tile]:
    """Every set of four sides that a word can mean. A last dot is a full stop only if it is one too many."""
    for typed in (word.upper(), word.upper().removesuffix(".")):
        body = typed.removesuffix("O")
        if len(body) <= len(SIDES) and _like_sides(body) and "O" not in body:
            spellings = map("".join, product(*map(_readings, body)))
            if found := sorted({sides for sides in spellings if len(sides) == len(SIDES)}):
                return [Tile(sides, overpass=body != typed) for sides in found]
    return [tile for tile, face in FACES.items() if face.word and face.word == typed.lower()]


def read_moves(text: str) -> Moves:
    words = iter(words_of(text))
    return tuple(
        Resign() if word.upper() in ("RESIGN", "RESIGN.") else _read_move(word, next(words, ""))
        for word in words
    )


@lru_cache(maxsize=2048)  # Stored moves are read again at every tap.
def _read_move(first: str, second: str) -> Move:
    typed, verb = quote(f"{first} {second}"), first.upper().removesuffix(".")
    if choice := CHOICES.get(verb.lower()):
        return choice.read(second, typed)
    if not re.fullmatch(r"[A-Z][0-9]+|[0-9]+[A-Z]", verb):
        raise Malformed(_("{text} is not a move. A move is a space and a tile, such as B1 H.H.", text=typed))
    if not second:
        raise Malformed(_("{text} has no tile. A move is a space and a tile, such as B1 H.H.", text=typed))
    if first.endswith(".") and _tiles(f".{second}"):
        raise Malformed(
            _(
                "{text} is unclear: the dot after {space} could be a full stop or a blank side.",
                text=typed,
                space=verb,
            )
        )
    try:
        return Draw(read_space(first.removesuffix(".")), read_tile(second))
    except Malformed as error:
        raise within(typed, error) from None


def within(typed: str, error: Malformed) -> Malformed:
    """Wrap an error so that it also quotes the move that it came from."""
    return Malformed(_("In {text}, {fault}", text=typed, fault=error.phrase))


def write_moves(moves: Iterable[Move]) -> str:
    return ", ".join(map(str, moves))
