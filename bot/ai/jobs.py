"""What the thinking worker is asked to do. Only that process loads the engine."""

from bot.ai import play
from bot.model.levels import Level
from rules import Longest, Turn
from rules.moves import Moves


def load_engine() -> None:
    play.warm_up(Level.EXPERT)


def moves_to_finish(turn: Turn, level: Level, longest: Longest) -> Moves:
    return play.finish_turn(turn, level, longest).moves[len(turn.moves) :]


def better_moves(played: Turn, longest: Longest) -> tuple[Moves, float]:
    review = play.review_turn(played, longest)
    return review.best.moves, review.lost
