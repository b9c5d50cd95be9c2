"""Tiles as people describe them, such as "straight station, railway north"."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from typing import TypeVar

import render
from bot.words.vocabulary import Vocabulary, folded, listed, other_languages, shortened, squeezed
from render.language import ENGLISH, Language
from rules import Side, Tile
from rules.moves import CHOICES
from rules.phrases import _, joined
from rules.tiles import BLANK, HIGHWAY, RAILWAY, SIDE_KINDS, SIDES, drawable_tiles

T = TypeVar("T")

SPECIAL = _("special")
# Translators: words that people type in describing a tile, which add nothing.
_FILLER = _("to|on|at|and|with|from|of|the|a|an|going|facing|pointing")
_WORDS = (
    # Translators: words that people type for a side.
    _("north|up|top"),
    # Translators: words that people type for a side.
    _("east|right"),
    # Translators: words that people type for a side.
    _("south|down|bottom"),
    # Translators: words that people type for a side.
    _("west|left"),
    # Translators: words that people type for a kind of route.
    _("highway|road"),
    # Translators: words that people type for a kind of route.
    _("railway|railroad"),
    # Translators: words that people type for a tile's shape.
    _("straight|line"),
    # Translators: words that people type for a tile's shape.
    _("curve|bend"),
    # Translators: words that people type for a tile's shape.
    _("junction|fork"),
    # Translators: words that people type for a tile's shape.
    _("crossing|crossroads"),
    # Translators: words that people type for a tile.
    _("station|stop"),
)


def tiles_described(text: str, language: Language = ENGLISH) -> list[Tile]:
    """Every way round of every tile that the words fit."""
    return _in_any_language(text, language, _tiles)


def sides_named(text: str, language: Language = ENGLISH) -> list[Side]:
    def sides(words: list[str], spoken: Language) -> list[Side]:
        return [side for word in words if (side := _side(word)) is not None]

    return _in_any_language(text, language, sides)


def choice_named(text: str, language: Language) -> str | None:
    """The kind of move that a word in any language stands for."""
    for spoken in (language, ENGLISH, *other_languages(language)):
        for kind, choice in CHOICES.items():
            if squeezed(text) in (kind, squeezed(spoken.say(choice.name or kind))):
                return kind
    return None


def _in_any_language(
    text: str, language: Language, read: Callable[[list[str], Language], list[T]]
) -> list[T]:
    """The person's own, which takes in English; or else whatever the others may mean."""

    def read_in(spoken: Language) -> list[T]:
        found = (read(_words(reading), spoken) for reading in _vocabulary(spoken).readings(text))
        return next(filter(None, found), [])

    if re.fullmatch(r"[a-z.]{1,5}", typed := folded(text)) and "." in typed[:4]:
        return read([typed], ENGLISH)  # The notation, begun.
    return (
        read_in(language)
        or read(_words(text), ENGLISH)
        or [*dict.fromkeys(each for other in other_languages(language) for each in read_in(other))]
    )


@cache
def _vocabulary(language: Language) -> Vocabulary:
    """A shape is tried before a side, since French has one word for straight and right."""
    say, kinds = language.say, [kind.name for kind in SIDE_KINDS.values()]
    names = [*{tile.name: None for tile in drawable_tiles()}, *kinds, *(side.word for side in SIDES), SPECIAL]
    own = [(say(name), str(name)) for name in names] + [
        pair for words in reversed(_WORDS) for pair in listed(language, words)
    ]
    return Vocabulary(
        own,
        [pair for words in _WORDS for pair in listed(ENGLISH, words)],
        [(side.letter, side.word) for side in SIDES],
        [*listed(language, _FILLER, ""), *listed(ENGLISH, _FILLER, "")],
        [(say(side.word)[:length], side.word) for side in SIDES for length in (1, 2, 3, 4)],
        shortened((say(kind), kind) for kind in kinds),
    )


def _tiles(words: list[str], language: Language) -> list[Tile]:
    """A tile's whole name rules out the other tiles."""
    found = [tile for tile in drawable_tiles() if _fits(tile, words, language)]
    return [tile for tile in found if set(_name_in_words(tile)) <= set(words)] or found


def _words(text: str) -> list[str]:
    words = re.split(r"[\s,:;()·/、・-]+", folded(text))
    return [
        word
        for word in (re.sub(r"(?<=[a-z]{4})\.$", "", word) for word in words)
        if word and word not in _FILLER.split("|")
    ]


@cache
def _name_in_words(tile: Tile) -> list[str]:
    return _words(tile.name)


@lru_cache(256)
def _side(word: str) -> Side | None:
    return next((side for side in SIDES if side.word.startswith(word)), None)


@lru_cache(256)
def _kind(word: str) -> str | None:
    kinds = {str(kind.name): letter for letter, kind in SIDE_KINDS.items()} | {
        "railroad": RAILWAY,
        "road": HIGHWAY,
    }
    return next((kind for name, kind in kinds.items() if len(word) > 2 and name.startswith(word)), None)


@cache
def _said_of(tile: Tile, language: Language) -> str:
    names = joined(" ", (tile.name, SPECIAL if tile.is_special else None))
    return folded(f"{render.glyph(tile)} {names} {tile} {language.say(names)}")


def _fits(tile: Tile, words: list[str], language: Language) -> bool:
    known = _said_of(tile, language)
    if len(words) == 1 and words[0] in known:
        return True
    # A kind in the tile's own name does not say which way that kind points.
    rest = " ".join(words).replace(" ".join(_name_in_words(tile)), "", 1).split()
    pointers = [word for word in rest if _kind(word) or _side(word) is not None]
    if pointers and not _kind(pointers[0]):
        pointers.reverse()  # "north railway" for "railway north"
    kind = None
    for word in pointers:
        if (side := _side(word)) is None:
            if (kind := _kind(word) or BLANK) not in tile.sides:
                return False
        elif tile.sides[side] == BLANK or kind not in (None, tile.sides[side]):
            return False
    return all(word in known for word in rest if word not in pointers)
