"""Every way to read some words as a day and a time of day, with no word left over.

A reading is cut into pieces, such as a weekday or a clock time. Each piece fills fields of a `Said`, and no
field is filled twice.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from babel import Locale

from bot.times.clock_times import PARTS_OF_THE_DAY, WHOLE_DAY, Clock
from bot.times.lexicon import MONTHS, WEEKDAYS
from render.language import ENGLISH, Language


class Date(NamedTuple):
    day: int
    month: int | None = None
    year: int | None = None


@dataclass(frozen=True, slots=True)
class Said:
    """What one reading says of a day and a time."""

    clock: Clock | None = None
    parts: tuple[str, ...] = ()
    """Parts of the day."""
    part_follows_clock: bool = False
    days_ahead: int | None = None
    weekday: int | None = None
    which: str = ""
    """Which such weekday: next, last or next week."""
    date: Date | None = None
    iso: bool = False
    """Whether the date was written as 2027-01-03, after which a time is on the 24-hour clock."""
    begins: bool = False
    ends: bool = False

    @property
    def names_a_day(self) -> bool:
        return (self.days_ahead, self.weekday, self.date) != (None, None, None)


class _Context(NamedTuple):
    """What is around a piece."""

    before: str
    after: list[str]
    filled: dict[str, Any]
    language: Language


_Fields = Iterator[dict[str, Any]]
_Piece = Callable[[re.Match[str], _Context], _Fields]

_PIECES: list[tuple[re.Pattern[str], _Piece]] = []
_LONGEST_PIECE, _MOST_WORDS = 8, 24
_NEAR_DAYS = {"ereyesterday": -2, "yesterday": -1, "today": 0, "tomorrow": 1, "overmorrow": 2}
_NAMED_HOURS = {"a": 1, "noon": 12, "midnight": 24}
_FRACTIONS = {"half": 30, "quarter": 15, "3 quarter": 45}
_THIRTY_HOUR_CLOCK = ("ja",)
"""Languages in which 25時 is one in the morning of the next day."""

_MONTH, _DAY, _YEAR = rf"(?P<month>{'|'.join(MONTHS)})", r"(?P<day>[0-9]{1,2})", r"(?P<year>[0-9]{4})"
_HOUR = r"(?P<hour>[0-9]{1,2}|a|noon|midnight)"
_MARK, _HALF = r"(?: (?P<mark>h|oclock|hourmark))?", r"(?: (?P<half>am|pm))?"
_AMOUNT = r"(?:(?:a )?(?P<fraction>half|quarter|3 quarter)|(?P<count>[0-9]{1,2})(?P<unit> minutes)?)"


def parse(reading: str, language: Language) -> list[Said]:
    reading = re.sub(rf"(?:[-/] )?\b{_MONTH}\b(?: [-/])?", r" \g<month> ", reading).replace(",", " ")
    words = reading.replace("@", " at ").split()
    if len(words) > _MOST_WORDS:
        return []
    found = (Said(**fields) for fields in _cuts(words, 0, {}, language))
    return [said for said in dict.fromkeys(found) if said.weekday is not None or not said.which]


def _cuts(words: list[str], start: int, filled: dict[str, Any], language: Language) -> _Fields:
    """The fields of each way to cut the words from `start` on into pieces."""
    if start == len(words):
        yield filled
    for end in range(start + 1, min(start + _LONGEST_PIECE, len(words)) + 1):
        text = " ".join(words[start:end])
        context = _Context(words[start - 1] if start else "", words[end:], filled, language)
        for pattern, piece in _PIECES:
            if found := pattern.fullmatch(text):
                for fields in piece(found, context):
                    if all(_may_fill(name, value, filled) for name, value in fields.items()):
                        yield from _cuts(words, end, filled | fields, language)


def _may_fill(name: str, value: object, filled: dict[str, Any]) -> bool:
    """Only a few things may be said twice, as in "today, this evening" or "back until Friday"."""
    may_repeat = (name, value) in (("days_ahead", 0), ("ends", True))
    return name not in filled or name == "parts" or (may_repeat and filled[name] == value)


def _piece(*patterns: str) -> Callable[[_Piece], _Piece]:
    def register(piece: _Piece) -> _Piece:
        _PIECES.extend((re.compile(pattern), piece) for pattern in patterns)
        return piece

    return register


@_piece("at|the|-|from|until|back")
def _small_word(found: re.Match[str], context: _Context) -> _Fields:
    if found[0] in ("from", "until", "back"):
        yield {"begins" if found[0] == "from" else "ends": True}
    elif found[0] == "at" or (context.after and (found[0] == "the" or context.before)):
        yield {}


@_piece("this")
def _this(found: re.Match[str], context: _Context) -> _Fields:
    """This evening is today's, but "esta madrugada" is the next."""
    word = next((word for word in context.after if word != "at"), "")
    if word in (*WEEKDAYS, "next", "dawn"):
        yield {}
    elif word in (*PARTS_OF_THE_DAY, "morn"):
        yield {"days_ahead": 0}


