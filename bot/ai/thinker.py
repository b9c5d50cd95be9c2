"""Computer turns, hints and reviews for the event loop, thought out in another process."""

import asyncio
import logging
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from bot.ai import easy, worker
from bot.ai.levels import Level
from bot.ai.process import COMMAND, ThinkerUnavailable, WorkerProcess
from bot.ai.review import Review, RoundReview, whole_turns
from rules import Longest, Record, Roll, RulesError, Turn, Variant, score
from rules.moves import Moves

__all__ = ["Thinker", "ThinkerUnavailable", "Thought"]

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Thought:
    turn: Turn
    level: Level
    """The level that really played, which is easy if the worker failed."""


class Thinker:
    """A bounded queue in front of one worker, which starts when first needed and again after a death.

    No job is longer than one turn. A review or a whole game queues its jobs one by one, and only a few of
    them run at once, so a turn never waits long behind them.
    """

    def __init__(
        self,
        *,
        most_jobs: int = 32,
        most_games: int = 4,
        start_limit: float = 180,
        job_limit: float = 20,
        wait_limit: float = 30,
        command: Sequence[str] = COMMAND,
    ) -> None:
        self._worker = WorkerProcess(command, start_limit, job_limit, wait_limit)
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="thinker")
        self._jobs, self._games = _Places(most_jobs), _Places(most_games)
        self._closed = False

    async def finish_turn(self, turn: Turn, level: Level, longest: Longest) -> Thought:
        """Go on from a draft to a turn that may end. If the worker cannot, easy does."""
        if level != Level.EASY:
            try:
                return Thought(await self._finish(turn, level, longest), level)
            except ThinkerUnavailable as error:
                log.warning("Playing a turn at easy instead of %s. %s", level, error)
        return Thought(easy.finish_turn(turn), Level.EASY)

    async def review(self, record: Record, seat: int) -> Review:
        """Set each whole turn of a seat beside the expert's. Raises ThinkerUnavailable."""
        with self._games.taken():
            rounds = []
            for played in whole_turns(record, seat):
                moves, lost = await self._ask(worker.better_moves, played, record.longest)
                rounds.append(RoundReview(played, _refereed(played.rewound(), moves), lost))
            return Review(tuple(rounds), await self._play(record.variant, record.rolls, record.longest))

    async def solo_score(self, variant: Variant, rolls: Iterable[Roll], longest: Longest) -> int:
        """What the expert scores on these dice. Raises ThinkerUnavailable."""
        with self._games.taken():
            return await self._play(variant, rolls, longest)

    async def close(self) -> None:
        """Stop the worker. Whatever is waiting for it, now or later, fails as if it had died."""
        if not self._closed:
            self._closed = True
            self._worker.interrupt()
            await asyncio.get_running_loop().run_in_executor(self._thread, self._worker.reap)
            self._thread.shutdown(wait=False)

    async def _play(self, variant: Variant, rolls: Iterable[Roll], longest: Longest) -> int:
        board = variant.new_board()
        for round, roll in enumerate(rolls, 1):
            board = (await self._finish(Turn.open(variant, board, round, roll), Level.EXPERT, longest)).board
        return score(board, variant, longest).total

    async def _finish(self, turn: Turn, level: Level, longest: Longest) -> Turn:
        return _refereed(turn, await self._ask(worker.moves_to_finish, turn, level, longest))

    async def _ask(self, function: Callable[..., object], *arguments: object) -> Any:
        if self._closed:
            raise ThinkerUnavailable("The thinker is closed.")
        with self._jobs.taken():
            loop = asyncio.get_running_loop()
            return await loop.run_in_executor(
                self._thread, self._worker.ask, time.monotonic(), function, *arguments
            )


class _Places:
    """Like a semaphore, but it refuses instead of waiting."""

    def __init__(self, count: int) -> None:
        self._free = count

    @contextmanager
    def taken(self) -> Iterator[None]:
        if not self._free:
            raise ThinkerUnavailable("The queue is full.")
        self._free -= 1
        try:
            yield
        finally:
            self._free += 1


def _refereed(draft: Turn, moves: Moves) -> Turn:
    try:
        turn = draft.play_all(moves)
    except (RulesError, TypeError) as error:
        raise ThinkerUnavailable(f"The rules refuse the worker's answer: {error}") from error
    if fault := "It resigns." if turn.resigned and not draft.resigned else turn.unfinished():
        raise ThinkerUnavailable(f"The rules refuse the worker's answer: {fault}")
    return turn
