"""Options that several commands share."""

from collections.abc import Callable
from typing import TypeVar

from discord import app_commands

from bot.chat.handlers.routing import LARGEST_NUMBER, Interaction, Suggestions, suggesting
from bot.chat.reply import Reply, actor_of
from bot.chat.screens.status import stage
from bot.chat.services import services_of
from bot.chat.text import dotted, game_title
from bot.host import lookup
from bot.host.lookup import Purpose
from bot.model.levels import Level
from render.describe import isolated
from rules import BASE, VARIANTS, Longest
from rules.phrases import _, any_of

T = TypeVar("T")

GameNumber = app_commands.Range[int, 1, LARGEST_NUMBER]
ShortText = app_commands.Range[str, 1, 100]

VARIANT_CHOICES = [app_commands.Choice(name=v.title, value=v.name) for v in VARIANTS.values()]
VARIANT_HELP = any_of(
    _("{variant} (default)", variant=v.title) if v is BASE else v.title for v in VARIANTS.values()
)
LEVEL_CHOICES = [app_commands.Choice(name=level.title(), value=level.value) for level in Level]
LONGEST_CHOICES = [
    app_commands.Choice(name="Classic: each space counts once", value=Longest.CLASSIC.value),
    app_commands.Choice(name="Revisit: a route may pass a space again", value=Longest.REVISIT.value),
]


def game_option(purpose: Purpose) -> Callable[[T], T]:
    async def games(interaction: Interaction, typed: str) -> Suggestions:
        found = await lookup.games_to_offer(services_of(interaction).host, actor_of(interaction), purpose)
        return [
            (
                dotted(game_title(game), stage(game), ", ".join(isolated(seat.name) for seat in game.seats)),
                game.id,
            )
            for game in found
            if str(game.id).startswith(typed.strip())
        ]

    default = "your latest" if purpose == Purpose.LOOK_BACK else "the one you last opened here"
    describe = app_commands.describe(game=f"Which game (default: {default})")
    return lambda command: describe(app_commands.autocomplete(game=suggesting(games))(command))


async def meant(reply: Reply, named: int | None, purpose: Purpose) -> int:
    return await lookup.which_game(reply.host, reply.actor, named, purpose)


def game_typed(interaction: Interaction) -> int | None:
    """The game option, as it stands while another is being completed. Discord has not checked it yet."""
    named = interaction.namespace.game
    return named if isinstance(named, int) and 0 < named <= LARGEST_NUMBER else None
