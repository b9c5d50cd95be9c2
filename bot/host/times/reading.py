"""Reading a time in any language, by putting it into the English that the readers know.

Babel loads a megabyte for each language, so read off the event loop. The other languages are tried only on a
word that is neither English nor the person's own.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import chain, product
from typing import Literal, TypeVar

from babel import Locale
from babel.units import format_unit

from bot.host.times import words
from bot.host.times.zones import zone_called, zone_in_words
from bot.host.vocabulary import Vocabulary, Words, folded, listed, other_languages, shortened
from bot.model.errors import Refused
from bot.model.numbers import DAY, HOUR, MINUTE
from bot.words.durations import in_words
from render.language import ENGLISH, Language
from rules.notation import tidy
from rules.phrases import _

T = TypeVar("T")

MONTHS = {name.lower(): number for number, name in Locale("en").months["format"]["wide"].items()}
WEEKDAYS = {name.lower(): number for number, name in Locale("en").days["format"]["wide"].items()}

_LISTS: dict[str, str | None] = {
    **dict.fromkeys((words.SECONDS, words.MINUTES, words.HOURS, words.DAYS, words.WEEKS)),
    **dict.fromkeys((words.AND, words.AT, words.IN, words.FOR, words.AGO, words.FROM, words.UNTIL)),
    **dict.fromkeys((words.MORNING, words.EVENING, words.NOON, words.MIDNIGHT, words.NEXT, words.LAST)),
    **dict.fromkeys((words.TODAY, words.TONIGHT, words.TOMORROW, words.YESTERDAY)),
    **dict.fromkeys((words.OFF, words.NO_CLOCK, words.BY_HAND, words.FULL, words.WHEN_FULL, words.BACK)),
    words.ONE: "1",
    words.HALF_AN_HOUR: "30 minutes",
    words.AND_A_HALF: "half",
    words.O_CLOCK: "oclock",
    words.NIGHT: "night",
    words.IN_TWO_DAYS: "overmorrow",
    words.TWO_DAYS_AGO: "ereyesterday",
    _("off"): None,
    in_words(None): None,
}
"""Each list, and what its words mean where that is not its first."""
_PERIODS = {"morning": "am", "afternoon": "pm", "evening": "pm"}
_LENGTHS: tuple[Literal["long", "short", "narrow"], ...] = ("long", "short", "narrow")
_MONTH = "|".join(MONTHS)
_REWRITES = (
    (r"[(),、`]+(?![0-9])|[(、`]", " "),
    (r" +", " "),
    (rf"({_MONTH}) ([0-9]+) days", r"\1 \2"),
    (rf"([0-9]{{4}}) years ({_MONTH}) ([0-9]+)", r"\3 \2 \1"),
    (rf"([0-9])\.? (?:at )*({_MONTH})(?: at(?= 2[0-9]{{3}}))?", r"\1 \2"),
    (rf"({'|'.join(WEEKDAYS)}) next", r"next \1"),
    (r"(?<![0-9] )hours half", "1 hours half"),
    (r"(hours|oclock) half", r"\1 30 minutes"),
    (r"([0-9]) (minutes|days|weeks) half", r"\1.5 \2"),
    (r"([0-9]) half", r"\1:30"),
    (r"\b12 (?:oclock )?(?:at )*(noon|midnight)", r"\1"),
)
_NUMERIC_DATE = re.compile(
    r"(?<![0-9:./-])([0-9]{1,4})([./-])([0-9]{1,2})(?:\2([0-9]{1,4}))?(\.)?"
    r"(?![0-9:.]| (?:seconds|minutes|hours|days|weeks|oclock|am|pm|night))"
)
_CLOCK = re.compile(
    r"(?:\b(?P<before>am|pm|night) (?:at )*)?"
    r"(?<![0-9:.+])(?P<hour>[0-9]{1,2})(?:[:.](?P<minute>[0-9]{2}))?(?![0-9])"
    r"(?P<oclock> oclock(?: (?P<past>[0-9]{2}|[0-9](?= minutes))(?: minutes)?"
    rf"(?![0-9:]| oclock| (?:{_MONTH})))?)?(?(before)|(?: (?:at )*(?P<after>am|pm|night)\b)?)"
)


class Unread(Refused):
    """The text makes no sense, as against meaning something that is not allowed."""


def understood(
    text: str,
    language: Language,
    read: Callable[[str], T],
    shape: Callable[[str, Language], str],
    *,
    zoned: bool = False,
) -> T:
    """`read` takes English. `shape` makes that of a word-for-word reading, which may have a zone."""

    def english(spoken: Language) -> Iterator[str]:
        return (f"{shape(each, spoken)} {zone}" for each, zone in _readings(text, spoken, zoned))

    known, faults = vocabulary(language).knows(text), list[Refused]()
    if known and not vocabulary(ENGLISH).knows(text):
        found = _first(read, english(language), faults)
    else:
        as_typed = list[Refused]()
        found = _first(read, [text], as_typed) or _first(read, english(language), faults)
        faults = as_typed + faults if known else faults + as_typed
    accented = any(c.isalpha() and not c.isascii() for c in tidy(text))  # "à" is not English, though "a" is.
    if not found and (not known or (accented and vocabulary(ENGLISH).knows(text))):
        theirs = list[Refused]()
        found = [each for other in other_languages(language) for each in _first(read, english(other), theirs)]
        faults = theirs + faults
    if found and all(each == found[0] for each in found):
        return found[0]
    raise next((fault for fault in faults if not isinstance(fault, Unread)), faults[-1])


def _first(read: Callable[[str], T], readings: Iterable[str], faults: list[Refused]) -> list[T]:
    """What the first reading that makes sense means, unless that is refused."""
    try:
        for reading in readings:
            try:
                return [read(reading)]
            except Unread as fault:
                faults.append(fault)
    except Refused as fault:
        faults.append(fault)
    return []


def readings_of(text: str, language: Language) -> list[str]:
    """Word for word, with each date in the English order."""
    text = re.sub(r"(?<=[0-9])am\b", " in the morning", folded(text))  # German has another "am".
    known = vocabulary(language)
    found = known.readings(text if known.knows(text) else _with_digits(text))
    for pattern, english in _REWRITES:
        found = [re.sub(pattern, english, reading).strip() for reading in found]
    return found


def _with_digits(text: str) -> str:
    """A numeral that stands alone, as in 一週間."""
    numerals = "".join({c for c in text if c.isnumeric() and c.isalpha()})
    if not numerals:
        return text
    alone = rf"(?<![0-9{numerals}])[{numerals}](?![0-9{numerals}])"
    return re.sub(alone, lambda found: f"{unicodedata.numeric(found[0]):.0f}", text)


def _readings(text: str, language: Language, zoned: bool) -> Iterator[tuple[str, str]]:
    knows = vocabulary(language).knows
    if knows(text) or knows(_with_digits(text)):
        yield from product(readings_of(text, language), [""])
    elif zoned:
        for time, place in _times_and_places(folded(text)):
            if knows(time) and (zone := zone_called(place, language)):
                yield from product(readings_of(time, language), [zone_in_words(zone)])
                return


def _times_and_places(text: str) -> list[tuple[str, str]]:
    """The longest place first, since El Salvador is not Salvador."""
    cuts = [found.start() for found in re.finditer(r"(?<![a-z0-9:])|(?<=[0-9])(?![0-9:])| ", text)]
    pairs = chain.from_iterable(((text[:cut], text[cut:]), (text[cut:], text[:cut])) for cut in cuts)
    return sorted((pair for pair in pairs if re.search("[0-9]", pair[0])), key=lambda pair: len(pair[0]))


def unfinished(text: str, language: Language) -> bool:
    """Whether its last word is still being typed, so that no other language need be loaded for it."""
    known, last = vocabulary(language), re.split(r"[ 0-9]", folded(text))[-1]
    return bool(last and not known.knows(last) and known.begun(last))


def without(reading: str, *small_words: str) -> str:
    return " ".join(word for word in reading.split() if word not in small_words)


def with_months_named(reading: str, language: Language, *, timed: bool = False) -> str:
    """In the language's order. English has two, so it needs a day over 12. `timed`: 8.10 may be a time."""

    def named(found: re.Match[str]) -> str:
        first, mark, second, third, stop = found.groups()
        may_be_a_time = timed and mark == "." and not (stop or re.search("[0-9]", reading[found.end() :]))
        if not third and (mark == "-" or may_be_a_time):
            return found[0]
        order = re.sub("[^yMd]", "", Locale.parse(language.locale).date_formats["short"].pattern)
        if third and (len(first) > 2 or (order[0] == "y" and len(third) < 3)):
            year, days = first, [(int(third), int(second))]
        else:
            year, days = third, [(int(first), int(second)), (int(second), int(first))]
            days = days if order.index("d") < order.index("M") else days[::-1]
        days = [(day, month) for day, month in days if 1 <= month <= 12 and 1 <= day <= 31]
        if not days or (language.locale == ENGLISH.locale and len(set(days)) > 1):
            return found[0]
        day, month = days[0]
        name = next(name for name, number in MONTHS.items() if number == month)
        return f"{day} {name} {'20' * (len(year) == 2)}{year}" if year else f"{day} {name}"

    return _NUMERIC_DATE.sub(named, reading)


