"""Computer turns, hints and reviews for the event loop, thought out in another process."""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Hashable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar, cast

from cachetools import LRUCache

from bot.ai import easy, jobs
from bot.ai.review import Progress, Review, RoundReview, whole_turns
from bot.model.levels import Level
from bot.workers.fair_queue import FairQueue
from bot.workers.interruption import Interrupted, unless_interrupted
from bot.workers.process import WorkerProcess, WorkerUnavailable
from rules import Longest, Record, Roll, RulesError, Turn, Variant, score
from rules.game import Rounds
from rules.moves import Moves

log = logging.getLogger(__name__)

T = TypeVar("T")

KEPT = 32
"""How many finished reviews are cached, and how many of the expert's own games."""
KEPT_TURNS = 32
"""How many single turns are cached, so that a review which was interrupted goes on from where it was."""
_WHOLE_GAMES = object()
"""In the queue for the worker, all reviews and whole games together count as this one asker."""
_SPARE_TIME = object()
"""The asker for work that is done only while nobody else wants the worker."""


@dataclass(frozen=True, slots=True)
class Thought:
    turn: Turn
    level: Level
    """The level that really played, which is easy if the worker failed."""


class Thinker:
    """Fair queues in front of one worker, which starts when first needed and again after a death.

    No job is longer than one turn. Reviews and whole games run one at a time and queue their jobs one by one,
    so a turn waits behind at most one job of theirs. An `asker` is whom the work is for, such as a user id.
    Work done in spare time is dropped as soon as anything else is asked for.
    """

    def __init__(
        self,
        *,
        most_each: int = 32,
        start_limit: float = 180,
        job_limit: float = 20,
        wait_limit: float = 30,
        game_limit: float = 13 * 60,  # An interaction can be answered for 15 minutes.
        prepare: Callable[[], object] = jobs.load_engine,
        low_priority: bool = True,
        give_way: Callable[[], Awaitable[None]] | None = None,
        has_spare_time: Callable[[], bool] = lambda: True,
    ) -> None:
        """Set the limits, which are in seconds but for `most_each`, the jobs that one asker may queue.

        `give_way` is awaited before each job, since a low priority is no help where a host rations the CPU.
        For the same reason, no job that nobody waits for is begun unless the bot `has_spare_time`.
        """
        self._give_way, self._has_spare_time = give_way, has_spare_time
        self._worker = WorkerProcess("thinker", prepare, start_limit=start_limit, low_priority=low_priority)
        self._job_limit, self._wait_limit, self._game_limit = job_limit, wait_limit, game_limit
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="thinker")
        self._jobs, self._games = FairQueue(1), FairQueue(1)
        self._most_each, self._asked = most_each, Counter[Hashable]()
        self._under_way: dict[Hashable, asyncio.Task[Any]] = {}
        self._reviews: LRUCache[Hashable, Review] = LRUCache(KEPT)
        self._own_games: LRUCache[Hashable, tuple[Turn, ...]] = LRUCache(KEPT)
        self._judged: LRUCache[Hashable, RoundReview] = LRUCache(KEPT_TURNS)
        self._played: LRUCache[Hashable, Turn] = LRUCache(KEPT_TURNS)
        self._running: Hashable = None
        self._turns_done = 0
        self._closed = False

    async def finish_turn(
        self, turn: Turn, level: Level, longest: Longest, *, asker: Hashable = None
    ) -> Thought:
        """Add moves to a draft until the turn may end. If the worker fails, the easy player does it."""
        if level != Level.EASY:
            try:
                with self._counted(("turns", asker)):
                    return Thought(await self._finish(turn, level, longest, asker), level)
            except WorkerUnavailable as error:
                log.warning("Playing a turn at easy instead of %s. %s", level, error)
        return Thought(easy.finish_turn(turn), Level.EASY)

    async def review(self, record: Record, seat: int, *, asker: Hashable = None) -> Review:
        """Compare each whole turn of a seat with the expert's. Raises WorkerUnavailable."""
        if found := self.finished_review(record, seat):
            return found
        return await self._shared(
            _review_key(record, seat), asker, partial(self._review, record, seat, _WHOLE_GAMES)
        )

    @property
    def idle(self) -> bool:
        """True if nobody is waiting for the expert, and the bot has time to spare."""
        return not (self._asked or self._under_way or self._closed) and self._has_spare_time()

    async def review_in_spare_time(self, record: Record, seat: int) -> Review:
        """Like `review`, but raises Interrupted as soon as the expert is wanted for anything else."""
        return self.finished_review(record, seat) or await self._review(record, seat, _SPARE_TIME)

    async def judge(self, played: Turn, longest: Longest, *, asker: Hashable = None) -> RoundReview:
        """Compare one turn with the expert's, on the rolls that a review uses. Raises WorkerUnavailable."""
        with self._counted(("turns", asker)):
            return await self._judge(played, longest, asker)

    def finished_review(self, record: Record, seat: int) -> Review | None:
        return self._reviews.get(_review_key(record, seat))

    def progress(self, record: Record, seat: int) -> Progress:
        """How far a review that has been asked for has come."""
        own_game_known = (record.variant, record.rolls, record.longest) in self._own_games
        turns = len(whole_turns(record, seat)) + (0 if own_game_known else len(record.rolls))
        if self._running == _review_key(record, seat):
            return Progress(self._turns_done, turns)
        return Progress(0, turns, queued=self._running is not None)

    async def solo_score(self, variant: Variant, rolls: Iterable[Roll], longest: Longest) -> int:
        """What the expert scores on these dice. Raises WorkerUnavailable."""
        key = (variant, tuple(rolls), longest)
        turns = self._own_games.get(key) or await self._shared(
            key, None, partial(self._play, *key, _WHOLE_GAMES)
        )
        return score(turns[-1].board, variant, longest).total

    async def close(self) -> None:
        """Stop the worker. Whatever is waiting for it, now or later, fails as if it had died."""
        if not self._closed:
            self._closed = True
            await asyncio.to_thread(self._worker.close)
            self._thread.shutdown(wait=False)

    async def _shared(self, key: Hashable, asker: Hashable, work: Callable[[], Awaitable[T]]) -> T:
        """Queue a whole game's work, or wait for the same work that was queued before."""

        async def in_its_turn() -> T:
            try:
                with self._counted(("games", asker)):
                    async with asyncio.timeout(self._game_limit), self._games.turn(asker):
                        with self._now_running(key):
                            return await work()
            except TimeoutError:
                raise WorkerUnavailable("The game waited too long for its turn.") from None
            finally:
                del self._under_way[key]

        if key not in self._under_way:
            self._under_way[key] = asyncio.create_task(in_its_turn())
        return cast(T, await asyncio.shield(self._under_way[key]))

    async def _review(self, record: Record, seat: int, asker: Hashable) -> Review:
        variant, longest, rounds = record.variant, record.longest, []
        for played in whole_turns(record, seat):
            rounds.append(await self._judge(played, longest, asker))
            self._turns_done += asker is _WHOLE_GAMES
        found = Review(tuple(rounds), await self._play(variant, record.rolls, longest, asker), longest)
        self._reviews[_review_key(record, seat)] = found
        return found

    async def _judge(self, played: Turn, longest: Longest, asker: Hashable) -> RoundReview:
        if (key := (played, longest)) not in self._judged:
            moves, lost = await self._ask(partial(jobs.better_moves, played, longest), asker)
            self._judged[key] = RoundReview(played, _refereed(played.rewound(), moves), lost)
        return self._judged[key]

    async def _play(
        self, variant: Variant, rolls: tuple[Roll, ...], longest: Longest, asker: Hashable
    ) -> tuple[Turn, ...]:
        if (key := (variant, rolls, longest)) not in self._own_games:
            game = Rounds.start(variant)
            for roll in rolls:
                game = game.open_round(roll)
                if (start := (game.turn(0), longest)) not in self._played:
                    self._played[start] = await self._finish(game.turn(0), Level.EXPERT, longest, asker)
                game = game.with_turn(0, self._played[start]).close_round()
                self._turns_done += asker is _WHOLE_GAMES
            self._own_games[key] = game.turns[0]
        return self._own_games[key]

    async def _finish(self, turn: Turn, level: Level, longest: Longest, asker: Hashable) -> Turn:
        return _refereed(turn, await self._ask(partial(jobs.moves_to_finish, turn, level, longest), asker))

    async def _ask(self, work: Callable[[], T], asker: Hashable) -> T:
        if asker is not _SPARE_TIME:
            self._worker.interrupt.value = True
            return await self._run(work, asker)
        if self.idle:
            self._worker.interrupt.value = False
            if (answer := await self._run(partial(unless_interrupted, work), asker)) is not None:
                return answer
        raise Interrupted

    async def _run(self, work: Callable[[], T], asker: Hashable) -> T:
        queued_at = time.monotonic()
        async with self._jobs.turn(asker):
            if self._give_way:
                await self._give_way()
            if self._closed:
                raise WorkerUnavailable("The thinker is closed.")
            # Waiting for the worker's start makes no turn late, and a whole game has a limit of its own.
            waited = time.monotonic() - max(queued_at, self._worker.started_at)
            if waited > self._wait_limit and asker is not _WHOLE_GAMES:
                raise WorkerUnavailable("The turn waited too long.")
            run = partial(self._worker.run, work, self._job_limit)
            return await asyncio.get_running_loop().run_in_executor(self._thread, run)

    @contextmanager
    def _now_running(self, key: Hashable) -> Iterator[None]:
        self._running, self._turns_done = key, 0
        try:
            yield
        finally:
            self._running = None

    @contextmanager
    def _counted(self, asker: Hashable) -> Iterator[None]:
        """Count a job against its asker's limit while the block runs, or refuse it."""
        if self._asked[asker] >= self._most_each:
            raise WorkerUnavailable("The asker's queue is full.")
        self._asked[asker] += 1
        try:
            yield
        finally:
            self._asked -= Counter([asker])


def _review_key(record: Record, seat: int) -> Hashable:
    return record.variant, record.rolls, record.longest, record.turns[seat]


def _refereed(draft: Turn, moves: Moves) -> Turn:
    """Play the worker's moves on the draft. Raises WorkerUnavailable unless they make a legal, whole turn."""
    try:
        turn = draft.play_all(moves)
    except (RulesError, TypeError) as error:
        raise WorkerUnavailable(f"The rules refuse the worker's answer: {error}") from error
    if fault := "It resigns." if turn.resigned and not draft.resigned else turn.unfinished():
        raise WorkerUnavailable(f"The rules refuse the worker's answer: {fault}")
    return turn
