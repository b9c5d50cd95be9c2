"""Turning away whoever a server has barred, without a query for every tap."""

from collections.abc import Callable
from functools import partial
from typing import Any

import discord
from cachetools import TTLCache

from bot.chat.buttons import read_tap
from bot.chat.installs import only_by_user_install
from bot.host import preferences
from bot.host.games import Games
from bot.model.numbers import MINUTE
from bot.workers.background_jobs import BackgroundJobs

KEPT_FOR = 5 * MINUTE
"""Another process learns of a change this much later. Seats and posts check the database itself."""
PATIENCE = 0.3

# Their data and their pings stay theirs, and an admin is never locked out.
_OPEN_COMMANDS = ("rail forget-me", "rail notify", "rail-admin ")
_OPEN_TAPS = (
    *("ask-forget", "forget", "cancel"),
    *("settings", "pick-pings", "pick-language", "ask-times", "save-times"),
    *("end-holiday", "challenges", "text-boards"),
    *("set-up", "set-channels", "set-daily", "set-pace", "set-language", "set-roles"),
)


class BarredPeople:
    def __init__(self, games: Games, jobs: BackgroundJobs, now: Callable[[], int]) -> None:
        self._games, self._jobs = games, jobs
        self._people = TTLCache[int, tuple[int, ...]](8192, KEPT_FOR, now)

    async def turns_away(self, interaction: discord.Interaction[Any]) -> bool:
        guild_id = interaction.guild_id
        if not guild_id or only_by_user_install(interaction):
            return False
        if guild_id not in self._people:
            key = ("barred", guild_id)
            if key not in self._jobs:
                self._jobs.start(key, partial(self._load, guild_id))
            await self._jobs.wait(key, PATIENCE)
        if interaction.user.id not in self._people.get(guild_id, ()):
            return False
        if interaction.command:
            return not interaction.command.qualified_name.startswith(_OPEN_COMMANDS)
        return read_tap(interaction.custom_id or "")[0] not in _OPEN_TAPS

    async def _load(self, guild_id: int) -> None:
        self._people.setdefault(guild_id, tuple(await preferences.barred(self._games.afresh(), guild_id)))

    async def refresh(self, guild_id: int) -> None:
        self._people.pop(guild_id, None)
        self._people[guild_id] = tuple(await preferences.barred(self._games.afresh(), guild_id))
