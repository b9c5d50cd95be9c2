"""A person's history and stats."""

import discord
from discord import app_commands

from bot.chat.allowances import Allowance
from bot.chat.reply import Reply
from bot.chat.routing import (
    answered,
    on_tap,
    rail,
)
from bot.features.seasons.commands.leaderboard import listing_page
from bot.features.seasons.logic import history as standings
from bot.features.seasons.screens import history as screens
from bot.features.seasons.values.leaderboards import RATINGS
from bot.host.actor import clean_name
from rules.phrases import _


@rail.command(name="history", description=_("Page through your finished games"))
@answered
async def history(reply: Reply) -> None:
    await history_page(reply, 0)


@on_tap("history")
async def history_page(reply: Reply, page: int) -> None:
    await reply.in_place(screens.history(await standings.history(reply.games, reply.actor, page)))


@rail.command(name="stats", description=_("Rating, games, wins and scores over time"))
@app_commands.describe(player=_("Whose (default: yours)"))
@answered
async def stats(reply: Reply, player: discord.User | None = None) -> None:
    who = player or reply.interaction.user
    with reply.spending(Allowance.HEAVY_WORK):
        found = await standings.stats(reply.games, reply.actor, who.id)
        ratings = await listing_page(reply, RATINGS, 0, who.id) if reply.actor.guild_id else None
    own, name = who.id == reply.actor.user_id, clean_name(who.display_name)
    await reply.private(await reply.paint(screens.stats, name, *found, ratings, own=own))
