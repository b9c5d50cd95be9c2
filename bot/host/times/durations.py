"""Lengths of time, as people type them."""

import re

from bot.host.times import words
from bot.host.times.reading import Unread, understood, vocabulary, without
from bot.host.vocabulary import folded
from bot.model.errors import Refused
from bot.model.numbers import DAY, HOUR, MINUTE
from bot.words.durations import in_words
from render.language import ENGLISH, Language
from rules.errors import quote
from rules.notation import tidy
from rules.phrases import _, any_of

SHORTEST, LONGEST = MINUTE, 14 * DAY
PRESETS = (3 * MINUTE, 5 * MINUTE, 10 * MINUTE, HOUR, 8 * HOUR, DAY, 2 * DAY, 3 * DAY)

_UNITS = {
    word: seconds
    for seconds, spelt in (
        (1, words.SECONDS),
        (MINUTE, words.MINUTES),
        (HOUR, words.HOURS),
        (DAY, words.DAYS),
        (7 * DAY, words.WEEKS),
    )
    for word in spelt.split("|")
}
_PART = re.compile(r"([0-9]{1,7}(?:[.,][0-9]{1,2})?|an?\b|one\b) ?([a-z]+)[ ,.]*(?:and )?")
_NO_CLOCK = (*words.OFF.split("|"), *words.NO_CLOCK.split("|"), "0")


def seconds_in(text: str) -> int | None:
    """None if it is not a length of time."""
    typed = re.sub(r"(?<=[0-9]h)([0-5][0-9])$", r"\1m", _words(text))
    parts = _PART.findall(typed)
    if not parts or _PART.sub("", typed) or any(unit not in _UNITS for _number, unit in parts):
        return None
    return round(
        sum((float(n.replace(",", ".")) if n[0].isdigit() else 1) * _UNITS[unit] for n, unit in parts)
    )


def as_a_length(reading: str) -> str:
    return re.sub(r"(?<=hours )(?:and )?([0-5][0-9])$", r"\1 minutes", without(reading, "for"))


def read_duration(text: str, language: Language = ENGLISH) -> int:
    return understood(text, language, lambda english: length_of(english, text, language), _shape)


def read_pace(text: str, language: Language = ENGLISH) -> int | None:
    """The time for each round, or None for no clock."""

    def read(english: str) -> int | None:
        return None if _words(english) in _NO_CLOCK else length_of(english, text, language)

    return understood(text, language, read, _shape)


def _shape(reading: str, language: Language) -> str:
    return as_a_length(reading)


def length_of(english: str, text: str, language: Language = ENGLISH) -> int:
    """A refusal quotes `text`."""
    if (seconds := seconds_in(english)) is None:
        meant = durations_meant(text, language)
        examples = any_of([*map(in_words, meant)] or ["90m", in_words(8 * HOUR), "1d 12h"])
        raise Unread(
            _(
                "{text} is not a length of time. Give units, as in {examples}.",
                text=quote(text),
                examples=examples,
            )
        )
    if not SHORTEST <= seconds <= LONGEST:
        shortest, longest = in_words(SHORTEST), in_words(LONGEST)
        raise Refused(
            _(
                "{text} is out of range: use from {shortest} to {longest}.",
                text=quote(text),
                shortest=shortest,
                longest=longest,
            )
        )
    return seconds


def durations_meant(text: str, language: Language = ENGLISH) -> list[int]:
    """What a number may mean while its unit is missing, or only begun."""
    if not (found := re.fullmatch(r"([0-9]{1,7}(?:[.,][0-9]{1,2})?) ?([^\W\d]*)", folded(_words(text)))):
        return []
    begun = vocabulary(language).begun(found[2])
    units = (_UNITS[unit] for unit in ("minutes", "hours", "days") if unit in begun)
    lengths = (round(float(found[1].replace(",", ".")) * unit) for unit in units)
    return [seconds for seconds in lengths if SHORTEST <= seconds <= LONGEST]


def _words(text: str) -> str:
    return " ".join(tidy(text).lower().strip("` ").split())
