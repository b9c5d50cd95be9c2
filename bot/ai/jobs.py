"""What the thinking worker is asked to do. Only that process loads the engine."""

from functools import partial

from bot.ai import play
from bot.model.levels import Level
from bot.workers.process import START_AGAIN
from rules import Longest, Turn
from rules.moves import Moves


def load_engine() -> object:
    """Load the engine, and ask for a fresh process if it had to be compiled.

    The compiler never gives its 100 MB back, and the next process loads from the cache without it.
    """
    from bot.ai.engine import jit

    return START_AGAIN if jit.fills_the_cache(partial(play.warm_up, Level.EXPERT)) else None


def moves_to_finish(turn: Turn, level: Level, longest: Longest) -> Moves:
    """The moves that the computer adds to a draft."""
    return play.finish_turn(turn, level, longest).moves[len(turn.moves) :]


def better_moves(played: Turn, longest: Longest) -> tuple[Moves, float]:
    """The expert's moves from the same start, and the points that the turn as played gave up."""
    review = play.review_turn(played, longest)
    return review.best.moves, review.lost
