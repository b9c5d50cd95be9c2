"""Opening a lobby, and its buttons."""

from contextlib import suppress
from dataclasses import replace

import discord
from discord import app_commands

from bot.chat.allowances import Allowance
from bot.chat.handlers import options as shared
from bot.chat.handlers.boards import open_board, wait_for_posts
from bot.chat.handlers.departed_host import with_a_host
from bot.chat.handlers.lessons import offer_lessons
from bot.chat.handlers.options import GameNumber, ShortText
from bot.chat.handlers.permissions import check_place_for_solo, require_posting_here
from bot.chat.handlers.routing import answered, on_tap, rail
from bot.chat.handlers.times import paces
from bot.chat.reply import Reply
from bot.chat.screens import lobby as screens
from bot.chat.screens.lobby import LEVELS
from bot.chat.screens.status import trouble_line
from bot.chat.text import channel_link, clip, once_said, spaced, variant_title
from bot.host import preferences
from bot.host.actor import Actor
from bot.host.delivery import outbox
from bot.host.lookup import Purpose
from bot.host.play import game_limits, leaving, lobby, rematches
from bot.host.play.lobby import MOST_SEATS, USUAL_SEATS, Options
from bot.host.times.durations import read_pace
from bot.model.errors import Advice, Refused, StoreError
from bot.model.game import GameView, Status
from bot.model.levels import Level
from render.describe import isolated
from rules import BASE, Longest
from rules.phrases import _


@rail.command(name="new", description=_("Open a table for others to join"))
@app_commands.describe(
    variant=shared.VARIANT_HELP,
    pace=_("Time for each round, such as 5m, 8 hours or none (default: the server's)"),
    seats=app_commands.locale_str(_("How many may play (default: {seats})", seats=USUAL_SEATS)),
    thread=_("Play in a thread of its own"),
    hints=_("Allow hints, which makes the game unrated"),
    longest=shared.LONGEST_HELP,
)
@app_commands.choices(variant=shared.VARIANT_CHOICES, longest=shared.LONGEST_CHOICES)
@app_commands.autocomplete(pace=paces)
@answered
async def new(
    reply: Reply,
    variant: str = BASE.name,
    pace: ShortText | None = None,
    seats: app_commands.Range[int, 1, MOST_SEATS] = USUAL_SEATS,
    thread: bool = False,
    hints: bool = False,
    longest: str = Longest.CLASSIC.value,
) -> None:
    actor = reply.actor
    if not actor.guild_id:
        raise Refused(_("A table needs a server that has added me."), Advice.SOLO_INSTEAD)
    seconds = (
        (await preferences.server(reply.games, actor.guild_id)).pace if pace is None else read_pace(pace)
    )
    thread = thread and actor.parent_id is None
    require_posting_here(reply, new_thread=thread)
    with reply.spending(Allowance.GAMES, Allowance.THREADS if thread else None):
        if thread:
            actor = await _new_thread(reply, variant)
        game = await lobby.open_lobby(reply.games, actor, Options(variant, longest, seconds, seats, hints))
    opened = _("Game {game} is open, and you are its host.", game=game.id)
    if thread:
        opened = _(
            "Game {game} is open in {channel}, and you are its host.",
            game=game.id,
            channel=channel_link(game.channel_id),
        )
    await reply.private(
        await _unless_unposted(reply, game, spaced(opened, _("Press **Start** when all are in.")))
    )
    await offer_lessons(reply, game.id)


async def _unless_unposted(reply: Reply, game: GameView, good_news: str) -> str:
    with suppress(StoreError):  # The lobby is saved, so this is no failure of it.
        game = await wait_for_posts(reply, game.id)
    return trouble_line(game) or good_news


