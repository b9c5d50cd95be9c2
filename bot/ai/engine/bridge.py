"""Convert boards, turns, rolls and moves between the types of `rules` and the engine's numbers."""

import numpy as np

from bot.ai.engine import tables
from bot.ai.engine.jit import compiled
from bot.ai.engine.moves import ANY_DIRECTION, Integers
from bot.ai.engine.position import POSITION, Position, Positions, points, rebuild
from rules import Board, Draw, Longest, Roll, Space, Tile, Turn, Variant
from rules.drawing import MOST_SPECIALS
from rules.expansions.lava import owed
from rules.expansions.meteor import CRATER
from rules.tiles import BASE_TILES

_VARIANTS = {
    "base": tables.BASE,
    "lava": tables.LAVA,
    "meteor": tables.METEOR,
    "rivers": tables.RIVERS,
    "lakes": tables.LAKES,
}
_TILES = [Tile(tile[:4], overpass=len(tile) > 4) for tile in tables.TILES]
_TILE_NUMBERS = {tile: number for number, tile in enumerate(_TILES)}


def _piece(tile: Tile) -> int:
    return int(tables.PIECE_OF[_TILE_NUMBERS[tile]])


@compiled
def refresh(position: Position) -> int:
    """Rebuild a position whose tiles were set from outside, and return its score."""
    rebuild(position)
    return points(position)


def board_position(board: Board, variant: Variant, longest: Longest, round: int) -> Positions:
    """Convert a board as it stands after round `round`. Return an array of one position."""
    positions = np.zeros(1, POSITION)
    position = positions[0]
    for space, tile in board.drawn():
        position["tile"][tables.SPACES[space]] = _TILE_NUMBERS[tile]
        position["craters"] |= (tile == CRATER) << tables.SPACES[space]
    position["variant"] = _VARIANTS[variant.name]
    position["revisit"] = longest == Longest.REVISIT
    position["rounds_left"] = variant.rounds - round
    position["mark"] = tables.MIDDLE if board.mark is None else tables.SPACES[board.mark]
    position["held"][tables.FIRST_SPECIAL : tables.FIRST_LAVA] = 1
    position["held"][[_piece(special) for special in board.specials]] = 0
    position["specials_left"] = MOST_SPECIALS - len(board.specials)
    refresh(position)
    return positions


def turn_position(turn: Turn, longest: Longest) -> Positions:
    """Convert a turn in progress, with its unused dice. Return an array of one position."""
    positions = board_position(turn.board, turn.variant, longest, turn.round)
    position = positions[0]
    for die in turn.dice:
        position["held"][_piece(die)] += 1
    position["route_dice"] = sum(die in BASE_TILES for die in turn.dice)
    position["special_spent"] = turn.special_used
    position["lava_owed"] = owed(turn)
    return positions


def roll_numbers(roll: Roll) -> Integers:
    """Convert a roll to the six numbers that `open_round` takes."""
    numbers = [_piece(die) for die in roll.dice]
    if roll.event:
        direction, distance = roll.event[0], int(roll.event[1])
        numbers += [ANY_DIRECTION if direction == "*" else "NESW".index(direction), distance]
    return np.array([*numbers, 0, 0][:6], np.int64)


def draw_of(move: int) -> Draw:
    """Convert one of the engine's move numbers to a move of `rules`."""
    return Draw(Space(tables.SPACES.index(move & 63)), _TILES[move >> 6])


def draws_of(position: Position) -> list[Draw]:
    """The moves that the engine made to reach a position."""
    return [draw_of(int(move)) for move in position["moves"][: position["move_count"]]]
