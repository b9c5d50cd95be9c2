"""A language that writes each extracted sentence in Cyrillic letters, so that Latin ones are unmarked."""

import re
from functools import cache
from gettext import NullTranslations
from pathlib import Path
from string import ascii_lowercase, ascii_uppercase

import pytest
from babel.messages.extract import extract_from_dir

from bot.words.catalogue import NAMES
from render.language import Language

ROOT = Path(__file__).parents[2]
_LATIN = ascii_lowercase + ascii_uppercase
_CYRILLIC = "".join(chr(ord(first) + n) for first in "аА" for n in range(26))
_TO_PSEUDO, TO_ENGLISH = str.maketrans(_LATIN, _CYRILLIC), str.maketrans(_CYRILLIC, _LATIN)

_NOT_WORDS = re.compile(
    r"""`[^`]*` | <[^>]*> | "[^"]*" | attachment://\S+  # Commands, markup, and what was typed.
    | [HRLVW.]{4}o? | \b(volcano|meteor|shield)\b  # The notation.
    | \b(and|or|Jan|Feb|Mar|Dec)\b  # Babel's own lists and dates.
    | \b(Mon|Tue|Wed|Thu|Fri|Sat|Sun|AM|PM)\b  # Its weekdays and times.
    | English | Deutsch | Español | Français | Italiano  # Each language's own name.
    | Winter  # The name of a cup.
    | \b(Ada|Ben|Cy|Di|Mo|Jo|Eve|Ed|Olga|abroad)\b | \b[A-Z]\w+/\w+ | UTC  # Names of players and zones.
    """,
    re.VERBOSE,
)


@cache
def extracted():
    """What `pybabel extract` finds."""
    keywords = {"_": None, "_n": (1, 2)}
    found = (extract_from_dir(ROOT / package, keywords=keywords) for package in ("bot", "render", "rules"))
    return {message for messages in found for _, _, message, *_ in messages}


class _Catalogue(NullTranslations):
    def gettext(self, message):
        return _spelt(message) if message in extracted() else message

    def ngettext(self, one, many, count):
        form = one if count == 1 else many
        return _spelt(form) if (one, many) in extracted() else form


def _spelt(message):
    return re.sub(
        r"(\{.*?\}|`.*?`)|[A-Za-z]", lambda found: found[1] or found[0].translate(_TO_PSEUDO), message
    )


def catalogue(locale):
    return _Catalogue()


PSEUDO = Language("en", catalogue)


def unmarked_in(requests):
    """Each text with a Latin word in it, among all that the bot has said."""
    said = (request.json for request in requests if not request.path.endswith(("/commands", "/emojis")))
    return sorted({text for text in _texts([*said]) if re.search("[A-Za-z]{2}", _NOT_WORDS.sub("", text))})


def _texts(value):
    if isinstance(value, list):
        for item in value:
            yield from _texts(item)
    elif isinstance(value, dict):
        for key, item in value.items():
            shown = key in ("content", "title", "description", "label") or (
                key == "name" and "id" not in value
            )
            yield from [item] if shown and isinstance(item, str) else _texts(item)


in_pseudo_language = pytest.mark.parametrize("language", [PSEUDO], ids=["pseudo"])
"""Runs a test in the pseudo-language, which fails it for any sentence that cannot be translated."""


CODES = [code for code in NAMES if code != "en"]
"""The real languages, other than English."""
