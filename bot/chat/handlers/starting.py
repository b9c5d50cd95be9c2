"""Beginning a game: a lobby and its buttons, a solo game, the daily and the tutorial."""

from contextlib import ExitStack, suppress
from dataclasses import replace

import discord
from discord import app_commands

from bot.chat.allowances import Allowance
from bot.chat.buttons import mark_of, marked
from bot.chat.handlers import options as shared
from bot.chat.handlers.boards import open_board, wait_for_posts
from bot.chat.handlers.departed_host import replace_host_if_gone
from bot.chat.handlers.options import GameNumber, ShortText
from bot.chat.handlers.permissions import require_posting_here
from bot.chat.handlers.routing import answered, on_tap, rail
from bot.chat.handlers.times import paces
from bot.chat.reply import Reply
from bot.chat.screens import help as help_screens
from bot.chat.screens import lobby as screens
from bot.chat.screens.status import trouble_line
from bot.chat.text import clip, variant_title
from bot.host import lookup, preferences
from bot.host.actor import Actor, Refused
from bot.host.lookup import Purpose
from bot.host.play import daily, leaving, lobby, tutorial
from bot.host.play.lobby import MOST_SEATS, USUAL_SEATS, Options
from bot.host.times.durations import read_pace
from bot.model.levels import Level
from bot.store.database import StoreError
from bot.store.models import Game, Status
from render.describe import isolated
from rules import BASE, Longest

_VARIANT, _LONGEST = shared.VARIANT_HELP, "How longest routes count (default: classic)"


