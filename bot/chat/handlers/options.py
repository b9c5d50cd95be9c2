"""Options that several commands share."""

from collections.abc import Callable
from typing import TypeVar

from discord import app_commands

from bot.chat.handlers.departed_host import with_a_host
from bot.chat.handlers.routing import LARGEST_NUMBER, Interaction, Suggestions, suggesting
from bot.chat.reply import Reply, actor_of
from bot.chat.screens.lobby import LEVELS
from bot.chat.screens.status import stage
from bot.chat.services import services_of
from bot.chat.text import dotted, game_title, once_said
from bot.host import lookup
from bot.host.lookup import Purpose
from bot.model.game import GameView
from bot.words.catalogue import NAMES
from render.describe import isolated
from rules import BASE, VARIANTS, Longest
from rules.phrases import _, any_of, commas

T = TypeVar("T")

GameNumber = app_commands.Range[int, 1, LARGEST_NUMBER]
ShortText = app_commands.Range[str, 1, 100]

VARIANT_CHOICES = [app_commands.Choice(name=v.title, value=v.name) for v in VARIANTS.values()]
# discord.py keeps a phrase's parts only inside a locale_str.
VARIANT_HELP = app_commands.locale_str(
    any_of(_("{variant} (default)", variant=v.title) if v is BASE else v.title for v in VARIANTS.values())
)
LONGEST_HELP = _("How longest routes count (default: classic)")
LEVEL_CHOICES = [app_commands.Choice(name=name, value=level.value) for level, name in LEVELS.items()]
LONGEST_CHOICES = [
    app_commands.Choice(name=_("Classic: each space counts once"), value=Longest.CLASSIC.value),
    app_commands.Choice(name=_("Revisit: a route may pass a space again"), value=Longest.REVISIT.value),
]


def game_label(game: GameView) -> str:
    players = commas(once_said(isolated, game.name_of(seat)) for seat in game.seats)
    return dotted(game_title(game), game.setup.title and isolated(game.setup.title), stage(game), players)


def game_option(purpose: Purpose) -> Callable[[T], T]:
    async def games(interaction: Interaction, typed: str) -> Suggestions:
        found = await lookup.games_to_offer(services_of(interaction).games, actor_of(interaction), purpose)
        return [(game_label(game), game.id) for game in found if str(game.id).startswith(typed.strip())]

    latest, opened = (
        _("Which game (default: your latest)"),
        _("Which game (default: the one you last opened here)"),
    )
    describe = app_commands.describe(game=latest if purpose == Purpose.LOOK_BACK else opened)
    return lambda command: describe(app_commands.autocomplete(game=suggesting(games))(command))


async def meant(reply: Reply, named: int | None, purpose: Purpose, *, ask: bool = False) -> int:
    return await lookup.which_game(reply.games, reply.actor, named, purpose, ask=ask)


async def hosted(reply: Reply, named: int | None, purpose: Purpose, *, ask: bool = False) -> GameView:
    """The game that a command means, with a new host if its own has left the server."""
    return await with_a_host(reply, await meant(reply, named, purpose, ask=ask))


def game_typed(interaction: Interaction) -> int | None:
    """The game option, as it stands while another is being completed. Discord has not checked it yet."""
    named = interaction.namespace.game
    return named if isinstance(named, int) and 0 < named <= LARGEST_NUMBER else None


LANGUAGE_CHOICES = [
    app_commands.Choice(name=name, value=code)
    for code, name in {"auto": _("The same as Discord's"), **NAMES}.items()
]
