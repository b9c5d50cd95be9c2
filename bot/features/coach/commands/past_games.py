"""The review and the replay of a finished game, and the review of an uploaded record."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from functools import partial
from typing import Any

import discord
from discord import app_commands

from bot.chat.allowances import Allowance
from bot.chat.command_options import GameNumber, game_option, meant
from bot.chat.message import Message
from bot.chat.past_boards import LookBack, Shown
from bot.chat.reply import Reply
from bot.chat.routing import answered, on_tap, rail
from bot.features.coach.logic import past_games, reviews, uploads
from bot.features.coach.logic.past_games import PastBoard
from bot.features.coach.logic.uploads import Paper
from bot.features.coach.screens import boards
from bot.features.coach.screens import review as screens
from bot.features.coach.values import StoredReview
from bot.host.lookup import Purpose
from bot.model.errors import Refused
from bot.model.game import GameView
from render.language import Language
from rules.phrases import _

FIRST_PROGRESS, PROGRESS_EVERY = 0.5, 2
"""Seconds before a slow review first says how far it is, and between its later reports."""

_RECORD_HELP = _("Or a record to review, as a text file of up to {size} KB", size=uploads.LARGEST_KB)


@rail.command(name="review", description=_("Compare each turn of a finished game with the expert's"))
@app_commands.describe(record=app_commands.locale_str(_RECORD_HELP))
@game_option(Purpose.LOOK_BACK)
@answered
async def review(
    reply: Reply, game: GameNumber | None = None, record: discord.Attachment | None = None
) -> None:
    if not record:
        await review_by_tap(reply, await meant(reply, game, Purpose.LOOK_BACK))
    elif game:
        raise Refused(_("Give a game or a record, but not both."))
    else:
        await _review_upload(reply, record)


@on_tap("review")
async def review_by_tap(reply: Reply, game: int) -> None:
    found = await _obvious_board(reply, game, LookBack.REVIEW)
    if not isinstance(found, Message):
        found = await _game_page(reply, found, 0, Shown.BOTH, new_message=True)
    await reply.private(found)


@on_tap("coach")
async def review_page(reply: Reply, game: int, seat: int, page: int, shown: Shown) -> None:
    past = await past_games.past_board(reply.games, reply.actor, game, seat)
    await reply.in_place(await _game_page(reply, past, page, shown, new_message=not reply.on_private))


async def _review_upload(reply: Reply, file: discord.Attachment) -> None:
    uploads.require_size(file.size)
    reply.services.allowances.spend(reply.actor.user_id, Allowance.HEAVY_WORK)  # Even for a bad file.
    try:
        data = await file.read()
    except discord.HTTPException:
        raise Refused(_("Discord did not give me that file. Send it again.")) from None
    paper = await uploads.paper(reply.games, reply.actor, await uploads.add(reply.games, reply.actor, data))
    if len(paper.seats) > 1:
        await reply.private(await reply.paint(boards.whose_paper, paper, 0))
    else:
        await reply.private(await _paper_page(reply, paper, paper.seats[0], 0, Shown.BOTH))


@on_tap("paper")
async def paper_page(reply: Reply, key: str, seat: int, page: int, shown: Shown) -> None:
    paper = await uploads.paper(reply.games, reply.actor, key)
    await reply.in_place(await _paper_page(reply, paper, seat, page, shown))


@on_tap("paper-whose")
async def whose_paper(reply: Reply, key: str, page: int) -> None:
    with reply.spending(Allowance.HEAVY_WORK):
        paper = await uploads.paper(reply.games, reply.actor, key)
    await reply.in_place(await reply.paint(boards.whose_paper, paper, page))


@rail.command(name="replay", description=_("Watch a finished board grow, round by round"))
@game_option(Purpose.LOOK_BACK)
@answered
async def replay(reply: Reply, game: GameNumber | None = None) -> None:
    await replay_by_tap(reply, await meant(reply, game, Purpose.LOOK_BACK))


@on_tap("replay")
async def replay_by_tap(reply: Reply, game: int) -> None:
    await reply.private(await _replay(reply, partial(_obvious_board, reply, game, LookBack.REPLAY)))


@on_tap("rerun")
async def replay_of_seat(reply: Reply, game: int, seat: int) -> None:
    load = partial(past_games.past_board, reply.games, reply.actor, game, seat)
    await reply.in_place(await _replay(reply, load))


@on_tap("whose")
async def whose_board(reply: Reply, game: int, wanted: LookBack, page: int) -> None:
    await reply.in_place(
        await _question(reply, await past_games.past_game(reply.games, reply.actor, game), wanted, page)
    )


async def _replay(reply: Reply, load: Callable[[], Awaitable[PastBoard | Message]]) -> Message:
    """Waits for this person's turn, and then loads a board and draws its replay. A question is passed on."""
    with reply.spending(Allowance.HEAVY_WORK):
        async with reply.services.heavy_requests.turn(reply.actor.user_id):
            found = await load()
            return found if isinstance(found, Message) else await reply.paint(boards.replay, found)


