"""Opening a table, or sending a challenge, with selects and buttons alone."""

from dataclasses import replace

from bot.chat import forms
from bot.chat.buttons import GO, Button, tap
from bot.chat.forms import AnySelect, PeopleSelect
from bot.chat.lobby import drafts, opening
from bot.chat.message import Message
from bot.chat.permissions import move_to_a_games_channel
from bot.chat.reply import Reply
from bot.chat.routing import on_tap
from bot.chat.shortcuts import HOME
from bot.chat.text import bold, lines
from bot.host import preferences
from bot.host.lobby.limits import require_server
from bot.model.options import OPTIONS, Choice, Options
from rules.phrases import _

_PICK = "table-draft"


@on_tap("table-card")
async def table_card(reply: Reply) -> None:
    await _show(reply, "")


@on_tap(_PICK)
async def pick(reply: Reply, select: str, rest: str) -> None:
    await _show(reply, drafts.with_words(rest, forms.selected(reply.interaction)))


@on_tap("open-table")
async def open_table(reply: Reply, draft: str) -> None:
    await move_to_a_games_channel(reply)
    await opening.open_lobby(reply, await _options(reply, draft), None, then_edit=True)


@on_tap("challenge-picked")
async def challenge(reply: Reply, draft: str) -> None:
    if not (picked := forms.picked(reply.interaction)):
        await _show(reply, draft)
        return
    await move_to_a_games_channel(reply)
    options = await _options(reply, draft)
    await opening.challenge(reply, options, await reply.member_or_user(picked[0].id))


async def _options(reply: Reply, draft: str) -> Options:
    server = await preferences.server(reply.games, require_server(reply.actor))
    return replace(Options(pace=server.pace), **drafts.read_draft(draft))


async def _show(reply: Reply, draft: str) -> None:
    options = await _options(reply, draft)
    choices = [name for name, option in OPTIONS.items() if isinstance(option, Choice) and option.label]
    selects: tuple[AnySelect, ...] = (
        *(drafts.choice_select(_PICK, draft, name) for name in choices),
        drafts.pace_select(_PICK, draft, options.pace),
        drafts.extras_select(_PICK, draft),
        PeopleSelect(_("Challenge one person"), tap("challenge-picked", draft), most=1),
    )
    text = lines(
        bold(_("New table")),
        _("Open it for others to join, or challenge one person. Its title, seats and start come next."),
    )
    buttons = [Button(_("Open the table"), tap("open-table", draft), GO), HOME]
    await reply.in_place(Message(text, [buttons], selects=selects))
