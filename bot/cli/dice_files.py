"""Reading the file that `simulate --dice` names: one game a line, or a record."""

import re
from pathlib import Path
from typing import NamedTuple

from bot.cli.output import fail
from rules import BASE, Longest, Roll, RulesError, Variant, read_record
from rules.notation import tidy, words_of
from rules.reader import decode

_ROUND_LINE = re.compile(r"^[\s`]*round\s*\d+\s*[:=]", re.IGNORECASE)


class Deals(NamedTuple):
    """The rolls of some games, and the rules to play them by."""

    variant: Variant
    longest: Longest
    games: list[tuple[Roll, ...]]


def read_dice(file: Path, variant: Variant | None, longest: Longest | None) -> Deals:
    """`variant` and `longest` are those asked for, if any. A record supplies its own."""
    try:
        text = decode(file.read_bytes())
        if not any(_ROUND_LINE.match(tidy(line)) for line in text.splitlines()):
            return Deals(variant or BASE, longest or Longest.CLASSIC, _lines(file, text, variant or BASE))
        record = read_record(text)
    except OSError as error:
        fail(f"Cannot read {file}: {error.strerror}.")
    except RulesError as error:
        fail(f"{file}: {error}")
    if variant not in (None, record.variant):
        fail(f"{file} is a record of {record.variant.name}. Leave out --variant.")
    return Deals(record.variant, longest or record.longest, [record.rolls])


def _lines(file: Path, text: str, variant: Variant) -> list[tuple[Roll, ...]]:
    games = []
    for number, line in enumerate(text.splitlines(), 1):
        rounds = [words for part in line.split("|") if (words := words_of(part))]
        if not rounds or rounds[0][0].startswith("#"):
            continue
        if len(rounds) != variant.rounds:
            fail(f"{file}: line {number} has {len(rounds)} rounds, and {variant.name} has {variant.rounds}.")
        try:
            games.append(tuple(map(variant.read_roll, rounds)))
        except RulesError as error:
            fail(f"{file}: line {number}: {error}")
    return games or fail(f"{file} holds no games.")
