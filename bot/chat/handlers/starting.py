"""Games that begin at once: a solo game and the daily."""

import asyncio

from discord import app_commands

from bot.chat.allowances import Allowance
from bot.chat.handlers import options as shared
from bot.chat.handlers import same_dice
from bot.chat.handlers.boards import open_board
from bot.chat.handlers.lessons import offer_lessons
from bot.chat.handlers.permissions import check_place_for_solo
from bot.chat.handlers.routing import (
    Interaction,
    Suggestions,
    answered,
    language_of,
    on_tap,
    rail,
    suggesting,
)
from bot.chat.reply import Reply, actor_of
from bot.chat.services import services_of
from bot.chat.text import day_in_words
from bot.host.play import daily, lobby
from bot.host.play.same_dice import last_closed_day, require_playable
from bot.host.times.past_days import read_past_day
from bot.host.times.reading import unfinished
from bot.model.levels import Level
from bot.model.options import Options
from render.language import Language
from rules import BASE, Longest
from rules.phrases import _

_DAYS_OFFERED = 14


@rail.command(name="solo", description=_("Start at once, alone or against a computer"))
@app_commands.describe(
    variant=shared.VARIANT_HELP,
    opponent=_("A computer to play against"),
    longest=shared.LONGEST_HELP,
    dice=_("The code on a challenge's card, to play its dice"),
)
@app_commands.choices(
    variant=shared.VARIANT_CHOICES, opponent=shared.LEVEL_CHOICES, longest=shared.LONGEST_CHOICES
)
@answered
async def solo(
    reply: Reply,
    variant: str = BASE.name,
    opponent: str | None = None,
    longest: str = Longest.CLASSIC.value,
    dice: app_commands.Range[str, 1, 100] | None = None,
) -> None:
    if dice is not None:
        others = bool(opponent) or (variant, longest) != (BASE.name, Longest.CLASSIC)
        note = _("A code sets the rules, and its dice are played alone") if others else ""
        await same_dice.play_code(reply, dice, note)
        return
    await _solo(
        reply, Options(variant=variant, longest=longest, hints=True), Level(opponent) if opponent else None
    )


@on_tap("solo")
async def solo_by_tap(reply: Reply) -> None:
    await _solo(reply, Options(hints=True), None)


async def _solo(reply: Reply, options: Options, opponent: Level | None) -> None:
    check_place_for_solo(reply)
    with reply.spending(Allowance.GAMES):
        game = await lobby.start_solo(reply.games, reply.actor, options, opponent)
    await open_board(reply, game.id, after_post=True)
    await offer_lessons(reply, game.id)


@on_tap("daily")
async def play_daily(reply: Reply) -> None:
    game = await daily.attempt(reply.games, reply.actor)
    await open_board(reply, game)
    await offer_lessons(reply, game)


@suggesting
async def past_days(interaction: Interaction, typed: str) -> Suggestions:
    games, language = services_of(interaction).games, await language_of(interaction)
    today, latest = daily.today(games), last_closed_day(games.now())
    days = [*range(latest, latest - _DAYS_OFFERED, -1)]
    if typed.strip() and not await asyncio.to_thread(unfinished, typed, language):
        days = [await _read_day(typed, today, language)]
        if days != [today]:
            await require_playable(games, actor_of(interaction), days[0])
    return [(day_in_words(day), daily.date_of(day).isoformat()) for day in days]


async def _read_day(typed: str, today: int, language: Language) -> int:
    day = await asyncio.to_thread(read_past_day, typed, daily.date_of(today), language)
    return today + (day - daily.date_of(today)).days


@rail.command(name="daily", description=_("Play today's puzzle: the same dice for everyone"))
@app_commands.describe(day=_("A past day's puzzle instead, which does not count: yesterday, 3 March"))
@app_commands.autocomplete(day=past_days)
@answered
async def daily_command(reply: Reply, day: app_commands.Range[str, 1, 100] | None = None) -> None:
    today = daily.today(reply.games)
    if day is None or (wanted := await _read_day(day, today, reply.language)) == today:
        await play_daily(reply)
    else:
        await same_dice.play_day(reply, wanted)
