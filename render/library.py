"""The one picture that other programs may rely on."""

from render.final import final_board
from render.picture import Sheet
from rules import BASE, Board, Longest, Variant, score


def board_png(
    board: Board, variant: Variant = BASE, longest: Longest = Longest.CLASSIC, *, name: str = "Player"
) -> bytes:
    """Draw a board with its score table, and return the bytes of a PNG file."""
    return final_board(Sheet(name, board, score(board, variant, longest).total, 1), variant, longest).data
