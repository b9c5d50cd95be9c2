"""Opening a lobby, or sending a challenge."""

import asyncio
from contextlib import suppress

import discord
from discord import app_commands

from bot.chat.allowances import Allowance
from bot.chat.handlers import options as shared
from bot.chat.handlers import roles
from bot.chat.handlers.boards import wait_for_posts
from bot.chat.handlers.lessons import offer_lessons
from bot.chat.handlers.options import ShortText
from bot.chat.handlers.permissions import require_posting_here
from bot.chat.handlers.routing import Interaction, answered, rail
from bot.chat.handlers.table_editing import show_editor
from bot.chat.handlers.threads import open_thread
from bot.chat.handlers.times import paces, starts
from bot.chat.message import Message
from bot.chat.reply import Reply, serve
from bot.chat.screens.lobby import edit_button, start_line
from bot.chat.screens.status import trouble_line
from bot.chat.text import channel_link, person, spaced
from bot.host import preferences
from bot.host.actor import Actor, clean_name
from bot.host.play import invitations, lobby, role_pings
from bot.host.play.invitations import Opponent
from bot.host.play.lobby import Options
from bot.host.play.lobby_edits import LONGEST_TITLE, read_title
from bot.host.play.seating import MOST_SEATS, USUAL_SEATS
from bot.host.times.durations import read_pace
from bot.host.times.moments import Start, read_start
from bot.model.errors import Advice, Refused, StoreError
from bot.model.game import GameView
from bot.model.table_setup import Admission, Setup
from rules import BASE, Longest
from rules.phrases import _


@rail.command(name="new", description=_("Open a table for others to join, or challenge one person"))
@app_commands.describe(
    variant=shared.VARIANT_HELP,
    pace=_("Time for each round, such as 5m, 8 hours or none (default: the server's)"),
    seats=app_commands.locale_str(_("How many may play (default: {seats})", seats=USUAL_SEATS)),
    thread=_("Play in a thread of its own"),
    hints=_("Allow hints, which makes the game unrated"),
    longest=shared.LONGEST_HELP,
    opponent=_("Challenge this person: the game starts when they accept"),
    title=_("A name for the table, and for its thread"),
    start=_("Start by itself: when full, in 20m, or fri 8pm"),
    ping=_("A role to ping, of those that the admin has allowed"),
    invite=_("Make it by invitation only, and then pick the guests"),
    holidays=_("Let a slow game wait for a player's holiday (default: yes)"),
)
@app_commands.choices(variant=shared.VARIANT_CHOICES, longest=shared.LONGEST_CHOICES)
@app_commands.autocomplete(pace=paces, start=starts)
@answered
async def new(
    reply: Reply,
    variant: str = BASE.name,
    pace: ShortText | None = None,
    seats: app_commands.Range[int, 1, MOST_SEATS] | None = None,
    thread: bool = False,
    hints: bool = False,
    longest: str = Longest.CLASSIC.value,
    opponent: discord.User | None = None,
    title: app_commands.Range[str, 1, LONGEST_TITLE] | None = None,
    start: ShortText | None = None,
    ping: discord.Role | None = None,
    invite: bool = False,
    holidays: bool = True,
) -> None:
    seconds = await _pace(reply, pace)
    when, name = await _start(reply, start), read_title(title or "")
    setup = Setup(
        title=name,
        titled_by=reply.actor.user_id if name else None,
        admission=Admission.INVITED if invite else Admission.OPEN,
        invited=(reply.actor.user_id,) if invite else (),
        starts_when_full=when.when_full,
        late_joins=not opponent,
        holidays=holidays,
        own_thread=thread and reply.actor.parent_id is None,
    )
    options = Options(variant, longest, seconds, seats or USUAL_SEATS, hints, setup, when.at)
    if opponent is None:
        await _open_lobby(reply, options, ping)
    elif seats not in (None, 2) or when.at or ping:
        raise Refused(
            _("A challenge is for two, and starts when it is accepted. Leave out seats, start and ping."),
            Advice.INVITE_INSTEAD,
        )
    else:
        await _challenge(reply, options, opponent)


