"""Opening a lobby, or sending a challenge."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

import discord
from discord import app_commands

from bot.chat.allowances import Allowance
from bot.chat.game_status import trouble_line
from bot.chat.lobby import roles
from bot.chat.lobby.editing import show_editor
from bot.chat.lobby.post import edit_button, start_line
from bot.chat.lobby.table_options import read_options, with_table_options
from bot.chat.lobby.threads import open_thread
from bot.chat.message import Message
from bot.chat.panel.lessons import offer_lessons
from bot.chat.panel.showing import wait_for_posts
from bot.chat.permissions import require_posting_here
from bot.chat.reply import Reply, serve
from bot.chat.routing import Interaction, answered, rail
from bot.chat.text import channel_link, person, spaced
from bot.host.actor import Actor, clean_name
from bot.host.lobby import invitations, opening, role_pings
from bot.host.lobby.invitations import Opponent
from bot.model.errors import Advice, Refused, StoreError
from bot.model.game import GameView
from bot.model.options import Options, Start
from rules.phrases import _


@rail.command(name="new", description=_("Open a table for others to join, or challenge one person"))
@app_commands.describe(
    opponent=_("Challenge this person: the game starts when they accept"),
    ping=_("A role to ping, of those that the admin has allowed"),
)
@with_table_options
@answered
async def new(
    reply: Reply, /, opponent: discord.User | None = None, ping: discord.Role | None = None, **given: Any
) -> None:
    options = await read_options(reply, given)
    if opponent is None:
        await open_lobby(reply, options, ping)
    elif given.get("seats") not in (None, 2) or options.start.at or ping:
        raise Refused(
            _("A challenge is for two, and starts when it is accepted. Leave out seats, start and ping."),
            Advice.INVITE_INSTEAD,
        )
    else:
        await challenge(reply, options, opponent)


async def _challenge_from_menu(interaction: Interaction, opponent: discord.User) -> None:
    async def send(reply: Reply) -> None:
        await challenge(reply, await read_options(reply, {}), opponent)

    await serve(interaction, send)


challenge_menu = app_commands.ContextMenu(
    name=_("Challenge to Railroad Ink"),
    callback=_challenge_from_menu,
    allowed_contexts=app_commands.AppCommandContext(guild=True),
    allowed_installs=app_commands.AppInstallationType(guild=True),
)


async def open_lobby(
    reply: Reply, options: Options, role: discord.Role | None, *, then_edit: bool = False
) -> None:
    options = _fitted_to_the_channel(reply, options)
    require_posting_here(reply, new_thread=options.thread)
    if role and options.invite:
        raise Refused(_("A role can be pinged once, for a lobby that is open to all."))
    if role:
        await role_pings.check(reply.games, role.guild.id, role.id)
        roles.require_mentionable(reply, role)
    threads, pings = Allowance.THREADS if options.thread else None, Allowance.ROLE_PINGS if role else None
    with reply.spending(Allowance.GAMES, threads, pings):
        actor = await _at_the_table(reply, options)
        game = await opening.open_lobby(reply.games, actor, options, role.id if role else None)
    opened = _("Game {game} is open, and you are its host.", game=game.id)
    if game.channel_id != reply.interaction.channel_id:
        where = channel_link(game.channel_id)
        opened = _("Game {game} is open in {channel}, and you are its host.", game=game.id, channel=where)
    if options.invite:
        await show_editor(
            reply, game, await unless_unposted(reply, game, spaced(opened, _("Pick your guests.")))
        )
    elif then_edit:
        await show_editor(reply, game, await unless_unposted(reply, game, opened))
    else:
        by_itself = options.start != Start()
        then = start_line(game) if by_itself else _("Press **Start** when all are in.")
        news = await unless_unposted(reply, game, spaced(opened, then))
        await reply.private(Message(news, [[edit_button(game.id)]]))
    await offer_lessons(reply, game.id)


async def challenge(reply: Reply, options: Options, who: discord.User | discord.Member) -> None:
    options = _fitted_to_the_channel(reply, options)
    require_posting_here(reply, new_thread=options.thread)
    opponent = Opponent(who.id, clean_name(who.display_name))
    if who.bot:
        raise Refused(_("A bot cannot accept a challenge."), Advice.PLAY_A_COMPUTER)
    if not _sees_this_channel(reply, who):
        raise Refused(
            _("{player} cannot see this channel. Challenge them in one that they can.", player=opponent.name)
        )
    await invitations.check_challenge(reply.games, reply.actor, opponent)
    threads = Allowance.THREADS if options.thread else None
    with reply.spending(Allowance.GAMES, Allowance.PINGS, threads):
        game = await invitations.challenge(
            reply.games, await _at_the_table(reply, options), opponent, options
        )
    sent = _(
        "You have challenged {player}: game {game}, in {channel}. It starts when they accept.",
        player=person(opponent.name),
        game=game.id,
        channel=channel_link(game.channel_id),
    )
    await reply.private(await unless_unposted(reply, game, sent))
    await offer_lessons(reply, game.id)


def _fitted_to_the_channel(reply: Reply, options: Options) -> Options:
    """Drops the thread option inside a thread, which holds none."""
    return replace(options, thread=False) if reply.actor.parent_id else options


def _sees_this_channel(reply: Reply, who: discord.User | discord.Member) -> bool:
    if not isinstance(who, discord.Member):
        return False
    channel = who.guild.get_channel(reply.actor.parent_id or reply.actor.channel_id)
    return channel is None or channel.permissions_for(who).view_channel


async def _at_the_table(reply: Reply, options: Options) -> Actor:
    if options.thread:
        return await open_thread(reply, options.title, options.variant)
    return reply.actor


async def unless_unposted(reply: Reply, game: GameView, good_news: str) -> str:
    with suppress(StoreError):  # The lobby is saved, so this is no failure of it.
        game = await wait_for_posts(reply, game.id)
    return trouble_line(game) or good_news
