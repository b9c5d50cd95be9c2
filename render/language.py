"""Putting phrases into a language. There is no current language: whoever writes words is given one."""

import datetime
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from gettext import NullTranslations
from string import Formatter
from typing import Self

from babel import Locale
from babel.dates import format_date
from babel.lists import format_list
from babel.numbers import get_decimal_symbol, get_group_symbol

from rules.phrases import Listing, Phrase, Sentence, Series, Value, _

Catalogue = Callable[[str], NullTranslations]
"""Loads the translations for a locale."""

# Our English is not quite any locale's: it has no comma before "and", and puts the day before "Sep".
_LIST_LOCALES = {"en": "en_GB"}
_DATE_FORMATS = {"en": "d MMM y"}


def _untranslated(locale: str) -> NullTranslations:
    return NullTranslations()


@cache
def _loaded(catalogue: Catalogue, locale: str) -> NullTranslations:
    return catalogue(locale)


_locale = cache(Locale.parse)


@dataclass(frozen=True, slots=True)
class Language:
    locale: str
    catalogue: Catalogue = _untranslated

    def say(self, words: Value, escape: Callable[[str], str] = str) -> str:
        """Translate a phrase. Plain text, even inside a phrase, only goes through `escape`."""
        if escape is str and self == ENGLISH:
            return str(words)
        if isinstance(words, Sentence):
            translations, values = _loaded(self.catalogue, self.locale), words.values
            if words.plural:
                template = translations.ngettext(words.template, words.plural, abs(int(values["count"])))
            else:
                template = translations.gettext(words.template)
            return "".join(
                text + (self._place(values[name], form or "", escape) if name else "")
                for text, name, form, _conversion in Formatter().parse(template)
            )
        if isinstance(words, Deferred):
            return words.make(self)
        if isinstance(words, Series):
            return self.say(words.separator).join(self.say(item, escape) for item in words.items)
        if isinstance(words, Listing):
            items = [self.say(item, escape) for item in words.items]
            locale = _locale(_LIST_LOCALES.get(self.locale, self.locale))
            return format_list(items, "or" if words.conjunction == "or" else "standard", locale)
        return escape(words) if isinstance(words, str) else self.number(words, "")

    def _place(self, value: Value, form: str, escape: Callable[[str], str]) -> str:
        return self.say(value, escape) if isinstance(value, str) else self.number(value, form)

    def number(self, number: float, form: str) -> str:
        """Format a number by one of Python's formats, with this language's thousands and decimal signs."""
        if not form and isinstance(number, int):
            return str(number)
        locale = _locale(self.locale)
        return format(number, form).translate(
            {ord(","): get_group_symbol(locale), ord("."): get_decimal_symbol(locale)}
        )

    def ordinal(self, number: int) -> str:
        # Translators: each is for one of CLDR's classes of ordinal: one, two, few, and all the others.
        forms = {"one": _("{n}st", n=number), "two": _("{n}nd", n=number), "few": _("{n}rd", n=number)}
        return self.say(forms.get(_locale(self.locale).ordinal_form(number)) or _("{n}th", n=number))

    def date(self, day: datetime.date) -> str:
        """Format a date, as in 5 Jan 2026."""
        return format_date(day, _DATE_FORMATS.get(self.locale, "medium"), _locale(self.locale))


ENGLISH = Language("en")


class Deferred(Phrase):
    """A phrase that is made by a function of the language, such as a date or an ordinal."""

    make: Callable[[Language], str]

    def __new__(cls, make: Callable[[Language], str]) -> Self:
        return super().__new__(cls, make(ENGLISH), make=make)
