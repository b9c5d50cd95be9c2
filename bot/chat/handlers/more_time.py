"""Giving a round more time, by its post's button or by command."""

import asyncio

from discord import app_commands

from bot.chat.allowances import Allowance
from bot.chat.buttons import Button, tap
from bot.chat.handlers import times
from bot.chat.handlers.host_commands import rail_host
from bot.chat.handlers.options import GameNumber, ShortText, game_option, hosted
from bot.chat.handlers.routing import answered, on_tap
from bot.chat.message import Message
from bot.chat.reply import Reply
from bot.chat.screens.status import clock_line
from bot.chat.text import lines, small, spaced
from bot.host.lookup import Purpose
from bot.host.play import more_time
from bot.host.times.durations import LONGEST, SHORTEST, read_duration
from bot.model.errors import Advice, Refused
from bot.words.durations import in_words
from rules.phrases import _


@rail_host.command(name="extend", description=_("Any player: give this round more time"))
@app_commands.describe(time=_("How much more, such as 10m or 1 day"))
@app_commands.autocomplete(time=times.durations)
@game_option(Purpose.MORE_TIME)
@answered
async def extend(reply: Reply, time: ShortText, game: GameNumber | None = None) -> None:
    seconds = await asyncio.to_thread(read_duration, time, reply.language)
    found = await hosted(reply, game, Purpose.MORE_TIME, ask=True)
    await _give(reply, found.id, seconds)


@on_tap("more-time")
async def offer(reply: Reply, game: int) -> None:
    found, lengths, most = await more_time.offer(reply.games, reply.actor, game)
    text = lines(
        _("How much more time for everyone, in round {round} of game {game}?", round=found.round, game=game),
        clock_line(found),
        most and small(_("You have {time} left to give in this game.", time=in_words(most))),
    )
    stamp = more_time.stamp_of(found)
    buttons = [Button(in_words(seconds), tap("give-time", game, stamp, seconds)) for seconds in lengths]
    await reply.private(Message(text, [buttons]))


@on_tap("give-time")
async def give(reply: Reply, game: int, stamp: int, seconds: int) -> None:
    if not SHORTEST <= seconds <= LONGEST:
        raise Refused(_("I do not know that button."), Advice.OPEN_THE_BOARD)
    await _give(reply, game, seconds, stamp)


async def _give(reply: Reply, game: int, seconds: int, stamp: int | None = None) -> None:
    with reply.spending(Allowance.POSTS):
        longer = await more_time.give(reply.games, reply.actor, game, seconds, stamp)
    await reply.in_place(
        spaced(_("Game {game} has {time} more.", game=game, time=in_words(seconds)), clock_line(longer))
    )
