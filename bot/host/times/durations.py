"""Lengths of time, as people type them."""

import re

from bot.model.errors import Refused
from bot.model.numbers import DAY, HOUR, MINUTE
from bot.words.durations import in_words
from rules.errors import quote
from rules.notation import tidy
from rules.phrases import _, any_of

SHORTEST, LONGEST = MINUTE, 14 * DAY
PRESETS = (3 * MINUTE, 5 * MINUTE, 10 * MINUTE, HOUR, 8 * HOUR, DAY, 2 * DAY, 3 * DAY)

_UNITS = {
    word: seconds
    for seconds, words in (
        (1, "s sec secs second seconds"),
        (MINUTE, "m min mins minute minutes"),
        (HOUR, "h hr hrs hour hours"),
        (DAY, "d day days"),
        (7 * DAY, "w wk week weeks"),
    )
    for word in words.split()
}
_PART = re.compile(r"([0-9]{1,7}(?:[.,][0-9]{1,2})?|an?\b|one\b) ?([a-z]+)[ ,.]*(?:and )?")
_NO_CLOCK = ("none", "no", "off", "no clock", "no limit", "unlimited", "0")


def seconds_in(text: str) -> int | None:
    """None if it is not a length of time."""
    typed = re.sub(r"(?<=[0-9]h)([0-5][0-9])$", r"\1m", _words(text))
    parts = _PART.findall(typed)
    if not parts or _PART.sub("", typed) or any(unit not in _UNITS for _number, unit in parts):
        return None
    return round(
        sum((float(n.replace(",", ".")) if n[0].isdigit() else 1) * _UNITS[unit] for n, unit in parts)
    )


def read_duration(text: str) -> int:
    if (seconds := seconds_in(text)) is None:
        examples = any_of([*map(in_words, durations_meant(text))] or ["90m", in_words(8 * HOUR), "1d 12h"])
        raise Refused(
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


def durations_meant(text: str) -> list[int]:
    """What a number may mean while its unit is missing, or only begun."""
    if not (found := re.fullmatch(r"([0-9]{1,7}(?:[.,][0-9]{1,2})?) ?([a-z]*)", _words(text))):
        return []
    units = (_UNITS[unit] for unit in ("minutes", "hours", "days") if unit.startswith(found[2]))
    lengths = (round(float(found[1].replace(",", ".")) * unit) for unit in units)
    return [seconds for seconds in lengths if SHORTEST <= seconds <= LONGEST]


def read_pace(text: str) -> int | None:
    """The time for each round, or None for no clock."""
    return None if _words(text) in _NO_CLOCK else read_duration(text)


def _words(text: str) -> str:
    return " ".join(tidy(text).lower().strip("` ").split())
