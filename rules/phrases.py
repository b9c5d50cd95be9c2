"""Words for a player, kept as their parts so that they can be put into any language later.

A phrase is also the `str` of its English, which is what the public methods of `rules` have always returned.
So build a phrase from others only with the functions here: `+`, `join` and f-strings leave plain English.
`pybabel extract -k _n:1,2` finds every call of `_` and `_n`.
"""

from collections.abc import Iterable
from typing import Literal, Self, TypeVar


class Phrase(str):
    __slots__ = ()

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("A phrase is frozen.")


Value = str | int | float
"""A phrase, plain text or a number."""
ListStyle = Literal["commas", "and", "or"]
P = TypeVar("P", bound=Phrase)


class Sentence(Phrase):
    """English with named {places}. If it has a plural, the value `count` chooses the form."""

    __slots__ = ("plural", "template", "values")
    template: str
    plural: str | None
    values: tuple[tuple[str, Value], ...]

    def __new__(cls, template: str, plural: str | None, values: tuple[tuple[str, Value], ...]) -> Self:
        named = dict(values)
        form = plural if plural and abs(int(named["count"])) != 1 else template
        return _frozen(
            super().__new__(cls, form.format_map(named)), template=template, plural=plural, values=values
        )

    def __reduce__(self) -> tuple[object, ...]:
        return Sentence, (self.template, self.plural, self.values)


class Series(Phrase):
    """Things one after another: as a list in the language's own style, or with a separator between them."""

    __slots__ = ("items", "separator", "style")
    items: tuple[Value, ...]
    style: ListStyle | None
    separator: str

    def __new__(cls, items: tuple[Value, ...], style: ListStyle | None, separator: str = ", ") -> Self:
        texts = [*map(str, items)]
        if style in ("and", "or") and len(texts) > 1:
            texts[-2:] = [f"{texts[-2]} {style} {texts[-1]}"]
        return _frozen(
            super().__new__(cls, separator.join(texts)), items=items, style=style, separator=separator
        )

    def __reduce__(self) -> tuple[object, ...]:
        return Series, (self.items, self.style, self.separator)


def _frozen(phrase: P, **parts: object) -> P:
    for name, part in parts.items():
        object.__setattr__(phrase, name, part)
    return phrase


def _value(thing: object) -> Value:
    """A space, a tile or a move stands in a sentence as its notation."""
    return (
        thing
        if isinstance(thing, Phrase) or (isinstance(thing, int | float) and type(thing) in (int, float))
        else str(thing)
    )


def _(template: str, /, **values: object) -> Phrase:
    """A whole sentence, or a name. A number may have a format, as in {games:,} or {mean:.1f}."""
    return Sentence(template, None, tuple((name, _value(value)) for name, value in values.items()))


def _n(one: str, many: str, count: int, /, **values: object) -> Phrase:
    """A sentence whose form depends on a count, which it may show as {count}."""
    return Sentence(one, many, (("count", count), *((name, _value(value)) for name, value in values.items())))


def all_of(things: Iterable[object]) -> Phrase:
    """A, B and C."""
    return Series(tuple(map(_value, things)), "and")


def any_of(things: Iterable[object]) -> Phrase:
    """A, B or C."""
    return Series(tuple(map(_value, things)), "or")


def commas(things: Iterable[object]) -> Phrase:
    """A, B, C."""
    return Series(tuple(map(_value, things)), "commas")


def joined(separator: str, things: Iterable[object]) -> Phrase:
    """Whole sentences, lines or labels side by side. None and empty text are left out."""
    return Series(tuple(_value(thing) for thing in things if thing not in (None, "")), None, separator)
