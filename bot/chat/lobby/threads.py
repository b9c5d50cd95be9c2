"""A table's own thread, which takes its title."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from functools import partial

import aiohttp
import discord

from bot.chat.permissions import channel_of
from bot.chat.reply import Reply
from bot.chat.text import clip, unlinked, variant_title
from bot.chat.thread_requests import public_thread_type, unarchiving
from bot.chat.time_limit import finish_by
from bot.host.actor import Actor
from bot.host.lobby import limits
from bot.model.errors import Refused
from bot.model.game import GameView
from render.describe import isolated
from rules.phrases import _

LONGEST_NAME = 100
RENAME_WAIT = 5
"""Seconds. Discord allows few changes of a thread's name, and discord.py would sleep until the next."""


async def open_thread(reply: Reply, title: str, variant: str) -> Actor:
    """Makes a thread in this channel, and returns the actor as if they were in it."""
    channel = channel_of(reply)
    if not isinstance(channel, discord.TextChannel):
        raise Refused(_("This kind of channel has no threads. Leave out the thread option."))
    await limits.check_new_lobby(reply.games, reply.actor)
    try:
        thread = await channel.create_thread(
            name=_name(reply, title, variant, reply.actor.name),
            type=public_thread_type(channel),
            auto_archive_duration=10080,
        )
    except discord.HTTPException:
        raise Refused(
            _("Discord would not make a thread here. Try again without the thread option.")
        ) from None
    with suppress(discord.HTTPException):  # It only puts the thread in the host's list.
        await thread.add_user(reply.interaction.user)
    return replace(reply.actor, channel_id=thread.id, parent_id=channel.id)


async def rename(reply: Reply, game: GameView) -> None:
    client = reply.interaction.client
    edit = partial(client.http.edit_channel, game.channel_id, name=name_for(reply, game))
    try:
        await finish_by(
            asyncio.get_running_loop().time() + RENAME_WAIT,
            partial(unarchiving, client, game.channel_id, edit),
        )
    except (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError):
        await reply.private(_("Discord would not rename the thread just now, so it keeps its name."))


def name_for(reply: Reply, game: GameView) -> str:
    host = game.seat_of(game.host_id)
    return _name(reply, game.options.title, game.variant, host.name if host else reply.actor.name)


def _name(reply: Reply, title: str, variant: str, host: str) -> str:
    # Discord announces a thread in a message of its own, whose mentions and links we cannot switch off.
    title, host = map(unlinked, (title, host))
    usual = _("Railroad Ink: {variant} with {host}", variant=variant_title(variant), host=isolated(host))
    return clip(title or reply.public_language.say(usual), LONGEST_NAME)
