"""Answering one interaction: in time, once, and whatever goes wrong."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Mapping
from contextlib import AbstractContextManager, suppress
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from typing import Any, Concatenate, ParamSpec

import aiohttp
import discord

from bot import metrics
from bot.chat.allowances import Allowance
from bot.chat.buttons import DANGER, Button, ids_in, tap
from bot.chat.feature import ResultExtras, result_extras
from bot.chat.forms import Form
from bot.chat.installs import only_by_user_install, only_commands_installed
from bot.chat.languages import Audience
from bot.chat.message import Message
from bot.chat.refusals import refusal_message
from bot.chat.request import request_of
from bot.chat.services import services_of
from bot.chat.shortcuts import HOME, MY_GAMES
from bot.chat.times.asking import question
from bot.host import lookup
from bot.host.actor import Actor, clean_name
from bot.host.owed_work import OwedWork
from bot.model.errors import AlreadyTaken, Barred, Damaged, Refused, StoreError, Unclear
from bot.model.game import GameView
from render.language import Language
from rules.phrases import _

log = logging.getLogger(__name__)

P = ParamSpec("P")
Screen = Callable[Concatenate[Language, P], Message]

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
    user, may, channel = interaction.user, interaction.permissions, interaction.channel
    name, channel_id = clean_name(user.display_name), interaction.channel_id or 0
    if only_by_user_install(interaction):
        # A server that never added us gets no leaderboard, and nothing is stored about it.
        muted = interaction.guild_id is not None and not may.use_external_apps
        return Actor(user.id, name, channel_id, bot_absent=True, only_private_answers=muted)
    return Actor(
        user_id=user.id,
        name=name,
        channel_id=channel_id,
        guild_id=interaction.guild_id,
        parent_id=channel.parent_id if isinstance(channel, discord.Thread) else None,
        in_private_thread=isinstance(channel, discord.Thread) and channel.is_private(),
        moderates_channel=may.manage_messages or may.manage_threads,
        moderates_server=may.administrator or may.manage_guild or may.moderate_members,
        organises=may.administrator
        or may.manage_guild
        or (may.manage_events and _manages_all_events(interaction)),
        bot_absent=only_commands_installed(interaction),
    )


def _manages_all_events(interaction: discord.Interaction[Any]) -> bool:
    """True if they have Manage Events in the whole server, and not just in one voice channel."""
    user, known = interaction.user, interaction.client.get_guild(interaction.guild_id)
    if not known or known.unavailable or not isinstance(user, discord.Member):
        return True
    return user.guild_permissions.manage_events


class _Placeholder(Enum):
    """The "thinking" message of a deferral. Who sees it cannot be changed."""

    PRIVATE = auto()
    PUBLIC = auto()


class Reply:
    def __init__(self, interaction: discord.Interaction[Any], audience: Audience) -> None:
        self.interaction = interaction
        self.services = services_of(interaction)
        self.games = self.services.games.afresh(interaction.id)
        self.language, self.public_language = audience
        self.actor = actor_of(interaction)
        self.request = request_of(interaction)
        """What is being carried out. After a question is answered, that is the request that it held up."""
        self.meanwhile = ""
        """What a private message says while a slow answer to a tap on it is being made."""
        self.on_private = bool(interaction.message and interaction.message.flags.ephemeral)
        if interaction.message and self.on_private:
            self.services.work.live_panels.forget(self.actor.user_id, interaction.message)
        self.edit_answer: Callable[..., Awaitable[object]] | None = None
        """Edits the message last sent or replaced, for as long as the interaction's token lasts."""
        self._acknowledged = False
        self._placeholder: _Placeholder | None = None
        self._note: discord.WebhookMessage | None = None
        """`meanwhile`, where it had to be a message of its own."""
        self._answered_elsewhere = False
        """Discord already had a first response, from another process or from a try that seemed to fail."""
        self._deferring: asyncio.Task[None] | None = None
        self._loop = asyncio.get_running_loop()
        self._timer = self._loop.call_later(DEFER_AFTER, self._start_deferring)
        if self._loop.time() < self.services.defer_until:
            self._start_deferring()

    @property
    def entered(self) -> Mapping[str, str]:
        """What a form's fields hold, by their ids."""
        return self.request.values

    async def paint(self, screen: Screen[P], *args: P.args, **kwargs: P.kwargs) -> Message:
        """Makes a screen with a heavy picture, such as a replay. These queue, but never hold up a board."""
        work = partial(screen, self.language, *args, **kwargs)
        return await self.services.heavy_pictures.draw(self.actor.user_id, work)

    async def paint_public(self, screen: Screen[P], *args: P.args, **kwargs: P.kwargs) -> Message:
        work = partial(screen, self.public_language, *args, **kwargs)
        return await self.services.heavy_pictures.draw(self.actor.user_id, work)

    async def paint_board(self, screen: Screen[P], *args: P.args, **kwargs: P.kwargs) -> Message:
        return await self.services.boards.draw(
            self.actor.user_id, partial(screen, self.language, *args, **kwargs)
        )

    async def compose_panel(self, screen: Screen[P], *args: P.args, **kwargs: P.kwargs) -> Message:
        """The quickest way, for a screen that leaves its picture as a `Drawing`."""
        work = partial(screen, self.language, *args, **kwargs)
        return await self.services.boards.compose_panel(self.actor.user_id, work)

    async def watch(self, game_id: int) -> GameView:
        return await lookup.watch(self.games, self.actor, game_id)

    async def result_extras(self, game: GameView) -> ResultExtras:
        """What goes under a result that only this person sees: the features' part, and the way home."""
        extras = await result_extras(self.services.features, self.games, game)
        return extras._replace(rows=[*extras.rows, [HOME]])

    async def member_or_user(self, user_id: int) -> discord.Member | discord.User:
        """Asks Discord for a person, as a member if they are in this server."""
        if guild := self.interaction.guild:
            with suppress(discord.NotFound, discord.Forbidden):
                return await guild.fetch_member(user_id)
        user: discord.User = await self.interaction.client.fetch_user(user_id)
        return user

    def spending(self, *allowances: Allowance | None) -> AbstractContextManager[None]:
        return self.services.allowances.spending(self.actor.user_id, *filter(None, allowances))

    async def wait_for(self, work: OwedWork, seconds: float) -> None:
        self.services.work.start(self.games)
        await self.services.work.jobs.wait(work, seconds)

    async def acknowledge(self) -> None:
        """Answers with no message, for a tap whose effect a post already shows."""
        await _persist(partial(self._respond, self.interaction.response.defer))

    async def private(self, message: Message | str) -> None:
        await _persist(partial(self._send, _with_a_way_on(message), ephemeral=True))

    async def public(self, message: Message) -> None:
        await _persist(partial(self._send, message, ephemeral=False))

    async def in_place(self, message: Message | str) -> None:
        """Replace the private message that was tapped, or else answer with a new one."""
        if self.on_private:
            await _persist(partial(self._edit, _with_a_way_on(message)))
        else:
            await self.private(message)

    async def update_tapped(self, message: Message) -> None:
        """Replace the message that was tapped, even a public one. Any further answer follows it."""
        await _persist(partial(self._edit, message))

    def expect_form(self) -> None:
        """Stops the deferral, which a form cannot follow. Call it before a handler's first await."""
        self._timer.cancel()
        if self._deferring:
            self._deferring.cancel()
            self._deferring = None

    async def ask(self, form: Form) -> None:
        send = self.interaction.response.send_modal
        await _persist(partial(self._respond, lambda: send(form.in_language(self.language))))

    async def _edit(self, message: Message) -> None:
        parts = partial(message.to_replace, self.language if self.on_private else self.public_language)
        self.edit_answer = self.interaction.edit_original_response
        if message.upload_size > LARGE:
            await self._respond(self.interaction.response.defer)
        if await self._respond(lambda: self.interaction.response.edit_message(**parts())):
            return
        if self._answered_elsewhere and not self.games.carried_out and await self._moved_on():
            return
        await self.interaction.edit_original_response(**parts())

    async def _moved_on(self) -> bool:
        """Whether another process has changed the tapped message, which a late answer would put back."""
        now, tapped = await self.interaction.original_response(), self.interaction.message
        return tapped is not None and ids_in(now) != ids_in(tapped)

    async def _send(self, message: Message, *, ephemeral: bool) -> None:
        send = self.interaction.response.send_message
        wanted = _Placeholder.PRIVATE if ephemeral else _Placeholder.PUBLIC
        self.edit_answer = self.interaction.edit_original_response
        language = self.language if ephemeral else self.public_language
        if message.upload_size > LARGE:
            await self._show_placeholder(wanted)
        if await self._respond(lambda: send(ephemeral=ephemeral, **message.to_send(language))):
            return
        if self._answered_elsewhere and await self._answered_already():
            return
        if placeholder := self._placeholder:
            # Until it is filled, a follow-up would take its place, and be shown to whoever sees it.
            filling = message if placeholder == wanted else Message(_("Here it is."))
            await self.interaction.edit_original_response(
                **filling.to_replace(language if placeholder == wanted else self.language)
            )
            self._placeholder = None
            if placeholder == wanted:
                return
            if placeholder == _Placeholder.PUBLIC:
                await self.interaction.delete_original_response()
        followup = self.interaction.followup
        sent = await followup.send(ephemeral=ephemeral, wait=True, **message.to_send(language))
        self.edit_answer = partial(followup.edit_message, sent.id)

    async def _answered_already(self) -> bool:
        """Whether the response that came before ours was a new message, and not a mere deferral."""
        original, tapped = await self.interaction.original_response(), self.interaction.message
        self._answered_elsewhere, self._placeholder = False, None
        if original.flags.loading:
            self._placeholder = _Placeholder.PRIVATE if original.flags.ephemeral else _Placeholder.PUBLIC
        return not self._placeholder and not (tapped and tapped.id == original.id)

    async def _respond(self, first: Callable[[], Awaitable[object]]) -> bool:
        """Sends the first response. Returns False if that is spent, and the answer must follow it."""
        self.services.work.start(self.games)
        await self._stop_timer()
        if self._acknowledged:
            return False
        await self._acknowledge(first())
        return not self._answered_elsewhere

    async def _acknowledge(self, response: Awaitable[object]) -> None:
        try:
            await response
        except discord.HTTPException as error:
            if error.code == TOO_LATE:
                self.services.defer_until = self._loop.time() + WARY_FOR
            if error.code != ALREADY_ANSWERED:
                raise
            self._answered_elsewhere = True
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
        meanwhile = self.language.say(self.meanwhile)
        if len(tapped.attachments) >= sum(bool(embed.image) for embed in tapped.embeds):
            kept = tapped.attachments
            await self._acknowledge(response.edit_message(content=meanwhile, attachments=kept))
            return
        # Discord has not listed the picture, so an edit could not name it as one to keep.
        await self._acknowledge(response.defer())
        if not self._answered_elsewhere:
            self._note = await self.interaction.followup.send(meanwhile, ephemeral=True, wait=True)

    async def think_aloud(self, *, public: bool = False) -> None:
        """For a new message that will be slow: show at once that it is coming."""
        await self._show_placeholder(_Placeholder.PUBLIC if public else _Placeholder.PRIVATE)

    async def progress(self, words: str) -> None:
        """Say how a slow answer is coming on, where the answer will appear or else in a note beside it."""
        content = self.language.say(words)
        with suppress(*_LOST):
            await (self._respond(self.interaction.response.defer) if self.on_private else self.think_aloud())
            if self._placeholder:
                await self.interaction.edit_original_response(content=content)
            elif self._note:
                await self._note.edit(content=content)
            elif not self._answered_elsewhere:
                self._note = await self.interaction.followup.send(content, ephemeral=True, wait=True)

    async def _show_placeholder(self, placeholder: _Placeholder) -> None:
        private = placeholder == _Placeholder.PRIVATE
        if await self._respond(partial(self.interaction.response.defer, ephemeral=private, thinking=True)):
            self._placeholder = placeholder

    async def finish(self) -> None:
        self.services.work.start(self.games)
        await self._stop_timer()
        if self._note:
            with suppress(*_LOST):
                await self._note.delete()


