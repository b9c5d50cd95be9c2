"""Checking that the bot can post in a channel, before a game depends on it."""

from dataclasses import replace

import discord

from bot.chat.reply import Reply
from bot.host.lobby.limits import require_bot_here
from bot.model.errors import Refused
from rules.phrases import _, all_of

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


def check_place_for_solo(reply: Reply) -> None:
    """A solo game needs no post, so it goes without wherever a user install reaches and the bot does not."""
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
    channel, have = interaction.channel, interaction.app_permissions
    guild = interaction.client.get_guild(guild_id)
    # The permissions look good even then.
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
    """Discord tells a bot of each unarchived private thread that it may enter."""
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
