"""The values of a review, in which the expert judges a game that someone played."""

from dataclasses import dataclass

from rules import Board, Record, Turn


@dataclass(frozen=True, slots=True)
class RoundReview:
    played: Turn
    best: Turn
    """The expert's turn from the same position. It is `played` itself when the expert finds none better."""
    lost: float
    """An estimate of the points that `played` gave up, never negative."""


@dataclass(frozen=True, slots=True)
class Review:
    rounds: tuple[RoundReview, ...]
    expert_board: Board
    """The board that the expert builds on the same dice, as far as they were rolled."""
    expert_score: int


@dataclass(frozen=True, slots=True)
class Progress:
    """How far a review has come, counted in turns that the expert must think about."""

    done: int
    turns: int
    queued: bool = False
    """True while it waits for another review or whole game to finish."""


def whole_turns(record: Record, seat: int) -> tuple[Turn, ...]:
    """The turns that can be judged: not one cut short by resigning, nor one still being drawn."""
    return tuple(turn for turn in record.played(seat) if not turn.resigned and turn.unfinished() is None)
