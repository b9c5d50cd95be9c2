"""Games that begin at once: a solo game and the daily."""

from discord import app_commands

from bot.chat.allowances import Allowance
from bot.chat.handlers import options as shared
from bot.chat.handlers.boards import open_board
from bot.chat.handlers.lessons import offer_lessons
from bot.chat.handlers.permissions import check_place_for_solo
from bot.chat.handlers.routing import answered, on_tap, rail
from bot.chat.reply import Reply
from bot.host.play import daily, lobby
from bot.host.play.lobby import Options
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
    await offer_lessons(reply, game.id)


@on_tap("daily")
async def play_daily(reply: Reply) -> None:
    game = await daily.attempt(reply.games, reply.actor)
    await open_board(reply, game)
    await offer_lessons(reply, game)


rail.command(name="daily", description=_("Play today's puzzle: the same dice for everyone"))(
    answered(play_daily)
)