def with_clocks(reading: str, *, exact: bool) -> str:
    """Times of day as 8:30pm or 20:30. With `exact`, 8 o'clock is on the 24-hour clock."""

    def written(found: re.Match[str]) -> str:
        hour, half = int(found["hour"]), found["before"] or found["after"]
        if not (half or found["oclock"]) or (half == "am" and hour > 12):
            return found[0]
        minute = f"{int(found['minute'] or found['past'] or 0):02}"
        if half == "night" and hour == 12 and minute == "00":
            return "midnight"
        if half and hour <= 12:
            late = half == "pm" or (half == "night" and 6 <= hour < 12)
            return f"{hour or 12}:{minute}{'pm' if late else 'am'}"
        return f"{found['hour']}:{minute}{'h' * exact}"

    return _CLOCK.sub(written, reading)


@cache
def vocabulary(language: Language) -> Vocabulary:
    return Vocabulary(_words(language), _words(ENGLISH), *map(shortened, map(_names, (language, ENGLISH))))


def _words(language: Language) -> Words:
    """A word's likelier meaning comes first: 3 日 is three days, and "mar" is March before it is Tuesday."""
    locale = Locale.parse(language.locale)
    for unit, length, count in product(("second", "minute", "hour", "day", "week"), _LENGTHS, (1, 2, 5)):
        yield re.sub("[0-9]", "", format_unit(count, f"duration-{unit}", length, locale=locale)), f"{unit}s"
    for unit, seconds in (("seconds", 1), ("minutes", MINUTE), ("hours", HOUR), ("days", DAY)):
        yield re.sub("[0-9]", "", language.say(in_words(2 * seconds))), unit
    yield re.sub("[0-9]", "", format_unit(1, "duration-year", locale=locale)), "years"
    for marked, meaning in _LISTS.items():
        yield from listed(language, marked, meaning)
    yield from (("h", "hours"), ("h", "oclock"))
    for width in ("wide", "abbreviated"):
        yield from _names(language, width)
        for period, name in locale.day_periods["format"][width].items():
            if name.lower() not in ("am", "pm"):
                yield name, _PERIODS.get(kind := period.rstrip("12"), kind)


def _names(language: Language, width: str = "wide") -> Words:
    locale = Locale.parse(language.locale)
    for name, number in MONTHS.items():
        month = locale.months["format"][width][number]
        yield from ((month, name), (re.sub("^(?=[0-9][^0-9])", "0", month), name))
    for name, number in WEEKDAYS.items():
        yield locale.days["format"][width][number], name
