"""Playing the daily, and sharing its card."""

import asyncio

from discord import app_commands

from bot.chat.allowances import Allowance
from bot.chat.forms import selected
from bot.chat.panel.lessons import offer_lessons
from bot.chat.panel.showing import open_board
from bot.chat.reply import Reply, actor_of
from bot.chat.routing import (
    Interaction,
    Suggestions,
    answered,
    language_of,
    on_tap,
    rail,
    suggesting,
)
from bot.chat.services import services_of
from bot.chat.text import day_in_words
from bot.features.deals.commands import same_dice
from bot.features.deals.commands.refusals import offering
from bot.features.deals.logic import daily
from bot.features.deals.logic.deals import last_closed_day
from bot.features.deals.logic.same_dice import require_playable
from bot.features.deals.logic.work import ScoreDaily
from bot.features.deals.screens import daily as daily_screens
from bot.features.deals.screens.buttons import PAST_DAILIES
from bot.features.deals.values import NotAvailable
from bot.model.errors import Refused, Wanted
from bot.model.numbers import date_of
from bot.times.past_days import read_past_day
from bot.times.reading import unfinished
from render.language import Language
from rules.phrases import _

EXPERT_WAIT = 60
_DAYS_OFFERED = 14


@on_tap("daily")
async def play_daily(reply: Reply) -> None:
    async with offering(reply, NotAvailable, PAST_DAILIES):
        game = await daily.attempt(reply.games, reply.actor)
        await open_board(reply, game)
        await offer_lessons(reply, game)


@on_tap("past-dailies")
async def past_dailies(reply: Reply) -> None:
    await reply.private(daily_screens.past_dailies(last_closed_day(reply.games.now())))


@on_tap("pick-day")
async def pick_day(reply: Reply) -> None:
    await _play_typed_day(reply, "".join(selected(reply.interaction)))


@on_tap("ask-day")
async def ask_day(reply: Reply) -> None:
    reply.expect_form()
    await reply.ask(daily_screens.day_form())


@on_tap("typed-day")
async def typed_day(reply: Reply) -> None:
    await _play_typed_day(reply, reply.entered.get(Wanted.PAST_DAY.value, ""))


@suggesting
async def past_days(interaction: Interaction, typed: str) -> Suggestions:
    games, language = services_of(interaction).games, await language_of(interaction)
    today, latest = daily.today(games), last_closed_day(games.now())
    days = [*range(latest, latest - _DAYS_OFFERED, -1)]
    if typed.strip() and not await asyncio.to_thread(unfinished, typed, language):
        days = [await _read_day(typed, today, language)]
        if days != [today]:
            await require_playable(games, actor_of(interaction), days[0])
    return [(day_in_words(day), date_of(day).isoformat()) for day in days]


async def _read_day(typed: str, today: int, language: Language) -> int:
    day = await asyncio.to_thread(read_past_day, typed, date_of(today), language)
    return today + (day - date_of(today)).days


@rail.command(name="daily", description=_("Play today's puzzle: the same dice for everyone"))
@app_commands.describe(day=_("A past day's puzzle instead, which does not count: yesterday, 3 March"))
@app_commands.autocomplete(day=past_days)
@answered
async def daily_command(reply: Reply, day: app_commands.Range[str, 1, 100] | None = None) -> None:
    await (play_daily(reply) if day is None else _play_typed_day(reply, day))


async def _play_typed_day(reply: Reply, typed: str) -> None:
    today = daily.today(reply.games)
    if (wanted := await _read_day(typed, today, reply.language)) == today:
        await play_daily(reply)
    else:
        await same_dice.play_day(reply, wanted)


@on_tap("share")
async def share(reply: Reply, game: int) -> None:
    card = await daily.card(reply.games, reply.actor, game)
    if not card.ranked:
        raise Refused(_("That daily was finished too late to rank, so it has no card."))
    with reply.spending(Allowance.POSTS):
        await daily.claim_sharing(reply.games, reply.actor, game)
    try:
        if card.expert is None:
            await reply.think_aloud()
            reply.games.owed_work.append(ScoreDaily(card.day))
            await reply.wait_for(ScoreDaily(card.day), EXPERT_WAIT)
            card = await daily.card(reply.games, reply.actor, game)
        await reply.public(await reply.paint_public(daily_screens.shared_card, card, reply.actor.name))
    except Exception:
        await daily.release_sharing(reply.games, reply.actor, game)
        raise
