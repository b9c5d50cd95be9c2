"""Starting a solo game."""

from discord import app_commands

from bot.chat import command_options as shared
from bot.chat import forms
from bot.chat.allowances import Allowance
from bot.chat.buttons import GO, Button, tap
from bot.chat.lobby import drafts
from bot.chat.lobby.post import LEVELS
from bot.chat.message import Message
from bot.chat.panel.lessons import offer_lessons
from bot.chat.panel.showing import open_board
from bot.chat.permissions import check_place_for_solo, move_to_a_games_channel
from bot.chat.reply import Reply
from bot.chat.routing import answered, on_tap, rail
from bot.chat.shortcuts import HOME
from bot.chat.text import bold, lines
from bot.host.lobby import opening
from bot.model.errors import Refused
from bot.model.levels import Level
from bot.model.options import OPTIONS, Choice, Options
from rules import BASE, Longest
from rules.phrases import _

_CHOICES = [name for name, option in OPTIONS.items() if isinstance(option, Choice)]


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
    await move_to_a_games_channel(reply)
    await _solo(reply, Options(hints=True), None)


@on_tap("solo-card")
async def solo_card(reply: Reply, draft: str) -> None:
    opponents = [Button(name, tap("start-solo", level, draft)) for level, name in LEVELS.items()]
    text = lines(bold(_("Solo")), _("Start alone, or against a computer of one of four levels."))
    selects = tuple(drafts.choice_select("solo-draft", draft, name) for name in _CHOICES)
    rows = [[Button(_("Play alone"), tap("start-solo", "", draft), GO), HOME], opponents]
    await reply.in_place(Message(text, rows, selects=selects))


@on_tap("solo-draft")
async def pick(reply: Reply, select: str, rest: str) -> None:
    await solo_card(reply, drafts.with_words(rest, forms.selected(reply.interaction)))


@on_tap("start-solo")
async def start_from_the_card(reply: Reply, level: str, draft: str) -> None:
    chosen = {name: value for name, value in drafts.read_draft(draft).items() if name in _CHOICES}
    await move_to_a_games_channel(reply)
    await _solo(reply, Options(hints=True, **chosen), next((each for each in Level if each == level), None))


async def _solo(reply: Reply, options: Options, opponent: Level | None) -> None:
    check_place_for_solo(reply)
    with reply.spending(Allowance.GAMES):
        game = await opening.start_solo(reply.games, reply.actor, options, opponent)
    await open_board(reply, game.id, after_post=True)
    await offer_lessons(reply, game.id)
