"""Asking Discord what the people on a leaderboard are called, and who has left. It announces neither."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

import aiohttp
import discord

from bot.features.seasons.logic import leaderboard, seasons
from bot.features.seasons.values.leaderboards import Listing
from bot.host.actor import clean_name
from bot.host.games import Games
from bot.model.errors import StoreError

if TYPE_CHECKING:
    from bot.chat.reply import Reply

log = logging.getLogger(__name__)

UNKNOWN_MEMBER, UNKNOWN_USER = 10007, 10013
AT_ONCE, MOST_ROUNDS = 5, 12
QUICK, PATIENCE = 0.7, 8
"""Seconds to wait before saying that the answer is coming, and before showing the names last known."""

Load = Callable[[Games], Awaitable[list[Listing]]]


async def up_to_date(reply: "Reply", load: Load, *, public: bool = False) -> list[Listing]:
    """These lists, with today's names and without those who have left, as far as Discord says in time."""
    games, jobs, actor = reply.games.afresh(), reply.services.work.jobs, reply.actor
    guild_id = leaderboard.server_of(actor)
    with suppress(StoreError):
        await leaderboard.note_names(games, guild_id, {actor.user_id: actor.name})
    listings, guild = await load(games), reply.interaction.client.get_guild(guild_id)
    if guild is None:
        return listings
    if leaderboard.in_doubt(games, listings):
        key = ("names", guild_id, actor.user_id)
        jobs.start(key, partial(_check_shown, games, guild, load))
        await jobs.wait(key, QUICK)
        if key in jobs:
            if not reply.on_private:
                await reply.think_aloud(public=public)
            await jobs.wait(key, PATIENCE)
        listings = await load(games)
    if ("other names", guild_id) not in jobs:
        jobs.start(("other names", guild_id), partial(_check_others, games, guild))
    return listings


async def check_podium(games: Games, guild: discord.Guild) -> None:
    """If a season is about to close by itself, find out which of its leaders have left."""

    async def load(games: Games) -> list[Listing]:
        return [await seasons.leaders(games, guild.id)]

    if await seasons.is_due(games, guild.id):
        await _check_shown(games, guild, load)


async def _check_shown(games: Games, guild: discord.Guild, load: Load) -> None:
    """Looks up everyone who is shown, and then those who move into view in place of any who have left."""
    for _round in range(MOST_ROUNDS):
        doubtful = leaderboard.in_doubt(games, await load(games))
        if not doubtful or not await _look_up(games, guild, doubtful[:AT_ONCE]):
            return


async def _check_others(games: Games, guild: discord.Guild) -> None:
    for user_id in await leaderboard.longest_in_doubt(games, guild.id):
        if not await _look_up(games, guild, [user_id]):
            return


async def _look_up(games: Games, guild: discord.Guild, user_ids: list[int]) -> bool:
    """Asks Discord for these members' names, and stores them. False if it did not answer for all."""
    names: dict[int, str | None] = {}

    async def ask(user_id: int) -> None:
        try:
            names[user_id] = clean_name((await guild.fetch_member(user_id)).display_name)
        except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
            if isinstance(error, discord.HTTPException) and error.code in (UNKNOWN_MEMBER, UNKNOWN_USER):
                names[user_id] = None
            else:
                log.warning("A member could not be looked up: %s", error)

    await asyncio.gather(*map(ask, user_ids))
    if names:
        await leaderboard.note_names(games, guild.id, names)
    return len(names) == len(user_ids)
