"""`/rail status`, and a table's clock: More time, Pause and Pace."""

import asyncio
from collections.abc import Awaitable

from bot.chat.allowances import Allowance
from bot.chat.command_options import GameNumber, game_option, meant, picked_game
from bot.chat.lobby import post as lobby
from bot.chat.panel.showing import wait_for_posts
from bot.chat.permissions import require_posting_here
from bot.chat.posts import composing, rounds
from bot.chat.refusals import refusal_in_words
from bot.chat.reply import Reply
from bot.chat.routing import RETIRED, answered, on_tap, rail
from bot.chat.table import controls as screens
from bot.chat.text import lines, spaced
from bot.host import lookup, preferences
from bot.host.delivery import outbox
from bot.host.lookup import Purpose
from bot.host.play import agreement, clock_controls
from bot.model.errors import Refused
from bot.model.game import GameView
from bot.times.durations import LONGEST, SHORTEST, read_pace
from bot.times.moments import read_pause_end
from rules.phrases import _


@rail.command(name="status", description=_("See how a game stands, give it more time, pause it or leave it"))
@game_option(Purpose.WATCH)
@answered
async def status(reply: Reply, game: GameNumber | None = None) -> None:
    with reply.spending(Allowance.HEAVY_WORK):
        found = await reply.watch(await meant(reply, game, Purpose.WATCH))
    if found.open:
        await outbox.check_posts(reply.games, found.id)
        found = await wait_for_posts(reply, found.id)
    message = await reply.paint(composing.overview, found, await reply.result_extras(found))
    if found.open:
        others = [] if game else await lookup.other_games(reply.games, reply.actor, Purpose.WATCH, found.id)
        screens.with_controls(message, found, reply.actor, others)
    await reply.private(message)


@on_tap("pick-table")
async def pick_table(reply: Reply) -> None:
    await table(reply, picked_game(reply))


@on_tap("table")
async def table(reply: Reply, game: int) -> None:
    await _show(reply, await reply.watch(game))


@on_tap(RETIRED)
async def retired(reply: Reply, game: int) -> None:
    await _show(reply, await reply.watch(game), _("That button has been retired. This is the game today."))


async def _show(reply: Reply, game: GameView, note: str = "") -> None:
    """Shows a table and its controls. It leaves out the boards, which the round's post has."""
    if game.open:
        post = rounds.round_text(game) if game.round else lobby.lobby(game)
        message = screens.with_controls(post, game, reply.actor, [])
    else:
        with reply.spending(Allowance.HEAVY_WORK):
            message = await reply.paint(composing.overview, game, await reply.result_extras(game))
    message.content = lines(message.content, note)
    await reply.in_place(message)


async def _change(reply: Reply, game_id: int, change: Awaitable[GameView]) -> None:
    """Shows the table after a change. If that is refused, it shows the table as it is, and says why."""
    try:
        game = await change
    except Refused as refusal:
        await reply.games.take_request()
        await _show(reply, await reply.watch(game_id), spaced("⚠️", refusal_in_words(refusal)))
    else:
        await _show(reply, game)


@on_tap("extend")
async def more_time(reply: Reply, game: int, stamp: int) -> None:
    async def give() -> GameView:
        with reply.spending(Allowance.EDITS):
            return await clock_controls.give_more_time(reply.games, reply.actor, game, stamp)

    await _change(reply, game, give())


@on_tap("move-here")
async def move_here(reply: Reply, game: int) -> None:
    require_posting_here(reply)
    await clock_controls.move_here(reply.games, reply.actor, game)
    await _show(
        reply, await wait_for_posts(reply, game), _("Game {game} goes on in this channel.", game=game)
    )


@on_tap("ask-pause")
async def ask_pause(reply: Reply, game: int) -> None:
    await reply.in_place(screens.pauses(await reply.watch(game), reply.actor))


@on_tap("pause-for")
async def pause_for(reply: Reply, game: int, seconds: int) -> None:
    await _pause(reply, game, reply.games.now() + seconds)


@on_tap("type-pause")
async def type_pause(reply: Reply, game: int) -> None:
    await reply.ask(screens.pause_form(game))


@on_tap("typed-pause")
async def typed_pause(reply: Reply, game: int) -> None:
    zone, typed = await preferences.zone_of(reply.games, reply.actor), reply.entered.get("until", "")
    until = await asyncio.to_thread(read_pause_end, typed, zone, reply.games.now(), reply.language)
    await _pause(reply, game, until)


async def _pause(reply: Reply, game_id: int, until: int) -> None:
    async def propose() -> GameView:
        with reply.spending(Allowance.PINGS):
            return await agreement.propose_pause(reply.games, reply.actor, game_id, until)

    await _change(reply, game_id, propose())


@on_tap("ask-pace")
async def ask_pace(reply: Reply, game: int) -> None:
    await reply.in_place(screens.paces(await reply.watch(game), reply.actor))


@on_tap("pace-of")
async def pace_of(reply: Reply, game: int, seconds: int) -> None:
    async def propose() -> GameView:
        with reply.spending(Allowance.PINGS):
            return await agreement.propose_pace(
                reply.games, reply.actor, game, min(max(seconds, SHORTEST), LONGEST)
            )

    await _change(reply, game, propose())


@on_tap("type-pace")
async def type_pace(reply: Reply, game: int) -> None:
    await reply.ask(screens.pace_form(game))


@on_tap("typed-pace")
async def typed_pace(reply: Reply, game: int) -> None:
    await pace_of(
        reply, game, await asyncio.to_thread(read_pace, reply.entered.get("pace", ""), reply.language)
    )
