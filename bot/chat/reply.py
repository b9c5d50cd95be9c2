"""Answering one interaction: in time, once, and whatever goes wrong."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import AbstractContextManager, suppress
from enum import Enum, auto
from functools import partial
from typing import Any, ParamSpec

import aiohttp
import discord

from bot import metrics
from bot.chat.allowances import Allowance
from bot.chat.buttons import ids_in
from bot.chat.message import Message
from bot.chat.services import services_of
from bot.chat.text import listed, said
from bot.host.actor import Actor, Refused, clean_name
from bot.host.play.lobby import NotHere
from bot.host.replay import Damaged
from bot.store.database import StoreError
from bot.store.requests import AlreadyHeard, Request

log = logging.getLogger(__name__)

P = ParamSpec("P")

DEFER_AFTER = 1.2
"""Discord allows three seconds, and the network needs some of them."""
LARGE = 100_000
"""Bytes. A larger upload could outlast those seconds, so it follows a deferral."""
WARY_FOR = 10 * 60
"""Seconds for which every answer is deferred at once, after one came too late."""
RECONNECTS = 2
TOO_LATE, ALREADY_ANSWERED = 10062, 40060
_LOST = (discord.HTTPException, aiohttp.ClientError, OSError)


def actor_of(interaction: discord.Interaction[Any]) -> Actor:
    may, channel = interaction.permissions, interaction.channel
    return Actor(
        user_id=interaction.user.id,
        name=clean_name(interaction.user.display_name),
        channel_id=interaction.channel_id or 0,
        guild_id=interaction.guild_id,
        parent_id=channel.parent_id if isinstance(channel, discord.Thread) else None,
        in_private_thread=isinstance(channel, discord.Thread) and channel.is_private(),
        moderates_channel=may.manage_messages or may.manage_threads,
        moderates_server=may.administrator or may.manage_guild or may.moderate_members,
    )


class _Placeholder(Enum):
    """The "thinking" message of a deferral. Who sees it cannot be changed."""

    PRIVATE = auto()
    PUBLIC = auto()


class Reply:
    def __init__(self, interaction: discord.Interaction[Any]) -> None:
        self.interaction = interaction
        self.services = services_of(interaction)
        self.host = self.services.host
        self.actor = actor_of(interaction)
        self.meanwhile = ""
        """What a private message says while a slow answer to a tap on it is being made."""
        self.on_private = bool(interaction.message and interaction.message.flags.ephemeral)
        self.request = Request(interaction.id)
        self._acknowledged = False
        self._placeholder: _Placeholder | None = None
        self._note: discord.WebhookMessage | None = None
        """`meanwhile`, where it had to be a message of its own."""
        self._forestalled = False
        """Discord already had a first response, from another process or from a try that seemed to fail."""
        self._deferring: asyncio.Task[None] | None = None
        self._loop = asyncio.get_running_loop()
        self._timer = self._loop.call_later(DEFER_AFTER, self._start_deferring)
        if self._loop.time() < self.services.defer_until:
            self._start_deferring()

    async def paint(self, screen: Callable[P, Message], *args: P.args, **kwargs: P.kwargs) -> Message:
        """For replays, charts and whole tables, which wait for each other but never hold up a board."""
        return await self.services.heavy_pictures.draw(self.actor.user_id, partial(screen, *args, **kwargs))

    async def paint_board(self, screen: Callable[P, Message], *args: P.args, **kwargs: P.kwargs) -> Message:
        return await self.services.boards.draw(self.actor.user_id, partial(screen, *args, **kwargs))

    def spending(self, *allowances: Allowance) -> AbstractContextManager[None]:
        return self.services.allowances.spending(self.actor.user_id, *allowances)

    async def once(self) -> None:
        """Processes that overlap in a deploy both hear an interaction. Only one goes past this.

        A first write that commits does the same. This also covers a handler that acts before it writes, and
        a refused request, which a lagging process could otherwise carry out later.
        """
        if not self.request.taken:
            self.request.taken = True  # Or the write below would take it twice.
            if not await self.host.first_to_hear(self.request.id):
                raise AlreadyHeard

    async def private(self, message: Message | str) -> None:
        message = message if isinstance(message, Message) else Message(message)
        await _persist(partial(self._send, message, ephemeral=True))

    async def public(self, message: Message) -> None:
        await _persist(partial(self._send, message, ephemeral=False))

    async def in_place(self, message: Message | str) -> None:
        """Replace the private message that was tapped, or else answer with a new one."""
        if self.on_private:
            await self.replace(message if isinstance(message, Message) else Message(message))
        else:
            await self.private(message)

    async def replace(self, message: Message) -> None:
        await _persist(partial(self._edit, message, message.to_replace))

    async def update_post(self, message: Message) -> None:
        await _persist(partial(self._edit, message, message.to_update))

    async def _edit(self, message: Message, parts: Callable[[], dict[str, Any]]) -> None:
        if message.upload_size > LARGE:
            await self._respond(self.interaction.response.defer)
        if await self._respond(lambda: self.interaction.response.edit_message(**parts())):
            return
        if self._forestalled and not self.request.taken and await self._moved_on():
            return
        await self.interaction.edit_original_response(**parts())

    async def _moved_on(self) -> bool:
        """Whether another process has changed the tapped message, which a late answer would put back."""
        now, tapped = await self.interaction.original_response(), self.interaction.message
        return tapped is not None and ids_in(now) != ids_in(tapped)

    async def _send(self, message: Message, *, ephemeral: bool) -> None:
        send = self.interaction.response.send_message
        wanted = _Placeholder.PRIVATE if ephemeral else _Placeholder.PUBLIC
        if message.upload_size > LARGE:
            await self._show_placeholder(wanted)
        if await self._respond(lambda: send(ephemeral=ephemeral, **message.to_send())):
            return
        if self._forestalled and await self._answered_already():
            return
        if placeholder := self._placeholder:
            # Until it is filled, a follow-up would take its place, and be shown to whoever sees it.
            filling = message if placeholder == wanted else Message("Here it is.")
            await self.interaction.edit_original_response(**filling.to_replace())
            self._placeholder = None
            if placeholder == wanted:
                return
            if placeholder == _Placeholder.PUBLIC:
                await self.interaction.delete_original_response()
        await self.interaction.followup.send(ephemeral=ephemeral, **message.to_send())

    async def _answered_already(self) -> bool:
        """Whether the response that forestalled ours was a new message, and not a mere deferral."""
        original, tapped = await self.interaction.original_response(), self.interaction.message
        self._forestalled, self._placeholder = False, None
        if original.flags.loading:
            self._placeholder = _Placeholder.PRIVATE if original.flags.ephemeral else _Placeholder.PUBLIC
        return not self._placeholder and not (tapped and tapped.id == original.id)

    async def _respond(self, first: Callable[[], Awaitable[object]]) -> bool:
        """False if the first response is spent, and the answer must follow it."""
        await self._stop_timer()
        if self._acknowledged:
            return False
        await self._acknowledge(first())
        return not self._forestalled

    async def _acknowledge(self, response: Awaitable[object]) -> None:
        try:
            await response
        except discord.HTTPException as error:
            if error.code == TOO_LATE:
                self.services.defer_until = self._loop.time() + WARY_FOR
            if error.code != ALREADY_ANSWERED:
                raise
            self._forestalled = True
        self._acknowledged = True

    async def _stop_timer(self) -> None:
        self._timer.cancel()
        if self._deferring:
            await self._deferring

    def _start_deferring(self) -> None:
        self._timer.cancel()
        self._deferring = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        response = self.interaction.response
        try:
            if self.meanwhile and self.on_private:
                await self._say_meanwhile()
            else:
                thinking = bool(self.meanwhile) or self.interaction.message is None
                await self._acknowledge(response.defer(ephemeral=True, thinking=thinking))
                self._placeholder = _Placeholder.PRIVATE if thinking else None
        except _LOST as error:
            log.warning("An interaction could not be deferred: %s", error)

    async def _say_meanwhile(self) -> None:
        response, tapped = self.interaction.response, self.interaction.message
        assert tapped
        if len(tapped.attachments) >= sum(bool(embed.image) for embed in tapped.embeds):
            kept = tapped.attachments
            await self._acknowledge(response.edit_message(content=self.meanwhile, attachments=kept))
            return
        # Discord has not listed the picture, so an edit could not name it as one to keep.
        await self._acknowledge(response.defer())
        if not self._forestalled:
            self._note = await self.interaction.followup.send(self.meanwhile, ephemeral=True, wait=True)

    async def think_aloud(self) -> None:
        """For a new message that will be slow: show at once that it is coming."""
        await self._show_placeholder(_Placeholder.PRIVATE)

    async def _show_placeholder(self, placeholder: _Placeholder) -> None:
        private = placeholder == _Placeholder.PRIVATE
        if await self._respond(partial(self.interaction.response.defer, ephemeral=private, thinking=True)):
            self._placeholder = placeholder

    async def finish(self) -> None:
        await self._stop_timer()
        if self._note:
            with suppress(*_LOST):
                await self._note.delete()


async def _persist(answer: Callable[[], Awaitable[None]]) -> None:
    """discord.py tries again after a 5xx, but not after a connection that broke."""
    for _ in range(RECONNECTS):
        with suppress(aiohttp.ClientConnectionError):
            return await answer()
    return await answer()


async def serve(interaction: discord.Interaction[Any], handler: Callable[[Reply], Awaitable[None]]) -> None:
    reply, task = Reply(interaction), asyncio.current_task()
    assert task
    reply.services.in_hand.add(task)
    began = time.monotonic()
    outcome: metrics.Outcome = "answered"
    try:
        try:
            with reply.host.store.serving(reply.request):
                await handler(reply)
        except AlreadyHeard:
            pass
        except Exception as error:
            outcome = "refused" if isinstance(error, Refused) else "failed"
            await reply.private(_explained(error))
    except _LOST as error:
        outcome = "lost"
        log.warning("An interaction could not be answered: %s", error)
    finally:
        try:
            await reply.finish()
        finally:
            reply.services.in_hand.discard(task)
            metrics.tap_ended(outcome, time.monotonic() - began)


def _explained(error: Exception) -> str:
    if isinstance(error, NotHere):
        return f"This server keeps its games to {listed([f'<#{channel}>' for channel in error.channels])}."
    if isinstance(error, Refused):
        return said(error)
    if isinstance(error, StoreError):
        log.warning("%s", error)
        return "That was not saved: I cannot use my database just now. Please try again in a moment."
    if isinstance(error, Damaged):
        log.warning("%s", error)
        return (
            f"Game {error.game_id} cannot be loaded. Any of its players or a moderator can end it with "
            f"`/rail end game:{error.game_id}`. Other games are not affected."
        )
    if isinstance(error, _LOST):
        log.warning("Discord did not take an answer: %s", error)
        return "Discord did not take my answer. `/rail board` shows how your game stands."
    log.error("An interaction failed", exc_info=error)
    return "Something went wrong on my side. `/rail board` shows how your game stands."
