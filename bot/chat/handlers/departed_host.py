"""Finding out that a game's host has left the server, which Discord does not announce to us."""

from contextlib import suppress

import aiohttp
import discord

from bot.chat.reply import Reply
from bot.host import lookup
from bot.host.play import leaving
from bot.model.errors import Damaged

UNKNOWN_MEMBER = 10007


async def replace_host_if_gone(reply: Reply, game_id: int) -> None:
    """Asked whenever another player wants what only a host can do."""
    game = await lookup.watch(reply.games, reply.actor, game_id)
    seat, guild = game.seat_of(reply.actor.user_id), reply.interaction.client.get_guild(game.guild_id)
    if not (game.open and seat and not seat.left and guild and game.host_id) or game.host_id == seat.user_id:
        return
    with suppress(aiohttp.ClientError, OSError, Damaged):
        try:
            await guild.fetch_member(game.host_id)
        except discord.HTTPException as error:
            if error.code == UNKNOWN_MEMBER:
                await leaving.replace_departed_host(reply.games, reply.actor, game_id, game.host_id)