async def _challenge_from_menu(interaction: Interaction, opponent: discord.User) -> None:
    async def challenge(reply: Reply) -> None:
        await _challenge(reply, Options(pace=await _pace(reply, None)), opponent)

    await serve(interaction, challenge)


challenge_menu = app_commands.ContextMenu(
    name=_("Challenge to Railroad Ink"),
    callback=_challenge_from_menu,
    allowed_contexts=app_commands.AppCommandContext(guild=True),
    allowed_installs=app_commands.AppInstallationType(guild=True),
)


async def _pace(reply: Reply, typed: str | None) -> int | None:
    if not (guild_id := reply.actor.guild_id):
        raise Refused(_("A table needs a server that has added me."), Advice.SOLO_INSTEAD)
    if typed is None:
        return (await preferences.server(reply.games, guild_id)).pace
    return await asyncio.to_thread(read_pace, typed, reply.language)


async def _start(reply: Reply, typed: str | None) -> Start:
    if typed is None:
        return Start()
    zone = await preferences.zone_of(reply.games, reply.actor)
    return await asyncio.to_thread(read_start, typed, zone, reply.games.now(), reply.language)


async def _open_lobby(reply: Reply, options: Options, role: discord.Role | None) -> None:
    setup = options.setup
    require_posting_here(reply, new_thread=setup.own_thread)
    if role and setup.admission != Admission.OPEN:
        raise Refused(_("A role can be pinged once, for a lobby that is open to all."))
    if role:
        await role_pings.check(reply.games, role.guild.id, role.id)
        roles.require_mentionable(reply, role)
    threads, pings = Allowance.THREADS if setup.own_thread else None, Allowance.ROLE_PINGS if role else None
    with reply.spending(Allowance.GAMES, threads, pings):
        actor = await _at_the_table(reply, options)
        game = await lobby.open_lobby(reply.games, actor, options, role.id if role else None)
    opened = _("Game {game} is open, and you are its host.", game=game.id)
    if setup.own_thread:
        where = channel_link(game.channel_id)
        opened = _("Game {game} is open in {channel}, and you are its host.", game=game.id, channel=where)
    if setup.admission == Admission.INVITED:
        await show_editor(
            reply, game, await unless_unposted(reply, game, spaced(opened, _("Pick your guests.")))
        )
    else:
        by_itself = game.starts_at or setup.starts_when_full
        then = start_line(game) if by_itself else _("Press **Start** when all are in.")
        news = await unless_unposted(reply, game, spaced(opened, then))
        await reply.private(Message(news, [[edit_button(game.id)]]))
    await offer_lessons(reply, game.id)


async def _challenge(reply: Reply, options: Options, who: discord.User | discord.Member) -> None:
    require_posting_here(reply, new_thread=options.setup.own_thread)
    opponent = Opponent(who.id, clean_name(who.display_name))
    if who.bot:
        raise Refused(_("A bot cannot accept a challenge."), Advice.PLAY_A_COMPUTER)
    if not _sees_this_channel(reply, who):
        raise Refused(
            _("{player} cannot see this channel. Challenge them in one that they can.", player=opponent.name)
        )
    await invitations.check_challenge(reply.games, reply.actor, opponent)
    threads = Allowance.THREADS if options.setup.own_thread else None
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


def _sees_this_channel(reply: Reply, who: discord.User | discord.Member) -> bool:
    if not isinstance(who, discord.Member):
        return False
    channel = who.guild.get_channel(reply.actor.parent_id or reply.actor.channel_id)
    return channel is None or channel.permissions_for(who).view_channel


async def _at_the_table(reply: Reply, options: Options) -> Actor:
    if options.setup.own_thread:
        return await open_thread(reply, options.setup.title, options.variant)
    return reply.actor


async def unless_unposted(reply: Reply, game: GameView, good_news: str) -> str:
    with suppress(StoreError):  # The lobby is saved, so this is no failure of it.
        game = await wait_for_posts(reply, game.id)
    return trouble_line(game) or good_news
