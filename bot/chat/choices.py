"""The legal moves of a turn, in the order and the words in which they are offered."""

from collections.abc import Iterable

import render
from rules import Board, Draw, Move, Space, Tile, Turn
from rules.board import vacant
from rules.menu import Option
from rules.phrases import Phrase, _, joined
from rules.tiles import BLANK, ROUTES, SIDES, kinds_on, sides_in_words


def spaces_of(options: Iterable[Option]) -> list[Space]:
    """By letter, then number: the order in which an eye looks for a name."""
    return sorted({option.space for option in options if option.space}, key=str)


def drawn_on(options: Iterable[Option], space: Space) -> list[Option]:
    """Dice before anything else, and the snuggest first."""

    def order(option: Option) -> tuple[object, ...]:
        move = option.move
        assert isinstance(move, Draw)
        return not is_die(option), *_looseness(option.turn.board, move), move.tile

    return sorted((option for option in options if option.space == space), key=order)


def is_die(option: Option) -> bool:
    return isinstance(option.move, Draw) and option.move.tile.face in option.turn.dice


def _looseness(board: Board, move: Draw) -> tuple[int, int]:
    """Ends spoiled less ends joined; then ends left open."""
    met_up = spoiled = loose = 0
    for side, own, met in zip(SIDES, move.tile.sides, board.facing(move.space), strict=True):
        other = move.space.neighbour(side)
        if own == met != BLANK:
            met_up += 1
        elif other is None:
            spoiled += met in ROUTES
        elif vacant(board, other):
            loose += own != BLANK
        else:
            spoiled += (own != BLANK) + (met != BLANK)
    return spoiled - met_up, loose


def tile_in_words(tile: Tile, *, brief: bool = False) -> Phrase:
    """Such as "║ straight highway, north-south". The brief form fits on a button."""
    kinds = kinds_on(tile)
    if len(tile.orientations) == 1:
        words = tile.name
    elif brief and not tile.overpass:
        words = tile.layout
    elif len(kinds) == 1:
        words = _("{tile}, {sides}", tile=tile.name, sides=sides_in_words(tile, kinds[0].letter))
    else:
        words = _("{tile}: {layout}", tile=tile.name, layout=tile.layout)
    return joined(" ", (render.glyph(tile), words))


def moves_in_words(turn: Turn, moves: Iterable[Move]) -> list[Phrase]:
    """Moves played one after another from this turn, each with what it erases or spends."""
    said = []
    for move in moves:
        effects = joined("; ", (effect.label() for effect in Option(turn, move).effects))
        said.append(
            _("{move} ({effects})", move=move.in_words(), effects=effects) if effects else move.in_words()
        )
        turn = turn.play(move)
    return said
