"""Which language each person and each server is spoken to in."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import discord
from cachetools import TTLCache

from bot.chat.installs import only_by_user_install
from bot.host import preferences
from bot.host.games import Games
from bot.model.numbers import MINUTE
from bot.model.posts import Owner
from bot.model.preferences import LanguageSetting
from bot.words import catalogue
from bot.words.vocabulary import LANGUAGES
from bot.workers.background_jobs import BackgroundJobs
from render.language import Language

KEPT_FOR = 5 * MINUTE
"""So that a tap need not read the setting. Another process learns of a change this much later."""
PATIENCE = 0.5
"""Seconds for which an answer waits for the stored setting, before it goes by Discord's."""


class Audience(NamedTuple):
    """The languages of one interaction's answers."""

    private: Language
    public: Language


class Languages:
    def __init__(self, games: Games, jobs: BackgroundJobs, now: Callable[[], int], usual: Language) -> None:
        """`usual` is for whoever has no other language. Only the demo and the tests change it."""
        self._games, self._jobs, self.usual = games, jobs, usual
        self._settings = TTLCache[Owner, LanguageSetting](8192, KEPT_FOR, now)

    def named(self, code: str) -> Language:
        return self.usual if code == catalogue.ENGLISH else LANGUAGES.get(code, self.usual)

    def _of(self, setting: LanguageSetting) -> Language:
        return LANGUAGES.get(setting.chosen) or self.named(setting.in_discord)

    async def setting(self, owner: Owner) -> LanguageSetting:
        if (setting := self._settings.get(owner)) is None:
            setting = await preferences.language(self._games.afresh(), owner)
            setting = self._settings.setdefault(owner, setting)  # A choice made meanwhile is newer.
        return setting

    async def last_known(self, owner: Owner) -> Language:
        """The language to use in a post or a direct message, which has no interaction to tell it."""
        return self._of(await self.setting(owner))

    async def audience(self, interaction: discord.Interaction[Any]) -> Audience:
        private = await self._heard(Owner.person(interaction.user.id), interaction.locale)
        if not (interaction.guild_id and interaction.guild_locale) or only_by_user_install(interaction):
            return Audience(private, private)
        return Audience(
            private, await self._heard(Owner.server(interaction.guild_id), interaction.guild_locale)
        )

    async def _heard(self, owner: Owner, locale: discord.Locale) -> Language:
        code = catalogue.code_of(str(locale))
        setting = self._settings.get(owner)
        if setting is None or setting.in_discord != code:
            key = ("language", owner, code)
            if key not in self._jobs:
                self._jobs.start(key, partial(self._note, owner, code))
            await self._jobs.wait(key, PATIENCE)
            setting = self._settings.get(owner, setting)
        return self._of(LanguageSetting(setting.chosen if setting else "", code))

    async def _note(self, owner: Owner, code: str) -> None:
        if (await self.setting(owner)).in_discord != code:
            await self._change(self._games.afresh(), owner, in_discord=code)

    async def choose(self, games: Games, owner: Owner, code: str) -> Language:
        """Stores a choice of language. Anything but a language's code means Discord's own."""
        return self._of(await self._change(games, owner, chosen=code if code in LANGUAGES else ""))

    async def _change(self, games: Games, owner: Owner, **change: str) -> LanguageSetting:
        setting = self._settings[owner] = await preferences.change_language(games, owner, **change)
        return setting

    def forget(self, user_id: int) -> None:
        self._settings.pop(Owner.person(user_id), None)
