"""Games that begin at once: a solo game, the daily and the tutorial."""

from contextlib import suppress

from discord import app_commands

from bot.chat.allowances import Allowance
from bot.chat.handlers import options as shared
from bot.chat.handlers.boards import open_board
from bot.chat.handlers.permissions import check_place_for_solo
from bot.chat.handlers.routing import answered, on_tap, rail
from bot.chat.reply import Reply
from bot.chat.screens import help as help_screens
from bot.host.play import daily, lobby, tutorial
from bot.host.play.lobby import Options
from bot.model.errors import StoreError
from bot.model.levels import Level
from rules import BASE, Longest
from rules.phrases import _


@rail.command(name="solo", description=_("Start at once, alone or against a computer"))
@app_commands.describe(
    variant=shared.VARIANT_HELP, opponent=_("A computer to play against"), longest=shared.LONGEST_HELP
)
@app_commands.choices(
    variant=shared.VARIANT_CHOICES, opponent=shared.LEVEL_CHOICES, longest=shared.LONGEST_CHOICES
)
@answered
async def solo(
    reply: Reply, variant: str = BASE.name, opponent: str | None = None, longest: str = Longest.CLASSIC.value
) -> None:
    await _solo(reply, Options(variant, longest, hints=True), Level(opponent) if opponent else None)


@on_tap("solo")
async def solo_by_tap(reply: Reply) -> None:
    await _solo(reply, Options(hints=True), None)


async def _solo(reply: Reply, options: Options, opponent: Level | None) -> None:
    check_place_for_solo(reply)
    with reply.spending(Allowance.GAMES):
        game = await lobby.start_solo(reply.games, reply.actor, options, opponent)
    await open_board(reply, game.id, after_post=True)
    await offer_tutorial(reply)


@on_tap("daily")
async def play_daily(reply: Reply) -> None:
    await open_board(reply, await daily.attempt(reply.games, reply.actor))
    await offer_tutorial(reply)


@on_tap("tutorial")
async def learn(reply: Reply) -> None:
    await open_board(reply, await tutorial.start(reply.games, reply.actor))


rail.command(name="daily", description=_("Play today's puzzle: the same dice for everyone"))(
    answered(play_daily)
)
rail.command(name="tutorial", description=_("Learn the game in three minutes"))(answered(learn))


async def offer_tutorial(reply: Reply) -> None:
    with suppress(StoreError):  # What was asked for is saved and answered, so this is no failure of it.
        if await tutorial.claim_offer(reply.games, reply.actor):
            await reply.private(help_screens.tutorial_offer())
