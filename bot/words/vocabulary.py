"""Puts typed words into English, so that one reader serves every language."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import islice, product

from bot.words import catalogue
from render.language import ENGLISH, Language
from rules.notation import tidy

LANGUAGES = {code: Language(code, catalogue.translations) for code in catalogue.NAMES} | {"en": ENGLISH}

Words = Iterable[tuple[str, str]]
"""Pairs of a word as it is typed, and what it means."""

_MOST_READINGS = 16
_SPACED = r"[^\W\d_\u2e80-\ud7ff]"
"""A letter of a script that has spaces between its words."""
_GAPS = r"[ _'.-]"


def other_languages(language: Language) -> list[Language]:
    return [other for other in LANGUAGES.values() if other not in (language, ENGLISH)]


def folded(text: str) -> str:
    """Text without capitals, accents, wide letters or extra spaces."""
    if text.isascii():
        return " ".join(text.lower().split())
    bare = (unicodedata.normalize("NFD", c)[0] if c < "\uac00" else c for c in tidy(text).casefold())
    return " ".join("".join(c for c in bare if not unicodedata.combining(c)).replace("’", "'").split())


def squeezed(text: str) -> str:
    return re.sub(_GAPS, "", folded(text))


def spellings(word: str) -> list[str]:
    """A keyboard without "ü" gives "u" or "ue"."""
    return [folded(word), folded(unicodedata.normalize("NFD", word).replace("\u0308", "e"))]


def listed(language: Language, words: str, meaning: str | None = None) -> Iterator[tuple[str, str]]:
    """The words of a marked list. They mean the first of its English, unless told otherwise."""
    for word in language.say(words).split("|"):
        yield word, words.partition("|")[0] if meaning is None else meaning


def shortened(words: Words) -> Words:
    """The beginnings that tell words apart."""
    meanings: dict[str, set[str]] = {}
    for word, meaning in words:
        for length in range(3 if re.match(_SPACED, word) else 2, len(word)):
            if word[:length].isalpha():
                meanings.setdefault(folded(word[:length]), set()).add(meaning)
    return [(start, meant.pop()) for start, meant in meanings.items() if len(meant) == 1]


class Vocabulary:
    def __init__(self, *sources: Words) -> None:
        """A word has the meanings, in order, of the first source that knows it."""
        self._meanings: dict[str, list[str]] = {}
        forms: set[str] = set()
        for source in sources:
            found: dict[str, dict[str, None]] = {}
            for word, meaning in source:
                for form in filter(squeezed, spellings(word)):
                    found.setdefault(squeezed(form), {})[meaning] = None
                    forms.add(" ".join(re.sub(_GAPS, " ", form).split()))
            self._meanings = {word: [*meant] for word, meant in found.items()} | self._meanings
        words = "|".join(
            re.escape(form).replace(r"\ ", f"{_GAPS}*") for form in sorted(forms, key=len, reverse=True)
        )
        edge = rf"(?!(?<={_SPACED}){_SPACED}|(?<=[0-9])[0-9])"
        self._word = re.compile(rf"{edge}({words}){edge}[.']?")

    def readings(self, text: str, most: int = _MOST_READINGS) -> list[str]:
        """The likeliest first. What is not a known word stays as it is."""
        parts = self._word.split(folded(text))
        choices = (self._meanings[squeezed(part)] if n % 2 else [part] for n, part in enumerate(parts))
        return [" ".join(" ".join(each).split()) for each in islice(product(*choices), most)]

    def knows(self, text: str) -> bool:
        """Whether it knows every word."""
        return not any(c.isalpha() for c in self.unknown_in(text))

    def unknown_in(self, text: str) -> str:
        """The folded text, with each letter of a known word replaced by a space."""
        return self._word.sub(lambda word: " " * len(word[0]), folded(text))

    def begun(self, start: str) -> set[str]:
        """The meanings of the words that begin so."""
        start = squeezed(start)
        return {each for word, meant in self._meanings.items() if word.startswith(start) for each in meant}