@_piece("|".join(_NEAR_DAYS))
def _near_day(found: re.Match[str], context: _Context) -> _Fields:
    if found[0] != "tomorrow" or context.before not in WEEKDAYS:  # "Freitag Morgen" is Friday morning.
        yield {"days_ahead": _NEAR_DAYS[found[0]]}


@_piece(
    r"(?P<way>in|ago) (?P<count>[0-9]{1,4}|a) (?P<unit>days|weeks)",
    r"(?P<count>[0-9]{1,4}|a) (?P<unit>days|weeks) (?P<way>in|ago)",
)
def _counted_days(found: re.Match[str], context: _Context) -> _Fields:
    days = int(found["count"].replace("a", "1")) * (7 if found["unit"] == "weeks" else 1)
    yield {"days_ahead": days if found["way"] == "in" else -days}


@_piece("|".join(WEEKDAYS))
def _weekday(found: re.Match[str], context: _Context) -> _Fields:
    yield {"weekday": WEEKDAYS[found[0]]}


@_piece("next|last|next weeks|weeks next")
def _which_weekday(found: re.Match[str], context: _Context) -> _Fields:
    yield {"which": "next week" if "weeks" in found[0] else found[0]}


@_piece(
    rf"{_DAY}(?:\.| th)? (?:at |the )?{_MONTH}(?: (?:at |the )?{_YEAR}\.?)?",
    rf"{_MONTH} (?:the )?{_DAY}(?:\.| th)?(?: {_YEAR}\.?)?",
    rf"{_YEAR}(?: years)? {_MONTH} {_DAY}(?: th)?",
)
def _date_in_words(found: re.Match[str], context: _Context) -> _Fields:
    year = int(found["year"]) if found["year"] else None
    yield {"date": Date(int(found["day"]), MONTHS[found["month"]], year)}


@_piece(rf"{_DAY}(?P<ordinal>\.| th)?")
def _day_of_the_month(found: re.Match[str], context: _Context) -> _Fields:
    if 1 <= int(found["day"]) <= 31 and (found["ordinal"] or context.before in ("the", *WEEKDAYS)):
        yield {"date": Date(int(found["day"]))}


@_piece(r"([0-9]{1,4})([./-])([0-9]{1,2})(?:\2([0-9]{1,4}))?(\.)?")
def _date_in_digits(found: re.Match[str], context: _Context) -> _Fields:
    """In the language's order, or else in the other. English has both, so 3/1 has two meanings."""
    first, mark, second, third, stop = found.groups()
    if not third and (mark == "-" or (mark == "." and not stop and context.before == "at")):
        return  # 8-10 is a range, and "at 8.10" is a time.
    order = re.sub("[^yMd]", "", Locale.parse(context.language.locale).date_formats["short"].pattern)
    if third and (len(first) > 2 or (order[0] == "y" and len(third) < 3)):
        year, days = first, [(int(third), int(second))]
    else:
        year, days = third, [(int(first), int(second)), (int(second), int(first))]
        days = days if order.index("d") < order.index("M") else days[::-1]
    days = [(day, month) for day, month in days if 1 <= month <= 12 and 1 <= day <= 31]
    if year and len(year) not in (2, 4):
        return
    for day, month in days if context.language.locale == ENGLISH.locale else days[:1]:
        date = Date(day, month, int(year) + (2000 if len(year) == 2 else 0) if year else None)
        yield {"date": date, "iso": len(first) == 4 and mark == "-"}


