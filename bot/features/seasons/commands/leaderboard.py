"""The leaderboard."""

from functools import partial
from itertools import islice

from discord import app_commands

from bot.chat.allowances import Allowance
from bot.chat.command_options import GameNumber
from bot.chat.refusals import refusal_in_words
from bot.chat.reply import Reply, actor_of
from bot.chat.routing import (
    MOST_CHOICES,
    Interaction,
    Suggestions,
    answered,
    on_tap,
    rail,
    suggesting,
)
from bot.chat.services import services_of
from bot.chat.text import spaced
from bot.features.seasons.commands.members import up_to_date
from bot.features.seasons.logic import leaderboard as leaderboards
from bot.features.seasons.screens import leaderboard as leaderboard_screens
from bot.features.seasons.values.leaderboards import Listing
from bot.host.games import Games
from bot.host.lobby import limits
from bot.model.errors import Refused
from rules.phrases import _


async def _seasons(interaction: Interaction, typed: str) -> Suggestions:
    latest = await leaderboards.season_in_play(services_of(interaction).games, actor_of(interaction))
    fitting = (season for season in range(latest, 0, -1) if str(season).startswith(typed.strip()))
    return [(leaderboard_screens.season_name(season), season) for season in islice(fitting, MOST_CHOICES)]


@rail.command(name="leaderboard", description=_("This server's ratings, best scores and today's daily"))
@app_commands.describe(private=_("Show it to you alone (default: post it)"), season=_("A past season"))
@app_commands.autocomplete(season=suggesting(_seasons))
@answered
async def leaderboard(reply: Reply, private: bool = False, season: GameNumber | None = None) -> None:
    not_posted = None
    with reply.spending(Allowance.HEAVY_WORK):
        leaderboards.server_of(reply.actor)
        name = await leaderboards.list_of_season(reply.games, reply.actor, season) if season else None
        if not private:
            not_posted = await _why_not_posted(reply)
        private = private or bool(not_posted)
        if name:
            listing = await listing_page(reply, name, 0, reply.actor.user_id, public=not private)
            message = leaderboard_screens.one_page(listing, private=private)
        else:
            load = partial(leaderboards.overview, actor=reply.actor)
            message = leaderboard_screens.overview(
                await up_to_date(reply, load, public=not private), private=private
            )
    message.content = not_posted or ""
    await (reply.private if private else reply.public)(message)


async def _why_not_posted(reply: Reply) -> str | None:
    try:
        with reply.spending(Allowance.POSTS):
            await limits.check_public_post(reply.games, reply.actor)
    except Refused as refusal:
        return spaced(_("This was not posted, so only you see it."), refusal_in_words(refusal))
    return None


@on_tap("leaderboard")
async def own_leaderboard(reply: Reply) -> None:
    with reply.spending(Allowance.HEAVY_WORK):
        listings = await up_to_date(reply, partial(leaderboards.overview, actor=reply.actor))
    await reply.in_place(leaderboard_screens.overview(listings, private=True))


@on_tap("leaders")
async def leaders(reply: Reply, name: str, page: int) -> None:
    await _show_page(reply, name, page)


@on_tap("ownpage")
async def own_page(reply: Reply, name: str) -> None:
    await _show_page(reply, name, None)


async def _show_page(reply: Reply, name: str, page: int | None) -> None:
    with reply.spending(Allowance.HEAVY_WORK):
        listing = await listing_page(reply, name, page, reply.actor.user_id)
    await reply.in_place(leaderboard_screens.one_page(listing))


async def listing_page(
    reply: Reply, name: str, page: int | None, user_id: int, *, public: bool = False
) -> Listing:
    async def load(games: Games) -> list[Listing]:
        return [await leaderboards.one_page(games, reply.actor, name, page, of=user_id)]

    return (await up_to_date(reply, load, public=public))[0]
