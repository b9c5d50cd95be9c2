"""What the expert makes of a game that someone played."""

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
    """From a game of the expert's own on the same dice, as far as they were rolled."""
    expert_score: int


@dataclass(frozen=True, slots=True)
class Progress:
    """Of a review, in turns that the expert has to think about."""

    done: int
    turns: int
    queued: bool = False
    """Someone else's whole game has the worker."""


def whole_turns(record: Record, seat: int) -> tuple[Turn, ...]:
    """The turns that can be judged: not one cut short by resigning, nor one still being drawn."""
    return tuple(turn for turn in record.played(seat) if not turn.resigned and turn.unfinished() is None)
