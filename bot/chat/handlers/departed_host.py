"""Finding out that a game's host has left the server, which Discord does not announce to us."""

from contextlib import suppress

import aiohttp
import discord

from bot.chat.members import UNKNOWN_MEMBER
from bot.chat.reply import Reply
from bot.host.play import leaving
from bot.model.errors import Damaged
from bot.model.game import GameView


async def with_a_host(reply: Reply, game_id: int) -> GameView:
    """The game, for a player who wants what only a host can do. If the host has gone, they take over."""
    game = await reply.watch(game_id)
    seat, guild = game.seat_of(reply.actor.user_id), reply.interaction.client.get_guild(game.guild_id)
    if game.open and seat and not seat.left and guild and game.host_id and game.host_id != seat.user_id:
        with suppress(aiohttp.ClientError, OSError, Damaged):
            try:
                await guild.fetch_member(game.host_id)
            except discord.HTTPException as error:
                if error.code == UNKNOWN_MEMBER:
                    await leaving.replace_departed_host(reply.games, reply.actor, game_id, game.host_id)
                    return await reply.watch(game_id)
    return game