@rail.command(name="new", description="Open a table for others to join")
@app_commands.describe(
    variant=_VARIANT,
    pace="Time for each round, such as 5m, 8 hours or none (default: the server's)",
    seats=f"How many may play (default: {USUAL_SEATS})",
    thread="Play in a thread of its own",
    hints="Allow hints, which makes the game unrated",
    longest=_LONGEST,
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
        raise Refused("A table needs a server's channel. Here, /rail solo plays alone or against a computer.")
    seconds = (await preferences.server(reply.host, actor.guild_id)).pace if pace is None else read_pace(pace)
    thread = thread and actor.parent_id is None
    require_posting_here(reply, new_thread=thread)
    await reply.once()
    with reply.spending(Allowance.GAMES, *[Allowance.THREADS] if thread else []):
        if thread:
            actor = await _new_thread(reply, variant)
        game = await lobby.open_lobby(reply.host, actor, Options(variant, longest, seconds, seats, hints))
    where = f" in <#{game.channel_id}>" * thread
    opened = f"Game {game.id} is open{where}, and you are its host. Press **Start** when all are in."
    await reply.private(await _unless_unposted(reply, game, opened))
    await _offer_tutorial(reply)


async def _unless_unposted(reply: Reply, game: Game, good_news: str) -> str:
    with suppress(StoreError):  # The lobby is saved, so this is no failure of it.
        game = await wait_for_posts(reply, game.id)
    return trouble_line(game) or good_news


async def _new_thread(reply: Reply, variant: str) -> Actor:
    channel = reply.interaction.channel
    if not isinstance(channel, discord.TextChannel):
        raise Refused("This kind of channel has no threads. Leave out the thread option.")
    await lobby.check_table(reply.host, reply.actor)
    # Discord announces a thread in a message of its own, whose mentions we cannot switch off.
    host = isolated(discord.utils.escape_mentions(reply.actor.name))
    name = clip(f"Railroad Ink: {variant_title(variant)} with {host}", 100)
    try:
        thread = await channel.create_thread(
            name=name, type=discord.ChannelType.public_thread, auto_archive_duration=10080
        )
    except discord.HTTPException:
        raise Refused("Discord would not make a thread here. Try again without the thread option.") from None
    with suppress(discord.HTTPException):  # It only puts the thread in the host's list.
        await thread.add_user(reply.interaction.user)
    return replace(reply.actor, channel_id=thread.id, parent_id=channel.id)


@rail.command(name="solo", description="Start at once, alone or against a computer")
@app_commands.describe(variant=_VARIANT, opponent="A computer to play against", longest=_LONGEST)
@app_commands.choices(
    variant=shared.VARIANT_CHOICES, opponent=shared.LEVEL_CHOICES, longest=shared.LONGEST_CHOICES
)
@answered
async def solo(
    reply: Reply, variant: str = BASE.name, opponent: str | None = None, longest: str = Longest.CLASSIC.value
) -> None:
    await _solo(reply, Options(variant, longest, hints=True), Level(opponent) if opponent else None)


@on_tap("solo")
async def solo_by_tap(reply: Reply) -> None:
    await _solo(reply, Options(hints=True), None)


async def _solo(reply: Reply, options: Options, opponent: Level | None) -> None:
    require_posting_here(reply)
    await reply.once()
    with reply.spending(Allowance.GAMES):
        game = await lobby.start_solo(reply.host, reply.actor, options, opponent)
    await open_board(reply, game.id, after_post=True)
    await _offer_tutorial(reply)


@on_tap("daily")
async def play_daily(reply: Reply) -> None:
    await reply.once()
    await open_board(reply, await daily.attempt(reply.host, reply.actor))
    await _offer_tutorial(reply)


@on_tap("tutorial")
async def learn(reply: Reply) -> None:
    await reply.once()
    await open_board(reply, await tutorial.start(reply.host, reply.actor))


rail.command(name="daily", description="Play today's puzzle: the same dice for everyone")(
    answered(play_daily)
)
rail.command(name="tutorial", description="Learn the game in three minutes")(answered(learn))


@rail.command(name="join", description="Take a seat in a lobby of this channel or its threads")
@app_commands.describe(game="Which game (default: the newest lobby here)")
@shared.game_option(Purpose.WATCH)
@answered
async def join(reply: Reply, game: GameNumber | None = None) -> None:
    await enter(reply, game or await lobby.lobby_to_join(reply.host, reply.actor))


@on_tap("enter")
async def enter(reply: Reply, game: int) -> None:
    await reply.once()
    joined = await lobby.join(reply.host, reply.actor, game)
    where = "" if joined.channel_id == reply.actor.channel_id else f", in <#{joined.channel_id}>"
    await reply.private(f"You have a seat in game {game}{where}. Its host starts it.")
    await _offer_tutorial(reply)


@on_tap("join")
async def join_by_tap(reply: Reply, game: int) -> None:
    await reply.once()
    await _update_lobby(reply, await lobby.join(reply.host, reply.actor, game))
    await _offer_tutorial(reply)


@on_tap("stand")
async def leave_lobby(reply: Reply, game: int) -> None:
    await reply.once()
    await _update_lobby(reply, await leaving.leave(reply.host, reply.actor, game, only_lobby=True))


@on_tap("computer")
async def choose_computer(reply: Reply, game: int) -> None:
    await replace_host_if_gone(reply, game)
    found = await lookup.watch(reply.host, reply.actor, game)
    lobby.check_computer(found, reply.actor)
    await reply.private(screens.computer_levels(found))


@on_tap("level")
async def add_computer(reply: Reply, game: int, level: Level, seat: int) -> None:
    await lobby.add_computer(reply.host, reply.actor, game, level, seat_number=seat)
    await reply.in_place(f"The {level} computer has a seat in game {game}.")


@on_tap("start")
async def start(reply: Reply, game: int) -> None:
    await reply.once()
    await replace_host_if_gone(reply, game)
    started = await lobby.start(reply.host, reply.actor, game)
    if started.seat_of(reply.actor.user_id):
        await open_board(reply, game, after_post=True)
    else:
        await reply.private(f"Game {game} has started.")


@on_tap("rematch")
async def rematch(reply: Reply, game: int) -> None:
    require_posting_here(reply)
    await reply.once()
    with ExitStack() as spent:

        def before_opening(pings: bool) -> None:
            spent.enter_context(reply.spending(Allowance.GAMES, *[Allowance.PINGS] if pings else []))

        again = await lobby.rematch(reply.host, reply.actor, game, before_opening)
    if again.status == Status.LOBBY:
        seated = f"You have a seat in the rematch: game {again.id}, in <#{again.channel_id}>."
        await reply.private(await _unless_unposted(reply, again, seated))
    else:
        await open_board(reply, again.id, after_post=True)


async def _update_lobby(reply: Reply, game: Game) -> None:
    """The post sender edits the post too, but may have to wait, and a tap should show at once."""
    shown, tapped = None, reply.interaction.message
    while (message := screens.lobby(game)) != shown:
        rows = marked(message.rows, mark_of(tapped)) if tapped else message.rows
        await reply.update_post(replace(message, rows=rows))
        shown = message
        with suppress(StoreError, Refused):  # A slow edit may have landed on top of a newer one.
            game = await lookup.watch(reply.host, reply.actor, game.id)


async def _offer_tutorial(reply: Reply) -> None:
    with suppress(StoreError):  # What was asked for is saved and answered, so this is no failure of it.
        if await tutorial.claim_offer(reply.host, reply.actor):
            await reply.private(help_screens.tutorial_offer())
