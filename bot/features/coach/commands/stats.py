"""A person's stats and progress."""

import discord
from discord import app_commands

from bot.chat.allowances import Allowance
from bot.chat.message import Message
from bot.chat.reply import Reply
from bot.chat.routing import answered, on_tap, rail
from bot.features.coach.logic.progress import progress
from bot.features.coach.screens import progress as screens
from bot.features.seasons.commands.leaderboard import listing_page
from bot.features.seasons.logic import history
from bot.features.seasons.values.leaderboards import RATINGS
from bot.host.actor import clean_name
from rules.phrases import _


@rail.command(name="stats", description=_("Rating, games, wins and scores over time"))
@app_commands.describe(player=_("Whose (default: yours)"))
@answered
async def stats(reply: Reply, player: discord.User | None = None) -> None:
    await reply.private(await _stats(reply, player or reply.interaction.user))


@on_tap("stats")
async def own_stats(reply: Reply) -> None:
    await reply.in_place(await _stats(reply, reply.interaction.user))


async def _stats(reply: Reply, who: discord.User | discord.Member) -> Message:
    with reply.spending(Allowance.HEAVY_WORK):
        totals = await history.stats(reply.games, reply.actor, who.id)
        ratings = await listing_page(reply, RATINGS, 0, who.id) if reply.actor.guild_id else None
        found = await progress(reply.games, reply.actor, who.id)
    own, name = who.id == reply.actor.user_id, clean_name(who.display_name)
    return await reply.paint(screens.stats, name, *totals, ratings, found, own=own)
