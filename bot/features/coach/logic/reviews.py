"""Making a board's review, storing it, and reading it back."""

import asyncio
from contextlib import suppress

from bot.ai import reasons as why
from bot.ai.review import Review, RoundReview, whole_turns
from bot.ai.thinker import Thinker
from bot.features.coach.queries.puzzles import Puzzles
from bot.features.coach.queries.reviews import Reviews
from bot.features.coach.values import Judgement, Position, Puzzle, StoredReview, Weakness
from bot.host.games import Games
from bot.host.replay import record_of
from bot.model.errors import Damaged, Refused
from bot.model.numbers import MINUTE
from bot.workers.interruption import Interrupted
from bot.workers.process import WorkerUnavailable
from rules import Longest, Record, RulesError, read_moves, write_moves
from rules.game import replay
from rules.phrases import _

LONGEST_QUEUE = 500
"""The most boards that wait for the expert's spare time. Any other is reviewed when someone asks."""
TRY_AGAIN_AFTER = 10 * MINUTE
"""How long a process may keep a queued review to itself, and how long one that failed waits."""
LOOK_BACK = 10
"""How many of someone's latest games are queued when they ask for practice or for their stats."""
PUZZLES_A_GAME, PUZZLES_KEPT = 2, 100
WORTH_A_PUZZLE = 1.5
"""The fewest points lost that make a round a puzzle."""
BUSY = _("The expert is busy just now. Ask again in a minute.")

_WEAKNESSES: dict[Weakness, tuple[type[why.Reason], ...]] = {
    Weakness.EXITS: (why.JoinsExits, why.BlocksExits, why.LeavesGaps, why.ReachesExits),
    Weakness.ROUTES: (why.LongerRoute,),
    Weakness.CENTRE: (why.FillsCentre, why.HeadsForCentre),
    Weakness.OPEN_ENDS: (why.FewerErrors, why.BlocksEnds),
    Weakness.SPECIALS: (why.SpendsSpecial, why.UsesSpareSpecial),
    Weakness.EXPANSION: (why.EarnsAward, why.KeepsTile, why.OpensBetter),
}


def to_stored(review: Review, longest: Longest) -> StoredReview:
    rounds = [judged.as_shown() for judged in review.rounds]
    return StoredReview(
        tuple(Judgement(write_moves(r.best.moves), r.lost, _weakness(r, longest)) for r in rounds),
        tuple(write_moves(turn.moves) for turn in review.expert_turns),
    )


def _weakness(judged: RoundReview, longest: Longest) -> Weakness | None:
    """The kind of the weightiest reason for a loss, if there is one."""
    first = why.reasons(judged.best, judged.played, longest)[:1] if judged.lost else []
    return next((name for name, kinds in _WEAKNESSES.items() for r in first if isinstance(r, kinds)), None)


def from_stored(stored: StoredReview | None, record: Record, seat: int) -> Review | None:
    """Replays a stored review. None if there is none, or if it does not fit the record."""
    with suppress(RulesError, ValueError):
        if stored and len(stored.expert_turns) == len(record.rolls):
            rounds = tuple(
                RoundReview(played, played.rewound().play_all(read_moves(judged.best)), judged.lost)
                for played, judged in zip(whole_turns(record, seat), stored.rounds, strict=True)
            )
            own_game = replay(record.variant, record.rolls, map(read_moves, stored.expert_turns))
            return Review(rounds, own_game, record.longest)
    return None


async def think(thinker: Thinker, record: Record, seat: int, asker: int) -> StoredReview:
    """Has the expert review a board for someone who is waiting."""
    try:
        review = await thinker.review(record, seat, asker=asker)
    except WorkerUnavailable:
        raise Refused(BUSY) from None
    return await asyncio.to_thread(to_stored, review, record.longest)


def position_in(record: Record, seat: int, round: int) -> Position:
    return Position(
        record.variant.name,
        record.longest,
        tuple(map(str, record.rolls[:round])),
        tuple(map(write_moves, record.turns[seat][: round - 1])),
    )


async def store(games: Games, game_id: int, seat_number: int, review: StoredReview) -> None:
    """Keeps a review, and makes puzzles of its costliest rounds for the person who played them."""
    async with games.write() as transaction:
        reviews, puzzles = transaction.queries(Reviews), transaction.queries(Puzzles)
        await reviews.lock_seat(game_id, seat_number)
        game = await transaction.games.get(game_id)
        if not game or not (seat := game.seat_numbered(seat_number)):
            return  # Its player has been forgotten meanwhile.
        await reviews.save(game_id, seat_number, review)
        if not seat.user_id:
            return
        own = [(r.lost, number) for number, r in enumerate(review.rounds, 1) if number not in seat.stand_ins]
        record, now = record_of(game), games.now()
        for lost, round in sorted(own, reverse=True)[:PUZZLES_A_GAME]:
            if lost >= WORTH_A_PUZZLE:
                position = position_in(record, game.seats.index(seat), round)
                await puzzles.add(
                    Puzzle(seat.user_id, position, now, game_id, seat=seat_number, first_lost=lost, due_at=0)
                )
        await puzzles.trim(seat.user_id, PUZZLES_KEPT)


async def queue_latest(games: Games, user_id: int) -> None:
    """Queues someone's latest games, which may be from before reviews were stored, or have been dropped."""
    async with games.read() as transaction:
        boards = await transaction.queries(Reviews).unreviewed(user_id, LOOK_BACK)
    if boards:
        async with games.write() as transaction:
            await transaction.queries(Reviews).enqueue(boards)


async def review_next(games: Games, thinker: Thinker) -> None:
    """Reviews one queued board, unless the expert is wanted for something else before that is done."""
    if not thinker.idle:
        return
    now = games.now()
    async with games.write() as transaction:
        queue = transaction.queries(Reviews)
        board = await queue.next_due(now)
        if not board or not await queue.put_off(*board, now + TRY_AGAIN_AFTER, due_by=now):
            return
    try:
        await _review_queued(games, thinker, *board)
    except Interrupted:
        async with games.write() as transaction:
            await transaction.queries(Reviews).put_off(*board, 0, due_by=now + TRY_AGAIN_AFTER)
    except WorkerUnavailable:
        pass  # It stays put off.
    except Damaged:
        async with games.write() as transaction:
            await transaction.queries(Reviews).dequeue(*board)


async def _review_queued(games: Games, thinker: Thinker, game_id: int, seat_number: int) -> None:
    game = await games.load(game_id)
    if not (seat := game.seat_numbered(seat_number)):
        raise Damaged(game_id, f"it has no seat {seat_number}")
    record = record_of(game)
    review = await thinker.review_in_spare_time(record, game.seats.index(seat))
    await store(games, game_id, seat_number, await asyncio.to_thread(to_stored, review, record.longest))
