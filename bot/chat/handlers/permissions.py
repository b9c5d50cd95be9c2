"""Checking that the bot can post in a channel, before a game depends on it."""

import discord

from bot.chat.reply import Reply
from bot.chat.text import listed
from bot.host.actor import Refused

_NAMES = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
    "read_message_history": "Read Message History",
    "create_public_threads": "Create Public Threads",
}
NEEDED = discord.Permissions(**dict.fromkeys(_NAMES, True))


def require_posting_here(reply: Reply, *, new_thread: bool = False) -> None:
    if reply.actor.guild_id:
        in_thread = new_thread or reply.actor.parent_id is not None
        require_posting(reply.interaction.app_permissions, in_thread=in_thread, new_thread=new_thread)


def require_posting(have: discord.Permissions, *, in_thread: bool = False, new_thread: bool = False) -> None:
    spare = {"send_messages" if in_thread else "send_messages_in_threads"}
    if not new_thread:
        spare.add("create_public_threads")
    missing = [name for flag, name in _NAMES.items() if flag not in spare and not getattr(have, flag)]
    if missing and not have.administrator:
        raise Refused(
            f"I need the {listed(missing)} permission{'s' * (len(missing) > 1)} in that channel. "
            "Ask a moderator to allow it, or use another channel."
        )
