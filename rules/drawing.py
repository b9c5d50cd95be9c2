"""Where a tile may be drawn, and why not."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache, partial

from rules.board import Board, Space
from rules.errors import IllegalMove
from rules.moves import Draw
from rules.phrases import Phrase, _, commas, joined
from rules.tiles import FACES, OVERPASS, SIDE_KINDS, SIDES, Side, SideKind, Tile

MOST_SPECIALS = 3


def _clash(tile: Tile, facing: str) -> tuple[Side, SideKind] | None:
    """The first side that faces a kind which it may not meet, and the kind that forbids it."""
    for side, own, other in zip(SIDES, tile.sides, facing, strict=True):
        for first, second in ((own, other), (other, own)):
            if first in SIDE_KINDS and second in SIDE_KINDS[first].never_meets:
                return side, SIDE_KINDS[first]
    return None


def _anchored(tile: Tile, facing: str) -> bool:
    """Whether the tile joins a neighbour or an exit as its face requires."""
    anchor = FACES[tile].anchor
    return not anchor or any(
        own == met and own in anchor.letters for own, met in zip(tile.sides, facing, strict=True)
    )


@cache
def ways(face: Tile, facing: str) -> tuple[Tile, ...]:
    """Every orientation of a face that may be drawn among these neighbours."""
    return tuple(way for way in face.orientations if _anchored(way, facing) and not _clash(way, facing))


@lru_cache(maxsize=None, typed=True)
def _draws_on(space: Space) -> Callable[[Tile], Draw]:
    """A cached maker of the moves on one space. Looking a move up is several times as quick as making it."""
    return cache(partial(Draw, space))


def placements(board: Board, faces: Iterable[Tile], spaces: Iterable[Space]) -> Iterator[Draw]:
    """Every way to draw one of the faces on one of the spaces, whatever that space holds now."""
    distinct = tuple(dict.fromkeys(faces))
    fitting: dict[str, list[Tile]] = {}
    for space in spaces:
        if (facing := board.facing(space)) not in fitting:
            fitting[facing] = [way for face in distinct for way in ways(face, facing)]
        if found := fitting[facing]:
            yield from map(_draws_on(space), found)


def check_empty(board: Board, move: Draw, advice: Phrase | None = None) -> None:
    if there := board.tiles[move.space]:
        fault = _(
            "{move} needs an empty space, and {space} already holds {a_tile}.",
            move=move,
            space=move.space,
            a_tile=_("an overpass") if there.face == OVERPASS else _("a {tile}", tile=there.name),
        )
        raise IllegalMove(
            joined(" ", (fault, advice or _where_it_fits(board, move.tile.face))),
            rule=_("A space holds only one tile."),
        )


def check_no_clash(board: Board, move: Draw) -> None:
    facing = board.facing(move.space)
    if not (found := _clash(move.tile, facing)):
        return
    side, kind = found
    assert kind.clash
    other = move.space.neighbour(side)
    own, met = SIDE_KINDS[move.tile.sides[side]], SIDE_KINDS[facing[side]]
    named = {"move": move, "own": own.name, "met": met.name, "side": side.word, "rule": kind.clash[0]}
    if other is None:
        fault = _("{move} puts a {own} against the {met} exit, on its {side} side: {rule}.", **named)
    else:
        fault = _(
            "{move} puts a {own} against the {met} on {space}, on its {side} side: {rule}.",
            space=other,
            **named,
        )
    raise IllegalMove(joined(" ", (fault, _advice(board, move))), rule=kind.clash[1])


def check_fit(board: Board, move: Draw) -> None:
    """Check a tile against its neighbours, whatever its own space holds."""
    if move.tile not in ways(move.tile.face, board.facing(move.space)):
        check_no_clash(board, move)
        anchor = FACES[move.tile].anchor
        assert anchor
        raise IllegalMove(joined(" ", (anchor.refusal(move), _advice(board, move))), rule=anchor.rule)


def check_special(board: Board, special: Tile, move: object) -> None:
    if special.face in board.specials:
        raise IllegalMove(
            _(
                "{move} uses the {tile} again: each special is used only once a game.",
                move=move,
                tile=special.name,
            )
        )
    if len(board.specials) >= MOST_SPECIALS:
        raise IllegalMove(_("{move} would be a fourth special: a game allows three.", move=move))


def _advice(board: Board, move: Draw) -> Phrase:
    if turned := ways(move.tile.face, board.facing(move.space)):
        return _(
            "On {space} the {tile} fits as {ways}",
            space=move.space,
            tile=move.tile.name,
            ways=joined(_(" or "), turned),
        )
    return _where_it_fits(board, move.tile.face)


def _where_it_fits(board: Board, face: Tile) -> Phrase:
    if spaces := dict.fromkeys(draw.space for draw in placements(board, [face], board.empty())):
        return _("The {tile} fits on {spaces}.", tile=face.name, spaces=commas(spaces))
    return _("The {tile} fits on no empty space now.", tile=face.name)
