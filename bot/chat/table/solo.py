"""Starting a solo game."""

from discord import app_commands

from bot.chat import command_options as shared
from bot.chat.allowances import Allowance
from bot.chat.panel.lessons import offer_lessons
from bot.chat.panel.showing import open_board
from bot.chat.permissions import check_place_for_solo
from bot.chat.reply import Reply
from bot.chat.routing import (
    answered,
    on_tap,
    rail,
)
from bot.host.lobby import opening
from bot.model.errors import Refused
from bot.model.levels import Level
from bot.model.options import Options
from rules import BASE, Longest
from rules.phrases import _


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
        for feature in reply.services.features:
            if await feature.play_code(reply, dice, note):
                return
        raise Refused(_("No challenge has that code. Check it, or ask whoever gave it to you."))
    await _solo(
        reply, Options(variant=variant, longest=longest, hints=True), Level(opponent) if opponent else None
    )


@on_tap("solo")
async def solo_by_tap(reply: Reply) -> None:
    await _solo(reply, Options(hints=True), None)


async def _solo(reply: Reply, options: Options, opponent: Level | None) -> None:
    check_place_for_solo(reply)
    with reply.spending(Allowance.GAMES):
        game = await opening.start_solo(reply.games, reply.actor, options, opponent)
    await open_board(reply, game.id, after_post=True)
    await offer_lessons(reply, game.id)
