"""Moving a cup on, and doing its errands in Discord: its tables' threads and its champion's role."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Final

import aiohttp
import discord

from bot.chat.languages import Languages
from bot.chat.text import clip, unlinked
from bot.chat.thread_requests import public_thread_type
from bot.chat.time_limit import finish_by
from bot.features.cups.logic import progress
from bot.features.cups.logic.progress import GivePrize, MakeThreads
from bot.features.cups.values import Cup
from bot.host.games import Games
from bot.model.errors import StoreError
from bot.model.posts import Owner
from render.describe import isolated
from rules.phrases import _

log = logging.getLogger(__name__)

PATIENCE = progress.LEASE - 5
"""Seconds for an errand, which must end before its lease does."""
A_WEEK: Final = 10080
_PASSING = (discord.DiscordServerError, discord.RateLimited, aiohttp.ClientError, OSError)


class CupRunner:
    def __init__(
        self, client: discord.Client, languages: Languages, give_way: Callable[[], Awaitable[None]]
    ) -> None:
        self.client, self.languages, self._give_way = client, languages, give_way

    async def run(self, games: Games, cup_id: int) -> None:
        await self._give_way()
        try:
            match await progress.step(games, cup_id):
                case MakeThreads() as threads:
                    await self._make_threads(games, threads)
                case GivePrize() as prize:
                    await self._give_prize(games, prize)
        except StoreError:
            raise
        except Exception:
            log.exception("Cup %d cannot go on just now. It can still be cancelled.", cup_id)
            await progress.snooze(games, cup_id)

    async def _said(self, cup: Cup, words: str) -> str:
        return (await self.languages.last_known(Owner.server(cup.guild_id))).say(words)

    async def _make_threads(self, games: Games, errand: MakeThreads) -> None:
        until, made, refused = asyncio.get_running_loop().time() + PATIENCE, {}, False
        try:
            for table in errand.tables:
                made[table] = await finish_by(until, partial(self._thread, errand, table))
        except _PASSING as error:
            log.warning("Cup %d waits for its threads: %r", errand.cup.id, error)
        except discord.HTTPException as error:
            log.warning("Cup %d goes on without more threads: %s", errand.cup.id, error)
            refused = error.status != 429
        await progress.note_threads(games, errand, made, refused=refused)

    async def _thread(self, errand: MakeThreads, table: int) -> int:
        cup = errand.cup
        # Discord announces a thread in a message of its own, whose mentions and links we cannot switch off.
        title = isolated(unlinked(cup.name))
        name = await self._said(cup, _("{cup} · Table {table}", cup=clip(title, 80), table=table))
        guild = self.client.get_guild(cup.guild_id)
        # A process may have died between making one and storing it.
        for thread in guild.threads if guild and self.client.user else ():
            ours = self.client.user and thread.owner_id == self.client.user.id
            if ours and (thread.parent_id, thread.name) == (cup.channel_id, name) and not thread.locked:
                return thread.id
        parent = self.client.get_channel(cup.channel_id) or await self.client.fetch_channel(cup.channel_id)
        made = await self.client.http.start_thread_without_message(
            cup.channel_id,
            name=name,
            auto_archive_duration=A_WEEK,
            type=public_thread_type(parent).value,
        )
        return int(made["id"])

    async def _give_prize(self, games: Games, errand: GivePrize) -> None:
        try:
            given = await finish_by(
                asyncio.get_running_loop().time() + PATIENCE, partial(self._move_role, errand)
            )
        except _PASSING as error:
            log.warning("The role of cup %d will be tried again: %r", errand.cup.id, error)
            return
        except discord.HTTPException as error:
            log.warning("The role of cup %d was not given: %s", errand.cup.id, error)
            given = False
        await progress.note_prize(games, errand, refused=not given)

    async def _move_role(self, errand: GivePrize) -> bool:
        """From an earlier champion too, if a ruling has changed who won."""
        cup, prize, http = errand.cup, errand.cup.prize, self.client.http
        assert prize
        old, new = (cup.entrants[n].user_id if n else None for n in (prize.holder, cup.champion))
        if old and old != new:
            with suppress(discord.NotFound):
                await http.remove_role(cup.guild_id, old, prize.role_id)
        if not new:
            return True
        guild = self.client.get_guild(cup.guild_id) or await self.client.fetch_guild(cup.guild_id)
        role = guild.get_role(prize.role_id)
        if not role or role.permissions.value & ~prize.permissions:
            return False
        await http.add_role(
            cup.guild_id, new, role.id, reason=await self._said(cup, _("Won {cup}", cup=cup.name))
        )
        return True
