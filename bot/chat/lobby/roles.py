"""Which roles Discord would let the bot ping."""

import discord

from bot.chat.reply import Reply
from bot.host import preferences
from bot.model.errors import Refused
from bot.model.game import GameView
from rules.phrases import _


def require_mentionable(reply: Reply, role: discord.Role) -> None:
    if role.is_default():
        raise Refused(_("I never ping everyone. Choose a role that people take up by choice."))
    if not _mentionable(reply, role):
        raise Refused(
            _(
                "Discord would not let me ping that role. In its settings, an admin can turn on Allow "
                "anyone to mention this role."
            )
        )


async def pingable(reply: Reply, game: GameView) -> dict[int, str]:
    """The names of the allowed roles, by id."""
    if not (guild := reply.interaction.guild) or guild.id != game.guild_id:
        return {}
    allowed = (guild.get_role(role.id) for role in (await preferences.server(reply.games, guild.id)).roles)
    return {role.id: role.name for role in allowed if role and _mentionable(reply, role)}


def _mentionable(reply: Reply, role: discord.Role) -> bool:
    return role.mentionable or reply.interaction.app_permissions.mention_everyone
