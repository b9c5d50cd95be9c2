"""`/rail host`: the controls of a game's host, which moderators have too."""

from discord import app_commands

from bot.chat.allowances import Allowance
from bot.chat.handlers import options, starting, times
from bot.chat.handlers.departed_host import replace_host_if_gone
from bot.chat.handlers.options import GameNumber, ShortText, game_option
from bot.chat.handlers.permissions import require_posting_here
from bot.chat.handlers.routing import answered, on_tap, rail
from bot.chat.reply import Reply
from bot.chat.screens.proposals import asked_for
from bot.chat.screens.status import clock_line
from bot.host import lookup
from bot.host.lookup import Purpose
from bot.host.play import agreement, clock_controls, lobby
from bot.host.times.durations import in_words, read_duration, read_pace
from bot.model.events import PaceChanged
from bot.model.levels import Level

host = app_commands.Group(name="host", description="Controls for a game's host or a moderator", parent=rail)


async def _game(
    reply: Reply, named: int | None, purpose: Purpose = Purpose.CLOCK, *, ask: bool = False
) -> int:
    await reply.once()
    game_id = await lookup.which_game(reply.host, reply.actor, named, purpose, ask=ask)
    await replace_host_if_gone(reply, game_id)
    return game_id


@host.command(name="start", description="Start the game in the lobby")
@game_option(Purpose.START)
@answered
async def start(reply: Reply, game: GameNumber | None = None) -> None:
    await starting.start(
        reply, await lookup.which_game(reply.host, reply.actor, game, Purpose.START, ask=True)
    )


@host.command(name="computer", description="Add a computer player to the lobby")
@app_commands.describe(level="How well it plays")
@app_commands.choices(level=options.LEVEL_CHOICES)
@game_option(Purpose.START)
@answered
async def computer(reply: Reply, level: str, game: GameNumber | None = None) -> None:
    found = await lookup.watch(reply.host, reply.actor, await _game(reply, game, Purpose.START))
    await starting.add_computer(reply, found.id, Level(level), lobby.next_seat(found))


@host.command(name="pause", description="Stop the clock")
@game_option(Purpose.CLOCK)
@answered
async def pause(reply: Reply, game: GameNumber | None = None) -> None:
    with reply.spending(Allowance.POSTS):
        paused = await clock_controls.pause(reply.host, reply.actor, await _game(reply, game))
    await reply.private(f"Game {paused.id} is paused. `/rail host resume` starts its clock again.")


@host.command(name="resume", description="Start the clock again, or bring here a game that lost its channel")
@game_option(Purpose.CLOCK)
@answered
async def resume(reply: Reply, game: GameNumber | None = None) -> None:
    found = await lookup.watch(reply.host, reply.actor, await _game(reply, game))
    if moving := clock_controls.would_move(found, reply.actor):
        require_posting_here(reply)
    resumed = await clock_controls.resume(reply.host, reply.actor, found.id)
    await reply.private(f"Game {resumed.id} goes on{' in this channel' * moving}. {clock_line(resumed)}")


@host.command(name="extend", description="Give this round more time")
@app_commands.describe(time="How much more, such as 10m or 1 day")
@app_commands.autocomplete(time=times.durations)
@game_option(Purpose.CLOCK)
@answered
async def extend(reply: Reply, time: ShortText, game: GameNumber | None = None) -> None:
    seconds = read_duration(time)
    with reply.spending(Allowance.POSTS):
        longer = await clock_controls.extend(reply.host, reply.actor, await _game(reply, game), seconds)
    await reply.private(f"Game {longer.id} has {in_words(seconds)} more. {clock_line(longer)}")


@host.command(name="pace", description="Change the time for each round")
@app_commands.describe(pace="Such as 5m, 8 hours or none")
@app_commands.autocomplete(pace=times.paces)
@game_option(Purpose.TABLE)
@answered
async def set_pace(reply: Reply, pace: ShortText, game: GameNumber | None = None) -> None:
    seconds = read_pace(pace)
    found = await lookup.watch(reply.host, reply.actor, await _game(reply, game, Purpose.TABLE, ask=True))
    voters = agreement.must_agree(found, reply.actor, PaceChanged(seconds))
    with reply.spending(*[Allowance.PINGS if voters else Allowance.POSTS] if found.round else []):
        paced, done = await clock_controls.set_pace(reply.host, reply.actor, found.id, seconds)
    changed = f"Each round of game {paced.id} now has {in_words(seconds)}. {clock_line(paced)}"
    await reply.private(changed if done else asked_for(paced))


@host.command(name="clock", description="Any player: start a 3-day clock on a round that has stalled")
@game_option(Purpose.CLOCK)
@answered
async def last_clock(reply: Reply, game: GameNumber | None = None) -> None:
    await last_clock_by_tap(reply, await _game(reply, game))


@on_tap("clock")
async def last_clock_by_tap(reply: Reply, game: int) -> None:
    await reply.once()
    started = await clock_controls.start_last_clock(reply.host, reply.actor, game)
    await reply.private(f"The last clock of this round of game {game} is running. {clock_line(started)}")
