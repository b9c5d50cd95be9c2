"""`/rail host`: the controls of a game's host, which moderators have too."""

import asyncio
from dataclasses import replace

from discord import app_commands

from bot.chat.allowances import Allowance
from bot.chat.handlers import lobbies, options, table_editing, times
from bot.chat.handlers.options import GameNumber, ShortText, game_option, hosted, meant
from bot.chat.handlers.permissions import require_posting_here
from bot.chat.handlers.routing import answered, on_tap, rail
from bot.chat.reply import Reply
from bot.chat.screens.proposals import asked_for
from bot.chat.screens.status import clock_line
from bot.chat.text import spaced
from bot.host.lookup import Purpose
from bot.host.play import agreement, clock_controls, seating, terms
from bot.host.times.durations import read_pace
from bot.model.events import PaceChanged
from bot.model.levels import Level
from bot.words.durations import in_words
from rules.phrases import _

rail_host = app_commands.Group(
    name="host", description=_("Controls for a game's host or a moderator"), parent=rail
)


@rail_host.command(name="start", description=_("Start the game in the lobby"))
@game_option(Purpose.START)
@answered
async def start(reply: Reply, game: GameNumber | None = None) -> None:
    await lobbies.start(reply, await meant(reply, game, Purpose.START, ask=True))


@rail_host.command(name="computer", description=_("Add a computer player to the lobby"))
@app_commands.describe(level=_("How well it plays"))
@app_commands.choices(level=options.LEVEL_CHOICES)
@game_option(Purpose.START)
@answered
async def computer(reply: Reply, level: str, game: GameNumber | None = None) -> None:
    found = await hosted(reply, game, Purpose.START)
    await lobbies.add_computer(reply, found.id, Level(level), seating.next_seat(found))


@rail_host.command(name="edit", description=_("Change a table's title, seats, terms or guests"))
@game_option(Purpose.TABLE)
@answered
async def edit(reply: Reply, game: GameNumber | None = None) -> None:
    await table_editing.edit_table(reply, await meant(reply, game, Purpose.TABLE))


@rail_host.command(name="pause", description=_("Stop the clock"))
@game_option(Purpose.CLOCK)
@answered
async def pause(reply: Reply, game: GameNumber | None = None) -> None:
    found = await hosted(reply, game, Purpose.CLOCK)
    with reply.spending(Allowance.POSTS, Allowance.PINGS):  # Resuming pings, and is never refused.
        paused = await clock_controls.pause(reply.games, reply.actor, found.id)
    await reply.private(
        _("Game {game} is paused. `/rail host resume` starts its clock again.", game=paused.id)
    )


@rail_host.command(
    name="resume", description=_("Start the clock again, or bring here a game that lost its channel")
)
@game_option(Purpose.CLOCK)
@answered
async def resume(reply: Reply, game: GameNumber | None = None) -> None:
    found = await hosted(reply, game, Purpose.CLOCK)
    if moving := clock_controls.would_move(found, reply.actor):
        require_posting_here(reply)
    resumed = await clock_controls.resume(reply.games, reply.actor, found.id)
    goes_on = (
        _("Game {game} goes on in this channel.", game=resumed.id)
        if moving
        else _("Game {game} goes on.", game=resumed.id)
    )
    await reply.private(spaced(goes_on, clock_line(resumed)))


@rail_host.command(name="pace", description=_("Change the time for each round"))
@app_commands.describe(pace=_("Such as 5m, 8 hours or none"))
@app_commands.autocomplete(pace=times.paces)
@game_option(Purpose.TABLE)
@answered
async def set_pace(reply: Reply, pace: ShortText, game: GameNumber | None = None) -> None:
    seconds = await asyncio.to_thread(read_pace, pace, reply.language)
    found = await hosted(reply, game, Purpose.TABLE, ask=True)
    voters = agreement.must_agree(found, reply.actor, PaceChanged(seconds))
    asks = voters or terms.would_ask(found, replace(terms.terms_of(found), pace=seconds), reply.actor.user_id)
    with reply.spending(Allowance.PINGS if asks else Allowance.POSTS if found.round else Allowance.EDITS):
        paced, done = await clock_controls.set_pace(reply.games, reply.actor, found.id, seconds)
    changed = spaced(
        _("Each round of game {game} now has {time}.", game=paced.id, time=in_words(seconds)),
        clock_line(paced),
    )
    await reply.private(changed if done else asked_for(paced))


@rail_host.command(name="clock", description=_("Any player: start a 3-day clock on a round that has stalled"))
@game_option(Purpose.LAST_CLOCK)
@answered
async def last_clock(reply: Reply, game: GameNumber | None = None) -> None:
    await last_clock_by_tap(reply, await meant(reply, game, Purpose.LAST_CLOCK, ask=True))


@on_tap("clock")
async def last_clock_by_tap(reply: Reply, game: int) -> None:
    started = await clock_controls.start_last_clock(reply.games, reply.actor, game)
    await reply.private(
        spaced(_("The last clock of this round of game {game} is running.", game=game), clock_line(started))
    )
