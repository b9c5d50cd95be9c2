"""A whole game as a value: its rolls and each seat's moves."""

from dataclasses import dataclass

from rules.bare import draw_bare
from rules.board import Board
from rules.game import replay
from rules.longest import Longest
from rules.moves import Moves, Resign, Roll
from rules.notation import write_moves
from rules.scoring import Score, score
from rules.turn import Turn
from rules.variant import Variant


@dataclass(frozen=True, slots=True)
class Record:
    """A game's settings, names, rolls and moves. Its `str` is the notation that `read_record` reads.

    Seats count from 0 here, and from 1 in the text. A record with no rolls holds bare boards.
    """

    variant: Variant
    longest: Longest
    names: tuple[str, ...]
    rolls: tuple[Roll, ...]
    turns: tuple[tuple[Moves, ...], ...]
    """By seat, then by round. A bare board has all its moves in one."""

    def played(self, seat: int) -> tuple[Turn, ...]:
        return replay(self.variant, self.rolls, self.turns[seat])

    def board(self, seat: int) -> Board:
        if played := self.played(seat):
            return played[-1].board
        board = self.variant.new_board()
        for moves in self.turns[seat]:
            for move in moves:
                board = draw_bare(board, move)
        return board

    def score(self, seat: int) -> Score:
        return score(self.board(seat), self.variant, self.longest)

    def resigned(self, seat: int) -> bool:
        return any(Resign() in moves for moves in self.turns[seat])

    def __str__(self) -> str:
        lines = [f"variant: {self.variant.name}", f"longest: {self.longest}"]
        lines += [f"player {seat}: {' '.join(name.split())}" for seat, name in enumerate(self.names, 1)]
        for index in range(len(self.rolls) or 1):
            lines += [f"round {index + 1}: {roll}" for roll in self.rolls[index : index + 1]]
            for seat, turns in enumerate(self.turns, 1):
                lines += [f"{seat}: {write_moves(moves)}".rstrip() for moves in turns[index : index + 1]]
        return "\n".join(lines) + "\n"
