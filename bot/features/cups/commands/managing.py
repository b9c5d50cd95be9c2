"""An organiser's Manage card and its forms. Each does what its `/rail-cup` command does."""

from bot.chat.reply import Reply
from bot.chat.routing import on_tap
from bot.features.cups.commands import organising as commands
from bot.features.cups.commands.options import watch_cup
from bot.features.cups.logic import organising
from bot.features.cups.logic.locked_cup import is_damaged
from bot.features.cups.screens import cards
from bot.features.cups.values import HIGHEST_SCORE, LAST_STAGE, LOWEST_SCORE, Cup, Format
from bot.host.lobby.typed_options import read_number
from bot.model.errors import Refused
from rules import BASE, VARIANTS
from rules.phrases import _


async def _managed(reply: Reply, cup_id: int) -> Cup:
    organising.require_organiser(reply.actor)
    return await watch_cup(reply, cup_id)


@on_tap("cup-manage")
async def manage(reply: Reply, cup: int) -> None:
    organising.require_organiser(reply.actor)
    if is_damaged(await watch_cup(reply, cup, even_if_damaged=True)):
        await commands.ask_to_cancel(reply, cup)
    else:
        await commands.show_controls(reply, cup)


@on_tap("cup-ask-new")
async def ask_new(reply: Reply) -> None:
    reply.expect_form()
    organising.require_organiser(reply.actor)
    await reply.ask(cards.new_cup_form())


@on_tap("cup-new")
async def new(reply: Reply) -> None:
    entered = reply.entered
    format, variant = entered.get("format") or Format.SWISS.value, entered.get("variant") or BASE.name
    if format not in [*Format] or variant not in VARIANTS:
        raise Refused(_("I do not know that button."))
    pace, start = (entered.get(name) if entered.get(name, "").strip() else None for name in ("pace", "start"))
    await commands.open_cup(reply, entered.get("name", ""), format, variant, pace, None, start, None)


@on_tap("cup-ask-extend")
async def ask_extend(reply: Reply, cup: int) -> None:
    reply.expect_form()
    await reply.ask(cards.extend_form((await _managed(reply, cup)).id))


@on_tap("cup-extend")
async def extend(reply: Reply, cup: int) -> None:
    await commands.extend_cup(reply, cup, reply.entered.get("time", ""))


@on_tap("cup-ask-pace")
async def ask_pace(reply: Reply, cup: int) -> None:
    reply.expect_form()
    await reply.ask(cards.pace_form((await _managed(reply, cup)).id))


@on_tap("cup-pace")
async def set_pace(reply: Reply, cup: int) -> None:
    await commands.change_pace(reply, cup, reply.entered.get("pace", ""))


@on_tap("cup-ask-disqualify")
async def ask_whom(reply: Reply, cup: int) -> None:
    reply.expect_form()
    await reply.ask(cards.disqualify_form(await _managed(reply, cup)))


@on_tap("cup-named-to-disqualify")
async def disqualify(reply: Reply, cup: int) -> None:
    await commands.ask_to_disqualify(reply, cup, reply.entered.get("who", ""))


@on_tap("cup-ask-correct")
async def ask_correction(reply: Reply, cup: int) -> None:
    reply.expect_form()
    await reply.ask(cards.correction_form(await _managed(reply, cup)))


@on_tap("cup-correct")
async def correct(reply: Reply, cup: int) -> None:
    def number(field: str, least: int, most: int) -> int | None:
        typed = reply.entered.get(field, "")
        return read_number(typed, least, most) if typed.strip() else None

    outcome = next((each for each in cards.RESULTS if each == reply.entered.get("result")), None)
    score, stage = number("score", LOWEST_SCORE, HIGHEST_SCORE), number("stage", 1, LAST_STAGE)
    await commands.correct_result(reply, cup, reply.entered.get("who", ""), outcome, score, stage)
