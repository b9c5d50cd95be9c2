"""Selects and forms as plain values, and what people enter in them.

Like a button's, an id says all that it means, and `@on_tap` handles it. Nothing waits in memory.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import discord

from bot.chat.text import clip
from render.language import Language

MOST_OPTIONS = 25
LONGEST_LABEL, LONGEST_NOTE = 45, 100


@dataclass(frozen=True, slots=True)
class Select:
    """A select of one option."""

    label: str
    id: str
    options: Mapping[str, str]
    """What to show, by the value that it stands for."""
    chosen: str | None = None

    def in_language(self, language: Language) -> discord.ui.Item[Any]:
        options = _options(self.options, [self.chosen], language)
        return discord.ui.Select(custom_id=self.id, placeholder=language.say(self.label), options=options)


@dataclass(frozen=True, slots=True)
class MultiSelect:
    """A select of any number of its options, or none."""

    label: str
    id: str
    options: Mapping[str, str]
    chosen: tuple[str, ...] = ()

    def in_language(self, language: Language) -> discord.ui.Item[Any]:
        return discord.ui.Select(
            custom_id=self.id,
            placeholder=language.say(self.label),
            min_values=0,
            max_values=len(self.options),
            options=_options(self.options, self.chosen, language),
        )


def _options(
    options: Mapping[str, str], chosen: Collection[str | None], language: Language
) -> list[discord.SelectOption]:
    return [
        discord.SelectOption(
            label=clip(language.say(label), LONGEST_NOTE), value=value, default=value in chosen
        )
        for value, label in options.items()
    ]


@dataclass(frozen=True, slots=True)
class PeopleSelect:
    """A select of the server's people. It may be left empty."""

    label: str
    id: str
    chosen: tuple[int, ...] = ()
    most: int = MOST_OPTIONS

    def in_language(self, language: Language) -> discord.ui.Item[Any]:
        return discord.ui.UserSelect(
            custom_id=self.id,
            placeholder=language.say(self.label),
            min_values=0,
            max_values=self.most,
            default_values=[discord.Object(user) for user in self.chosen],
        )


@dataclass(frozen=True, slots=True)
class ChannelSelect:
    """A select of the server's channels of some kinds. It may be left empty."""

    label: str
    id: str
    kinds: tuple[discord.ChannelType, ...]
    chosen: tuple[int, ...] = ()
    most: int = MOST_OPTIONS

    def in_language(self, language: Language) -> discord.ui.Item[Any]:
        return discord.ui.ChannelSelect(
            custom_id=self.id,
            placeholder=language.say(self.label),
            channel_types=[*self.kinds],
            min_values=0,
            max_values=self.most,
            default_values=[discord.Object(channel) for channel in self.chosen],
        )


@dataclass(frozen=True, slots=True)
class RoleSelect:
    """A select of the server's roles. It may be left empty."""

    label: str
    id: str
    chosen: tuple[int, ...] = ()

    def in_language(self, language: Language) -> discord.ui.Item[Any]:
        return discord.ui.RoleSelect(
            custom_id=self.id,
            placeholder=language.say(self.label),
            min_values=0,
            max_values=MOST_OPTIONS,
            default_values=[discord.Object(role) for role in self.chosen],
        )


AnySelect = Select | MultiSelect | PeopleSelect | ChannelSelect | RoleSelect


@dataclass(frozen=True, slots=True)
class TextBox:
    label: str
    id: str
    text: str = ""
    note: str = ""
    longest: int = 100

    def in_language(self, language: Language) -> discord.ui.Item[Any]:
        text = clip(language.say(self.text), self.longest) or None
        return discord.ui.TextInput(custom_id=self.id, default=text, required=False, max_length=self.longest)


@dataclass(frozen=True, slots=True)
class Form:
    """What Discord calls a modal."""

    title: str
    id: str
    fields: tuple[TextBox | Select, ...]

    def in_language(self, language: Language) -> discord.ui.Modal:
        modal = discord.ui.Modal(title=clip(language.say(self.title), LONGEST_LABEL), custom_id=self.id)
        for field in self.fields:
            note = language.say(field.note) if isinstance(field, TextBox) else ""
            modal.add_item(
                discord.ui.Label(
                    text=clip(language.say(field.label), LONGEST_LABEL),
                    description=clip(note, LONGEST_NOTE) or None,
                    component=field.in_language(language),
                )
            )
        modal.stop()  # discord.py keeps no stopped modal.
        return modal


class Picked(NamedTuple):
    """Someone who was chosen in a select."""

    id: int
    is_bot: bool
    sees_channel: bool


def entered(interaction: discord.Interaction[Any]) -> dict[str, str]:
    """What a form's fields hold, by their ids. Handlers use `Reply.entered`, which outlasts a question."""
    fields = [label["component"] for label in _data(interaction).get("components", ())]
    return {field["custom_id"]: field.get("value") or "".join(field.get("values", ())) for field in fields}


def selected(interaction: discord.Interaction[Any]) -> list[str]:
    return list(_data(interaction).get("values", ()))


def picked(interaction: discord.Interaction[Any]) -> list[Picked]:
    known = _data(interaction).get("resolved", {})
    users, members = known.get("users", {}), known.get("members", {})
    return [
        Picked(int(id), users[id].get("bot", False), id in members and _sees_channel(members[id]))
        for id in selected(interaction)
        if id in users
    ]


def _sees_channel(member: Mapping[str, Any]) -> bool:
    """Discord gives a picked member's permissions in the channel."""
    return "permissions" not in member or discord.Permissions(int(member["permissions"])).view_channel


def _data(interaction: discord.Interaction[Any]) -> dict[str, Any]:
    return dict(interaction.data or {})
