"""`/rail-admin`: a server's settings. Discord decides who may use it."""

import asyncio
from collections.abc import Callable
from typing import Any

import discord
from discord import app_commands

from bot.chat.command_options import LANGUAGE_CHOICES, ShortText
from bot.chat.home.notify import language_line
from bot.chat.lobby.post import pace_in_words
from bot.chat.lobby.roles import require_mentionable
from bot.chat.permissions import require_posting
from bot.chat.reply import Reply
from bot.chat.routing import answered, rail_admin
from bot.chat.text import channel_link, lines
from bot.chat.times.suggestions import paces
from bot.host import preferences
from bot.host.lobby import role_pings
from bot.model.errors import Refused
from bot.model.posts import Owner
from bot.model.preferences import Server
from bot.times.durations import read_pace
from rules.phrases import _, all_of


class _GameChannel(app_commands.Transformer[Any]):
    """discord.py's ForumChannel would add media channels, a type that Discord's own spec does not list."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        kinds = discord.ChannelType
        return [kinds.text, kinds.news, kinds.forum, kinds.voice]

    async def transform(self, interaction: discord.Interaction[Any], value: Any, /) -> Any:
        return value


def _server_of(reply: Reply) -> Owner:
    if not reply.actor.guild_id:
        raise Refused(_("These settings belong to a server. Use the command there."))
    return Owner.server(reply.actor.guild_id)


async def _change(reply: Reply, change: Callable[[Server], None]) -> None:
    server = await preferences.change_server(reply.games, _server_of(reply).id, change)
    channels = all_of(map(channel_link, server.channels)) or _("any channel")
    daily = channel_link(server.daily_channel_id) if server.daily_channel_id else _("off")
    roles = all_of(f"<@&{role.id}>" for role in server.roles) or _("no role")
    await reply.private(
        lines(
            _("**Default pace:** {pace}.", pace=pace_in_words(server.pace)),
            _("**Games may start in:** {channels}.", channels=channels),
            _("**The daily post:** {channel}.", channel=daily),
            _("**A lobby may ping:** {roles}.", roles=roles),
            language_line(await reply.services.languages.setting(_server_of(reply))),
        )
    )


@rail_admin.command(name="show", description=_("Show this server's settings"))
@answered
async def show(reply: Reply) -> None:
    await _change(reply, lambda server: None)


@rail_admin.command(name="language", description=_("Set the language of this server's posts"))
@app_commands.describe(language=_("Private screens follow each person's own language"))
@app_commands.choices(language=LANGUAGE_CHOICES)
@answered
async def set_language(reply: Reply, language: str) -> None:
    await reply.services.languages.choose(reply.games, _server_of(reply), language)
    await _change(reply, lambda server: None)


@rail_admin.command(name="pace", description=_("Set the default time for each round"))
@app_commands.describe(pace=_("Such as 5m, 8 hours or 3 days"))
@app_commands.autocomplete(pace=paces)
@answered
async def set_pace(reply: Reply, pace: ShortText) -> None:
    seconds = await asyncio.to_thread(read_pace, pace, reply.language)

    def change(server: Server) -> None:
        server.pace = seconds

    await _change(reply, change)


@rail_admin.command(name="channels", description=_("Choose the channels in which games may start"))
@app_commands.describe(
    action=_("Add to the list, remove from it, or allow any channel"),
    channel=_("Which channel, with its threads (default: this one)"),
)
@app_commands.choices(
    action=[app_commands.Choice(name=name, value=str(name)) for name in (_("add"), _("remove"), _("any"))]
)
@answered
async def channels(
    reply: Reply,
    action: str,
    channel: app_commands.Transform[app_commands.AppCommandChannel, _GameChannel] | None = None,
) -> None:
    chosen = channel.id if channel else reply.actor.parent_id or reply.actor.channel_id

    def change(server: Server) -> None:
        if action == "remove" and chosen not in server.channels:
            raise Refused(_("That channel is not on the list. Add the channels that games should keep to."))
        others = tuple(other for other in server.channels if other != chosen)
        server.channels = {"add": (*others, chosen), "remove": others, "any": ()}[action]

    await _change(reply, change)


@rail_admin.command(name="daily", description=_("Post yesterday's podium and a Play button once a day"))
@app_commands.describe(channel=_("Where to post. Leave it out to stop the posts"))
@answered
async def daily(reply: Reply, channel: discord.TextChannel | None = None) -> None:
    if channel:
        require_posting(channel.permissions_for(channel.guild.me))

    def change(server: Server) -> None:
        server.daily_channel_id = channel.id if channel else None

    await _change(reply, change)


@rail_admin.command(name="roles", description=_("Choose the roles that a lobby may ping"))
@app_commands.describe(action=_("Add to the list, remove from it, or allow none"), role=_("Which role"))
@app_commands.choices(
    action=[app_commands.Choice(name=name, value=str(name)) for name in (_("add"), _("remove"), _("none"))]
)
@answered
async def set_roles(reply: Reply, action: str, role: discord.Role | None = None) -> None:
    def change(server: Server) -> None:
        if action == "none":
            server.roles = ()
        elif role is None:
            raise Refused(_("Name the role, with the role option."))
        elif action == "add":
            require_mentionable(reply, role)
            server.roles = tuple(kept for kept in server.roles if role.guild.get_role(kept.id))
            role_pings.allow(server, role.id)
        else:
            server.roles = tuple(kept for kept in server.roles if kept.id != role.id)

    await _change(reply, change)
