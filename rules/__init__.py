"""The rules of Railroad Ink and its four expansions, as frozen values with no I/O.

The names exported here are the package's public surface; its modules are internal.
"""

from rules.board import Board, Space
from rules.errors import IllegalMove, Malformed, RulesError
from rules.expansions.lakes import LAKES
from rules.expansions.lava import LAVA
from rules.expansions.meteor import METEOR, Aim, Shield
from rules.expansions.rivers import RIVERS
from rules.longest import Longest
from rules.moves import Draw, Move, Resign, Roll
from rules.notation import read_moves, write_moves
from rules.reader import read_record
from rules.record import Record
from rules.scoring import Score, score
from rules.tiles import Side, Tile
from rules.turn import Turn
from rules.variant import BASE, VARIANTS, Variant

__all__ = [
    "BASE",
    "LAKES",
    "LAVA",
    "METEOR",
    "RIVERS",
    "VARIANTS",
    "Aim",
    "Board",
    "Draw",
    "IllegalMove",
    "Longest",
    "Malformed",
    "Move",
    "Record",
    "Resign",
    "Roll",
    "RulesError",
    "Score",
    "Shield",
    "Side",
    "Space",
    "Tile",
    "Turn",
    "Variant",
    "read_moves",
    "read_record",
    "score",
    "write_moves",
]