async def _question(reply: Reply, game: GameView, wanted: LookBack, page: int) -> Message:
    """Asks whose board is wanted. That scores every board, so it is done off the event loop."""
    return await reply.paint(lambda _language: boards.whose_board(game, wanted, page, reply.actor.user_id))


async def _obvious_board(reply: Reply, game_id: int, wanted: LookBack) -> PastBoard | Message:
    """The person's own board, or the only one. If there is neither, the question of whose is wanted."""
    game = await past_games.past_game(reply.games, reply.actor, game_id)
    if seat := past_games.obvious_seat(game, reply.actor):
        return await past_games.past_board(reply.games, reply.actor, game_id, seat)
    return await _question(reply, game, wanted, 0)


async def _game_page(reply: Reply, past: PastBoard, page: int, shown: Shown, *, new_message: bool) -> Message:
    past_games.require_reviewable(past.game)
    think = partial(past_games.review, reply.games, reply.services.thinker, reply.actor, past)
    return await _page(reply, screens.of_game(past), past.review, think, page, shown, new_message=new_message)


async def _paper_page(reply: Reply, paper: Paper, seat: int, page: int, shown: Shown) -> Message:
    think = partial(uploads.review, reply.games, reply.services.thinker, reply.actor, paper, seat)
    subject, stored = screens.of_paper(paper, seat), paper.reviews.get(seat)
    return await _page(reply, subject, stored, think, page, shown, new_message=not reply.on_private)


async def _page(
    reply: Reply,
    subject: screens.Subject,
    stored: StoredReview | None,
    think: Callable[[], Coroutine[Any, Any, StoredReview]],
    page: int,
    shown: Shown,
    *,
    new_message: bool,
) -> Message:
    """One page of a review, which is made first if need be. Only making one spends an allowance."""

    def paint(language: Language, stored: StoredReview | None) -> Message | None:
        found = reviews.from_stored(stored, subject.record, subject.index)
        return screens.review(language, subject, found, page, shown) if found else None

    draw = partial(reply.services.heavy_pictures.draw, reply.actor.user_id)
    if stored and (message := await draw(partial(paint, reply.language, stored))):
        return message
    reply.services.allowances.spend(reply.actor.user_id, Allowance.HEAVY_WORK)
    if new_message:
        await reply.think_aloud()
    message = await draw(partial(paint, reply.language, await _with_progress(reply, subject, think())))
    assert message, "A review that has just been made fits its record."
    return message


async def _with_progress(
    reply: Reply, subject: screens.Subject, work: Coroutine[Any, Any, StoredReview]
) -> StoredReview:
    thinking, said = asyncio.create_task(work), None
    try:
        while not (await asyncio.wait([thinking], timeout=PROGRESS_EVERY if said else FIRST_PROGRESS))[0]:
            if (progress := reply.services.thinker.progress(subject.record, subject.index)) != said:
                await reply.progress(screens.waiting(said := progress))
        return thinking.result()
    finally:
        thinking.cancel()
