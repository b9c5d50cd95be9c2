"""The values of a review, in which the expert judges a game that someone played."""

from dataclasses import dataclass

from rules import Board, Longest, Malformed, Record, Turn, score
from rules.phrases import _


@dataclass(frozen=True, slots=True)
class RoundReview:
    played: Turn
    best: Turn
    """The expert's turn from the same position. It is `played` itself when the expert finds none better."""
    lost: float
    """An estimate of the points that `played` gave up, never negative."""

    def as_shown(self) -> "RoundReview":
        """This review with its loss rounded to a tenth. If that leaves none, the turn played is the best."""
        lost = round(self.lost, 1) if self.best.board != self.played.board else 0.0
        return RoundReview(self.played, self.best if lost else self.played, lost)


@dataclass(frozen=True, slots=True)
class Review:
    rounds: tuple[RoundReview, ...]
    expert_turns: tuple[Turn, ...]
    """The expert's own game on the same dice, as far as they were rolled."""
    longest: Longest

    @property
    def expert_board(self) -> Board:
        return self.expert_turns[-1].board

    @property
    def expert_score(self) -> int:
        return score(self.expert_board, self.expert_turns[-1].variant, self.longest).total


@dataclass(frozen=True, slots=True)
class Progress:
    """How far a review has come, counted in turns that the expert must think about."""

    done: int
    turns: int
    queued: bool = False
    """True while it waits for another review or whole game to finish."""


def require_rounds(record: Record) -> None:
    """Raise Malformed for a record in which no turn can be judged, such as a bare board."""
    if not any(whole_turns(record, seat) for seat in range(len(record.names))):
        raise Malformed(_("A review needs each round's dice and moves, and this record has no whole round."))


def whole_turns(record: Record, seat: int) -> tuple[Turn, ...]:
    """The turns that can be judged: not one cut short by resigning, nor one still being drawn."""
    return tuple(turn for turn in record.played(seat) if not turn.resigned and turn.unfinished() is None)
