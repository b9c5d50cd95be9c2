"""What the expert makes of a game that someone played."""

from dataclasses import dataclass

from rules import Record, Turn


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
    expert_score: int
    """The expert's score in a game of its own on the same dice, as far as they were rolled."""


def whole_turns(record: Record, seat: int) -> tuple[Turn, ...]:
    """The turns that can be judged: not one cut short by resigning, nor one still being drawn."""
    return tuple(turn for turn in record.played(seat) if not turn.resigned and turn.unfinished() is None)
