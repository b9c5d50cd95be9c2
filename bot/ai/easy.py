"""The easy player, in plain Python. It judges one move at a time, by the neighbours of its space."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from rules import Board, Draw, IllegalMove, Move, Space, Tile, Turn
from rules.board import CENTRE, NEIGHBOURS, SPACES, vacant
from rules.drawing import MOST_SPECIALS, ways
from rules.tiles import BLANK, FACES, HIGHWAY, RAILWAY, ROUTES, SIDE_KINDS, SPECIAL, joined_sides

# What a side may face, besides a kind of side: see `_sights`.
_EMPTY, _INWARD, _WALL, _RIM, _HOLE = " ", ">", "#", "|", "0"
_FROM_MIDDLE = tuple(abs(space.row - 3) + abs(space.column - 3) for space in SPACES)
# What an optional move must be worth. A special must join three ends, until the rounds run short.
_WORTH_A_SPECIAL, _WORTH_A_LATE_SPECIAL, _WORTH_A_DIE = 6.0, 2.5, 0.0

_Rated = tuple[float, Draw]


def finish_turn(turn: Turn, *, specials: bool = True) -> Turn:
    """Add moves to a draft until the turn may end.

    Without `specials`, it stands in for an absent player: it spends no special and draws no optional die.
    """
    if turn.resigned:
        return turn
    if turn.variant.openings(turn):
        turn = _opened(turn, specials)
    while move := _next_move(turn, specials):
        try:
            turn = turn.play(move)
        except IllegalMove:  # The variant forbids more than its tiles and free spaces show.
            if turn.unfinished() is None:
                break
            turn = turn.play(_any_legal_move(turn))
    return turn


def _opened(turn: Turn, specials: bool) -> Turn:
    """Play the best opening move, and spend a special on one if even the best would wreck a junction."""

    def worth(after: Turn) -> float:
        total = 0
        for space, tile in after.board.drawn():
            if tile != turn.start.tiles[space]:
                ends = sum(sight in ROUTES for sight in _sights(turn.start, space))
                total += -ends if turn.start.tiles[space] else ends + (space in CENTRE)
        return total

    starts = [turn.play(move) for move in turn.variant.openings(turn)]
    best = max((start for start in starts if not start.special_used), key=worth, default=turn)
    if specials and worth(best) <= -3:
        return next((start for start in starts if start.special_used), best)
    return best


def _next_move(turn: Turn, specials: bool) -> Move | None:
    board, variant = turn.board, turn.variant
    wanted = turn.dice if specials else variant.owed(replace(turn, dice=turn.roll.dice))
    dice = tuple(die for die in turn.dice if die in wanted)
    anywhere = any(not FACES[die].anchor for die in dice)
    free = ((space, board.facing(space)) for space in variant.free_spaces(board))
    spaces = [(space, facing) for space, facing in free if anywhere or facing != BLANK * 4]
    best = _best(turn, dice, spaces)
    if specials and turn.specials and (special := _best(turn, turn.specials, spaces)):
        late = variant.rounds - turn.round < MOST_SPECIALS - len(board.specials)
        needed = _WORTH_A_LATE_SPECIAL if late else _WORTH_A_SPECIAL
        if special[0] >= needed and (best is None or special[0] > best[0]):
            return special[1]
    if best and best[0] > _WORTH_A_DIE:
        return best[1]
    if turn.unfinished() is None:
        return None
    # Something that is owed must be drawn, however poor.
    forced = _best(turn, tuple(variant.owed(turn)), spaces) or max(
        _ways_out(turn), key=lambda rated: rated[0], default=None
    )
    return forced[1] if forced else _any_legal_move(turn)


def _any_legal_move(turn: Turn) -> Move:
    return min(turn.legal_moves(), key=lambda move: move.kind == SPECIAL)


def rate(turn: Turn, move: Draw) -> float:
    """Roughly the points that a move will earn."""
    merit = _merit(move.tile, _sights(turn.board, move.space), turn.round == turn.variant.rounds)
    if FACES[move.tile].optional:
        merit += _loyalty(move.tile, turn.board.facing(move.space), _begun(turn.board, move.tile))
    return merit + _bonus(turn.board, move.space)


def _bonus(board: Board, space: Space) -> float:
    return -2.0 if board.tiles[space] else float(space in CENTRE)


def _best(turn: Turn, faces: tuple[Tile, ...], spaces: list[tuple[Space, str]]) -> _Rated | None:
    if not faces:
        return None
    board, last_round = turn.board, turn.round == turn.variant.rounds
    best = None
    begun = {face: _begun(board, face) for face in faces}
    for space, facing in spaces:
        sights = _sights(board, space)
        bonus = _bonus(board, space)
        for face in faces:
            if (way := _best_way(face, facing, sights, last_round, begun[face])) and (
                not best or way[0] + bonus > best[0]
            ):
                best = (way[0] + bonus, Draw(space, way[1]))
    return best


def _ways_out(turn: Turn) -> Iterator[_Rated]:
    """Rate the moves for when no owed die fits: a free tile that one then fits beside, or else erasing."""
    owed = turn.variant.owed(turn)
    for move in turn.legal_moves():
        if not isinstance(move, Draw) or move.tile.is_special:
            continue
        merit = _merit(move.tile, _sights(turn.board, move.space), last_round=False)
        if move.tile.face in owed:
            yield merit - 20, move
            continue
        board = turn.board.with_tile(move.space, move.tile)
        beside = [space for space in NEIGHBOURS[move.space] if space is not None and not board.tiles[space]]
        if any(ways(die, board.facing(space)) for space in beside for die in owed):
            yield merit, move


def _sights(board: Board, space: Space) -> str:
    """One character for what each side of a space faces.

    That is a kind of side, an exit (its route in lower case), the rim, a tile's blank side (a wall), a wholly
    blank tile (a hole), or an empty space, which is inward if it is nearer the middle.
    """
    sights = ""
    for other, met in zip(NEIGHBOURS[space], board.facing(space), strict=True):
        if other is None:
            sights += _RIM if met == BLANK else met.lower()
        elif met != BLANK:
            sights += met
        elif board.tiles[other]:
            sights += _HOLE if vacant(board, other) else _WALL
        else:
            sights += _INWARD if _FROM_MIDDLE[other] < _FROM_MIDDLE[space] else _EMPTY
    return sights


@lru_cache(maxsize=1 << 12)
def _best_way(
    face: Tile, facing: str, sights: str, last_round: bool, begun: bool
) -> tuple[float, Tile] | None:
    rated = (
        (_merit(way, sights, last_round) + _loyalty(way, facing, begun), way) for way in ways(face, facing)
    )
    return max(rated, default=None)


def _begun(board: Board, face: Tile) -> bool:
    """Whether a face that needs no neighbour has its own kind of side on the board already."""
    own = () if FACES[face].anchor else set(face.sides).difference(BLANK, ROUTES)
    return any(kind in tile.sides for kind in own for _space, tile in board.drawn())


def _loyalty(tile: Tile, facing: str, begun: bool) -> float:
    """A bonus for a die that needs no neighbour, if it starts its shape or extends it, and else a penalty.

    As a rule, only one such shape scores.
    """
    if FACES[tile].anchor:
        return 0.0
    joins = any(
        own == met and own not in (BLANK, *ROUTES) for own, met in zip(tile.sides, facing, strict=True)
    )
    return 1.0 if joins or not begun else -4.0


def _merit(tile: Tile, sights: str, last_round: bool) -> float:
    """Roughly the points that a tile will earn among these neighbours."""
    merit, joins = 0.0, 0
    for own, sight in zip(tile.sides, sights, strict=True):
        if own == sight.upper():
            joins += own in ROUTES
            merit += 0.5 if own in ROUTES else 1
        elif sight.upper() in SIDE_KINDS:  # This shuts an exit or an open end for good.
            merit -= (0 if last_round else 2) + (own != BLANK and sight.isupper())
        elif own == BLANK or SIDE_KINDS[own].may_stay_open:
            continue
        elif sight == _HOLE:
            merit += 2
        elif sight == _WALL:
            merit -= 1.5
        elif sight == _RIM:  # No error, but a route that ends here leads nowhere.
            merit -= 0 if last_round or own not in ROUTES else 0.8
        elif last_round or own not in ROUTES:
            merit -= 0.8
        else:
            merit += 0.2 if sight == _INWARD else -0.1
    apart = (
        HIGHWAY in tile.sides
        and RAILWAY in tile.sides
        and joined_sides(tile, HIGHWAY) != joined_sides(tile, RAILWAY)
    )
    return merit + (0 if apart else 2.5 * max(joins - 1, 0))
