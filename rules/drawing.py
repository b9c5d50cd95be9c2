"""Where a tile may be drawn, and why not."""

from collections.abc import Iterable, Iterator
from functools import cache

from rules.board import Board, Space
from rules.errors import IllegalMove
from rules.moves import Draw
from rules.tiles import KIND_NAMES, LAVA_SIDE, ROUTES, SIDES, Side, Tile

MOST_SPECIALS = 3
ONE_TILE_A_SPACE = "A space holds only one tile."


def clash(tile: Tile, facing: str) -> Side | None:
    for side, own, other in zip(SIDES, tile.sides, facing, strict=True):
        if own != other and own in ROUTES and other in ROUTES:
            return side
    return None


def _anchored(tile: Tile, facing: str) -> bool:
    anchors = (LAVA_SIDE,) if tile.has_lava else ROUTES
    return any(own == other and own in anchors for own, other in zip(tile.sides, facing, strict=True))


@cache
def ways(face: Tile, facing: str) -> tuple[Tile, ...]:
    """Every turning of a face that may be drawn among those neighbours."""
    return tuple(way for way in face.orientations if _anchored(way, facing) and clash(way, facing) is None)


def placements(board: Board, faces: Iterable[Tile], spaces: Iterable[Space]) -> Iterator[Draw]:
    distinct = tuple(dict.fromkeys(faces))
    for space in spaces:
        facing = board.facing(space)
        if facing != "....":
            for face in distinct:
                for way in ways(face, facing):
                    yield Draw(space, way)


def check_empty(board: Board, move: Draw) -> None:
    if there := board.tiles[move.space]:
        raise IllegalMove(
            f"{move} needs an empty space, and {move.space} already holds {with_article(there.name)}. "
            + _advice(board, move, here=False),
            rule=ONE_TILE_A_SPACE,
        )


def check_fit(board: Board, move: Draw) -> None:
    """Check a tile against its neighbours, whatever its own space holds."""
    facing = board.facing(move.space)
    if move.tile in ways(move.tile.face, facing):
        return
    if (side := clash(move.tile, facing)) is not None:
        other = move.space.neighbour(side)
        where = "exit" if other is None else f"on {other}"
        rule = "A highway never meets a railway."
        fault = (
            f"puts a {KIND_NAMES[move.tile.sides[side]]} against the {KIND_NAMES[facing[side]]} {where}, "
            f"on its {side.word} side: a highway never meets a railway."
        )
    elif move.tile.has_lava:
        rule = "A lava die needs a lava side that meets a lava side."
        fault = "joins no lava: a lava die needs a lava side that meets a lava side."
    else:
        rule = "At least one side must meet a route or an exit of the same kind."
        fault = "joins nothing: at least one side must meet a route or an exit of the same kind."
    raise IllegalMove(f"{move} {fault} {_advice(board, move, here=True)}", rule=rule)


def check_special(board: Board, special: Tile, move: object) -> None:
    if special.face in board.specials:
        raise IllegalMove(f"{move} uses the {special.name} again: each special is used only once a game.")
    if len(board.specials) >= MOST_SPECIALS:
        raise IllegalMove(f"{move} would be a fourth special: a game allows three.")


def _advice(board: Board, move: Draw, *, here: bool) -> str:
    face = move.tile.face
    if here and (turned := ways(face, board.facing(move.space))):
        return f"On {move.space} the {face.name} fits as {' or '.join(map(str, turned))}"
    spaces = dict.fromkeys(str(draw.space) for draw in placements(board, [face], board.empty()))
    if spaces:
        return f"The {face.name} fits on {', '.join(spaces)}."
    return f"The {face.name} fits on no empty space now."


def with_article(name: str) -> str:
    return f"an {name}" if name[0] in "aeiou" else f"a {name}"
