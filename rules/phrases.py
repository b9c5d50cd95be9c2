"""Words for a player, kept as their parts so that they can be put into any language later.

A phrase is also the `str` of its English, so that a program which uses `rules` can print it as it is.
So build a phrase from others only with the functions here: `+`, `join` and f-strings leave plain English.
`pybabel extract -k _n:1,2` finds every call of `_` and `_n`.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, Self, cast


class Phrase(str):
    """An English string that also holds the parts needed to translate it, as its subclass declares them."""

    def __new__(cls, english: str, **parts: object) -> Self:
        phrase = super().__new__(cls, english)
        vars(phrase).update(parts)
        return phrase

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("A phrase is frozen.")


Value = str | int | float
"""A phrase, plain text or a number."""
Conjunction = Literal["and", "or"]


class Sentence(Phrase):
    """English with named {places}. If it has a plural, the value `count` chooses the form."""

    template: str
    plural: str | None
    values: dict[str, Value]


class Listing(Phrase):
    """Things in a list, which each language joins in its own way."""

    items: tuple[Value, ...]
    conjunction: Conjunction


class Series(Phrase):
    """Things with a separator between them."""

    items: tuple[Value, ...]
    separator: str


def _value(thing: object) -> Value:
    """Keep a phrase or a number as it is, and turn anything else, such as a tile, into its notation."""
    return cast(Value, thing) if isinstance(thing, Phrase) or type(thing) in (int, float) else str(thing)


def _(template: str, /, **values: object) -> Phrase:
    """Make a phrase of a whole sentence or a name. A number may have a format, as in {games:,}."""
    if not values:
        return _fixed(template)
    named = dict(zip(values, map(_value, values.values()), strict=True))
    return Sentence(template.format_map(named), template=template, plural=None, values=named)


@lru_cache(maxsize=2048, typed=True)
def _fixed(template: str) -> Phrase:
    return Sentence(template.format(), template=template, plural=None, values={})


def _n(one: str, many: str, count: int, /, **values: object) -> Phrase:
    """A sentence whose form depends on a count, which it may show as {count}."""
    named = {"count": count} | {name: _value(value) for name, value in values.items()}
    english = one if abs(count) == 1 else many
    return Sentence(english.format_map(named), template=one, plural=many, values=named)


def _listing(things: Iterable[object], conjunction: Conjunction) -> Phrase:
    items = tuple(map(_value, things))
    texts = [*map(str, items)]
    texts[-2:] = [f" {conjunction} ".join(texts[-2:])]
    return Listing(", ".join(texts), items=items, conjunction=conjunction)


def all_of(things: Iterable[object]) -> Phrase:
    """List things as "A, B and C"."""
    return _listing(things, "and")


def any_of(things: Iterable[object]) -> Phrase:
    """List things as "A, B or C"."""
    return _listing(things, "or")


def joined(separator: str, things: Iterable[object]) -> Phrase:
    """Join whole sentences, lines or labels with a separator, leaving out None and empty text."""
    items = tuple([_value(thing) for thing in things if thing is not None and thing != ""])
    return Series(separator.join(map(str, items)), items=items, separator=separator)


# Translators: this stands between the things of a list that has no "and".
_COMMA = _(", ")


def commas(things: Iterable[object]) -> Phrase:
    """List things as "A, B, C"."""
    return joined(_COMMA, things)
