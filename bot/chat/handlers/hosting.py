"""`/rail host`: the controls of a game's host, which moderators have too."""

from discord import app_commands

from bot.ai.levels import Level
from bot.chat.handlers import options, starting
from bot.chat.handlers.options import GameNumber, ShortText, game_option, meant
from bot.chat.handlers.permissions import require_posting_here
from bot.chat.handlers.routing import Interaction, Suggestions, answered, rail, suggesting
from bot.chat.handlers.times import durations, paces
from bot.chat.reply import Reply, actor_of
from bot.chat.screens.status import clock_line
from bot.chat.services import services_of
from bot.chat.text import plain
from bot.host import controls, finding, lobby
from bot.host.finding import Purpose
from bot.host.pace import in_words, read_duration, read_pace

host = app_commands.Group(name="host", description="Controls for a game's host or a moderator", parent=rail)


async def _game(reply: Reply, named: int | None, purpose: Purpose = Purpose.HOST) -> int:
    await reply.once()
    return await meant(reply, named, purpose)


@host.command(name="start", description="Start the game in the lobby")
@game_option(Purpose.HOST)
@answered
async def start(reply: Reply, game: GameNumber | None = None) -> None:
    await starting.start(reply, await meant(reply, game, Purpose.START))


@host.command(name="computer", description="Add a computer player to the lobby")
@app_commands.describe(level="How well it plays")
@app_commands.choices(level=options.LEVEL_CHOICES)
@game_option(Purpose.HOST)
@answered
async def computer(reply: Reply, level: str, game: GameNumber | None = None) -> None:
    found = await finding.watch(reply.host, reply.actor, await _game(reply, game, Purpose.START))
    await starting.add_computer(reply, found.id, Level(level), lobby.next_seat(found))


@host.command(name="pause", description="Stop the clock")
@game_option(Purpose.HOST)
@answered
async def pause(reply: Reply, game: GameNumber | None = None) -> None:
    paused = await controls.pause(reply.host, reply.actor, await _game(reply, game))
    await reply.private(f"Game {paused.id} is paused. `/rail host resume` starts its clock again.")


@host.command(name="resume", description="Start the clock again, or bring here a game that lost its channel")
@game_option(Purpose.HOST)
@answered
async def resume(reply: Reply, game: GameNumber | None = None) -> None:
    found = await finding.watch(reply.host, reply.actor, await _game(reply, game))
    if moving := controls.would_move(found, reply.actor):
        require_posting_here(reply)
    resumed = await controls.resume(reply.host, reply.actor, found.id)
    await reply.private(f"Game {resumed.id} goes on{' in this channel' * moving}. {clock_line(resumed)}")


@host.command(name="extend", description="Give this round more time")
@app_commands.describe(time="How much more, such as 10m or 1 day")
@app_commands.autocomplete(time=durations)
@game_option(Purpose.HOST)
@answered
async def extend(reply: Reply, time: ShortText, game: GameNumber | None = None) -> None:
    seconds = read_duration(time)
    longer = await controls.extend(reply.host, reply.actor, await _game(reply, game), seconds)
    await reply.private(f"Game {longer.id} has {in_words(seconds)} more. {clock_line(longer)}")


@host.command(name="pace", description="Change the time for each round")
@app_commands.describe(pace="Such as 5m, 8 hours or none")
@app_commands.autocomplete(pace=paces)
@game_option(Purpose.HOST)
@answered
async def set_pace(reply: Reply, pace: ShortText, game: GameNumber | None = None) -> None:
    seconds = read_pace(pace)
    paced = await controls.set_pace(reply.host, reply.actor, await _game(reply, game), seconds)
    await reply.private(f"Each round of game {paced.id} now has {in_words(seconds)}. {clock_line(paced)}")


@suggesting
async def players(interaction: Interaction, typed: str) -> Suggestions:
    table, actor = services_of(interaction).host, actor_of(interaction)
    game_id = await finding.which_game(table, actor, options.game_typed(interaction), Purpose.HOST)
    seats = (await finding.watch(table, actor, game_id)).seats
    labels = [f"Seat {s.number}: {s.name}" for s in seats if not s.left and s.user_id != actor.user_id]
    return [(label, label) for label in labels if typed.casefold() in label.casefold()]


@host.command(name="remove", description="Take a player or a computer out of a game")
@app_commands.describe(player="Who")
@app_commands.autocomplete(player=players)
@game_option(Purpose.HOST)
@answered
async def remove(reply: Reply, player: ShortText, game: GameNumber | None = None) -> None:
    smaller, name = await controls.remove(reply.host, reply.actor, await _game(reply, game), player)
    await reply.private(f"You removed {plain(name)} from game {smaller.id}.")