def _with_a_way_on(answer: Message | str) -> Message:
    """Gives Home to a private answer that has no button or select, so that none is a dead end."""
    message = answer if isinstance(answer, Message) else Message(answer)
    return message if any(message.rows) or message.selects else replace(message, rows=[[HOME]])


async def _persist(answer: Callable[[], Awaitable[object]]) -> object:
    """Sends an answer again if its connection breaks. discord.py does so only after a 5xx."""
    for _try in range(RECONNECTS):
        with suppress(aiohttp.ClientConnectionError):
            return await answer()
    return await answer()


async def serve(interaction: discord.Interaction[Any], handler: Callable[[Reply], Awaitable[None]]) -> None:
    services, task, began = services_of(interaction), asyncio.current_task(), time.monotonic()
    assert task
    services.in_hand.add(task)
    barred = await services.barred.turns_away(interaction)
    reply = Reply(interaction, await services.languages.audience(interaction))
    outcome: metrics.Ending = "answered"
    try:
        try:
            try:
                if barred:
                    raise Barred
                await handler(reply)
            except Refused:
                await reply.games.take_request()
                raise
        except AlreadyTaken:
            pass
        except Exception as error:
            outcome = "refused" if isinstance(error, Refused) else "failed"
            await reply.private(
                question(error, reply.request) if isinstance(error, Unclear) else _explained(error)
            )
    except _LOST as error:
        outcome = "lost"
        log.warning("An interaction could not be answered: %s", error)
    finally:
        try:
            await reply.finish()
        finally:
            reply.services.in_hand.discard(task)
            metrics.tap_ended(outcome, time.monotonic() - began)


def _explained(error: Exception) -> Message:
    if isinstance(error, Refused):
        return refusal_message(error)
    if isinstance(error, StoreError):
        log.warning("%s", error)
        return Message(
            _("That was not saved: I cannot use my database just now. Please try again in a moment.")
        )
    if isinstance(error, Damaged):
        log.warning("%s", error)
        text = _(
            "Game {game} cannot be loaded. Any of its players or a moderator can end it. Other games are not "
            "affected.",
            game=error.game_id,
        )
        return Message(text, [[Button(_("End"), tap("ask-end", error.game_id), DANGER), HOME]])
    if isinstance(error, _LOST):
        log.warning("Discord did not take an answer: %s", error)
        return Message(
            _("Discord did not take my answer. Open your game to see how it stands."), [[MY_GAMES]]
        )
    log.error("An interaction failed", exc_info=error)
    return Message(_("Something went wrong on my side. Open your game to see how it stands."), [[MY_GAMES]])
