"""A whole game as a value: its rolls and each seat's moves."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rules.board import Board
from rules.drawing import check_empty, check_fit, check_special, clash, ways
from rules.errors import IllegalMove
from rules.longest import Longest
from rules.moves import Draw, Move, Moves, Resign, Roll
from rules.notation import write_moves
from rules.scoring import Score, score
from rules.turn import Turn
from rules.variants import Variant


@dataclass(frozen=True, slots=True)
class Record:
    """Seats count from 0 here, and from 1 in the text. With no rolls, it holds bare boards."""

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


def replay(variant: Variant, rolls: Sequence[Roll], turns: Iterable[Moves]) -> tuple[Turn, ...]:
    """One seat's turns, each move checked. Whether a turn was complete is for the caller to ask."""
    board, played = variant.new_board(), []
    for round, (roll, moves) in enumerate(zip(rolls, turns, strict=False), 1):
        played.append(Turn.open(variant, board, round, roll).play_all(moves))
        board = played[-1].board
    return tuple(played)


def lay_bare(board: Board, move: Move) -> Board:
    """Put a tile on a bare board, checking all but its dice and that it joins something."""
    if not isinstance(move, Draw) or move.tile.has_lava:
        raise IllegalMove(f"{move} needs round lines: a bare board holds only routes of the base game.")
    if move.tile.is_special:
        check_special(board, move.tile, move)
        board = board.crossing_off(move.tile)
    check_empty(board, move)
    if clash(move.tile, board.facing(move.space)) is not None:
        check_fit(board, move)
    return board.with_tile(move.space, move.tile)


def draw_bare(board: Board, move: Move) -> Board:
    drawn = lay_bare(board, move)
    assert isinstance(move, Draw)
    check_fit(board, move)
    return drawn


def drawing_order(moves: Iterable[Draw]) -> list[Draw]:
    """Each move waits until it joins something. Those that never do come last."""
    board, waiting, ordered = Board(), list(moves), []
    while ready := next((m for m in waiting if m.tile in ways(m.tile.face, board.facing(m.space))), None):
        board = board.with_tile(ready.space, ready.tile)
        waiting.remove(ready)
        ordered.append(ready)
    return ordered + waiting