async def _new_thread(reply: Reply, variant: str) -> Actor:
    channel = reply.interaction.channel
    if not isinstance(channel, discord.TextChannel):
        raise Refused(_("This kind of channel has no threads. Leave out the thread option."))
    await game_limits.check_new_lobby(reply.games, reply.actor)
    # Discord announces a thread in a message of its own, whose mentions we cannot switch off.
    host = isolated(discord.utils.escape_mentions(reply.actor.name))
    name = clip(
        reply.language.say(
            _("Railroad Ink: {variant} with {host}", variant=variant_title(variant), host=host)
        ),
        100,
    )
    try:
        thread = await channel.create_thread(
            name=name, type=discord.ChannelType.public_thread, auto_archive_duration=10080
        )
    except discord.HTTPException:
        raise Refused(
            _("Discord would not make a thread here. Try again without the thread option.")
        ) from None
    with suppress(discord.HTTPException):  # It only puts the thread in the host's list.
        await thread.add_user(reply.interaction.user)
    return replace(reply.actor, channel_id=thread.id, parent_id=channel.id)


@rail.command(name="join", description=_("Take a seat in a lobby of this channel or its threads"))
@app_commands.describe(game=_("Which game (default: the newest lobby here)"))
@shared.game_option(Purpose.JOIN)
@answered
async def join(reply: Reply, game: GameNumber | None = None) -> None:
    await enter(reply, game or await lobby.lobby_to_join(reply.games, reply.actor))


@on_tap("enter")
async def enter(reply: Reply, game: int) -> None:
    joined = await lobby.join(reply.games, reply.actor, game)
    seated = _("You have a seat in game {game}. Its host starts it.", game=game)
    if joined.channel_id != reply.actor.channel_id:
        seated = _(
            "You have a seat in game {game}, in {channel}. Its host starts it.",
            game=game,
            channel=channel_link(joined.channel_id),
        )
    await reply.private(seated)
    await offer_lessons(reply, game)


@on_tap("join")
async def join_by_tap(reply: Reply, game: int) -> None:
    await lobby.join(reply.games, reply.actor, game)
    await _let_the_lobby_show(
        reply, game, _("You have a seat in game {game}. Its host starts it.", game=game)
    )
    await offer_lessons(reply, game)


@on_tap("stand")
async def leave_lobby(reply: Reply, game: int) -> None:
    await leaving.leave(reply.games, reply.actor, game, only_lobby=True)
    await _let_the_lobby_show(reply, game, _("You have left game {game}.", game=game))


@on_tap("computer")
async def choose_computer(reply: Reply, game: int) -> None:
    found = await with_a_host(reply, game)
    lobby.check_computer(found, reply.actor)
    await reply.private(screens.computer_levels(found))


@on_tap("level")
async def add_computer(reply: Reply, game: int, level: Level, seat: int) -> None:
    await lobby.add_computer(reply.games, reply.actor, game, level, seat_number=seat)
    await reply.in_place(
        _(
            "The {level} computer has a seat in game {game}.",
            level=once_said(str.lower, LEVELS[level]),
            game=game,
        )
    )


@on_tap("start")
async def start(reply: Reply, game: int) -> None:
    await with_a_host(reply, game)
    started = await lobby.start(reply.games, reply.actor, game)
    if started.seat_of(reply.actor.user_id):
        await open_board(reply, game, after_post=True)
    else:
        await reply.private(_("Game {game} has started.", game=game))


@on_tap("rematch")
async def rematch(reply: Reply, game: int) -> None:
    table = (await reply.watch(game)).traits.shared
    (require_posting_here if table else check_place_for_solo)(reply)
    opens, pings = await rematches.what_it_would_do(reply.games, reply.actor, game)
    with reply.spending(Allowance.GAMES if opens else None, Allowance.PINGS if pings else None):
        again = await rematches.rematch(reply.games, reply.actor, game)
    if again.status == Status.LOBBY:
        seated = _(
            "You have a seat in the rematch: game {game}, in {channel}.",
            game=again.id,
            channel=channel_link(again.channel_id),
        )
        await reply.private(await _unless_unposted(reply, again, seated))
    else:
        await open_board(reply, again.id, after_post=True)


async def _let_the_lobby_show(reply: Reply, game_id: int, otherwise: str) -> None:
    """The post sender alone writes the lobby. If its edit has to wait, say privately what happened."""
    if (await wait_for_posts(reply, game_id)).trouble or await outbox.is_behind(reply.games, game_id):
        await reply.private(otherwise)
    else:
        await reply.acknowledge()
