"""Registering the slash commands with Discord."""

import asyncio
import logging
from collections.abc import Callable
from math import inf
from typing import Any

import aiohttp
import discord
from discord import app_commands
from discord.http import Route

from bot.chat.command_translator import CommandTranslator
from bot.chat.installs import user_install_link

log = logging.getLogger(__name__)

FIRST_WAIT, LONGEST_WAIT = 5, 3600
_ENTRY_POINT, _ENTRY_POINT_LEFT_OUT = 4, 50240
FOR_USERS_TOO = "for users too"
"""In the extras of a command that works in direct messages, and by a user install."""

Command = dict[str, Any]


class CommandSync:
    """Syncs the commands until that works. It runs in the background, since a rate limit can hold it up."""

    def __init__(self, tree: app_commands.CommandTree[Any], now: Callable[[], int]) -> None:
        self._tree, self._now = tree, now
        self._due_at: float = 0
        self._wait = FIRST_WAIT
        self._task: asyncio.Task[None] | None = None

    def start_if_due(self) -> None:
        if self._now() >= self._due_at:
            self._due_at = inf
            self._task = asyncio.create_task(self._try())

    def stop(self) -> None:
        self._due_at = inf
        if self._task:
            self._task.cancel()

    async def _try(self) -> None:
        try:
            await sync_commands(self._tree)
        except Exception as error:
            log.warning(
                "The slash commands were not updated, and will be tried again in %d s: %s",
                self._wait,
                str(error) or type(error).__name__,
                exc_info=not isinstance(error, discord.DiscordException | aiohttp.ClientError | OSError),
            )
            self._due_at, self._wait = self._now() + self._wait, min(2 * self._wait, LONGEST_WAIT)
        else:
            log.info("The slash commands are up to date.")


async def sync_commands(tree: app_commands.CommandTree[Any]) -> None:
    await _prepare(tree)
    try:
        await tree.sync()
    except discord.HTTPException as error:
        if error.code != _ENTRY_POINT_LEFT_OUT:
            raise
        # Enabling Activities adds a command, which discord.py neither knows nor sends back.
        theirs = [command for command in await registered(tree.client) if command["type"] == _ENTRY_POINT]
        await tree.client.http.request(_route("PUT", tree.client), json=[*await declared(tree), *theirs])


async def declared(tree: app_commands.CommandTree[Any]) -> list[Command]:
    """What `tree.sync` sends."""
    translator = await _prepare(tree)
    return [await command.get_translated_payload(tree, translator) for command in tree.get_commands()]


async def _prepare(tree: app_commands.CommandTree[Any]) -> app_commands.Translator:
    _fit_to_the_application(tree)
    await tree.set_translator(translator := CommandTranslator())
    return translator


def _fit_to_the_application(tree: app_commands.CommandTree[Any]) -> None:
    """Offers the commands only to the kinds of install that the application allows, as Discord demands."""
    allowed = user_install_link(tree.client) is not None
    for command in tree.get_commands():
        anywhere = bool(command.extras.get(FOR_USERS_TOO))
        command.allowed_installs = app_commands.AppInstallationType(guild=True, user=anywhere and allowed)
        if anywhere:
            command.allowed_contexts = app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=allowed
            )


async def registered(client: discord.Client) -> list[Command]:
    found: list[Command] = await client.http.request(
        _route("GET", client), params={"with_localizations": "true"}
    )
    return found


def _route(method: str, client: discord.Client) -> Route:
    return Route(method, "/applications/{application_id}/commands", application_id=client.application_id)
