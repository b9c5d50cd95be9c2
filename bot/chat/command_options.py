"""Options that several commands share."""

from collections.abc import Callable
from typing import TypeVar

from discord import app_commands

from bot.chat.game_status import stage
from bot.chat.lobby.post import LEVELS
from bot.chat.reply import Reply, actor_of
from bot.chat.routing import LARGEST_NUMBER, Interaction, Suggestions, suggesting
from bot.chat.services import services_of
from bot.chat.text import dotted, game_title, once_said
from bot.host import lookup
from bot.host.lookup import Purpose
from bot.model.game import GameView
from bot.model.options import OPTIONS, Choice
from bot.words.catalogue import NAMES
from render.describe import isolated
from rules.phrases import _, commas

T = TypeVar("T")

GameNumber = app_commands.Range[int, 1, LARGEST_NUMBER]
ShortText = app_commands.Range[str, 1, 100]

LEVEL_CHOICES = [app_commands.Choice(name=name, value=level.value) for level, name in LEVELS.items()]


def help_for(name: str) -> app_commands.locale_str:
    """The description of one of a table's options. discord.py keeps a phrase's parts only in a locale_str."""
    return app_commands.locale_str(OPTIONS[name].help)


def choices_for(name: str) -> list[app_commands.Choice[str]]:
    option = OPTIONS[name]
    assert isinstance(option, Choice)
    return [app_commands.Choice(name=shown, value=value) for value, shown in option.choices.items()]


VARIANT_HELP, LONGEST_HELP = help_for("variant"), help_for("longest")
VARIANT_CHOICES, LONGEST_CHOICES = choices_for("variant"), choices_for("longest")


def game_label(game: GameView) -> str:
    players = commas(once_said(isolated, game.name_of(seat)) for seat in game.seats)
    return dotted(game_title(game), game.options.title and isolated(game.options.title), stage(game), players)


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


def game_typed(interaction: Interaction) -> int | None:
    """The game option, as it stands while another is being completed. Discord has not checked it yet."""
    named = interaction.namespace.game
    return named if isinstance(named, int) and 0 < named <= LARGEST_NUMBER else None


LANGUAGE_CHOICES = [
    app_commands.Choice(name=name, value=code)
    for code, name in {"auto": _("The same as Discord's"), **NAMES}.items()
]
