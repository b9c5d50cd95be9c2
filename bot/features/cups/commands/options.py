"""The `/rail-cup` command, and the options that its subcommands share."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

import discord
from discord import app_commands

from bot.chat.permissions import sees_channel
from bot.chat.reply import Reply, actor_of
from bot.chat.routing import LARGEST_NUMBER, Interaction, Suggestions, suggesting
from bot.chat.services import services_of
from bot.chat.text import dotted
from bot.features.cups.logic import finding
from bot.features.cups.screens.cards import PHASES
from bot.features.cups.screens.post import FORMATS
from bot.features.cups.values import Cup, Phase
from bot.host.actor import Actor
from render.describe import isolated
from rules.phrases import _

T = TypeVar("T")

# Discord hides it from everyone else, who use the buttons of the cup's post and of the home card.
rail_cup = app_commands.Group(
    name="rail-cup",
    description=_("Run a Railroad Ink cup"),
    guild_only=True,
    allowed_contexts=app_commands.AppCommandContext(guild=True),
    allowed_installs=app_commands.AppInstallationType(guild=True),
    default_permissions=discord.Permissions(manage_events=True),
)

CupNumber = app_commands.Range[int, 1, LARGEST_NUMBER]


@suggesting
async def _cups(interaction: Interaction, typed: str) -> Suggestions:
    found, typed = (
        await finding.cups_to_offer(services_of(interaction).games, actor_of(interaction)),
        typed.strip(),
    )
    return [
        (
            dotted(
                _("Cup {cup}", cup=cup.id), isolated(cup.name), FORMATS[cup.format], PHASES.get(cup.phase)
            ),
            cup.id,
        )
        for cup in found
        if str(cup.id).startswith(typed) or typed.casefold() in cup.name.casefold()
    ]


def cup_option(command: T) -> T:
    describe: Callable[[T], T] = app_commands.describe(cup=_("Which cup (default: this channel's)"))
    return describe(app_commands.autocomplete(cup=_cups)(command))


@suggesting
async def players(interaction: Interaction, typed: str) -> Suggestions:
    games, actor, named = services_of(interaction).games, actor_of(interaction), interaction.namespace.cup
    named = named if isinstance(named, int) and 0 < named <= LARGEST_NUMBER else None
    cup = await finding.watch(games, actor, await finding.which_cup(games, actor, named))
    return [
        (entrant.listed_as, entrant.key)
        for entrant in cup.entrants.values()
        if (entrant.user_id or entrant.seed) and typed.strip().casefold() in entrant.name.casefold()
    ]


async def cup_meant(
    reply: Reply, named: int | None, *suited: Phase, ask: bool = True, entered: bool | None = None
) -> int:
    return await finding.which_cup(reply.games, reply.actor, named, suited, ask=ask, entered=entered)


async def visitor(reply: Reply, cup_id: int) -> Actor:
    """The person who asks, as if they were in the cup's channel if Discord shows it to them."""
    channel_id = await finding.channel_of(reply.games, cup_id)
    seen = channel_id and sees_channel(reply.interaction, channel_id)
    return replace(reply.actor, channel_id=channel_id) if channel_id and seen else reply.actor


async def watch_cup(reply: Reply, cup_id: int, *, even_if_damaged: bool = False) -> Cup:
    return await finding.watch(
        reply.games, await visitor(reply, cup_id), cup_id, even_if_damaged=even_if_damaged
    )
