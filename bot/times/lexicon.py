"""Each language's words for times, and the English word that the readers know each by.

Babel loads a megabyte for each language, so use this off the event loop.
"""

import re
from functools import cache
from itertools import product
from typing import Literal

from babel import Locale
from babel.units import format_unit
from num2words import CONVERTER_CLASSES, num2words

from bot.model.numbers import DAY, HOUR, MINUTE
from bot.times import words
from bot.words.durations import in_words
from bot.words.vocabulary import Vocabulary, Words, listed, shortened
from render.language import ENGLISH, Language
from rules.phrases import _

MONTHS = {name.lower(): number for number, name in Locale("en").months["format"]["wide"].items()}
WEEKDAYS = {name.lower(): number for number, name in Locale("en").days["format"]["wide"].items()}

_PARTS_OF_THE_DAY: dict[str, str | None] = {
    **dict.fromkeys((words.DAWN, words.MORNING, words.MORN, words.FORENOON, words.DAYTIME, words.NOON)),
    **dict.fromkeys((words.AFTERNOON, words.EVENING, words.NIGHT)),
    words.LATE_NIGHT: "overnight",
}
_LISTS: dict[str, str | None] = {
    **dict.fromkeys((words.SECONDS, words.MINUTES, words.HOURS, words.DAYS, words.WEEKS)),
    **dict.fromkeys((words.ONE, words.ORDINAL, words.HALF, words.QUARTER, words.PAST, words.TO, words.MINUS)),
    **dict.fromkeys((words.AND, words.AT, words.THE, words.THIS, words.IN, words.FOR, words.AGO)),
    **dict.fromkeys((words.FROM, words.UNTIL, words.NEXT, words.LAST)),
    **dict.fromkeys((words.MIDNIGHT, words.TODAY, words.TOMORROW, words.YESTERDAY)),
    **dict.fromkeys((words.OFF, words.NO_CLOCK, words.BY_HAND, words.FULL, words.WHEN_FULL, words.BACK)),
    **_PARTS_OF_THE_DAY,
    words.AND_A_HALF: "and half",
    words.O_CLOCK: "oclock",
    words.HOUR_MARK: "hourmark",
    words.IN_TWO_DAYS: "overmorrow",
    words.TWO_DAYS_AGO: "ereyesterday",
    _("off"): None,
    _("no clock"): None,
}
"""Each list, and what its words mean where that is not its first."""
_WIDTHS: tuple[Literal["long", "short", "narrow"], ...] = ("long", "short", "narrow")
_NUMBERS = (*range(101), 120, 150, 180)


@cache
def vocabulary(language: Language) -> Vocabulary:
    """The language's own words, and then those of English."""
    spoken = dict.fromkeys((language, ENGLISH))
    return Vocabulary(_MARKS, *map(_words, spoken), *(shortened(_names(each)) for each in spoken))


_MARKS = (("h", "h"), ("p.m", "pm"), ("antemeridiem", "am"))
"""The same in every language. An "h" is both a length and the mark of a time of day."""


def _words(language: Language) -> Words:
    yield from _units(language)
    for marked, meaning in _LISTS.items():
        yield from listed(language, marked, meaning)
    for shorthand in language.say(words.SHORTHANDS).split("|"):
        yield shorthand.partition("=")[::2]
    yield from _names(language)
    yield from _names(language, "abbreviated")
    yield from _numbers(language)
    yield from _compounds(language)
    if language == ENGLISH:
        yield "a.m", "am"


def _units(language: Language) -> Words:
    locale = Locale.parse(language.locale)
    for unit, width, count in product(("second", "minute", "hour", "day", "week"), _WIDTHS, (1, 2, 5)):
        yield re.sub("[0-9]", "", format_unit(count, f"duration-{unit}", width, locale=locale)), f"{unit}s"
    for unit, seconds in (("seconds", 1), ("minutes", MINUTE), ("hours", HOUR), ("days", DAY)):
        yield re.sub("[0-9]", "", language.say(in_words(2 * seconds))), unit
    yield re.sub("[0-9]", "", format_unit(1, "duration-year", locale=locale)), "years"


def _names(language: Language, width: str = "wide") -> Words:
    """Months and weekdays. A month that is a number, as 1月 is, may also be 01月 or 一月."""
    locale = Locale.parse(language.locale)
    for name, number in MONTHS.items():
        month = locale.months["format"][width][number]
        yield month, name
        for form in (f"{number:02}", *_spelt(number, language)):
            yield month.replace(str(number), form), name
    for name, number in WEEKDAYS.items():
        yield locale.days["format"][width][number], name


def _spelt(number: int, language: Language, kind: str = "cardinal") -> list[str]:
    """The number in words, or nothing in a language that num2words lacks."""
    known = language.locale in CONVERTER_CLASSES
    return [num2words(number, lang=language.locale, to=kind)] if known else []


def _numbers(language: Language) -> Words:
    """A number that ends in "one" may end in any form of it, as "vingt et une" does."""
    one = "".join(_spelt(1, language))
    for number in _NUMBERS:
        for word in _spelt(number, language):
            yield word, str(number)
            if number > 1 and word.endswith(one):
                for form in language.say(words.ONE).split("|"):
                    yield word.removesuffix(one) + form, str(number)
    for day in range(1, 32):
        yield from product(_spelt(day, language, "ordinal"), [f"{day} th"])


def _compounds(language: Language) -> Words:
    """Words that German joins or inflects: Samstagabend, zweieinhalb, am dritten."""
    if language.locale != "de":
        return
    days = [(word, day) for word, day in _names(language) if day in WEEKDAYS]
    for marked, meaning in _PARTS_OF_THE_DAY.items():
        for (first, day), (second, part) in product(days, listed(language, marked, meaning)):
            yield first + second, f"{day} {part}"
    for number, half in product(range(2, 13), language.say(words.AND_A_HALF).split("|")):
        yield from ((word + half, f"{number}.5") for word in _spelt(number, language))
    for number in range(1, 32):
        for word, ending in product(_spelt(number, language, "ordinal"), "nr"):
            yield word + ending, f"{number} th"
