"""The legal moves of a turn, in the order and the words in which they are offered."""

from collections.abc import Iterable

import render
from rules import Draw, Move, Tile, Turn
from rules.menu import Option, looseness, meetings
from rules.phrases import Phrase, _, joined
from rules.tiles import DIE, kinds_on, sides_in_words


def snuggest_first(options: Iterable[Option]) -> list[Option]:
    """Sorts one space's tiles by how well they fit. Route dice come first, then other dice, then the rest."""

    def order(option: Option) -> tuple[object, ...]:
        move = option.move
        assert isinstance(move, Draw)
        misfits, opens = looseness(meetings(option.turn.board, move))
        return move.kind != DIE, not is_die(option), misfits - bool(option.fills), opens, move.tile

    return sorted(options, key=order)


def is_die(option: Option) -> bool:
    return isinstance(option.move, Draw) and option.move.tile.face in option.turn.dice


def tile_in_words(tile: Tile, *, brief: bool = False) -> Phrase:
    """Names a tile, as in "║ straight highway, north-south". The brief form fits on a button."""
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
    """Describes moves played one after another from this turn, each with what it erases or spends."""
    said = []
    for move in moves:
        effects = joined("; ", (effect.label() for effect in Option(turn, move).effects))
        said.append(
            _("{move} ({effects})", move=move.in_words(), effects=effects) if effects else move.in_words()
        )
        turn = turn.play(move)
    return said
