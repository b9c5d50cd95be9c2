"""The score of a board, and everything on the board that it comes from."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from rules.board import CENTRE, EXITS, NEIGHBOURS, Board, Space
from rules.longest import Longest, longest_route
from rules.tiles import BLANK, HIGHWAY, RAILWAY, SIDE_KINDS, SIDES, Side, joined_sides
from rules.variant import Award, Variant

NETWORK_POINTS = (0, 0, 4, 8, 12, 16, 20, 24, 28, 32, 36, 40, 45)
End = tuple[Space, Side]


@dataclass(frozen=True, slots=True)
class Score:
    exits: int
    highway: int
    railway: int
    centre: int
    expansion: int
    errors: int
    """How many errors there are. Each costs a point."""

    @property
    def total(self) -> int:
        return self.exits + self.highway + self.railway + self.centre + self.expansion - self.errors


@dataclass(frozen=True, slots=True)
class Network:
    exits: tuple[End, ...]
    spaces: frozenset[Space]

    @property
    def points(self) -> int:
        return NETWORK_POINTS[len(self.exits)]


@dataclass(frozen=True, slots=True)
class Survey:
    """Where each point comes from, so that a picture can show it."""

    networks: tuple[Network, ...]
    """The networks that reach an exit."""
    highway: tuple[Space, ...]
    railway: tuple[Space, ...]
    centre: tuple[Space, ...]
    awards: tuple[Award, ...]
    errors: tuple[End, ...]

    @property
    def score(self) -> Score:
        return Score(
            exits=sum(network.points for network in self.networks),
            highway=len(self.highway),
            railway=len(self.railway),
            centre=len(self.centre),
            expansion=sum(award.points for award in self.awards),
            errors=len(self.errors),
        )


def survey(board: Board, variant: Variant, longest: Longest) -> Survey:
    awards, open_ends = awards_and_errors(board, variant)
    return Survey(
        networks=tuple(networks(board)),
        highway=longest_route(board, HIGHWAY, longest),
        railway=longest_route(board, RAILWAY, longest),
        centre=tuple(space for space in sorted(CENTRE) if board.tiles[space]),
        awards=awards,
        errors=open_ends,
    )


def score(board: Board, variant: Variant, longest: Longest = Longest.CLASSIC) -> Score:
    return survey(board, variant, longest).score


@lru_cache(maxsize=256)  # A board is scored and then drawn, at each of the two taps that place a tile.
def awards_and_errors(board: Board, variant: Variant) -> tuple[tuple[Award, ...], tuple[End, ...]]:
    awards = variant.awards(board)
    return awards, errors(board, awards)


def errors(board: Board, awards: Sequence[Award]) -> tuple[End, ...]:
    """The ends that meet neither a side of their own kind nor the rim, and earn no award."""
    rewarded = {(award.spaces[0], award.side) for award in awards}
    return tuple(
        (space, side)
        for space, tile in board.drawn()
        for side, own, other in _inner_ends(tile.sides, space)
        if not (met := board.tiles[other]) or met.sides[side ^ 2] != own
        if (space, side) not in rewarded
    )


@lru_cache(maxsize=4096)
def _inner_ends(sides: str, space: Space) -> tuple[tuple[Side, str, Space], ...]:
    """The sides that are errors unless met, each with its kind and the space that it faces."""
    return tuple(
        (side, own, other)
        for side, own, other in zip(SIDES, sides, NEIGHBOURS[space], strict=True)
        if own != BLANK and other is not None and not SIDE_KINDS[own].may_stay_open
    )


def networks(board: Board) -> Iterator[Network]:
    """Yield each network of routes that reaches an exit."""
    seen: set[End] = set()
    for first, kind in EXITS.items():
        todo, exits, spaces = [(first, kind)], [], set()
        while todo:
            (space, entry), kind = todo.pop()
            tile = board.tiles[space]
            if not tile or tile.sides[entry] != kind or (space, entry) in seen:
                continue
            spaces.add(space)
            for side in joined_sides(tile, kind):
                seen.add((space, side))
                if (other := space.neighbour(side)) is not None:
                    todo.append(((other, side.opposite), tile.sides[side]))
                elif EXITS.get((space, side)) == tile.sides[side]:
                    exits.append((space, side))
        if exits:
            yield Network(tuple(sorted(exits)), frozenset(spaces))
