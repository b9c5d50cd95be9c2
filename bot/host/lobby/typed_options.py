"""A table's options as people type them, in a command or in the editor's form."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from bot.host.actor import clean_name
from bot.host.lobby.editing import require_room
from bot.model.errors import Refused
from bot.model.game import AnyGame
from bot.model.options import OPTIONS, Choice, Number, Option, Options, Pace, StartTime, Text
from bot.times.durations import read_pace
from bot.times.moments import read_start, start_to_type
from bot.words.durations import in_words
from render.language import Language
from rules.errors import quote
from rules.notation import tidy
from rules.phrases import _


def read_option(option: Option, typed: Any, zone: str, now: int, language: Language) -> Any:
    """The value that was typed or picked for an option. Raises Refused."""
    match option:
        case Text():
            return clean_name(typed, option.longest, otherwise="")
        case Pace():
            return read_pace(typed, language)
        case StartTime():
            return read_start(typed, zone, now, language)
        case Number():
            return read_number(str(typed), option.least, option.most)
        case Choice() if typed not in option.choices:
            raise Refused(_("{text} is not one of the choices.", text=quote(typed)))
    return typed


def read_number(typed: str, least: int, most: int) -> int:
    """A whole number in this range. Raises Refused."""
    text = tidy(typed).strip().replace("−", "-")
    if text.removeprefix("-").isdecimal() and least <= int(text) <= most:
        return int(text)
    raise Refused(
        _("{text} is not a number from {least} to {most}.", text=quote(text), least=least, most=most)
    )


def as_typed(options: Options, zone: str) -> dict[str, str]:
    """The options that the form holds, by name, as `read_option` reads them."""

    def typed(option: Option, value: Any) -> str:
        if isinstance(option, StartTime):
            return start_to_type(value, zone)
        return in_words(value) if isinstance(option, Pace) else str(value)

    return {name: typed(option, getattr(options, name)) for name, option in OPTIONS.items() if option.label}


def read_form(
    game: AnyGame, entered: Mapping[str, str], zone: str, now: int, language: Language
) -> tuple[dict[str, Any], list[Refused]]:
    """The options that a form changes, and its faults. One slip does not lose the other fields."""
    changes, faults = dict[str, Any](), []
    for name, before in as_typed(game.options, zone).items():
        option, text = OPTIONS[name], entered.get(name, before)
        may_be_empty = isinstance(option, Text | StartTime)
        if text in (before, language.say(before)) or not (text.strip() or may_be_empty):
            continue
        try:
            change = {name: read_option(option, text, zone, now, language)}
            require_room(game, replace(game.options, **change))
            changes |= change
        except Refused as fault:
            faults.append(fault)
    return changes, faults
