"""The descriptions and choices of commands, in each language. Names stay, so people can help each other."""

from functools import cache

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Place

from bot.chat.text import clip
from bot.words.catalogue import ENGLISH, code_of, translations
from bot.words.vocabulary import LANGUAGES
from rules.phrases import Phrase

LONGEST = 100
_TRANSLATED = {
    Place.command_description,
    Place.group_description,
    Place.parameter_description,
    Place.choice_name,
}
_code_of = cache(code_of)


class CommandTranslator(app_commands.Translator):
    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        code, english = _code_of(locale.value), string.message
        if code == ENGLISH or context.location not in _TRANSLATED:
            return None
        # discord.py trims some descriptions, which leaves a phrase as plain English.
        said = (
            LANGUAGES[code].say(english)
            if isinstance(english, Phrase)
            else translations(code).gettext(english)
        )
        return clip(said, LONGEST)
