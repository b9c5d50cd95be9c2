"""What a player does with a cup: finding it, joining, leaving, the standings and the export.

Players use the buttons. Each has a `/rail-cup` command too, which only organisers see.
"""

import asyncio
from functools import partial

from bot.chat.allowances import Allowance
from bot.chat.buttons import tap
from bot.chat.message import File, Message
from bot.chat.panel.showing import open_board
from bot.chat.permissions import sees_channel
from bot.chat.questions import asking
from bot.chat.reply import Reply
from bot.chat.routing import answered, on_tap
from bot.chat.shortcuts import HOME
from bot.chat.text import lines, spaced
from bot.features.cups.commands.options import CupNumber, cup_meant, cup_option, rail_cup, visitor, watch_cup
from bot.features.cups.logic import entries, export, finding
from bot.features.cups.screens import cards
from bot.features.cups.screens import post as screens
from bot.features.cups.screens.post import title
from bot.features.cups.values import Phase
from rules.phrases import _


@on_tap("cups")
async def list_cups(reply: Reply) -> None:
    found = await finding.cups_to_offer(reply.games, reply.actor, partial(sees_channel, reply.interaction))
    listed = [cup for cup in found if cup.phase != Phase.CANCELLED][: cards.MOST_LISTED]
    await reply.in_place(cards.cup_list(listed, reply.actor.organises and not reply.actor.bot_absent))


@rail_cup.command(name="join", description=_("Sign up for a cup, or come back after missing a game"))
@cup_option
@answered
async def join(reply: Reply, cup: CupNumber | None = None) -> None:
    await join_by_tap(reply, await cup_meant(reply, cup, Phase.SIGN_UP, entered=False))


@on_tap("cup-join")
async def join_by_tap(reply: Reply, cup: int) -> None:
    with reply.spending(Allowance.EDITS):
        joined = await entries.join(reply.games, await visitor(reply, cup), cup)
    if joined.phase == Phase.SIGN_UP:
        text = _("You are in {cup}. I will ping you at your table when it starts.", cup=title(joined))
    else:
        text = _("You are back in {cup}, from the next stage that is paired.", cup=title(joined))
    await reply.in_place(Message(text, [[screens.standings_button(cup), HOME]]))


@rail_cup.command(name="leave", description=_("Withdraw from a cup"))
@cup_option
@answered
async def leave(reply: Reply, cup: CupNumber | None = None) -> None:
    await leave_by_tap(reply, await cup_meant(reply, cup, entered=True))


@on_tap("cup-drop")
async def leave_by_tap(reply: Reply, cup: int) -> None:
    found = await watch_cup(reply, cup)
    entries.check_leave(found, await visitor(reply, cup))
    if found.phase == Phase.SIGN_UP:
        await entries.leave(reply.games, reply.actor, cup, only_sign_up=True)
        await reply.in_place(_("You have left {cup}.", cup=title(found)))
        return
    question = _(
        "Withdraw from {cup}? You forfeit any game in play, and cannot come back or win the cup.",
        cup=title(found),
    )
    await reply.private(asking(question, _("Withdraw"), tap("cup-withdraw", cup)))


@on_tap("cup-withdraw")
async def withdraw(reply: Reply, cup: int) -> None:
    left = await entries.leave(reply.games, reply.actor, cup, only_sign_up=False)
    await reply.in_place(_("You have withdrawn from {cup}.", cup=title(left)))


@rail_cup.command(name="standings", description=_("See a cup's standings, and your place in them"))
@cup_option
@answered
async def standings(reply: Reply, cup: CupNumber | None = None) -> None:
    await page(reply, await cup_meant(reply, cup, ask=False, entered=True), 0)


@on_tap("cup-page")
async def page(reply: Reply, cup: int, number: int) -> None:
    """Shows a page of the standings. Page 0 is the viewer's own."""
    with reply.spending(Allowance.HEAVY_WORK):
        found = await watch_cup(reply, cup)
    await reply.in_place(await reply.paint(screens.overview, found, number, reply.actor))
    if not number and (reply.on_private or reply.request.is_command):  # Its post may have been deleted.
        await finding.check_post(reply.games, cup)


@on_tap("cup-board")
async def board(reply: Reply, cup: int) -> None:
    found = await watch_cup(reply, cup)
    entrant = found.entrant_of(reply.actor.user_id)
    match = found.match_of(entrant.number, found.stage) if entrant and not entrant.gone else None
    if match and match.game_id and not match.decided:
        await open_board(reply, match.game_id)
    else:
        own = screens.own_state(found, reply.actor.user_id) if entrant else _("You are not in this cup.")
        buttons = [*screens.own_buttons(found, reply.actor.user_id), screens.standings_button(cup)]
        await reply.private(Message(lines(own, screens.state(found)), [buttons]))


@rail_cup.command(
    name="export", description=_("Get a cup's standings and results as spreadsheets, and its records")
)
@cup_option
@answered
async def export_files(reply: Reply, cup: CupNumber | None = None) -> None:
    await export_by_tap(reply, await cup_meant(reply, cup, ask=False))


@on_tap("cup-export")
async def export_by_tap(reply: Reply, cup: int) -> None:
    with reply.spending(Allowance.EXPORTS):
        found = await watch_cup(reply, cup)
    sheets = await asyncio.to_thread(export.sheets, found)
    files = [
        File(f"cup-{found.id}-{sheet.name}.csv", await asyncio.to_thread(export.as_csv, sheet))
        for sheet in sheets
    ]
    if records := await export.records_zip(reply.games, found):
        files.append(File(f"cup-{found.id}-records.zip", records))
    files.append(File(f"cup-{found.id}.xlsx", await asyncio.to_thread(export.as_workbook, sheets)))
    partly = _("A stage is left out until it is over.") if found.open and found.stage else None
    await reply.private(Message(spaced(_("Here is {cup}.", cup=title(found)), partly), files=files))