@_piece(rf"(?:(?:in|for) (?:at |the )?)?(?P<part>morn|{'|'.join(PARTS_OF_THE_DAY)})")
def _part_of_the_day(found: re.Match[str], context: _Context) -> _Fields:
    part, parts = found["part"], context.filled.get("parts", ())
    if len(parts) > 1 or (part == "morn" and context.before not in ("this", *_NEAR_DAYS, *WEEKDAYS)):
        return
    fields = {"parts": (*parts, "morning" if part == "morn" else part)}
    follows_clock = [*context.filled][-1:] == ["clock"] and context.before != "this"
    yield fields if parts else fields | {"part_follows_clock": follows_clock}


@_piece(rf"{_HOUR}(?:[:.](?P<minute>[0-5][0-9])(?::00)?)?(?P<stop>\.)?{_MARK}{_HALF}")
def _clock(found: re.Match[str], context: _Context) -> _Fields:
    """8, 8:30pm, 20.30 Uhr or noon."""
    alone = found["hour"] not in ("noon", "midnight") and not (
        found["minute"] or found["mark"] or found["half"]
    )
    bare = alone and context.before not in ("at", "from")
    if (found["stop"] and context.after) or (alone and context.before == "the"):
        return
    if bare and (found["hour"] == "a" or (context.after and context.after[0] in (*MONTHS, *WEEKDAYS))):
        return
    yield from _clock_at(found, context, int(found["minute"] or 0), bare=bare)


@_piece(rf"(?P<hour>[0-9]{{1,2}})(?P<minute>[0-5][0-9]){_MARK}{_HALF}")
def _compact_clock(found: re.Match[str], context: _Context) -> _Fields:
    """1930. Beside a date, 2027 is its year."""
    beside_a_date = "date" in context.filled or {*context.after} & {*MONTHS}
    if not (re.fullmatch("20[1-9][0-9]", found[0]) and beside_a_date):
        yield from _clock_at(found, context, int(found["minute"]), compact=True)


@_piece(rf"{_HOUR}{_MARK} (?:(?P<sign>and|minus) (?:the )?)?{_AMOUNT}(?P<ago> ago)?{_HALF}")
def _hour_then_minutes(found: re.Match[str], context: _Context) -> _Fields:
    """20h30, eight thirty, las 8 y cuarto, 8時5分前."""
    plain_minutes = found["count"] and (found["unit"] or len(found["count"]) == 2)
    if found["sign"] or plain_minutes:
        minutes = _FRACTIONS.get(found["fraction"]) or int(found["count"])
        early = found["sign"] == "minus" or found["ago"]
        may_be_a_range = found["sign"] == "and" and context.filled.get("begins") and not found["fraction"]
        yield from _clock_at(found, context, -minutes if early else minutes, doubtful=bool(may_be_a_range))


@_piece(rf"{_AMOUNT} (?P<sign>past|to) (?:at )?{_HOUR}{_MARK}{_HALF}")
def _minutes_then_hour(found: re.Match[str], context: _Context) -> _Fields:
    """Half past 8, Viertel vor neun."""
    minutes, early = _FRACTIONS.get(found["fraction"]) or int(found["count"]), found["sign"] == "to"
    may_be_a_range = early and not (found["fraction"] or found["unit"])
    yield from _clock_at(found, context, -minutes if early else minutes, doubtful=may_be_a_range)


def _clock_at(found: re.Match[str], context: _Context, minutes: int, **form: bool) -> _Fields:
    """The clock time of a piece, if there is such a time."""
    typed, mark, half = found["hour"], found["mark"] or "", found["half"] or ""
    hour = _NAMED_HOURS.get(typed) or int(typed)
    if typed in ("noon", "midnight"):
        if mark or half:
            return
        mark, half = "name", "pm" if typed == "noon" else ""
    elif half == "pm" and 12 < hour < 24:
        half = ""  # 20:00 pm says the same thing twice.
    long_day = mark == "hourmark" and context.language.locale in _THIRTY_HOUR_CLOCK
    exists = hour * 60 + minutes <= WHOLE_DAY or mark == "name" or (long_day and hour < 30)
    if exists and abs(minutes) < 60 and not (half and hour > 12):
        yield {"clock": Clock(hour, minutes, half, mark, padded=typed.startswith("0"), **form)}
