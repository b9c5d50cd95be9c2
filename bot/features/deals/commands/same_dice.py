"""Playing the same dice again, and posting a contest on them."""

from contextlib import suppress

import discord

from bot.chat.allowances import Allowance
from bot.chat.buttons import ids_in
from bot.chat.game_status import PLAY_DAILY
from bot.chat.panel.lessons import offer_lessons
from bot.chat.panel.showing import board
from bot.chat.refusals import refusal_in_words
from bot.chat.reply import Reply
from bot.chat.routing import on_tap
from bot.chat.text import day_in_words, dotted, spaced
from bot.features.deals.commands.refusals import offering
from bot.features.deals.logic import cards, contests, same_dice
from bot.features.deals.logic.codes import read_code
from bot.features.deals.screens import same_dice as screens
from bot.features.deals.screens.buttons import ENTER_A_CODE, PAST_DAILIES
from bot.features.deals.values import Deal, NotAvailable, NotPlayedYet, UnknownCode
from bot.host.play import turns
from bot.model.errors import Refused
from rules.phrases import _


async def _play(reply: Reply, deal: Deal, *, code: str = "", note: str = "") -> None:
    """Opens this person's unfinished game on a deal, or else begins one."""
    if not (attempt := await same_dice.unfinished(reply.games, reply.actor, deal)):
        with reply.spending(Allowance.GAMES):
            attempt = await same_dice.start(reply.games, reply.actor, deal)
        note = dotted(note, screens.FIRST_ATTEMPT if attempt.first else screens.PRACTICE)
    if code:
        await contests.enter(reply.games, reply.actor, code)
        await _refresh_tapped_card(reply, code)
    await reply.private(
        await board(reply, await turns.look(reply.games, reply.actor, attempt.game_id), note=note)
    )
    await offer_lessons(reply, attempt.game_id)


@on_tap("dice-again")
async def play_again(reply: Reply, game: int) -> None:
    async with offering(reply, NotAvailable, PAST_DAILIES):
        await _play(reply, await same_dice.deal_of_game(reply.games, reply.actor, game))


@on_tap("dice-play")
async def take_up(reply: Reply, code: str) -> None:
    await play_code(reply, code)


@on_tap("ask-code")
async def ask_code(reply: Reply) -> None:
    reply.expect_form()
    await reply.ask(screens.code_form())


@on_tap("typed-code")
async def typed_code(reply: Reply) -> None:
    await play_code(reply, reply.entered.get("code", ""))


async def play_code(reply: Reply, typed: str, note: str = "") -> None:
    async with offering(reply, UnknownCode, ENTER_A_CODE, PAST_DAILIES):
        code = read_code(typed)
        await _play(reply, await contests.deal_of(reply.games, code), code=code, note=note)


async def play_day(reply: Reply, day: int) -> None:
    async with offering(reply, NotAvailable, PLAY_DAILY, PAST_DAILIES):
        with reply.spending(Allowance.HEAVY_WORK):
            deal = await same_dice.deal_of_day(reply.games, reply.actor, day)
        await _play(reply, deal, note=day_in_words(day))


@on_tap("dice-card")
async def post_card(reply: Reply, game: int) -> None:
    async with offering(reply, NotAvailable, PAST_DAILIES):
        with reply.spending(Allowance.HEAVY_WORK):
            code = await contests.open_contest(reply.games, reply.actor, game)
        await _post_card(reply, code)


async def _post_card(reply: Reply, code: str) -> None:
    """Posts a contest's card, or shows a private copy where it may not be posted."""
    card = screens.card(await contests.ranking(reply.games, code))
    try:
        with reply.spending(Allowance.POSTS):
            await cards.claim(reply.games, reply.actor, code)
    except Refused as refusal:
        card.content = spaced(_("Only you see this copy."), refusal_in_words(refusal))
        await reply.private(card)
        return
    try:
        await reply.public(card)
    except Exception:
        await cards.release(reply.games, reply.actor, code)
        raise
    with suppress(discord.HTTPException):  # If the card had to be a follow-up, its first tap finds it.
        await _note_card(reply, code, await reply.interaction.original_response())


@on_tap("dice-ranking")
async def refresh_card(reply: Reply, code: str) -> None:
    if not await _refresh_tapped_card(reply, read_code(code)):
        await reply.acknowledge()


@on_tap("dice-boards")
async def boards(reply: Reply, code: str, page: int) -> None:
    """Shows a page of boards, for a tap on the card or on another page."""
    code = read_code(code)
    await _show_boards(reply, code, page, in_place=not _is_card(reply.interaction.message, code))


@on_tap("dice-compare")
async def compare(reply: Reply, code: str) -> None:
    await _show_boards(reply, read_code(code), 0, in_place=False)


async def _show_boards(reply: Reply, code: str, page: int, *, in_place: bool) -> None:
    async with offering(reply, NotPlayedYet, screens.play_button(code)):
        try:
            with reply.spending(Allowance.HEAVY_WORK):
                found = await contests.boards(reply.games, reply.actor, code, page)
        except Refused:
            await _refresh_tapped_card(reply, code)
            raise
        await _refresh_tapped_card(reply, code)
        message = await reply.paint(screens.boards, found, reply.actor.user_id)
        await (reply.in_place(message) if in_place else reply.private(message))


def _is_card(message: discord.Message | None, code: str) -> bool:
    return message is not None and any(screens.refresh_id(code) in row for row in ids_in(message))


async def _refresh_tapped_card(reply: Reply, code: str) -> bool:
    """Updates the tapped card, even where the bot cannot edit posts. True if that answered the tap."""
    tapped = reply.interaction.message
    if not tapped or not _is_card(tapped, code):
        return False
    await _note_card(reply, code, tapped)
    card = screens.card(await contests.ranking(reply.games, code))
    language = reply.language if reply.on_private else reply.public_language
    if [embed.description for embed in tapped.embeds] == [language.say(card.embeds[0].text)]:
        return False
    await reply.update_tapped(card)
    return True


async def _note_card(reply: Reply, code: str, message: discord.Message) -> None:
    if _is_card(message, code) and not message.flags.ephemeral and not reply.actor.bot_absent:
        sent_at, language = int(message.created_at.timestamp()), reply.public_language.locale
        await cards.follow(reply.games, reply.actor, code, message.id, sent_at, language)
