"""The process that thinks. It reads pickled jobs from standard input and answers on standard output.

A job is a function of this module and its arguments. The first answer, to no job, says that the engine
is ready. The process lives as long as its input stays open, so it goes when its parent does.
"""

import os
import pickle
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from queue import SimpleQueue
from typing import Any, BinaryIO

from bot.ai import play
from bot.ai.levels import Level
from rules import Longest, Turn
from rules.moves import Moves


def moves_to_finish(turn: Turn, level: Level, longest: Longest) -> Moves:
    return play.finish_turn(turn, level, longest).moves[len(turn.moves) :]


def better_moves(played: Turn, longest: Longest) -> tuple[Moves, float]:
    from bot.ai.engine.player import review_turn

    review = review_turn(played, longest)
    return review.best.moves, review.lost


def _read_jobs(source: BinaryIO, jobs: SimpleQueue[Any]) -> None:
    try:
        while True:
            jobs.put(pickle.load(source))
    finally:
        os._exit(0)  # At once, even in the middle of a thought.


def serve(prepare: Callable[[], None]) -> None:
    # Ctrl-C and a host's shutdown reach the whole process group. The parent decides when this one stops.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    # Take both pipes off the standard streams, where a stray print would garble an answer.
    source, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    with open(os.devnull, "r+b") as nowhere:  # noqa: PTH123
        os.dup2(nowhere.fileno(), 0)
        os.dup2(nowhere.fileno(), 1)
    jobs: SimpleQueue[Any] = SimpleQueue()
    threading.Thread(target=_read_jobs, args=(source, jobs), daemon=True).start()

    prepare()
    answer: tuple[bool, object] = (True, None)
    while True:
        try:
            pickle.dump(answer, answers)
            answers.flush()
        except OSError:  # The parent has gone.
            os._exit(0)
        function, arguments = jobs.get()
        try:
            answer = (True, function(*arguments))
        except Exception:
            answer = (False, traceback.format_exc())


def main() -> None:
    if sys.platform != "win32":
        os.nice(19)
    serve(lambda: play.warm_up(Level.EXPERT))


if __name__ == "__main__":
    main()
