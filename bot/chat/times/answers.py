"""Answers to a question about a typed time. Each runs the waiting command or form again with that value."""

import inspect
from datetime import date, datetime
from typing import Any
from urllib.parse import unquote

import discord
from discord import app_commands

from bot.chat import forms
from bot.chat.buttons import ids_in
from bot.chat.permissions import PERMISSION_LASTS
from bot.chat.reply import Reply
from bot.chat.request import Request
from bot.chat.routing import on_tap, run_tap, tapped_id
from bot.chat.text import plain
from bot.chat.times import asking as screens
from bot.model.errors import AlreadyTaken, Refused
from bot.times.zones import zone_in_words, zone_named
from rules.errors import quote
from rules.phrases import _

_LATEST_ZONE = "Etc/GMT+12"
"""Where the date is last to change, so that its today is in nobody's future."""


@on_tap("meant")
async def meant(reply: Reply, field: str, text: str) -> None:
    await _carry_on(reply, field, unquote(text), _label_of(reply, tapped_id(reply)))


@on_tap("meant-from-list")
async def meant_from_list(reply: Reply, field: str) -> None:
    text = "".join(forms.selected(reply.interaction))
    await _carry_on(reply, field, text, _label_of(reply, text))


@on_tap("retype")
async def retype(reply: Reply, field: str) -> None:
    reply.expect_form()
    await reply.ask(screens.retyping(field, _waiting(reply, field).values.get(field, "")))


@on_tap("retyped")
async def retyped(reply: Reply, field: str) -> None:
    await _carry_on(reply, field, reply.entered.get("text", ""))


@on_tap("pick-time")
async def pick_time(reply: Reply, field: str, day: int, zone: str) -> None:
    reply.expect_form()
    _waiting(reply, field)
    today = datetime.fromtimestamp(reply.games.now(), zone_named(unquote(zone) or _LATEST_ZONE)).date()
    chosen = date.fromordinal(day) if today.toordinal() < day < date.max.toordinal() else today
    await reply.ask(screens.time_picker(field, today, chosen, unquote(zone)))


@on_tap("picked-time")
async def picked_time(reply: Reply, field: str, zone: str) -> None:
    day, hour, minute = (reply.entered.get(name) for name in ("day", "hour", "minute"))
    await _carry_on(reply, field, f"{day} {hour}:{minute} {zone_in_words(unquote(zone))}".strip())


@on_tap("pick-hours")
async def pick_hours(reply: Reply, field: str) -> None:
    reply.expect_form()
    _waiting(reply, field)
    await reply.ask(screens.hours_picker(field))


@on_tap("picked-hours")
async def picked_hours(reply: Reply, field: str) -> None:
    span = f"{reply.entered.get('from')}:00-{reply.entered.get('until')}:00"
    await _carry_on(reply, field, f"{span}h", span)


def _waiting(reply: Reply, field: str) -> Request:
    """The request that the tapped message holds, if that is still asking about this field."""
    message = reply.interaction.message
    asking = message and any(screens.retype_id(field) in row for row in ids_in(message))
    if not (message and asking and (request := screens.waiting_in(message))):
        raise _already_answered()
    return request


def _label_of(reply: Reply, value: str) -> str:
    """What the tapped message shows for the button with this id, or the option with this value."""
    rows = reply.interaction.message.components if reply.interaction.message else []
    items = [item for row in rows if isinstance(row, discord.ActionRow) for item in row.children]
    labels = {item.custom_id: item.label for item in items if isinstance(item, discord.Button)}
    for select in (item for item in items if isinstance(item, discord.SelectMenu)):
        labels |= {option.value: option.label for option in select.options}
    return labels.get(value) or ""


async def _carry_on(reply: Reply, field: str, text: str, shown: str = "") -> None:
    request = _waiting(reply, field).with_value(field, text)
    await _take_question(reply)
    await reply.in_place(_("You chose {answer}.", answer=plain(shown or quote(text))))
    reply.request = request
    await (_run_command(reply) if request.is_command else run_tap(reply))


async def _take_question(reply: Reply) -> None:
    """A question is answered once, however many taps are on their way."""
    assert reply.interaction.message
    await reply.games.take_request()
    try:
        await reply.games.afresh(reply.interaction.message.id).take_request()
    except AlreadyTaken:
        raise _already_answered() from None


async def _run_command(reply: Reply) -> None:
    """Calls the function under `@answered`, with the arguments that discord.py would have given it."""
    name, values = reply.request.name.removeprefix("/"), reply.request.values
    commands = (each for each in reply.interaction.client.tree.walk_commands() if each.qualified_name == name)
    command = next(commands, None)
    if not isinstance(command, app_commands.Command) or not _may_still_give(reply, command):
        raise _cannot_carry_on()
    options = {option.display_name: option for option in command.parameters}
    required = {name for name, option in options.items() if option.required}
    if not required <= values.keys() <= options.keys():  # An update has changed the command.
        raise _cannot_carry_on()
    arguments = {options[name].name: await _argument(reply, options[name], values[name]) for name in values}
    await inspect.unwrap(command.callback)(reply, **arguments)


def _may_still_give(reply: Reply, command: app_commands.Command[Any, ..., Any]) -> bool:
    needed, asked = (command.root_parent or command).default_permissions, reply.interaction.message
    if needed is None or reply.interaction.permissions >= needed:
        return True
    return bool(asked and reply.interaction.created_at - asked.created_at < PERMISSION_LASTS)


async def _argument(reply: Reply, option: app_commands.Parameter, value: Any) -> object:
    """A person, role or channel is looked up again from its id."""
    guild, kinds = reply.interaction.guild, discord.AppCommandOptionType
    found: object = value
    if option.type == kinds.user:
        found = await reply.member_or_user(value)
    elif option.type == kinds.role:
        found = guild and guild.get_role(value)
    elif option.type == kinds.channel:
        found = guild and guild.get_channel(value)
    if found is None:
        raise _cannot_carry_on()
    return found


def _already_answered() -> Refused:
    return Refused(_("That question has been answered."))


def _cannot_carry_on() -> Refused:
    return Refused(_("That command cannot be carried on. Please give it again."))
