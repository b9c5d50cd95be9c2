"""One player's turn, from the roll to the point where it may end."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from rules.board import Board, Space
from rules.drawing import MOST_SPECIALS
from rules.errors import IllegalMove
from rules.moves import Draw, Move, Moves, Resign, Roll
from rules.phrases import _, joined
from rules.tiles import SPECIALS, Tile

if TYPE_CHECKING:
    from rules.variant import Variant


@dataclass(frozen=True, slots=True)
class Turn:
    """A turn so far. A move gives a new turn or raises IllegalMove."""

    variant: "Variant"
    round: int
    roll: Roll
    start: Board
    """The board as the last round left it."""
    board: Board
    dice: tuple[Tile, ...]
    """The dice not yet drawn."""
    moves: Moves = ()

    @staticmethod
    def open(variant: "Variant", board: Board, round: int, roll: Roll) -> "Turn":
        return variant.open(Turn(variant, round, roll, board, board, roll.dice))

    def play(self, move: Move) -> "Turn":
        if self.resigned:
            raise IllegalMove(
                _("{move} comes after resign: a seat that has left makes no more moves.", move=move)
            )
        if isinstance(move, Resign):
            after = self if self.moves else replace(self, board=self.start)
        else:
            after = self.variant.play(self, move)
        return Turn(
            self.variant, self.round, self.roll, self.start, after.board, after.dice, (*self.moves, move)
        )

    def play_all(self, moves: Iterable[Move]) -> "Turn":
        turn = self
        for move in moves:
            turn = turn.play(move)
        return turn

    def rewound(self, keep: int = 0) -> "Turn":
        """This turn with only its first moves."""
        return Turn.open(self.variant, self.start, self.round, self.roll).play_all(self.moves[:keep])

    def lifted(self, space: Space, instead: Moves = ()) -> "Turn":
        """This turn without the tile that it drew on a space, and with `instead` played in its place.

        The other moves stay wherever they are still legal, in any order.
        """
        drawn = [at for at, move in enumerate(self.moves) if isinstance(move, Draw) and move.space == space]
        if not drawn:
            raise IllegalMove(_("You have drawn nothing on {space} in this round.", space=space))
        turn, dropped = self.rewound(drawn[-1])._play_those_legal(self.moves[drawn[-1] + 1 :])
        return turn.play_all(instead)._play_those_legal(dropped)[0] if instead else turn

    def _play_those_legal(self, moves: Moves) -> tuple["Turn", Moves]:
        """Play each move that is legal, or that the others make legal. Also return those left over."""
        turn, left = self, []
        for move in moves:
            try:
                turn = turn.play(move)
            except IllegalMove:
                left.append(move)
        return turn._play_those_legal(tuple(left)) if 0 < len(left) < len(moves) else (turn, tuple(left))

    def legal_moves(self) -> Moves:
        """Every move that `play` accepts now, but for resigning."""
        return () if self.resigned else tuple(self.variant.legal_moves(self))

    def unfinished(self) -> str | None:
        """Say why the turn may not end yet, or return None if it may."""
        return None if self.resigned else self.variant.unfinished(self)

    @property
    def resigned(self) -> bool:
        return bool(self.moves) and isinstance(self.moves[-1], Resign)

    @property
    def special_used(self) -> bool:
        return len(self.board.specials) > len(self.start.specials)

    @property
    def specials(self) -> tuple[Tile, ...]:
        """The specials that may still be used in this turn."""
        if self.special_used or len(self.board.specials) >= MOST_SPECIALS:
            return ()
        return tuple(special for special in SPECIALS if special not in self.board.specials)


def play_batch(turn: Turn, moves: Moves) -> Turn:
    """Play moves that are accepted or refused together.

    A refusal describes the board with none of them drawn, since that is the board that the player still has.
    """
    after = turn
    for move in moves:
        try:
            after = after.play(move)
        except IllegalMove as fault:
            try:
                turn.play(move)
            except IllegalMove as alone:
                if fault.rule and alone.rule == fault.rule:
                    raise alone from None
            if fault.rule:
                why = _("{move} cannot follow the moves before it.", move=move)
                raise IllegalMove(joined(" ", (why, fault.rule))) from None
            raise
    return after
