"""The tiles as application emoji."""

import asyncio
import logging

import aiohttp
import discord

import render
from rules import Tile

log = logging.getLogger(__name__)

TileEmoji = dict[Tile, discord.PartialEmoji]

_INVALID_FORM = 50035


def blames_emoji(error: discord.HTTPException) -> bool:
    """True if Discord refused a message for an emoji in it, as it does for one that was deleted."""
    return error.code == _INVALID_FORM and "emoji" in error.text.lower()


async def fetch_emoji(client: discord.Client, *, upload: bool) -> TileEmoji:
    """Fetches an emoji for every tile, or none at all: a mixed set of buttons is hard to compare."""
    try:
        known = {emoji.name: emoji for emoji in await client.fetch_application_emojis()}
        missing = [tile for tile in render.emoji_tiles() if render.emoji_name(tile) not in known]
        if missing and not upload:
            return {}
        if missing:
            log.info("Uploading %d tile emoji. Buttons carry words until that is done.", len(missing))
        for tile in missing:
            name, image = render.emoji_name(tile), await asyncio.to_thread(render.tile_emoji, tile)
            known[name] = await client.create_application_emoji(name=name, image=image)
    except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
        log.warning("Tile emoji are not to be had, so buttons carry words for now: %s", error)
        return {}
    found = {tile: known[render.emoji_name(tile)] for tile in render.emoji_tiles()}
    return {tile: discord.PartialEmoji(name=emoji.name, id=emoji.id) for tile, emoji in found.items()}
