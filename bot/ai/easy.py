"""The easy player: a move at a time, each judged only by what its own space sees. Plain Python, and quick."""

from collections.abc import Iterator
from functools import lru_cache

from rules import Aim, Board, Draw, Move, Shield, Space, Tile, Turn
from rules.board import CENTRE, NEIGHBOURS, SPACES
from rules.drawing import ways
from rules.tiles import BLANK, CRATER, LAVA_SIDE, ROUTES, VOLCANO
from rules.variants.lava import lava_dice
from rules.variants.meteor import flights, undecided

# What a side may see, besides a route or lava. An exit is its route in lower case.
_EMPTY, _INWARD, _WALL, _RIM, _CRATER = " ", ">", "#", "|", "o"
_FROM_MIDDLE = tuple(abs(space.row - 3) + abs(space.column - 3) for space in SPACES)
# What an optional move must be worth. A special must join three ends, until the rounds run short.
_WORTH_A_SPECIAL, _WORTH_A_LATE_SPECIAL, _WORTH_A_DIE = 6.0, 2.5, 0.0

_Rated = tuple[float, Draw]


def finish_turn(turn: Turn, *, specials: bool = True) -> Turn:
    """Go on from a draft to a turn that may end. Without `specials`, spend none, not even as a shield."""
    if turn.resigned:
        return turn
    if turn.roll.event and not turn.moves and (answer := _answer_meteor(turn, specials)):
        turn = turn.play(answer)
    while draw := _next_draw(turn, specials):
        turn = turn.play(draw)
    return turn


def _answer_meteor(turn: Turn, specials: bool) -> Move | None:
    """Aim where the strike does most good, and use a shield if it would still wreck a junction."""

    def worth(space: Space) -> float:
        ends = sum(sight in ROUTES for sight in _sights(turn.start, space))
        return -ends if turn.start.tiles[space] else ends + (space in CENTRE)

    flight = max(flights(turn), key=lambda flight: worth(flight.hit))
    if specials and turn.specials and worth(flight.hit) <= -3:
        return Shield(turn.specials[0])
    return Aim(flight.direction) if undecided(turn) else None


def _next_draw(turn: Turn, specials: bool) -> Draw | None:
    board = turn.board
    free = turn.variant.free_spaces(board)
    spaces = [(space, facing) for space in free if (facing := board.facing(space)) != BLANK * 4]
    best = _best(turn, turn.dice, spaces)
    if specials and turn.specials and (special := _best(turn, turn.specials, spaces)):
        late = turn.variant.rounds - turn.round < 3 - len(board.specials)
        needed = _WORTH_A_LATE_SPECIAL if late else _WORTH_A_SPECIAL
        if special[0] >= needed and (best is None or special[0] > best[0]):
            return special[1]
    if best and best[0] > _WORTH_A_DIE:
        return best[1]
    if turn.unfinished() is None:
        return None
    # Something must be drawn, however poor. That is never the second lava die.
    owed = [die for die in turn.dice if not die.has_lava or len(lava_dice(turn)) == 2]
    return (_best(turn, tuple(owed), spaces) or max(_ways_out(turn), key=lambda rated: rated[0]))[1]


def _best(turn: Turn, faces: tuple[Tile, ...], spaces: list[tuple[Space, str]]) -> _Rated | None:
    if not faces:
        return None
    board, last_round = turn.board, turn.round == turn.variant.rounds
    best = None
    for space, facing in spaces:
        sights = _sights(board, space)
        bonus = -2.0 if board.tiles[space] else float(space in CENTRE)
        for face in faces:
            if (way := _best_way(face, facing, sights, last_round)) and (
                not best or way[0] + bonus > best[0]
            ):
                best = (way[0] + bonus, Draw(space, way[1]))
    return best


def _ways_out(turn: Turn) -> Iterator[_Rated]:
    """What a blocked player can do in Lava: open a volcano that a die then fits, or else erase."""
    for move in turn.legal_moves():
        if not isinstance(move, Draw) or not move.tile.has_lava:
            continue
        merit = _merit(move.tile, _sights(turn.board, move.space), last_round=False)
        if move.tile != VOLCANO:
            yield merit - 20, move
            continue
        board = turn.board.with_tile(move.space, VOLCANO)
        beside = [space for space in NEIGHBOURS[move.space] if space is not None and not board.tiles[space]]
        if any(ways(die, board.facing(space)) for space in beside for die in lava_dice(turn)):
            yield merit, move


def _sights(board: Board, space: Space) -> str:
    sights = ""
    for other, met in zip(NEIGHBOURS[space], board.facing(space), strict=True):
        if other is None:
            sights += _RIM if met == BLANK else met.lower()
        elif met != BLANK:
            sights += met
        elif tile := board.tiles[other]:
            sights += _CRATER if tile == CRATER else _WALL
        else:
            sights += _INWARD if _FROM_MIDDLE[other] < _FROM_MIDDLE[space] else _EMPTY
    return sights


@lru_cache(maxsize=1 << 14)
def _best_way(face: Tile, facing: str, sights: str, last_round: bool) -> tuple[float, Tile] | None:
    return max(((_merit(way, sights, last_round), way) for way in ways(face, facing)), default=None)


def _merit(tile: Tile, sights: str, last_round: bool) -> float:
    """Roughly the points that a tile will earn among these neighbours."""
    merit, joins = 0.0, 0
    for own, sight in zip(tile.sides, sights, strict=True):
        if own == sight.upper():
            joins += own != LAVA_SIDE
            merit += 1 if own == LAVA_SIDE else 0.5
        elif sight.upper() in (*ROUTES, LAVA_SIDE):  # This shuts an exit or an open end for good.
            merit -= (0 if last_round else 2) + (own != BLANK and sight.isupper())
        elif own == BLANK:
            continue
        elif sight == _CRATER:
            merit += 2
        elif sight == _WALL:
            merit -= 1.5
        elif sight == _RIM:  # No error, but a route that ends here leads nowhere.
            merit -= 0 if last_round or own == LAVA_SIDE else 0.8
        elif last_round or own == LAVA_SIDE:
            merit -= 0.8
        else:
            merit += 0.2 if sight == _INWARD else -0.1
    return merit + (0 if tile.overpass else 2.5 * max(joins - 1, 0))
