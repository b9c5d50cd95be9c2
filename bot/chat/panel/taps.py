"""The panel's taps."""

from collections.abc import Awaitable

from bot.chat.allowances import Allowance
from bot.chat.panel.keypad import HINT, PanelState
from bot.chat.panel.menu import boards_button
from bot.chat.panel.showing import open_board, show, show_change, show_refusal
from bot.chat.refusals import refusal_message
from bot.chat.reply import Reply
from bot.chat.routing import on_tap
from bot.host.owed_work import PlayComputers
from bot.host.play import turns
from bot.host.play.turns import Action, PlayerView, Stamp
from bot.model.errors import Refused
from rules import RulesError, Space
from rules.notation import read_space
from rules.phrases import _

COMPUTER_WAIT = 20
"""Seconds that a finished player's panel waits for a computer, rather than ask for another tap."""


@on_tap("open")
async def open_mine(reply: Reply, game: int) -> None:
    try:
        await open_board(reply, game)
    except Refused as refusal:
        watched = await reply.watch(game)
        if watched.seat_of(reply.actor.user_id) or not watched.round:
            raise
        await reply.private(refusal_message(refusal, boards_button(watched)))


@on_tap("look")
async def look_again(reply: Reply, game: int) -> None:
    await show_change(reply, game, turns.look(reply.games, reply.actor, game))


@on_tap("next")
async def next_game(reply: Reply, after: int, game: int) -> None:
    await look_again(reply, game)


@on_tap("space", "back", "menu", "page")
async def browse(
    reply: Reply, game: int, round: int, revision: int, menu: str, space: str, page: int
) -> None:
    await _browse(
        reply, game, Stamp(round, revision), PanelState(menu, _space(space) if space else None, page)
    )


@on_tap("column")
async def pick_column(reply: Reply, game: int, round: int, revision: int, menu: str, letter: str) -> None:
    await _browse(reply, game, Stamp(round, revision), PanelState(menu, column=_space(f"{letter}1").column))


def _space(name: str) -> Space:
    try:
        return read_space(name)
    except RulesError as error:
        raise Refused(error.phrase) from None


async def _browse(reply: Reply, game: int, stamp: Stamp, state: PanelState) -> None:
    async def unchanged() -> PlayerView:
        player = await turns.look(reply.games, reply.actor, game)
        if player.turn:
            turns.check_stamp(player.stamp, stamp)
        return player

    await show_change(reply, game, unchanged(), state)


@on_tap("move")
async def move(reply: Reply, game: int, round: int, revision: int, moves: str) -> None:
    await _act(reply, game, Stamp(round, revision), turns.draw(turns.read(moves)))


@on_tap("undo")
async def undo(reply: Reply, game: int, round: int, revision: int) -> None:
    await _act(reply, game, Stamp(round, revision), turns.undo)


@on_tap("lift")
async def lift(reply: Reply, game: int, round: int, revision: int, space: str) -> None:
    await _act(reply, game, Stamp(round, revision), turns.lift(_space(space)))


@on_tap("reset")
async def reset(reply: Reply, game: int, round: int, revision: int) -> None:
    await _act(reply, game, Stamp(round, revision), turns.reset)


@on_tap("take")
async def take_hint(reply: Reply, game: int, round: int, revision: int) -> None:
    await _act(reply, game, Stamp(round, revision), turns.take_hint)


@on_tap("done")
async def done(reply: Reply, game: int, round: int, revision: int) -> None:
    await finish(reply, game, turns.act(reply.games, reply.actor, game, Stamp(round, revision), turns.finish))


@on_tap("hint")
async def hint(reply: Reply, game: int, round: int, revision: int) -> None:
    reply.meanwhile = _("🤔 The expert is looking at your board…")
    try:
        with reply.spending(Allowance.HEAVY_WORK):
            player = await turns.hint(
                reply.games, reply.services.thinker, reply.actor, game, Stamp(round, revision)
            )
    except Refused as refusal:
        await show_refusal(reply, game, refusal)
        return
    if player.hint:
        await show(reply, player, PanelState(HINT))
    else:
        await show(reply, player, note=turns.why_no_hint(player))


async def finish(reply: Reply, game: int, finishing: Awaitable[PlayerView]) -> None:
    async def finished() -> PlayerView:
        player = await finishing
        waiting = player.game.awaited
        if not player.turn or not waiting or not all(seat.level for seat in waiting):
            return player
        reply.meanwhile = _("🤔 You are done, and the computer is thinking…")
        await reply.wait_for(PlayComputers(game), COMPUTER_WAIT)
        return await turns.peek(reply.games, reply.actor, game)

    await show_change(reply, game, finished(), PanelState(after_done=True))


async def _act(reply: Reply, game: int, stamp: Stamp, action: Action) -> None:
    await show_change(reply, game, turns.act(reply.games, reply.actor, game, stamp, action))
