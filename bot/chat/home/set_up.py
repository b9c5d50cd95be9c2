"""The Set up card: a server's settings as selects. Also posting the home card for a channel."""

from collections.abc import Callable

import discord

from bot.chat import forms
from bot.chat.allowances import Allowance
from bot.chat.buttons import tap
from bot.chat.forms import MOST_OPTIONS, ChannelSelect, RoleSelect, Select
from bot.chat.home.greetings import card_for_everyone
from bot.chat.home.notify import language_line, language_select
from bot.chat.lobby.drafts import pace_choices
from bot.chat.lobby.post import pace_in_words
from bot.chat.lobby.roles import require_mentionable
from bot.chat.message import Message
from bot.chat.permissions import (
    GAME_CHANNELS,
    can_post_in,
    require_admin,
    require_posting,
    require_posting_here,
)
from bot.chat.refusals import refusal_in_words
from bot.chat.reply import Reply
from bot.chat.routing import on_tap
from bot.chat.text import channel_link, lines, spaced
from bot.host import preferences
from bot.host.lobby import role_pings
from bot.model.errors import Refused
from bot.model.posts import Owner
from bot.model.preferences import Server
from bot.times.durations import LONGEST, SHORTEST
from rules.phrases import _, _n, all_of


def guild_of(reply: Reply) -> discord.Guild:
    if not (reply.actor.guild_id and reply.interaction.guild):
        raise Refused(_("These settings belong to a server. Use the command there."))
    return reply.interaction.guild


async def card(reply: Reply, note: str = "") -> Message:
    guild = guild_of(reply)
    server = await preferences.server(reply.games, guild.id)
    language = await reply.services.languages.setting(Owner.server(guild.id))
    players = await preferences.players_this_week(reply.games, guild.id)
    daily = (server.daily_channel_id,) if server.daily_channel_id else ()
    roles = tuple(role.id for role in server.roles)
    text = lines(
        note,
        _n(
            "**{count} person** played here in the last 7 days.",
            "**{count} people** played here in the last 7 days.",
            players,
        ),
        _("**Games may start in:** {channels}.", channels=_links(server.channels) or _("any channel")),
        _("**The daily post:** {channel}.", channel=_links(daily) or _("off")),
        _("**Default pace:** {pace}.", pace=pace_in_words(server.pace)),
        language_line(language),
        _("**A lobby may ping:** {roles}.", roles=all_of(f"<@&{role}>" for role in roles) or _("no role")),
        _unusable(guild, server),
    )
    selects = (
        ChannelSelect(
            _("Channels for games"),
            tap("set-channels"),
            GAME_CHANNELS,
            _existing(guild, server.channels)[:MOST_OPTIONS],
        ),
        ChannelSelect(
            _("Channel for the daily's post"),
            tap("set-daily"),
            (discord.ChannelType.text, discord.ChannelType.news),
            _existing(guild, daily),
            most=1,
        ),
        Select(_("Time for each round"), tap("set-pace"), pace_choices(server.pace), str(server.pace)),
        language_select(tap("set-language"), language),
        RoleSelect(_("Roles that a lobby may ping"), tap("set-roles"), tuple(filter(guild.get_role, roles))),
    )
    return Message(text, selects=selects)


def _links(channels: tuple[int, ...]) -> str:
    return all_of(map(channel_link, channels))


def _existing(guild: discord.Guild, channels: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(filter(guild.get_channel, channels))


def _unusable(guild: discord.Guild, server: Server) -> str:
    listed = filter(None, map(guild.get_channel, server.channels))
    closed = tuple(channel.id for channel in listed if not can_post_in(channel))
    return _links(closed[:3]) and _(
        "⚠️ I lack the permissions to post in {channels}.", channels=_links(closed[:3])
    )


@on_tap("set-up")
async def set_up(reply: Reply) -> None:
    """A new message, since its five selects leave no room for a button that leads back."""
    require_admin(reply)
    await reply.private(await card(reply))


async def _change(reply: Reply, change: Callable[[Server], None]) -> None:
    """Saves what was picked. If that is refused, the card goes back to what is stored, and says why."""
    require_admin(reply)
    note = ""
    try:
        await preferences.change_server(reply.games, guild_of(reply).id, change)
    except Refused as refusal:
        await reply.games.take_request()
        note = spaced("⚠️", refusal_in_words(refusal))
    await reply.in_place(await card(reply, note))


def _picked_numbers(reply: Reply) -> tuple[int, ...]:
    return tuple(int(value) for value in forms.selected(reply.interaction) if value.isdecimal())


@on_tap("set-channels")
async def set_channels(reply: Reply) -> None:
    def change(server: Server) -> None:
        not_shown = _existing(guild_of(reply), server.channels)[MOST_OPTIONS:]
        server.channels = tuple(dict.fromkeys((*_picked_numbers(reply), *not_shown)))

    await _change(reply, change)


@on_tap("set-daily")
async def set_daily(reply: Reply) -> None:
    def change(server: Server) -> None:
        guild, picked = guild_of(reply), next(iter(_picked_numbers(reply)), None)
        if picked:
            channel = guild.get_channel(picked)
            require_posting(channel.permissions_for(guild.me) if channel else discord.Permissions.none())
        server.daily_channel_id = picked

    await _change(reply, change)


@on_tap("set-pace")
async def set_pace(reply: Reply) -> None:
    def change(server: Server) -> None:
        server.pace = next(
            (pace for pace in _picked_numbers(reply) if SHORTEST <= pace <= LONGEST), server.pace
        )

    await _change(reply, change)


@on_tap("set-language")
async def set_language(reply: Reply) -> None:
    require_admin(reply)
    for code in forms.selected(reply.interaction):
        await reply.services.languages.choose(reply.games, Owner.server(guild_of(reply).id), code)
    await reply.in_place(await card(reply))


@on_tap("set-roles")
async def set_roles(reply: Reply) -> None:
    def change(server: Server) -> None:
        picked = _picked_numbers(reply)
        server.roles = tuple(role for role in server.roles if role.id in picked)
        kept = {role.id for role in server.roles}
        for role in filter(None, map(guild_of(reply).get_role, picked)):
            if role.id not in kept:
                require_mentionable(reply, role)
                role_pings.allow(server, role.id)

    await _change(reply, change)


@on_tap("post-card")
async def post_card_by_tap(reply: Reply) -> None:
    require_admin(reply)
    await post_card(reply)


async def post_card(reply: Reply) -> None:
    guild = guild_of(reply)
    require_posting_here(reply)
    with reply.spending(Allowance.POSTS):
        await reply.games.take_request()
    await reply.public(await card_for_everyone(reply.services, reply.games, guild.id, reply.actor.channel_id))
    await reply.private(_("Pin that card, and nobody needs a command to play."))
