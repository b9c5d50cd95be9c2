"""What the bot posts with no command: a welcome in a new server, and the home card when it is mentioned."""

import logging
from collections.abc import Callable
from contextlib import suppress

import aiohttp
import discord
from cachetools import TTLCache

from bot.chat.allowances import Allowance
from bot.chat.feature import Section
from bot.chat.home import card
from bot.chat.home.hooks import home_buttons
from bot.chat.message import Message
from bot.chat.permissions import can_post_in
from bot.chat.services import Services
from bot.host.actor import Actor
from bot.host.games import Games
from bot.host.lobby.limits import check_public_post
from bot.model.errors import Refused, StoreError
from bot.model.numbers import MINUTE
from bot.model.posts import Owner
from bot.words.catalogue import code_of

log = logging.getLogger(__name__)

CHANNEL_RESTS = MINUTE
"""After a mention has brought the card, the channel gets no other for this long."""


async def card_for_everyone(services: Services, games: Games, guild_id: int, channel_id: int) -> Message:
    """The features are asked for the buttons of nobody in particular, whose id is 0."""
    nobody = Actor(0, "", channel_id, guild_id)
    return card.public_card(await home_buttons(services.features, games, nobody, Section.HOME))


class Greetings:
    def __init__(self, services: Services, now: Callable[[], int]) -> None:
        self._services = services
        self._resting = TTLCache[int, bool](8192, CHANNEL_RESTS, now)

    async def welcome(self, guild: discord.Guild) -> None:
        """Posts in the system channel, or else the first in which everyone can write. It may find none."""
        public = (each for each in guild.text_channels if _open_to_all(each))
        candidates = filter(None, (guild.system_channel, *public))
        if channel := next(filter(can_post_in, candidates), None):
            with suppress(StoreError):
                await self._send(channel, guild, card.welcome(), nonce=guild.id)

    async def answer_mention(self, message: discord.Message) -> None:
        """Posts the card. Where a limit or the server's settings forbid that, it stays silent."""
        guild, channel = message.guild, message.channel
        if not guild or message.author.bot or not _mentions_the_bot(message, guild):
            return
        if channel.id in self._resting or not can_post_in(channel):
            return
        parent_id = channel.parent_id if isinstance(channel, discord.Thread) else None
        actor, games = (
            Actor(message.author.id, "", channel.id, guild.id, parent_id),
            self._services.games.afresh(),
        )
        with suppress(Refused, StoreError):
            await check_public_post(games, actor)
            if channel.id not in self._resting:
                self._services.allowances.spend(actor.user_id, Allowance.POSTS)
                self._resting[channel.id] = True
                answer = await card_for_everyone(self._services, games, guild.id, channel.id)
                await self._send(channel, guild, answer, nonce=message.id)

    async def _send(
        self, channel: discord.abc.Messageable, guild: discord.Guild, message: Message, nonce: int
    ) -> None:
        """The nonce makes Discord post it once, even if two processes overlap."""
        languages = self._services.languages
        chosen = (await languages.setting(Owner.server(guild.id))).chosen
        language = languages.named(chosen or code_of(str(guild.preferred_locale)))
        try:
            await channel.send(nonce=nonce, **message.to_send(language))
        except (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError) as error:
            log.warning("A greeting was not posted in server %d: %s", guild.id, error)


def _open_to_all(channel: discord.TextChannel) -> bool:
    return not channel.is_news() and channel.permissions_for(channel.guild.default_role).send_messages


def _mentions_the_bot(message: discord.Message, guild: discord.Guild) -> bool:
    """True if the text names the bot or its own role. A mere reply to one of its posts does not count."""
    own_role = guild.self_role if message.role_mentions else None
    return (bool(guild.me) and guild.me.id in message.raw_mentions) or own_role in message.role_mentions
