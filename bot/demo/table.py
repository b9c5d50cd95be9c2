"""A simulated server that has just added the bot, and a clock that runs."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import discord
import simcord
from simcord.backend.cdn import CDN_BASE

import render
from bot.client import Client
from bot.demo import fixes
from bot.demo.front import Front
from bot.settings import load_settings
from bot.words.catalogue import code_of
from bot.words.vocabulary import LANGUAGES

PATIENCE = 180
"""Seconds that the simulator waits for an answer. The expert's first thought is the slowest."""


@asynccontextmanager
async def table(port: int, language: str) -> AsyncIterator[str]:
    """Runs the demo, and gives its page's address."""
    bot = Client(load_settings(), LANGUAGES[language])
    bot.keeps_time = False
    env = simcord.Env(bot, settle_timeout=PATIENCE, check_errors=False)
    env.backend.bot_user.name = "Railroad Ink"
    # Drawn beforehand: the simulator gives a login 5 s, whatever its patience, and these are uploaded in it.
    pictures = {tile: render.tile_emoji(tile) for tile in render.emoji_tiles()}
    _catch_up(env)
    await env.start()
    try:
        locale = next(locale.value for locale in discord.Locale if code_of(locale.value) == language)
        guild = env.create_guild("Railroad Ink demo")
        channel = guild.create_text_channel("railroad-ink")
        rights = discord.Permissions(manage_guild=True, manage_events=True)
        ada = guild.add_member(
            env.create_user("Ada"), roles=[guild.create_role("Admins", permissions=rights)]
        )
        people = [ada, *(guild.add_member(env.create_user(name)) for name in ("Ben", "Cy"))]
        guild.create_role("Players", mentionable=True)
        fixes.announce_joining(env, guild.id)
        await env.settle()
        fixes.format_embeds_fully()
        fixes.translate_commands(env, locale)
        await ada.slash(channel, "railroad")
        assets = {
            f"{CDN_BASE}/emojis/{emoji.id}.png": (f"{emoji.name}.png", pictures[tile])
            for tile, emoji in bot.services.emoji.items()
        }
        preview = env.preview(channel, viewers=people, layout="channel", assets=assets, locale=locale)
        async with preview, Front(env, preview).serving(port) as url:
            clock = asyncio.create_task(_keep_time(env, bot))
            yield url
            # Cancelling a tick would break its connection to the database.
            bot.services.closing = True
            await clock
    finally:
        await bot.services.thinker.close()
        await env.shutdown()
        await bot.app.store.close()


async def _keep_time(env: simcord.Env, bot: Client) -> None:
    """Moves the simulator's clock, which otherwise stands still, so that deadlines pass."""
    with env.time_context():
        while not bot.services.closing:
            # Its timers wait for the bot's threads, so a slow answer could not be deferred in time.
            if not bot.services.in_hand:
                _catch_up(env)
                await bot.tick()
            await asyncio.sleep(0.5)


def _catch_up(env: simcord.Env) -> None:
    env.backend.clock.advance(max(0, time.time() - env.now().timestamp()))
