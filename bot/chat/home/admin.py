"""`/rail-admin`: a server's settings. Discord decides who may use it."""

import asyncio
from collections.abc import Callable
from typing import Any

import discord
from discord import app_commands

from bot.chat.command_options import LANGUAGE_CHOICES, ShortText
from bot.chat.home import set_up
from bot.chat.lobby.roles import require_mentionable
from bot.chat.permissions import GAME_CHANNELS, require_posting
from bot.chat.reply import Reply
from bot.chat.routing import answered, rail_admin
from bot.chat.times.suggestions import paces
from bot.host import preferences
from bot.host.lobby import role_pings
from bot.model.errors import Refused
from bot.model.posts import Owner
from bot.model.preferences import Server
from bot.times.durations import read_pace
from rules.phrases import _


class _GameChannel(app_commands.Transformer[Any]):
    """An option for a channel that can hold games. discord.py's ForumChannel would add media channels."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        return [*GAME_CHANNELS]

    async def transform(self, interaction: discord.Interaction[Any], value: Any, /) -> Any:
        return value


async def _change(reply: Reply, change: Callable[[Server], None]) -> None:
    await preferences.change_server(reply.games, set_up.guild_of(reply).id, change)
    await reply.private(await set_up.card(reply))


@rail_admin.command(name="show", description=_("Show and change this server's settings"))
@answered
async def show(reply: Reply) -> None:
    await reply.private(await set_up.card(reply))


rail_admin.command(name="card", description=_("Post the home card in this channel, to be pinned"))(
    answered(set_up.post_card)
)


@rail_admin.command(name="language", description=_("Set the language of this server's posts"))
@app_commands.describe(language=_("Private screens follow each person's own language"))
@app_commands.choices(language=LANGUAGE_CHOICES)
@answered
async def set_language(reply: Reply, language: str) -> None:
    await reply.services.languages.choose(reply.games, Owner.server(set_up.guild_of(reply).id), language)
    await reply.private(await set_up.card(reply))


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
