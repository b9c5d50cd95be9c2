"""Moves as people type them, in Discord and in records."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import product

from rules.board import Space
from rules.errors import Malformed, quote
from rules.moves import Aim, Draw, Move, Moves, Resign, Shield
from rules.tiles import CRATER, FACES, SIDES, VOLCANO, Tile

_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\u00ad"))
_FENCE = re.compile(r"```(?!resign)[a-z]*[ \t]*\r?\n", re.IGNORECASE)
_BETWEEN = re.compile(r"[\s,;:=`、]+")
_SPACE = re.compile(r"([A-G])([1-7])|([1-7])([A-G])")
_GLUED = re.compile(r"([A-G][1-7]|[1-7][A-G])(..+)", re.IGNORECASE)
_SIDES_TYPED = re.compile(r"[HRL.…_‐−—–-]+(O\.?)?", re.IGNORECASE)
# A phone makes one long dash of "--" and an ellipsis of dots. A word processor may make a dash of "-".
_DOTS = {"—": (".", ".."), "–": (".", ".."), "…": ("..", "...")} | dict.fromkeys("-_‐−", (".",))
_DIRECTIONS = {word: side for side in SIDES for word in (side.letter, side.name)}
_HOW = "A move is a space and a tile, such as B1 H.H."


def tidy(text: str) -> str:
    """Undo what keyboards add: wide letters, odd spaces and invisible marks."""
    if text.isascii():
        return text
    # One character at a time, since putting a long run of accents in order takes quadratic time.
    plain = (c if c == "…" else unicodedata.normalize("NFKC", c) for c in text.translate(_INVISIBLE))
    return "".join(plain).replace("。", ".")


def words_of(text: str) -> list[str]:
    """A space glued to its tile is parted from it, and a tile that a phone broke after a dot is mended."""
    words: list[str] = []
    for typed in filter(None, _BETWEEN.split(_FENCE.sub(" ", tidy(text)))):
        glued = _GLUED.fullmatch(typed)
        for word in glued.groups() if glued and not glued[2][0].isdigit() else (typed,):
            if words and _cut_short(words[-1]) and _SIDES_TYPED.fullmatch(word):
                words[-1] += word
            else:
                words.append(word)
    return [word for word in words if word != "."]


def _cut_short(word: str) -> bool:
    return (
        len(word) < len(SIDES)
        and word[-1] in ".…"
        and bool(_SIDES_TYPED.fullmatch(word))
        and not _tiles(word)
    )


def read_space(text: str) -> Space:
    found = _SPACE.fullmatch("".join(words_of(text)).upper())
    if not found:
        raise Malformed(f"{quote(text)} is not a space: columns run from A to G and rows from 1 to 7.")
    return Space.named((found[1] or found[4]) + (found[2] or found[3]))


def read_tile(text: str) -> Tile:
    word = words[0] if len(words := words_of(text)) == 1 else text
    if len(found := _tiles(word)) == 1:
        return found[0]
    if found:
        why = f"it could be {' or '.join(map(str, found))}"
    elif not (shapes := _shapes(word)):
        raise Malformed(
            f"{quote(text)} is not a tile: give its four sides, north, east, south and west, "
            "each H, R, L or a dot, such as H.H."
        )
    else:
        why = (
            "only HRHRo and RHRHo are overpasses"
            if shapes[0].overpass
            else "no die or special has that shape"
        )
    raise Malformed(f"{quote(text)} is not a tile: {why}.")


def _tiles(word: str) -> list[Tile]:
    return [tile for tile in _shapes(word) if tile in FACES and tile != CRATER]


def _shapes(word: str) -> list[Tile]:
    """Every four sides that a word can stand for. A last dot is a full stop only if it is one too many."""
    for typed in (word.upper(), word.upper().removesuffix(".")):
        if typed == "VOLCANO":
            return [VOLCANO]
        body = typed.removesuffix("O")
        if len(body) <= len(SIDES) and _SIDES_TYPED.fullmatch(body):
            spellings = map("".join, product(*(_DOTS.get(c, (c,)) for c in body)))
            if found := sorted({sides for sides in spellings if re.fullmatch("[HRL.]{4}", sides)}):
                return [Tile(sides, overpass=body != typed) for sides in found]
    return []


def read_moves(text: str) -> Moves:
    words = iter(words_of(text))
    return tuple(
        Resign() if word.upper() in ("RESIGN", "RESIGN.") else _read_move(word, next(words, ""))
        for word in words
    )


def _read_move(first: str, second: str) -> Move:
    typed, verb = quote(f"{first} {second}"), first.upper().removesuffix(".")
    if verb == "METEOR":
        if (direction := _DIRECTIONS.get(second.upper().removesuffix("."))) is None:
            raise Malformed(f"{typed} needs a direction: meteor N, E, S or W.")
        return Aim(direction)
    if verb != "SHIELD" and not re.fullmatch(r"[A-Z][0-9]+|[0-9]+[A-Z]", verb):
        raise Malformed(f"{typed} is not a move. {_HOW}")
    if not second:
        how = "A shield names the special to give up, such as shield HHRR." if verb == "SHIELD" else _HOW
        raise Malformed(f"{typed} has no tile. {how}")
    if first.endswith(".") and _tiles(f".{second}"):
        raise Malformed(f"{typed} is unclear: the dot after {verb} could be a full stop or a blank side.")
    try:
        if verb == "SHIELD":
            return Shield(read_tile(second).face)
        return Draw(read_space(verb), read_tile(second))
    except Malformed as error:
        raise Malformed(f"In {typed}, {error}") from None


def write_moves(moves: Iterable[Move]) -> str:
    return ", ".join(map(str, moves))
