"""The moves on offer in a turn, grouped by kind, each with its effects. It is all that a panel needs."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum, auto
from functools import lru_cache
from typing import NamedTuple

from rules.board import NEIGHBOURS, Board, Space, vacant
from rules.effects import Effect, Erases
from rules.moves import Draw, Move
from rules.phrases import _
from rules.tiles import BLANK, DIE, FACES, ROUTES, SIDE_KINDS, SPECIAL, Tile
from rules.turn import Turn

_SPECIAL = _("Special")
_PICK_A_SPACE, _PICK_FOR_A_SPECIAL = _("Pick a space."), _("Pick a space for a special.")


class Meeting(IntEnum):
    """What happens at one border of a space when a tile is drawn there."""

    NOTHING = auto()
    JOINS = auto()
    OPENS = auto()
    """A new end, which a later tile can carry on."""
    DEAD_END = auto()
    """An end, its own or the neighbour's, that faces a tile which it does not join."""
    SHUTS_AN_EXIT = auto()


Border = tuple[str, bool, bool]
"""What a side of a space faces: the letter that it meets, whether that is the rim, and whether vacant."""


def _borders(board: Board, space: Space) -> tuple[Border, ...]:
    return tuple(
        [
            (met, other is None, met == BLANK and other is not None and vacant(board, other))
            for met, other in zip(board.facing(space), NEIGHBOURS[space], strict=True)
        ]
    )


def _meeting(own: str, border: Border) -> Meeting:
    met, at_rim, beside_vacancy = border
    if own == met:
        return Meeting.NOTHING if own == BLANK else Meeting.JOINS
    if at_rim:
        return Meeting.NOTHING if met == BLANK else Meeting.SHUTS_AN_EXIT
    if all(side == BLANK or SIDE_KINDS[side].may_stay_open for side in (own, met)):
        return Meeting.NOTHING
    return Meeting.OPENS if beside_vacancy else Meeting.DEAD_END


def meetings(board: Board, move: Draw) -> tuple[Meeting, ...]:
    """What the move does at each border of its space: north, east, south and west."""
    return tuple(map(_meeting, move.tile.sides, _borders(board, move.space)))


def looseness(found: tuple[Meeting, ...]) -> tuple[int, int]:
    """How badly a tile with these meetings fits: the ends that it spoils less those it joins, then opens."""
    spoiled = found.count(Meeting.DEAD_END) + found.count(Meeting.SHUTS_AN_EXIT)
    return spoiled - found.count(Meeting.JOINS), found.count(Meeting.OPENS)


def snuggest_ways(board: Board, space: Space, tiles: tuple[Tile, ...]) -> Mapping[Tile, tuple[Tile, ...]]:
    """Group tiles for one space by their face, each face's with the snuggest first."""
    return _snuggest_ways(_borders(board, space), tiles)


@lru_cache(maxsize=2048)
def _snuggest_ways(borders: tuple[Border, ...], tiles: tuple[Tile, ...]) -> Mapping[Tile, tuple[Tile, ...]]:
    by_face: dict[Tile, tuple[Tile, ...]] = {}
    for tile in sorted(tiles, key=lambda tile: (_looseness(borders, tile), tile)):
        by_face[tile.face] = (*by_face.get(tile.face, ()), tile)
    return by_face


@lru_cache(maxsize=8192)
def _looseness(borders: tuple[Border, ...], tile: Tile) -> tuple[int, int]:
    return looseness(tuple(map(_meeting, tile.sides, borders)))


class Option(NamedTuple):
    """A legal move, with the turn that its effects depend on."""

    turn: Turn
    move: Move

    @property
    def effects(self) -> tuple[Effect, ...]:
        return self.turn.variant.effects(self.turn, self.move)

    @property
    def erases(self) -> bool:
        return Erases in map(type, self.effects)

    @property
    def fills(self) -> dict[Space, Tile]:
        return {space: tile for effect in self.effects for space, tile in effect.fills().items()}

    @property
    def carries_on(self) -> bool:
        """Whether the move is a die that extends one of the expansion's shapes, by a non-route side."""
        move = self.move
        if not isinstance(move, Draw) or move.tile.face not in self.turn.dice:
            return False
        borders = zip(move.tile.sides, self.turn.board.facing(move.space), strict=True)
        return any(own == met and own not in (BLANK, *ROUTES) for own, met in borders)

    @property
    def space(self) -> Space | None:
        return self.move.space if isinstance(self.move, Draw) else None


@dataclass(frozen=True, slots=True)
class Group:
    """The legal moves of one kind, and how a panel offers them."""

    turn: Turn
    kind: str
    moves: tuple[Move, ...]
    title: str | None
    """The name of the button that opens it, or None if its moves are offered straight away."""
    prompt: str
    """What the panel tells the player to do while the group is open."""
    by_space: bool
    """Whether a player picks a space and then a tile, rather than a whole move at once."""

    @property
    def options(self) -> list[Option]:
        return [Option(self.turn, move) for move in self.moves]

    def on(self, space: Space | None) -> list[Option]:
        return [Option(self.turn, m) for m in self.moves if isinstance(m, Draw) and m.space == space]

    @property
    def spaces(self) -> frozenset[Space]:
        return frozenset([move.space for move in self.moves if isinstance(move, Draw)])


def menu(turn: Turn) -> dict[str, Group]:
    """Group the legal moves by kind: dice, specials, then the expansion's. A group may be empty."""
    variant = turn.variant
    titles = {DIE: None, SPECIAL: _SPECIAL, **variant.extra_moves}
    prompts = {DIE: _PICK_A_SPACE, SPECIAL: _PICK_FOR_A_SPECIAL, **variant.prompts}
    moves: dict[str, list[Move]] = defaultdict(list, {kind: [] for kind in (*titles, *prompts)})
    for move in turn.legal_moves():
        moves[move.kind].append(move)
    rolled = {DIE, SPECIAL, *(FACES[die].kind for die in turn.roll.dice)}
    return {
        kind: Group(turn, kind, (*found,), titles.get(kind), prompts.get(kind, _PICK_A_SPACE), kind in rolled)
        for kind, found in moves.items()
    }
