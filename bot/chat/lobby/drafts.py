"""The options of a game that is still being chosen, as selects and as text that fits in their ids.

A draft is a comma-separated list of words, one for each option that was set: a choice's value, a pace in
seconds, or the name of a switch that is not at its default. All of them follow from `Options`.
"""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from bot.chat.buttons import tap
from bot.chat.forms import MultiSelect, Select
from bot.chat.lobby.post import pace_in_words
from bot.chat.text import once_said
from bot.model.errors import Advice, Refused
from bot.model.options import OPTIONS, Choice, Options, Switch
from bot.times.durations import LONGEST, PRESETS, SHORTEST
from rules.phrases import _


class _Setting(NamedTuple):
    option: str
    value: object
    label: str


def _declared_settings() -> dict[str, _Setting]:
    found: dict[str, _Setting] = {}
    for name, option in OPTIONS.items():
        if isinstance(option, Choice):
            found |= {value: _Setting(name, value, label) for value, label in option.choices.items()}
        elif isinstance(option, Switch):
            flipped = not getattr(Options(), name)
            label = once_said(
                lambda said: said[:1].upper() + said[1:], option.notes.get(flipped, option.help)
            )
            found[name] = _Setting(name, flipped, label)
    return found


_SETTINGS = _declared_settings()
_EXTRAS = {
    word: setting.label
    for word, setting in _SETTINGS.items()
    if not OPTIONS[setting.option].label and setting.value != getattr(Options(), setting.option)
}
"""The departures from the default of the options that have no select of their own."""


def read_draft(draft: str) -> dict[str, Any]:
    """The options that a draft sets, by name."""
    values: dict[str, Any] = {}
    for word in filter(None, draft.split(",")):
        if word in _SETTINGS:
            values[_SETTINGS[word].option] = _SETTINGS[word].value
        elif word.isdecimal() and SHORTEST <= int(word) <= LONGEST:
            values["pace"] = int(word)
        else:
            raise Refused(_("I do not know that button."), Advice.START_A_GAME)
    return values


def with_words(draft: str, words: Collection[str]) -> str:
    return ",".join(filter(None, (draft, *words)))


def choice_select(verb: str, draft: str, name: str) -> Select:
    """A select for one of the options that are a `Choice`."""
    option = OPTIONS[name]
    assert isinstance(option, Choice)
    chosen = read_draft(draft).get(name, getattr(Options(), name))
    return Select(option.label or option.help, _id(verb, name, draft, option.choices), option.choices, chosen)


def pace_select(verb: str, draft: str, pace: int) -> Select:
    paces = pace_choices(pace)
    return Select(OPTIONS["pace"].label, _id(verb, "pace", draft, paces), paces, str(pace))


def pace_choices(current: int) -> Mapping[str, str]:
    return {str(seconds): pace_in_words(seconds) for seconds in sorted({*PRESETS, LONGEST, current})}


def extras_select(verb: str, draft: str) -> MultiSelect:
    chosen = tuple(word for word in draft.split(",") if word in _EXTRAS)
    return MultiSelect(_("More options"), _id(verb, "extras", draft, _EXTRAS), _EXTRAS, chosen)


def _id(verb: str, select: str, draft: str, own_words: Collection[str]) -> str:
    """A select's id holds the rest of the draft, to which its handler adds what was picked."""
    return tap(verb, select, ",".join(word for word in draft.split(",") if word not in own_words))
