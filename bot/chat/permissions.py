"""What Discord's permissions allow: where the bot can post, what a person sees, and who is an admin."""

from dataclasses import replace
from datetime import timedelta
from typing import Any

import discord

from bot.chat.buttons import ids_in
from bot.chat.reply import Reply
from bot.host import preferences
from bot.host.lobby.limits import require_bot_here
from bot.model.errors import Refused
from bot.model.game import AnyGame
from rules.phrases import _, all_of

PERMISSION_LASTS = timedelta(minutes=15)
"""How long someone who was allowed a restricted command may go on with it. Discord does not check taps."""
GAME_CHANNELS = (
    discord.ChannelType.text,
    discord.ChannelType.news,
    discord.ChannelType.forum,
    discord.ChannelType.voice,
)
_NAMES = {
    "view_channel": _("View Channel"),
    "send_messages": _("Send Messages"),
    "send_messages_in_threads": _("Send Messages in Threads"),
    "embed_links": _("Embed Links"),
    "attach_files": _("Attach Files"),
    "read_message_history": _("Read Message History"),
    "create_public_threads": _("Create Public Threads"),
}
NEEDED = discord.Permissions(**dict.fromkeys(_NAMES, True))


def manages_server(interaction: discord.Interaction[Any]) -> bool:
    return interaction.permissions.administrator or interaction.permissions.manage_guild


def require_admin(reply: Reply) -> None:
    """Refuses a tap unless it is an admin's, or on a fresh card that Discord let `/rail-admin` open."""
    interaction, card = reply.interaction, reply.interaction.message
    fresh = card and reply.on_private and interaction.created_at - card.created_at < PERMISSION_LASTS
    was_offered = card and any(reply.request.name in row for row in ids_in(card))
    if not (manages_server(interaction) or (fresh and was_offered)):
        raise Refused(_("That is for admins: those with Manage Server."))


def sees_channel(interaction: discord.Interaction[Any], channel_id: int) -> bool:
    """True if the person is in this channel of their server, or Discord shows it to them."""
    guild, member = interaction.guild, interaction.user
    if channel_id == interaction.channel_id:
        return True
    channel = guild.get_channel(channel_id) if guild else None
    return bool(
        channel and isinstance(member, discord.Member) and channel.permissions_for(member).view_channel
    )


def sees_game(interaction: discord.Interaction[Any], game: AnyGame) -> bool:
    """True if the person can see a game's posts. A private thread is seen only from inside."""
    in_its_server = game.guild_id is not None and game.guild_id == interaction.guild_id
    return in_its_server and sees_channel(interaction, game.parent_id or game.channel_id)


def can_post_in(channel: object) -> bool:
    if not isinstance(channel, discord.abc.GuildChannel | discord.Thread) or not channel.guild.me:
        return False
    if isinstance(channel, discord.Thread) and not channel.parent:
        return False
    return not missing_permissions(
        channel.permissions_for(channel.guild.me),
        in_thread=isinstance(channel, discord.Thread | discord.ForumChannel),
        in_voice=isinstance(channel, discord.VoiceChannel | discord.StageChannel),
    )


async def move_to_a_games_channel(reply: Reply) -> None:
    """If the server keeps its games elsewhere, makes the request come from the first such channel.

    Only a text channel will do in which the bot can post, and the person could have given a command.
    """
    actor, guild, member = reply.actor, reply.interaction.guild, reply.interaction.user
    if not (actor.guild_id and guild and isinstance(member, discord.Member)):
        return
    allowed = (await preferences.server(reply.games, guild.id)).channels
    if actor.channel_id in allowed or actor.parent_id in allowed:
        return
    for channel in map(guild.get_channel, allowed):
        if isinstance(channel, discord.TextChannel) and can_post_in(channel):
            may = channel.permissions_for(member)
            if may.send_messages and may.use_application_commands:
                reply.actor = replace(actor, channel_id=channel.id, parent_id=None, in_private_thread=False)
                return


def channel_of(reply: Reply) -> object:
    """The channel that the request comes from, even after `move_to_a_games_channel`."""
    interaction, channel_id = reply.interaction, reply.actor.channel_id
    moved = channel_id != interaction.channel_id
    return interaction.client.get_channel(channel_id) if moved else interaction.channel


def check_place_for_solo(reply: Reply) -> None:
    """Refuses a channel in which the bot cannot post. With a user install, the game goes unposted instead."""
    try:
        require_posting_here(reply)
    except Refused:
        if not (reply.actor.bot_absent or reply.interaction.is_user_integration()):
            raise
        reply.actor = replace(reply.actor, bot_absent=True)


def require_posting_here(reply: Reply, *, new_thread: bool = False) -> None:
    require_bot_here(reply.actor)
    interaction, guild_id = reply.interaction, reply.actor.guild_id
    if not guild_id:
        return
    channel, have = channel_of(reply), interaction.app_permissions
    if isinstance(channel, discord.TextChannel) and channel.id != interaction.channel_id:
        have = channel.permissions_for(channel.guild.me)
    guild = interaction.client.get_guild(guild_id)
    if guild and _kept_out(guild, channel, have):
        raise Refused(
            _("I have not joined this private thread. Mention me here to add me, and then try again.")
        )
    require_posting(
        have,
        in_thread=new_thread or reply.actor.parent_id is not None,
        new_thread=new_thread,
        in_voice=isinstance(channel, discord.VoiceChannel | discord.StageChannel),
    )


def _kept_out(guild: discord.Guild, channel: object, have: discord.Permissions) -> bool:
    """True in a private thread that the bot has not joined, where its permissions still look good."""
    if not isinstance(channel, discord.Thread) or not channel.is_private() or channel.archived:
        return False
    if guild.unavailable or have.administrator or have.manage_threads or not have.view_channel:
        return False
    return guild.get_thread(channel.id) is None


def missing_permissions(
    have: discord.Permissions, *, in_thread: bool = False, new_thread: bool = False, in_voice: bool = False
) -> list[str]:
    if have.administrator:
        return []
    spare = {"send_messages" if in_thread else "send_messages_in_threads"}
    if not new_thread:
        spare.add("create_public_threads")
    wanted = _NAMES | {"connect": _("Connect")} if in_voice else _NAMES
    return [name for flag, name in wanted.items() if flag not in spare and not getattr(have, flag)]


def require_posting(
    have: discord.Permissions, *, in_thread: bool = False, new_thread: bool = False, in_voice: bool = False
) -> None:
    missing = missing_permissions(have, in_thread=in_thread, new_thread=new_thread, in_voice=in_voice)
    if len(missing) == 1:
        raise Refused(
            _(
                "I need the {permission} permission in that channel. Ask a moderator to allow it, or use "
                "another channel.",
                permission=missing[0],
            )
        )
    if missing:
        raise Refused(
            _(
                "I need the {permissions} permissions in that channel. Ask a moderator to allow them, or "
                "use another channel.",
                permissions=all_of(missing),
            )
        )
