"""Moves as people type them, in Discord and in records."""

import re
import unicodedata
from collections.abc import Iterable

from rules.board import Space
from rules.errors import Malformed, quote
from rules.moves import Aim, Draw, Move, Moves, Resign, Shield
from rules.tiles import CRATER, FACES, SIDES, VOLCANO, Tile

_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\u00ad"))
_FENCE = re.compile(r"```(?!resign)[a-z]*[ \t]*\r?\n", re.IGNORECASE)
_BETWEEN = re.compile(r"[\s,;:=`]+")
_SPACE = re.compile(r"([A-G])([1-7])|([1-7])([A-G])")
_DIRECTIONS = {word: side for side in SIDES for word in (side.letter, side.name)}
_HOW = "A move is a space and a tile, such as B1 H.H."


def tidy(text: str) -> str:
    """Undo what keyboards add: wide letters, odd spaces and invisible marks."""
    return unicodedata.normalize("NFKC", text.translate(_INVISIBLE))


def words_of(text: str) -> list[str]:
    return [word for word in _BETWEEN.split(_FENCE.sub(" ", tidy(text))) if word]


def read_space(text: str) -> Space:
    found = _SPACE.fullmatch("".join(words_of(text)).upper())
    if not found:
        raise Malformed(f"{quote(text)} is not a space: columns run from A to G and rows from 1 to 7.")
    return Space.named((found[1] or found[4]) + (found[2] or found[3]))


def read_tile(text: str) -> Tile:
    word = tidy(text).strip(" `").upper()
    if word == "VOLCANO":
        return VOLCANO
    body = re.sub("[-_‐−]", ".", word.removesuffix("O"))
    # A phone makes one long dash of "--", and a word processor sometimes makes one of "-".
    sides = re.sub("[—–]", "." if len(body) == len(SIDES) else "..", body)
    if not re.fullmatch("[HRL.]{4}", sides):
        raise Malformed(
            f"{quote(text)} is not a tile: give its four sides, north, east, south and west, "
            "each H, R, L or a dot, such as H.H."
        )
    tile = Tile(sides, overpass=word.endswith("O"))
    if tile not in FACES or tile == CRATER:
        why = "only HRHRo and RHRHo are overpasses" if tile.overpass else "no die or special has that shape"
        raise Malformed(f"{quote(text)} is not a tile: {why}.")
    return tile


def read_moves(text: str) -> Moves:
    moves: list[Move] = []
    words = iter(words_of(text))
    for word in words:
        if word.upper() == "RESIGN":
            moves.append(Resign())
        elif len(word) > 5 and _SPACE.match(word.upper()):
            moves.append(_read_move(word[:2], word[2:]))
        else:
            moves.append(_read_move(word, next(words, "")))
    return tuple(moves)


def _read_move(first: str, second: str) -> Move:
    typed, verb = quote(f"{first} {second}"), first.upper()
    if verb == "METEOR":
        if second.upper() not in _DIRECTIONS:
            raise Malformed(f"{typed} needs a direction: meteor N, E, S or W.")
        return Aim(_DIRECTIONS[second.upper()])
    if verb != "SHIELD" and not re.fullmatch(r"[A-Z][0-9]+|[0-9]+[A-Z]", verb):
        raise Malformed(f"{typed} is not a move. {_HOW}")
    if not second:
        how = "A shield names the special to give up, such as shield HHRR." if verb == "SHIELD" else _HOW
        raise Malformed(f"{typed} has no tile. {how}")
    try:
        if verb == "SHIELD":
            return Shield(read_tile(second).face)
        return Draw(read_space(first), read_tile(second))
    except Malformed as error:
        raise Malformed(f"In {typed}, {error}") from None


def write_moves(moves: Iterable[Move]) -> str:
    return ", ".join(map(str, moves))
