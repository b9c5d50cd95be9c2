"""History, stats, the leaderboard, and the daily's card."""

import discord
from discord import app_commands

from bot.chat.allowances import Allowance
from bot.chat.handlers.routing import answered, on_tap, rail
from bot.chat.reply import Reply
from bot.chat.screens import daily as daily_screens
from bot.chat.screens import standings as screens
from bot.chat.screens.posts import overview
from bot.chat.screens.refusals import refusal_in_words
from bot.chat.text import spaced
from bot.host.actor import clean_name
from bot.host.owed_work import ScoreDaily
from bot.host.play import daily, game_limits
from bot.host.results import standings
from bot.model.errors import Refused
from rules.phrases import _

EXPERT_WAIT = 60


@rail.command(name="history", description=_("Page through your finished games"))
@answered
async def history(reply: Reply) -> None:
    await history_page(reply, 0)


@on_tap("history")
async def history_page(reply: Reply, page: int) -> None:
    await reply.in_place(screens.history(await standings.history(reply.games, reply.actor, page)))


@on_tap("past")
async def past(reply: Reply, game: int) -> None:
    with reply.spending(Allowance.HEAVY_WORK):
        found = await reply.watch(game)
    await reply.private(await reply.paint(overview, found))


@rail.command(name="stats", description=_("Games, wins and scores over time"))
@app_commands.describe(player=_("Whose (default: yours)"))
@answered
async def stats(reply: Reply, player: discord.User | None = None) -> None:
    who = player or reply.interaction.user
    with reply.spending(Allowance.HEAVY_WORK):
        found = await standings.stats(reply.games, reply.actor, who.id)
    own, in_server = who.id == reply.actor.user_id, bool(reply.actor.guild_id)
    name = clean_name(who.display_name)
    await reply.private(await reply.paint(screens.stats, name, *found, own=own, in_server=in_server))


@rail.command(name="leaderboard", description=_("Post this server's ratings, best scores and today's daily"))
@answered
async def leaderboard(reply: Reply) -> None:
    with reply.spending(Allowance.HEAVY_WORK):
        message = screens.leaderboard(await standings.leaderboard(reply.games, reply.actor))
    try:
        with reply.spending(Allowance.POSTS):
            await game_limits.check_public_post(reply.games, reply.actor)
    except Refused as refusal:
        message.content = spaced(_("This was not posted, so only you see it."), refusal_in_words(refusal))
        await reply.private(message)
    else:
        await reply.public(message)


@on_tap("share")
async def share(reply: Reply, game: int) -> None:
    card = await daily.card(reply.games, reply.actor, game)
    if not card.ranked:
        raise Refused(_("That daily was finished too late to rank, so it has no card."))
    with reply.spending(Allowance.POSTS):
        await daily.claim_sharing(reply.games, reply.actor, game)
    try:
        if card.expert is None:
            await reply.think_aloud()
            reply.games.owed_work.append(ScoreDaily(card.day))
            await reply.wait_for(ScoreDaily(card.day), EXPERT_WAIT)
            card = await daily.card(reply.games, reply.actor, game)
        await reply.public(await reply.paint(daily_screens.shared_card, card, reply.actor.name))
    except Exception:
        await daily.release_sharing(reply.games, reply.actor, game)
        raise
