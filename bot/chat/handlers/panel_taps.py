"""The panel's taps."""

from collections.abc import Awaitable

from bot.chat.allowances import Allowance
from bot.chat.handlers.boards import open_board, show, show_change, show_refusal
from bot.chat.handlers.routing import on_tap
from bot.chat.reply import Reply
from bot.chat.screens.keypad import HINT, View
from bot.host.actor import Refused
from bot.host.play import turns
from bot.host.play.turns import Action, Desk, Stamp
from rules import RulesError
from rules.notation import read_space


@on_tap("open")
async def open_mine(reply: Reply, game: int) -> None:
    await open_board(reply, game)


@on_tap("look")
async def look_again(reply: Reply, game: int) -> None:
    await show_change(reply, game, turns.look(reply.host, reply.actor, game))


@on_tap("space", "back", "menu", "page")
async def browse(
    reply: Reply, game: int, round: int, revision: int, menu: str, space: str, page: int
) -> None:
    try:
        view = View(menu, read_space(space) if space else None, page)
    except RulesError as error:
        raise Refused(str(error)) from None

    async def unchanged() -> Desk:
        desk = await turns.look(reply.host, reply.actor, game)
        if desk.turn:
            turns.check_stamp(desk.game, desk.seat, Stamp(round, revision))
        return desk

    await show_change(reply, game, unchanged(), view)


@on_tap("move")
async def move(reply: Reply, game: int, round: int, revision: int, moves: str) -> None:
    await _act(reply, game, Stamp(round, revision), turns.draw(turns.read(moves)))


@on_tap("undo")
async def undo(reply: Reply, game: int, round: int, revision: int) -> None:
    await _act(reply, game, Stamp(round, revision), turns.undo)


@on_tap("reset")
async def reset(reply: Reply, game: int, round: int, revision: int) -> None:
    await _act(reply, game, Stamp(round, revision), turns.reset)


@on_tap("take")
async def take_hint(reply: Reply, game: int, round: int, revision: int) -> None:
    await _act(reply, game, Stamp(round, revision), turns.take_hint)


@on_tap("done")
async def done(reply: Reply, game: int, round: int, revision: int) -> None:
    await finish(reply, game, turns.act(reply.host, reply.actor, game, Stamp(round, revision), turns.finish))


@on_tap("hint")
async def hint(reply: Reply, game: int, round: int, revision: int) -> None:
    reply.meanwhile = "🤔 The expert is looking at your board…"
    try:
        with reply.spending(Allowance.HEAVY_WORK):
            desk = await turns.hint(reply.host, reply.actor, game, Stamp(round, revision))
    except Refused as refusal:
        await show_refusal(reply, game, refusal)
        return
    if desk.seat.hint:
        await show(reply, desk, View(HINT))
    elif desk.seat.hint_by_easy:
        await show(reply, desk, note="💡 The expert is not to be had just now. Easy would draw nothing more.")
    else:
        await show(reply, desk, note="💡 The expert would draw nothing more. That is not counted as a hint.")


async def finish(reply: Reply, game: int, finishing: Awaitable[Desk]) -> None:
    async def finished() -> Desk:
        desk = await finishing
        reply.meanwhile = "🤔 You are done, and the computer is thinking…" * bool(turns.only_computers(desk))
        return await turns.await_computers(reply.host, reply.actor, desk)

    await show_change(reply, game, finished())


async def _act(reply: Reply, game: int, stamp: Stamp, action: Action) -> None:
    await show_change(reply, game, turns.act(reply.host, reply.actor, game, stamp, action))
