"""The legal moves of a turn, in the order and the words in which they are offered."""

from collections.abc import Iterable

import render
from rules import Aim, Board, Draw, Move, Shield, Space, Tile, Turn
from rules.drawing import MOST_SPECIALS
from rules.tiles import BLANK, CRATER, ROUTES, SIDES


def spaces_of(moves: Iterable[Move]) -> list[Space]:
    """By letter, then number: the order in which an eye looks for a name."""
    return sorted({move.space for move in moves if isinstance(move, Draw)}, key=str)


def drawn_on(turn: Turn, moves: Iterable[Move], space: Space) -> list[Draw]:
    """Dice before anything optional, and the snuggest first."""
    there = [move for move in moves if isinstance(move, Draw) and move.space == space]
    return sorted(there, key=lambda move: (move.kind != "die", *_looseness(turn.board, move), move.tile))


def _looseness(board: Board, move: Draw) -> tuple[int, int]:
    """Ends spoiled less ends joined; then ends left open."""
    joined = spoiled = loose = 0
    for side, own, met in zip(SIDES, move.tile.sides, board.facing(move.space), strict=True):
        other = move.space.neighbour(side)
        if own == met != BLANK:
            joined += 1
        elif other is None:
            spoiled += met in ROUTES
        elif board.tiles[other] in (None, CRATER):
            loose += own != BLANK
        else:
            spoiled += (own != BLANK) + (met != BLANK)
    return spoiled - joined, loose


def tile_in_words(tile: Tile, *, brief: bool = False) -> str:
    """Such as "║ straight highway, north-south". The brief form fits on a button."""
    if len(tile.orientations) == 1:
        words = tile.name
    elif "," not in tile.layout:
        words = tile.layout if brief else f"{tile.name}, {tile.layout.split()[1]}"
    elif brief:
        words = "overpass: " * tile.overpass + tile.layout
    else:
        words = f"{tile.name}: {tile.layout}"
    return f"{render.glyph(tile)} {words}"


def moves_in_words(turn: Turn, moves: Iterable[Move]) -> list[str]:
    """Moves played one after another from this turn, each with what it erases or spends."""
    said = []
    for move in moves:
        effects = [turn.variant.cost(turn, move)]
        turn = turn.play(move)
        if move.kind == "special":
            effects.append(f"spends a special, leaving {MOST_SPECIALS - len(turn.board.specials)}")
        cost = "; ".join(filter(None, effects))
        said.append(f"{_move_in_words(move)} ({cost})" if cost else _move_in_words(move))
    return said


def _move_in_words(move: Move) -> str:
    if isinstance(move, Aim):
        return f"meteor {move.direction.word}"
    if isinstance(move, Shield):
        return f"shield with the {move.special.name}"
    return f"{move.tile.name} on {move.space}" if isinstance(move, Draw) else str(move)
