"""Editing a table in place, and inviting people to it."""

import asyncio
from dataclasses import replace

from bot.chat import forms
from bot.chat.allowances import Allowance
from bot.chat.handlers import roles, threads
from bot.chat.handlers.departed_host import with_a_host
from bot.chat.handlers.routing import on_tap
from bot.chat.reply import Reply
from bot.chat.screens import table_editor
from bot.chat.screens.refusals import refusal_in_words
from bot.chat.text import lines, names, spaced
from bot.host import preferences
from bot.host.play import invitations, lobby, lobby_edits, terms
from bot.model.errors import Refused, Unclear
from bot.model.game import GameView
from rules.phrases import _, all_of


async def show_editor(reply: Reply, game: GameView, *notes: str) -> None:
    await reply.in_place(table_editor.editor(game, await roles.pingable(reply, game), lines(*notes)))


async def _editable(reply: Reply, game_id: int) -> GameView:
    game = await reply.watch(game_id)
    lobby.check_edit(game, reply.actor)
    return game


@on_tap("edit-table")
async def edit_table(reply: Reply, game: int) -> None:
    found = await with_a_host(reply, game)
    lobby.check_edit(found, reply.actor)
    await show_editor(reply, found)


@on_tap("details")
async def ask_details(reply: Reply, game: int) -> None:
    reply.expect_form()
    found = await _editable(reply, game)
    await reply.ask(table_editor.details_form(found, await preferences.zone_of(reply.games, reply.actor)))


@on_tap("save-details")
async def save_details(reply: Reply, game: int) -> None:
    before, zone = await _editable(reply, game), await preferences.zone_of(reply.games, reply.actor)
    details, faults = await asyncio.to_thread(  # The first zone to be read builds an index.
        lobby_edits.read_details,
        before,
        reply.entered,
        zone,
        reply.games.now(),
        reply.language,
    )
    asks = terms.would_ask(before, details.terms_in(before), reply.actor.user_id)
    with reply.spending(Allowance.EDITS, Allowance.PINGS if asks else None):
        after = await lobby_edits.edit(reply.games, reply.actor, game, details)
    warnings = [spaced("⚠️", refusal_in_words(fault)) for fault in faults]
    saved = _("The rest is saved.") if faults and details != lobby_edits.details_of(before) else ""
    await show_editor(reply, after, *warnings, saved, _asked(after) if asks else "")
    if after.setup.own_thread and threads.name_for(reply, after) != threads.name_for(reply, before):
        await threads.rename(reply, after)
    if questions := [fault for fault in faults if isinstance(fault, Unclear)]:
        reply.request = reply.request.only_for(questions)
        raise questions[0]


def _asked(game: GameView) -> str:
    return _("I have asked {players} to accept the change.", players=names(terms.unready(game), game))


@on_tap("admit")
async def admit(reply: Reply, game: int, to_all: int) -> None:
    with reply.spending(Allowance.EDITS):
        after = await lobby_edits.set_admission(reply.games, reply.actor, game, to_all=bool(to_all))
    await show_editor(reply, after)


@on_tap("latecomers")
async def latecomers(reply: Reply, game: int, allowed: int) -> None:
    with reply.spending(Allowance.EDITS):
        after = await lobby_edits.set_late_joins(reply.games, reply.actor, game, allowed=bool(allowed))
    await show_editor(reply, after)


@on_tap("wait-for-holidays")
async def wait_for_holidays(reply: Reply, game: int, allowed: int) -> None:
    before = await _editable(reply, game)
    asks = terms.would_ask(
        before, replace(terms.terms_of(before), holidays=bool(allowed)), reply.actor.user_id
    )
    with reply.spending(Allowance.EDITS, Allowance.PINGS if asks else None):
        after = await lobby_edits.set_holidays(reply.games, reply.actor, game, allowed=bool(allowed))
    await show_editor(reply, after, _asked(after) if asks else "")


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
        after = await lobby_edits.call_role(reply.games, reply.actor, game, role_id)
    await show_editor(reply, after, _("I have pinged {role}.", role=f"<@&{role_id}>"))
