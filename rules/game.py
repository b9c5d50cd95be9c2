"""The rounds of a whole table: opening and closing them, replaying them, and ranking the scores."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from rules.board import Board
from rules.errors import IllegalMove
from rules.moves import Moves, Roll
from rules.phrases import _, joined
from rules.turn import Turn
from rules.variant import Variant


@dataclass(frozen=True, slots=True)
class Rounds:
    """Every seat's turns so far, and the rolls. Seats count from 0.

    To play a round, call `open_round`, then `play` or `with_turn` for each seat, then `close_round`.
    """

    variant: Variant
    turns: tuple[tuple[Turn, ...], ...]
    """By seat, then by round, including the open one. A seat has no more turns after it resigns."""
    rolls: tuple[Roll, ...] = ()
    round_is_open: bool = False

    @staticmethod
    def start(variant: Variant, seats: int = 1) -> "Rounds":
        return Rounds(variant, ((),) * seats)

    @property
    def round(self) -> int:
        """The number of the last round opened, or 0."""
        return len(self.rolls)

    @property
    def deserted(self) -> bool:
        """Whether every seat has resigned."""
        return all(turns and turns[-1].resigned for turns in self.turns)

    @property
    def over(self) -> bool:
        return not self.round_is_open and (self.round >= self.variant.rounds or self.deserted)

    def board(self, seat: int) -> Board:
        return self.turns[seat][-1].board if self.turns[seat] else self.variant.new_board()

    def playing(self, seat: int) -> bool:
        """Whether the seat has a turn in the open round."""
        return self.round_is_open and len(self.turns[seat]) == self.round

    def turn(self, seat: int) -> Turn:
        assert self.round_is_open, "No round is open."
        if not self.playing(seat):
            raise IllegalMove(
                _(
                    "Seat {seat} resigned in round {round}, and has no later turns.",
                    seat=seat + 1,
                    round=len(self.turns[seat]),
                )
            )
        return self.turns[seat][-1]

    def seated(self, seats: int) -> "Rounds":
        """These rounds with seats added until there are so many. Nobody joins after the first round."""
        assert self.round <= 1 or seats <= len(self.turns)
        first = replay(self.variant, self.rolls, [()]) if seats > len(self.turns) else ()
        return replace(self, turns=self.turns + (first,) * (seats - len(self.turns)))

    def check_next_round(self) -> None:
        round, variant = self.round + 1, self.variant
        if round > variant.rounds:
            raise IllegalMove(
                _(
                    "There is no round {round}: {variant} lasts {rounds}.",
                    round=round,
                    variant=variant.name,
                    rounds=variant.rounds,
                )
            )
        if self.deserted:
            raise IllegalMove(_("There is no round {round}: every seat has resigned.", round=round))

    def open_round(self, roll: Roll) -> "Rounds":
        assert not self.round_is_open, "The last round is still open."
        self.check_next_round()
        turns = tuple(
            earlier
            if earlier and earlier[-1].resigned
            else (*earlier, next_turn(self.variant, earlier, roll))
            for earlier in self.turns
        )
        return Rounds(self.variant, turns, (*self.rolls, roll), round_is_open=True)

    def play(self, seat: int, moves: Moves) -> "Rounds":
        return self.with_turn(seat, self.turn(seat).play_all(moves))

    def with_turn(self, seat: int, turn: Turn) -> "Rounds":
        """Replace a seat's open turn with one that was played on, or rewound, from `turn(seat)`."""
        assert turn.start == self.turn(seat).start and turn.round == self.round
        return replace(
            self, turns=(*self.turns[:seat], (*self.turns[seat][:-1], turn), *self.turns[seat + 1 :])
        )

    def check_finished(self, seat: int) -> None:
        if self.playing(seat) and (reason := self.turn(seat).unfinished()):
            fault = _("Seat {seat} ends round {round} too soon.", seat=seat + 1, round=self.round)
            raise IllegalMove(joined(" ", (fault, reason)))

    def close_round(self) -> "Rounds":
        for seat in range(len(self.turns)):
            self.check_finished(seat)
        return replace(self, round_is_open=False)


def next_turn(variant: Variant, earlier: Sequence[Turn], roll: Roll) -> Turn:
    """Open a round for one seat. Only the last of its earlier turns matters."""
    if not earlier:
        return Turn.open(variant, variant.new_board(), 1, roll)
    return Turn.open(variant, earlier[-1].board, earlier[-1].round + 1, roll)


def replay(variant: Variant, rolls: Sequence[Roll], turns: Iterable[Moves]) -> tuple[Turn, ...]:
    """Play one seat's moves again, checking each. It does not check that a turn is complete."""
    played: list[Turn] = []
    for roll, moves in zip(rolls, turns, strict=False):
        played.append(next_turn(variant, played, roll).play_all(moves))
    return tuple(played)


def play_solo(variant: Variant, rolls: Iterable[Roll], finish: Callable[[Turn], Turn]) -> Rounds:
    """Play a game for one seat, in which `finish` plays each turn and sees no later roll."""
    game = Rounds.start(variant)
    for roll in rolls:
        game = game.open_round(roll)
        game = game.with_turn(0, finish(game.turn(0))).close_round()
    return game


class Scored(Protocol):
    """What `places` needs to know of a score."""

    @property
    def total(self) -> int: ...

    @property
    def errors(self) -> int: ...


def places(results: Sequence[Scored], forfeits: Collection[int] = ()) -> tuple[int, ...]:
    """Each result's place, from 1. A tie goes to the fewest errors, and is otherwise shared.

    `forfeits` are positions in `results`, and come last.
    """
    keys = [(index in forfeits, -result.total, result.errors) for index, result in enumerate(results)]
    return tuple(1 + sum(other < key for other in keys) for key in keys)
