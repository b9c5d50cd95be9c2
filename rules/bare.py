"""Bare boards: base-game boards copied from paper, with no dice, rounds or order of moves."""

from collections.abc import Iterable

from rules.board import Board
from rules.drawing import check_empty, check_fit, check_no_clash, check_special, ways
from rules.errors import IllegalMove
from rules.moves import Draw, Move
from rules.phrases import _
from rules.tiles import BASE_TILES


def lay_bare(board: Board, move: Move) -> Board:
    """Put a tile on a bare board, checking every rule except that the tile joins something."""
    if not isinstance(move, Draw) or move.tile not in BASE_TILES:
        raise IllegalMove(
            _("{move} needs round lines: a bare board holds only routes of the base game.", move=move)
        )
    if move.tile.is_special:
        check_special(board, move.tile, move)
        board = board.crossing_off(move.tile)
    check_empty(board, move)
    check_no_clash(board, move)
    return board.with_tile(move.space, move.tile)


def draw_bare(board: Board, move: Move) -> Board:
    """Put a tile on a bare board, checking also that it joins something."""
    drawn = lay_bare(board, move)
    assert isinstance(move, Draw)
    check_fit(board, move)
    return drawn


def drawing_order(moves: Iterable[Draw]) -> list[Draw]:
    """Order the moves so that each joins an exit or an earlier move. Those that never join come last."""
    board, waiting, ordered = Board(), list(moves), []
    while ready := next((m for m in waiting if m.tile in ways(m.tile.face, board.facing(m.space))), None):
        board = board.with_tile(ready.space, ready.tile)
        waiting.remove(ready)
        ordered.append(ready)
    return ordered + waiting
