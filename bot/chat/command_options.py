"""Options that several commands share."""

from collections.abc import Callable
from typing import TypeVar

from discord import app_commands

from bot.chat import forms
from bot.chat.game_status import game_label
from bot.chat.home.notify import LANGUAGE_NAMES
from bot.chat.lobby.post import LEVELS
from bot.chat.reply import Reply, actor_of
from bot.chat.routing import LARGEST_NUMBER, Interaction, Suggestions, suggesting
from bot.chat.services import services_of
from bot.host import lookup
from bot.host.lookup import Purpose
from bot.model.errors import Advice, Refused
from bot.model.options import OPTIONS, Choice
from rules.phrases import _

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


def picked_game(reply: Reply) -> int:
    """The game that was picked in a select."""
    value = "".join(forms.selected(reply.interaction))
    if not (value.isdecimal() and int(value) <= LARGEST_NUMBER):
        raise Refused(_("I do not know that button."), Advice.LIST_GAMES)
    return int(value)


def game_typed(interaction: Interaction) -> int | None:
    """The game option, as it stands while another is being completed. Discord has not checked it yet."""
    named = interaction.namespace.game
    return named if isinstance(named, int) and 0 < named <= LARGEST_NUMBER else None


LANGUAGE_CHOICES = [app_commands.Choice(name=name, value=code) for code, name in LANGUAGE_NAMES.items()]
