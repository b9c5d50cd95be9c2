"""Keeping a challenge's cards current. Where the bot cannot edit one, the next tap on it does."""

import asyncio
import logging
from functools import partial

import aiohttp
import discord

from bot.chat.languages import Languages
from bot.chat.message import Message
from bot.chat.posts.edit_cap import EditCap
from bot.chat.thread_requests import unarchiving
from bot.features.deals.logic import contests
from bot.features.deals.screens.same_dice import card
from bot.features.deals.values import PostedCard
from bot.host.games import Games
from bot.model.numbers import HOUR

log = logging.getLogger(__name__)


class DiceCards:
    def __init__(self, client: discord.Client, languages: Languages, edit_cap: EditCap) -> None:
        self._client, self._languages, self._edit_cap = client, languages, edit_cap

    async def refresh(self, games: Games, code: str) -> None:
        for posted in await contests.cards(games, code):
            old = games.now() - discord.utils.snowflake_time(posted.message_id).timestamp() >= HOUR
            if old:
                await self._wait_for_turn(games, posted.channel_id)
            current = card(await contests.ranking(games, code))
            try:
                await unarchiving(self._client, posted.channel_id, partial(self._edit, posted, current))
            except discord.NotFound:
                await contests.forget_card(games, code, posted.channel_id)
            except discord.Forbidden:
                await contests.stop_editing(games, code, posted.channel_id)
            except (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError) as error:
                log.warning("A challenge's card was not brought up to date: %r", error)

    async def _edit(self, posted: PostedCard, current: Message) -> None:
        channel = self._client.get_partial_messageable(posted.channel_id)
        parts = current.to_replace(self._languages.named(posted.language))
        await channel.get_partial_message(posted.message_id).edit(**parts)

    async def _wait_for_turn(self, games: Games, channel_id: int) -> None:
        """The cap is shared with the games' posts. Attempts that finish meanwhile make one edit."""
        later = self._edit_cap.take(channel_id, games.now())
        while later:
            await asyncio.sleep(max(1, later - games.now()))
            later = self._edit_cap.take(channel_id, games.now())
