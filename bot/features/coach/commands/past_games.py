"""After a game: its record, review and replay."""

import asyncio

from bot.ai.review import Review
from bot.chat.allowances import Allowance
from bot.chat.command_options import GameNumber, game_option, meant
from bot.chat.message import Message
from bot.chat.past_boards import LookBack, Shown
from bot.chat.reply import Reply
from bot.chat.routing import answered, on_tap, rail
from bot.features.coach.logic import past_games
from bot.features.coach.logic.past_games import PastBoard
from bot.features.coach.screens import review as screens
from bot.host.lookup import Purpose
from bot.model.game import GameView
from rules.phrases import _

FIRST_PROGRESS, PROGRESS_EVERY = 0.5, 2
"""Seconds."""


@rail.command(name="review", description=_("Compare each turn of a finished game with the expert's"))
@game_option(Purpose.LOOK_BACK)
@answered
async def review(reply: Reply, game: GameNumber | None = None) -> None:
    await review_by_tap(reply, await meant(reply, game, Purpose.LOOK_BACK))


@on_tap("review")
async def review_by_tap(reply: Reply, game: int) -> None:
    if past := await _obvious_board(reply, game, LookBack.REVIEW):
        found = await _reviewed(reply, past, new_message=True)
        await reply.private(await reply.paint(screens.review, past, found, 0, Shown.BOTH))


@on_tap("coach")
async def review_page(reply: Reply, game: int, seat: int, page: int, shown: Shown) -> None:
    past = await past_games.past_board(reply.games, reply.actor, game, seat)
    found = await _reviewed(reply, past, new_message=not reply.on_private)
    await reply.in_place(await reply.paint(screens.review, past, found, page, shown))


@rail.command(name="replay", description=_("Watch a finished board grow, round by round"))
@game_option(Purpose.LOOK_BACK)
@answered
async def replay(reply: Reply, game: GameNumber | None = None) -> None:
    await replay_by_tap(reply, await meant(reply, game, Purpose.LOOK_BACK))


@on_tap("replay")
async def replay_by_tap(reply: Reply, game: int) -> None:
    with reply.spending(Allowance.HEAVY_WORK):
        past = await _obvious_board(reply, game, LookBack.REPLAY)
    if past:
        await reply.private(await reply.paint(screens.replay, past))


@on_tap("rerun")
async def replay_of_seat(reply: Reply, game: int, seat: int) -> None:
    with reply.spending(Allowance.HEAVY_WORK):
        past = await past_games.past_board(reply.games, reply.actor, game, seat)
    await reply.in_place(await reply.paint(screens.replay, past))


@on_tap("whose")
async def whose_board(reply: Reply, game: int, wanted: LookBack, page: int) -> None:
    await reply.in_place(
        await _question(reply, await past_games.past_game(reply.games, reply.actor, game), wanted, page)
    )


async def _question(reply: Reply, game: GameView, wanted: LookBack, page: int) -> Message:
    """It scores every board, which is too much for the event loop."""
    return await reply.paint(lambda _language: screens.whose_board(game, wanted, page, reply.actor.user_id))


async def _obvious_board(reply: Reply, game_id: int, wanted: LookBack) -> PastBoard | None:
    """None if this had to ask whose."""
    game = await past_games.past_game(reply.games, reply.actor, game_id)
    if seat := past_games.obvious_seat(game, reply.actor):
        return await past_games.past_board(reply.games, reply.actor, game_id, seat)
    await reply.private(await _question(reply, game, wanted, 0))
    return None


async def _reviewed(reply: Reply, past: PastBoard, *, new_message: bool) -> Review:
    """Turning the pages of a review that is ready spends no allowance."""
    past_games.require_reviewable(past.game)
    thinker = reply.services.thinker
    if found := thinker.finished_review(past.record, past.index):
        return found
    reply.services.allowances.spend(reply.actor.user_id, Allowance.HEAVY_WORK)
    if new_message:
        await reply.think_aloud()
    thinking, said = asyncio.create_task(past_games.review(thinker, reply.actor, past)), None
    try:
        while not (await asyncio.wait([thinking], timeout=PROGRESS_EVERY if said else FIRST_PROGRESS))[0]:
            if (progress := thinker.progress(past.record, past.index)) != said:
                await reply.progress(screens.waiting(said := progress))
        return thinking.result()
    finally:
        thinking.cancel()
