"""`/rail host`: the controls of a lobby's host, which moderators have too."""

from discord import app_commands

from bot.chat import command_options
from bot.chat.command_options import GameNumber, game_option, meant
from bot.chat.lobby import editing, starting
from bot.chat.reply import Reply
from bot.chat.routing import answered, rail
from bot.host.lobby import seating
from bot.host.lookup import Purpose
from bot.model.levels import Level
from rules.phrases import _

rail_host = app_commands.Group(
    name="host", description=_("Controls for a lobby's host or a moderator"), parent=rail
)


@rail_host.command(name="start", description=_("Start the game in the lobby"))
@game_option(Purpose.LOBBY)
@answered
async def start(reply: Reply, game: GameNumber | None = None) -> None:
    await starting.start(reply, await meant(reply, game, Purpose.LOBBY, ask=True))


@rail_host.command(name="computer", description=_("Add a computer player to the lobby"))
@app_commands.describe(level=_("How well it plays"))
@app_commands.choices(level=command_options.LEVEL_CHOICES)
@game_option(Purpose.LOBBY)
@answered
async def computer(reply: Reply, level: str, game: GameNumber | None = None) -> None:
    found = await reply.watch(await meant(reply, game, Purpose.LOBBY))
    await starting.add_computer(reply, found.id, Level(level), seating.next_seat(found))


@rail_host.command(name="edit", description=_("Change a lobby's title, seats, terms or guests"))
@game_option(Purpose.LOBBY)
@answered
async def edit(reply: Reply, game: GameNumber | None = None) -> None:
    await editing.edit_table(reply, await meant(reply, game, Purpose.LOBBY))
