"""The buttons of Try again and Practise, and the screen that follows a try."""

from bot.chat.allowances import Allowance
from bot.chat.message import Message
from bot.chat.panel.showing import show
from bot.chat.past_boards import Shown
from bot.chat.reply import Reply
from bot.chat.routing import on_tap
from bot.features.coach.logic import past_games, practice, uploads
from bot.features.coach.logic.work import JudgeAttempt
from bot.features.coach.screens import practice as screens
from bot.features.coach.values import Puzzle
from bot.host.play import turns
from rules.phrases import _

VERDICT_WAIT = 240
"""The most seconds to wait for a verdict. It allows for the worker's first start."""


@on_tap("try")
async def try_round(reply: Reply, game: int, seat: int, round: int) -> None:
    with reply.spending(Allowance.HEAVY_WORK):
        past = await past_games.past_board(reply.games, reply.actor, game, seat)
        puzzle = await practice.try_round(reply.games, reply.actor, past, round)
    await _open(reply, puzzle)


@on_tap("paper-try")
async def try_paper_round(reply: Reply, key: str, seat: int, round: int) -> None:
    with reply.spending(Allowance.HEAVY_WORK):
        paper = await uploads.paper(reply.games, reply.actor, key)
        puzzle = await practice.try_paper_round(reply.games, reply.actor, paper, seat, round)
    await _open(reply, puzzle)


@on_tap("puzzle")
async def another_try(reply: Reply, key: str) -> None:
    with reply.spending(Allowance.HEAVY_WORK):
        puzzle = await practice.try_once_more(reply.games, reply.actor, key)
    await _open(reply, puzzle)


@on_tap("practise")
async def practise(reply: Reply) -> None:
    with reply.spending(Allowance.HEAVY_WORK):
        puzzle = await practice.next_puzzle(reply.games, reply.services.thinker, reply.actor)
    await _open(reply, puzzle)


async def _open(reply: Reply, puzzle: Puzzle) -> None:
    """Shows the puzzle's panel in place of the tapped page, which may have the answer on it."""
    assert puzzle.attempt_id
    player = await turns.look(reply.games, reply.actor, puzzle.attempt_id)
    await show(reply, player, note=screens.introduction(puzzle))


@on_tap("answer")
async def experts_turn(reply: Reply, key: str, shown: Shown) -> None:
    answer = await practice.answer(reply.games, reply.actor, key)
    await reply.in_place(await reply.paint(screens.answer_page, answer, shown))


async def verdict(reply: Reply, game_id: int, note: str) -> Message | None:
    """What a practice game's panel becomes once its turn is done. None if its puzzle has gone."""
    puzzle = await practice.tried_in(reply.games, reply.actor, game_id)
    if puzzle and not puzzle.verdict:
        reply.meanwhile = _("The expert is judging your turn…")
        reply.games.owed_work.append(JudgeAttempt(game_id))
        await reply.wait_for(JudgeAttempt(game_id), VERDICT_WAIT)
        puzzle = await practice.tried_in(reply.games, reply.actor, game_id)
    if not puzzle:
        return None
    if not puzzle.verdict:
        return screens.not_judged(game_id)
    answer = await practice.answer(reply.games, reply.actor, puzzle.key)
    return await reply.paint_board(screens.verdict_page, answer, note)
