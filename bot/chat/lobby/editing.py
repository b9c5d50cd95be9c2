"""Editing a lobby in place, and inviting people to it."""

import asyncio
from dataclasses import replace
from typing import Any

from bot.chat import forms
from bot.chat.allowances import Allowance
from bot.chat.lobby import editor, prompts, roles, threads
from bot.chat.refusals import refusal_in_words
from bot.chat.reply import Reply
from bot.chat.routing import on_tap
from bot.chat.text import lines, names, spaced
from bot.host import preferences
from bot.host.lobby import editing, invitations, opening, terms, typed_options
from bot.model.errors import Refused, Unclear
from bot.model.game import GameView
from bot.model.options import OPTIONS, Switch
from rules.phrases import _, all_of


async def show_editor(reply: Reply, game: GameView, *notes: str) -> None:
    await reply.in_place(editor.editor(game, await roles.pingable(reply, game), lines(*notes)))


async def _editable(reply: Reply, game_id: int) -> GameView:
    game = await reply.watch(game_id)
    opening.check_host(game, reply.actor)
    return game


@on_tap("edit-table")
async def edit_table(reply: Reply, game: int) -> None:
    await show_editor(reply, await _editable(reply, game))


@on_tap("details")
async def ask_details(reply: Reply, game: int) -> None:
    reply.expect_form()
    found = await _editable(reply, game)
    await reply.ask(editor.details_form(found, await preferences.zone_of(reply.games, reply.actor)))


@on_tap("save-details")
async def save_details(reply: Reply, game: int) -> None:
    before, zone = await _editable(reply, game), await preferences.zone_of(reply.games, reply.actor)
    changes, faults = await asyncio.to_thread(  # The first zone to be read builds an index.
        typed_options.read_form, before, reply.entered, zone, reply.games.now(), reply.language
    )
    warnings = [spaced("⚠️", refusal_in_words(fault)) for fault in faults]
    after = await _save(
        reply, before, changes, *warnings, _("The rest is saved.") if faults and changes else ""
    )
    if after.options.thread and threads.name_for(reply, after) != threads.name_for(reply, before):
        await threads.rename(reply, after)
    if questions := [fault for fault in faults if isinstance(fault, Unclear)]:
        reply.request = reply.request.only_for(questions)
        raise questions[0]


async def _save(reply: Reply, before: GameView, changes: dict[str, Any], *notes: str) -> GameView:
    asks = terms.would_ask(before, replace(before.options, **changes), reply.actor.user_id)
    with reply.spending(Allowance.EDITS, Allowance.PINGS if asks else None):
        after = await editing.edit(reply.games, reply.actor, before.id, changes)
    if after.round:  # Fewer seats have filled it.
        await reply.in_place(prompts.started(after))
    else:
        await show_editor(reply, after, *notes, _asked(after) if asks else "")
    return after


def _asked(game: GameView) -> str:
    return _("I have asked {players} to accept the change.", players=names(terms.unready(game), game))


@on_tap("switch")
async def switch(reply: Reply, game: int, name: str, on: int) -> None:
    if not isinstance(option := OPTIONS.get(name), Switch) or not option.buttons:
        raise Refused(_("I do not know that button."))
    await _save(reply, await _editable(reply, game), {name: bool(on)})


@on_tap("invite")
async def invite(reply: Reply, game: int) -> None:
    before, picked = await _editable(reply, game), forms.picked(reply.interaction)
    here, known = reply.actor.channel_id in (before.channel_id, before.parent_id), before.setup.invited
    if not here:
        raise Refused(_("Invite people from the channel of game {game}.", game=game))
    guests = [who.id for who in picked if who.id in known or (who.sees_channel and not who.is_bot)]
    pings = any(user not in known and not before.seat_of(user) for user in guests)
    with reply.spending(Allowance.EDITS, Allowance.PINGS if pings else None):
        after, unpinged = await invitations.invite(reply.games, reply.actor, game, guests)
    unable = all_of(f"<@{who.id}>" for who in picked if who.id not in guests)
    quiet = all_of(f"<@{user}>" for user in unpinged)
    await show_editor(
        reply,
        after,
        unable
        and _("⚠️ Not invited, as bots or people who cannot see this channel: {people}.", people=unable),
        quiet and _("Invited, but not pinged, at their own wish: {people}.", people=quiet),
    )


@on_tap("ping-role")
async def ping_role(reply: Reply, game: int) -> None:
    allowed = await roles.pingable(reply, await _editable(reply, game))
    role_id = next((role for role in allowed if [str(role)] == forms.selected(reply.interaction)), None)
    if role_id is None:
        raise Refused(_("That role can no longer be pinged."))
    with reply.spending(Allowance.ROLE_PINGS):
        after = await editing.call_role(reply.games, reply.actor, game, role_id)
    await show_editor(reply, after, _("I have pinged {role}.", role=f"<@&{role_id}>"))
