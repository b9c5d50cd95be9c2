"""Gives a slash command a table's options, from their declarations."""

import asyncio
import inspect
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from discord import app_commands

from bot.chat.command_options import ShortText, choices_for, help_for
from bot.chat.reply import Reply
from bot.chat.times.suggestions import paces, starts
from bot.host import preferences
from bot.host.lobby.typed_options import read_option
from bot.model.errors import Advice, Refused
from bot.model.options import OPTIONS, Choice, Number, Option, Options, Pace, StartTime, Switch, Text
from rules.phrases import _

Callback = TypeVar("Callback", bound=Callable[..., Any])

_SUGGESTIONS = {Pace: paces, StartTime: starts}


def with_table_options(callback: Callback) -> Callback:
    """Replaces a callback's `**given` with one optional parameter for each of a table's options."""
    first, *own, _given = inspect.signature(callback).parameters.values()
    added = [
        inspect.Parameter(
            name, inspect.Parameter.POSITIONAL_OR_KEYWORD, default=None, annotation=_annotation(option) | None
        )
        for name, option in OPTIONS.items()
    ]
    callback.__signature__ = inspect.Signature([first, *added, *own])  # type: ignore[attr-defined]
    kinds = OPTIONS.items()
    app_commands.describe(**{name: help_for(name) for name in OPTIONS})(callback)
    app_commands.choices(**{name: choices_for(name) for name, each in kinds if isinstance(each, Choice)})(
        callback
    )
    suggestions = {name: _SUGGESTIONS[type(each)] for name, each in kinds if type(each) in _SUGGESTIONS}
    return app_commands.autocomplete(**suggestions)(callback)


def _annotation(option: Option) -> Any:
    ranged: Any = app_commands.Range
    match option:
        case Switch():
            return bool
        case Choice():
            return str
        case Number():
            return ranged[int, option.least, option.most]
        case Text():
            return ranged[str, 1, option.longest]
    return ShortText


async def read_options(reply: Reply, given: Mapping[str, Any]) -> Options:
    """The options that a command was given. The pace is otherwise the server's."""
    if not (guild_id := reply.actor.guild_id):
        raise Refused(_("A table needs a server that has added me."), Advice.SOLO_INSTEAD)
    zone, now = await preferences.zone_of(reply.games, reply.actor), reply.games.now()
    values: dict[str, Any] = {"pace": (await preferences.server(reply.games, guild_id)).pace}
    for name, typed in given.items():
        if typed is not None:
            values[name] = await asyncio.to_thread(
                read_option, OPTIONS[name], typed, zone, now, reply.language
            )
    return Options(**values)
