"""Finding what a typed time may mean, in the person's language, in English, or else in any other."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeVar

from bot.model.errors import Meaning
from bot.times.lexicon import vocabulary
from bot.times.zones import zone_label, zones_called
from bot.words.vocabulary import folded, other_languages
from render.language import ENGLISH, Language
from rules.errors import quote
from rules.phrases import Phrase, _, any_of

T = TypeVar("T")

_LONGEST_TEXT, _LONGEST_PLACE, _MOST_READINGS = 150, 60, 128
_PUNCTUATION = re.compile(r"[()、`!]|,(?![0-9]{1,2}(?![0-9:]))|(?<![0-9]),|(?<![0-9])\.(?![0-9])")
_PART_OF_A_PLACE = re.compile(r"[^\W\d_]|\+|(?<= )[-−](?=[0-9])")
_WORD_EDGE = re.compile(r"(?<![a-z])(?<![0-9:])|(?<=[a-z])(?![a-z])|(?<=[0-9])(?![0-9:])")


class Wording(NamedTuple):
    """A text in the English words that the readers know."""

    readings: list[str]
    """One for each choice among the meanings of its words."""
    language: Language
    """Whose habits apply, such as the order of a date."""
    zones: tuple[str, ...] = ()
    """What the place that it named may mean. The readings leave the place out."""


def find_meanings(
    text: str, language: Language, find: Callable[[Wording], Iterable[T]], *, with_place: bool = False
) -> list[T]:
    """All that `find` makes of the text. Other languages are loaded only if their own gives nothing."""

    def found_in(spoken: Language, habits: Language) -> list[T]:
        results = ([*find(wording)] for wording in _wordings(text, spoken, habits, with_place))
        return next(filter(None, results), [])

    if len(text) > _LONGEST_TEXT:
        return []
    found = found_in(language, language)
    if not found and language != ENGLISH:
        # "20h ET" is Eastern Time, but "20h et" is French that was cut short.
        with_place &= not vocabulary(language).knows(text) or bool(re.search("[A-Z]{2}", text))
        found = found_in(ENGLISH, language)
    if not found and not (text.isascii() and vocabulary(ENGLISH).knows(text)):  # "à" is not the English "a".
        found = [each for other in other_languages(language) for each in found_in(other, other)]
    return [*dict.fromkeys(found)]


def _wordings(text: str, spoken: Language, habits: Language, with_place: bool) -> Iterator[Wording]:
    text = re.sub(r"(?<=[0-9]{2})t(?=[0-9]{2}:)", " ", folded(text))
    # German has another "am". It never touches a number, and is followed by a date or by German words.
    text = re.sub(r"(?<=[0-9])am\b", " antemeridiem", text)
    if vocabulary(ENGLISH).knows(text):
        text = re.sub(r"(?<=[0-9]) am\b(?! [0-9])", " antemeridiem", text)
    if vocabulary(spoken).knows(text):
        yield Wording(_readings(text, spoken), habits)
    if with_place:
        for rest, zones in _without_a_place(text, spoken):
            yield Wording(_readings(rest, spoken), habits, zones)


def _readings(text: str, spoken: Language) -> list[str]:
    """Nothing if there are too many to try, since one that was left out could be the one meant."""
    found = vocabulary(spoken).readings(text, _MOST_READINGS + 1)
    if len(found) > _MOST_READINGS:
        return []
    return [" ".join(_PUNCTUATION.sub(" ", reading).split()) for reading in found]


def _without_a_place(text: str, spoken: Language) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Each way to take out a place that holds all the unknown words: what is left, and the place's zones.

    The longest place comes first, since El Salvador is not Salvador.
    """
    unknown = [found.start() for found in _PART_OF_A_PLACE.finditer(vocabulary(spoken).unknown_in(text))]
    if not unknown:
        return
    edges = [found.start() for found in _WORD_EDGE.finditer(text)]
    spans = [
        (start, end)
        for start in edges
        for end in edges
        if start <= unknown[0] and unknown[-1] < end <= start + _LONGEST_PLACE
    ]
    for start, end in sorted(spans, key=lambda span: span[0] - span[1]):
        place, rest = text[start:end].strip(), f"{text[:start]} {text[end:]}"
        zones = zones_called(place, spoken) if rest.strip() else []
        # A lookup ignores what follows a bracket, so that must be the rest of the zone's own label.
        if zones and ("(" not in place or place == folded(spoken.say(zone_label(zones[0])))):
            yield rest, tuple(zones)


def unfinished(text: str, language: Language) -> bool:
    """Whether its last word is still being typed, so that no other language need be loaded for it."""
    known, last = vocabulary(language), re.split(r"[ 0-9]", folded(text))[-1]
    return bool(last and not known.knows(last) and known.begun(last))


def without(reading: str, *small_words: str) -> str:
    return " ".join(word for word in reading.split() if word not in small_words)


def which_is_meant(text: str, meanings: Iterable[Meaning]) -> Phrase:
    labels = any_of(meaning.label for meaning in meanings)
    return _("Does {text} mean {meanings}?", text=quote(text), meanings=labels)
