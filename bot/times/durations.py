"""Lengths of time, as people type them."""

import re
from collections.abc import Iterable

from bot.model.errors import Meaning, Unclear, Wanted
from bot.model.numbers import DAY, HOUR, MINUTE
from bot.times.lexicon import vocabulary
from bot.times.reading import Wording, find_meanings, which_is_meant, without
from bot.words.durations import in_words
from bot.words.vocabulary import folded
from render.language import ENGLISH, Language
from rules.errors import quote
from rules.phrases import Phrase, _, any_of

SHORTEST, LONGEST = MINUTE, 14 * DAY
PRESETS = (3 * MINUTE, 5 * MINUTE, 10 * MINUTE, HOUR, 8 * HOUR, DAY, 2 * DAY, 3 * DAY)

_CHOICES = (
    *(count * MINUTE for count in (1, 2, 3, 5, 10, 15, 20, 30, 45)),
    *(count * HOUR for count in (1, 2, 3, 4, 6, 8, 12)),
    *(count * DAY for count in (1, 2, 3, 4, 5, 7, 10, 14)),
)
_UNITS = {"seconds": 1, "minutes": MINUTE, "hours": HOUR, "h": HOUR, "days": DAY, "weeks": 7 * DAY}
_FRACTIONS = {"half": 0.5, "quarter": 0.25, "1/2": 0.5, "1/4": 0.25, "3/4": 0.75}
_NUMBER, _UNIT = r"[0-9]{1,7}(?:[.,][0-9]{1,2})?", "|".join(_UNITS)
_AMOUNT = re.compile(
    rf"(?:(?P<count>{_NUMBER}|a) (?:and (?:a )?(?P<plus>half|quarter) )?)?"
    rf"(?:(?P<share>half|quarter|1/2|[13]/4) (?:at )?(?:a )?)?(?P<unit>{_UNIT}) "
    rf"(?:and (?:a )?(?P<then>half|quarter) (?!(?:at )?(?:a )?(?:{_UNIT}) ))?(?:and (?=.))?"
)
"""Such as "2 hours", "two and a half hours", "three quarters of an hour" or "hora y media"."""
_BARE_MINUTES = re.compile(r"(?:(?<=hours)|(?<= h)) (?:and ([0-5]?[0-9])|([0-5][0-9]))$")


def seconds_in(reading: str) -> int | None:
    """The length that a reading gives, or None if it is no length."""
    rest = without(reading, "for").rstrip(".").replace("half - ", "half ")
    rest = _BARE_MINUTES.sub(r" \1\2 minutes", re.sub(r"(?<=[0-9]) 1/2", ".5", rest)) + " "
    amounts: dict[int, float] = {}
    while found := _AMOUNT.match(rest):
        unit, rest = _UNITS[found["unit"]], rest[found.end() :]
        share = _FRACTIONS.get(found["share"], 1)
        if unit in amounts or not (found["count"] or found["share"] or found["then"]):
            return None
        count = float((found["count"] or "a").replace("a", "1").replace(",", "."))
        amounts[unit] = (count + _FRACTIONS.get(found["plus"], 0)) * share + _FRACTIONS.get(found["then"], 0)
    return None if rest else round(sum(unit * amount for unit, amount in amounts.items()))


def read_duration(text: str, language: Language = ENGLISH) -> int:
    return _one_length(find_meanings(text, language, _lengths), text, language, Wanted.LENGTH)


def read_pace(text: str, language: Language = ENGLISH) -> int:
    """The time for each round. Every table has a clock, so "none" is the longest pace."""

    def paces(wording: Wording) -> Iterable[int]:
        return [LONGEST] if {"off", "no clock", "0"} & {*wording.readings} else _lengths(wording)

    return _one_length(find_meanings(text, language, paces), text, language, Wanted.PACE)


def _lengths(wording: Wording) -> list[int]:
    return [seconds for seconds in map(seconds_in, wording.readings) if seconds is not None]


def _one_length(found: list[int], text: str, language: Language, wanted: Wanted) -> int:
    allowed = [seconds for seconds in found if SHORTEST <= seconds <= LONGEST]
    if len(found) == len(allowed) == 1:
        return allowed[0]
    meanings = [*map(_meaning, allowed or durations_meant(text, language))]
    if allowed:
        reason = which_is_meant(text, meanings)
    elif found:
        reason = out_of_range(text, LONGEST)
    else:
        examples = [meaning.label for meaning in meanings] or map(in_words, (5 * MINUTE, 8 * HOUR, 2 * DAY))
        reason = _(
            "{text} is not a length of time. Give units, as in {examples}.",
            text=quote(text),
            examples=any_of(examples),
        )
    raise Unclear(reason, text, wanted, meanings, map(_meaning, _CHOICES))


def _meaning(seconds: int) -> Meaning:
    unit, size = next(pair for pair in (("h", HOUR), ("min", MINUTE), ("s", 1)) if seconds % pair[1] == 0)
    return Meaning(in_words(seconds), f"{seconds // size} {unit}")


def out_of_range(text: str, longest: int) -> Phrase:
    return _(
        "{text} is out of range: use from {shortest} to {longest}.",
        text=quote(text),
        shortest=in_words(SHORTEST),
        longest=in_words(longest),
    )


def durations_meant(text: str, language: Language = ENGLISH, longest: int = LONGEST) -> list[int]:
    """What a number may mean while its unit is missing, or only begun."""
    typed = folded(text).strip("` ")
    if found := re.fullmatch(r"([0-9]{1,2}):([0-5][0-9])", typed):
        lengths = [(int(found[1]) * 60 + int(found[2])) * unit for unit in (1, MINUTE)]
    elif found := re.fullmatch(rf"({_NUMBER}) ?([^\W\d]*)", typed):
        begun = vocabulary(language).begun(found[2])
        units = (_UNITS[unit] for unit in ("minutes", "hours", "days") if unit in begun)
        lengths = [round(float(found[1].replace(",", ".")) * unit) for unit in units]
    else:
        return []
    return [seconds for seconds in lengths if SHORTEST <= seconds <= longest]
