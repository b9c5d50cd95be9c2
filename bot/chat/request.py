"""A command or a form with its values, which can be written as text and carried out again later."""

import json
import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import discord
from discord import app_commands

from bot.chat import forms
from bot.model.errors import Unclear

_VALUE = re.compile(r'([^\s:]+):("(?:\\.|[^"\\])*"|\S+)')


class Request(NamedTuple):
    name: str
    """A command, such as "/rail new", or the id of a form, select or button."""
    values: Mapping[str, Any]
    """By option or field. A person, role or channel is its id."""

    @property
    def is_command(self) -> bool:
        return self.name.startswith("/")

    def field_of(self, unclear: Unclear) -> str | None:
        """The option or field that a question is about. An empty text asks for one that was left out."""
        fields, usual = (
            [name for name, value in self.values.items() if value == unclear.text],
            unclear.wanted.value,
        )
        if usual in fields or not (fields or unclear.text):
            return usual
        return fields[0] if fields else None

    def with_value(self, field: str, text: str) -> "Request":
        return self._replace(values={**self.values, field: text})

    def only_for(self, questions: Iterable[Unclear]) -> "Request":
        """Just the fields that are in question, for a form that has already saved its others."""
        fields = {*map(self.field_of, questions)}
        return self._replace(values={name: value for name, value in self.values.items() if name in fields})

    def written(self) -> str:
        values = (f"{name}:{json.dumps(value, ensure_ascii=False)}" for name, value in self.values.items())
        return f"{self.name}\n{' '.join(values)}"


def read_request(written: str) -> Request:
    name, _, values = written.partition("\n")
    return Request(name, {field: json.loads(value, strict=False) for field, value in _VALUE.findall(values)})


def request_of(interaction: discord.Interaction[Any]) -> Request:
    if isinstance(interaction.command, app_commands.Command):
        values = {name: getattr(value, "id", value) for name, value in interaction.namespace}
        return Request(f"/{interaction.command.qualified_name}", values)
    return Request(interaction.custom_id or "", forms.entered(interaction))
