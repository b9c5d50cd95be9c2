"""The longest highway and the longest railway.

Trying every line is exponential on a board full of junctions. So this sweeps the spaces in reading
order and keeps only the best drawing for each *frontier*: how the pieces of line drawn so far cross
into the spaces still to come.

            +---+---+---+---+---+---+---+
            |   |   |   |   |   |   |   |      swept
            +---+---+---+=1=+=2=+=3=+=4=+
            |   |   |   0 * |   |   |   |      * is the next space
            +=5=+=6=+=7=+---+---+---+---+
            |   |   |   |   |   |   |   |      still to come

A frontier has eight slots of two bits, one for each numbered border. They are counted round from the next
space, so the ways on from a frontier are the same everywhere, and are worked out once. A slot holds nothing,
one end of a piece that crosses twice, or a piece whose other end is an end of the whole line:

        +-----------+
        |   +---+   |   o
    ====|===|===|===|===|====      pieces never cross, so they pair off like brackets
        (   (   )   )  end
"""

from collections import Counter
from collections.abc import Callable, Iterator, Set
from enum import StrEnum
from functools import cache, lru_cache

from rules.board import NEIGHBOURS, SIZE, SPACES, Board, Space
from rules.tiles import Side


class Longest(StrEnum):
    """The rule by which a longest route is measured."""

    CLASSIC = "classic"
    """A line passes each space at most once."""
    REVISIT = "revisit"
    """A line may pass a space again, but crosses each border at most once."""


_OPEN, _CLOSE, _END = 1, 2, 3
_PAIR = _OPEN | _CLOSE << 2
_WHOLE, _DEAD = -1, -2
_SOUTH, _EAST, _BOTH = 1, 2, 3
# A drawing is one integer, so that max() compares lengths: a bit for each border, and their count above.
_ONE_BORDER = 1 << 2 * len(SPACES)

_Step = tuple[int, int]
"""The frontier after a space, and the borders that are drawn out of it."""


def longest_route(board: Board, kind: str, rule: Longest) -> tuple[Space, ...]:
    """The spaces along the longest line of one kind, in order. Its length is its score.

    Sides of one kind always join across a tile, so only the borders matter.
    """
    sides = {space: tile.sides for space, tile in board.drawn() if kind in tile.sides}
    east, south = (
        frozenset(
            [
                space
                for space, own in sides.items()
                if own[side] == kind
                and (other := NEIGHBOURS[space][side]) in sides
                and sides[other][side ^ 2] == kind
            ]
        )
        for side in (Side.EAST, Side.SOUTH)
    )
    return _line(east, south, rule) or tuple(sides)[:1]


@lru_cache(maxsize=256)  # Most moves leave the borders of one kind as they were.
def _line(east: Set[Space], south: Set[Space], rule: Longest) -> tuple[Space, ...]:
    """Find the longest line, sweeping by rows or by columns, whichever has fewer frontiers."""
    flipped = set(map(_flip, east))
    if _effort(flipped) < _effort(south):
        return tuple(map(_flip, _search(set(map(_flip, south)), flipped, rule)))
    return _search(east, south, rule)


def _flip(space: Space) -> Space:
    """Swap a space's row and column."""
    return SPACES[space % SIZE * SIZE + space // SIZE]


def _effort(south: Set[Space]) -> int:
    """Estimate the frontiers of a sweep by rows, which multiply with the borders that they cross."""
    return sum(3**crossings for crossings in Counter(space.row for space in south).values())


def _search(east: Set[Space], south: Set[Space], rule: Longest) -> tuple[Space, ...]:
    """The longest line, given the spaces that join their eastern and their southern neighbour."""
    best, drawings = 0, {0: 0}
    for space in SPACES:
        joins = (space in east) + (space in south) + (space - 1 in east) + (space - SIZE in south)
        if joins or len(drawings) > 1:
            down = _ONE_BORDER | _SOUTH << 2 * space if space in south else None
            across = _ONE_BORDER | _EAST << 2 * space if space in east else None
            borders = (0, down, across, down and across and down + across)
            drawings = _sweep(drawings, _table(_ending_on(joins, rule), rule == Longest.REVISIT), borders)
            best = max(best, drawings.pop(_WHOLE, 0))
    return _walk(best) if best else ()


def _ending_on(joins: int, rule: Longest) -> int:
    """How many borders of a space a longest line uses if it ends there, or 0 if it never does.

    Under revisit it uses them all, since otherwise it could go on. A closed line needs no ends.
    """
    return 1 if rule == Longest.CLASSIC else joins * (joins % 2)


def _sweep(
    drawings: dict[int, int], steps: Callable[[int], tuple[_Step, ...]], borders: tuple[int | None, ...]
) -> dict[int, int]:
    """Extend every drawing over one space. `borders` has what a step adds, or None if its way is shut."""
    after: dict[int, int] = {}
    held = after.get
    for frontier, drawing in drawings.items():
        for onward, drawn in steps(frontier):
            if (added := borders[drawn]) is not None and held(onward, -1) < (longer := drawing + added):
                after[onward] = longer
    return after


@cache
def _table(ending: int, revisit: bool) -> Callable[[int], tuple[_Step, ...]]:
    """A cached function that lists the steps from a frontier over one space."""

    @cache  # There are fewer than 3,000 frontiers.
    def steps(frontier: int) -> tuple[_Step, ...]:
        found = _steps(frontier, ending, revisit)
        return tuple([(_turned(onward), drawn) for onward, drawn in found if onward != _DEAD])

    return steps


def _steps(frontier: int, ending: int, revisit: bool) -> Iterator[_Step]:
    """Yield every way to carry a frontier over one space.

    The space's southern border takes the slot of its western, and its eastern that of its northern.
    """
    west, north = frontier & 3, frontier >> 2 & 3
    if west and north:
        yield (joined := _join(frontier, west, north, revisit)), 0
        if revisit and not ending:
            yield frontier, _BOTH
            if joined >= 0:
                yield joined | _PAIR, _BOTH
        elif ending == 3:
            if joined >= 0:
                yield from _starts(joined)
            # The line's two ends can be swapped at a junction, so stopping one of the two will do.
            if (stopped := _stop(frontier, 0, west)) >= 0:
                yield from _onward(stopped & ~15, stopped >> 2 & 3)
    elif piece := west or north:
        slot, rest = 0 if west else 2, frontier & ~15
        yield from _onward(rest, piece)
        if ending == 1:
            yield _stop(frontier, slot, piece), 0
        elif ending == 3:
            if (stopped := _stop(frontier, slot, piece)) >= 0:
                yield stopped | _PAIR, _BOTH
            if _may_end(frontier):
                yield rest | piece | _END << 2, _BOTH
    else:
        yield frontier, 0
        yield frontier | _PAIR, _BOTH
        if ending == 1:
            yield from _starts(frontier)


def _onward(rest: int, piece: int) -> tuple[_Step, ...]:
    return (rest | piece, _SOUTH), (rest | piece << 2, _EAST)


def _starts(frontier: int) -> tuple[_Step, ...]:
    return _onward(frontier, _END) if _may_end(frontier) else ()


def _turned(frontier: int) -> int:
    """Renumber the slots from the next space. The first goes last, and so closes any pair that it opened."""
    if frontier == _WHOLE:
        return frontier
    if frontier & 3 == _OPEN:
        frontier ^= 3 | 3 << _partner(frontier, 0, _OPEN)
    return frontier >> 2 | (frontier & 3) << 2 * SIZE


def _may_end(frontier: int) -> bool:
    """Whether the line may have another end: the frontier holds fewer than two."""
    ends = frontier & frontier >> 1 & 0x5555
    return not ends & ends - 1


def _partner(frontier: int, slot: int, piece: int) -> int:
    """The slot of the other end of a piece that crosses twice."""
    step, depth = 2 if piece == _OPEN else -2, 1
    while depth:
        slot += step
        other = frontier >> slot & 3
        depth += (other == piece) - (other == 3 - piece)
    return slot


def _stop(frontier: int, slot: int, piece: int) -> int:
    """End the line where one piece enters."""
    rest = frontier ^ piece << slot
    if piece == _END:
        return _DEAD if rest else _WHOLE
    return rest | _END << _partner(frontier, slot, piece) if _may_end(frontier) else _DEAD


def _join(frontier: int, west: int, north: int, revisit: bool) -> int:
    """Join the two pieces that enter a space."""
    rest = frontier & ~15
    if west == north == _END:
        return _DEAD if rest else _WHOLE
    if west == _END:
        return rest | _END << _partner(frontier, 2, north)
    if north == _END:
        return rest | _END << _partner(frontier, 0, west)
    if west == north:  # The first slot never closes a pair.
        return rest ^ 3 << _partner(frontier, 2, north)
    return _WHOLE if revisit and not rest else _DEAD


def _walk(drawing: int) -> tuple[Space, ...]:
    """Put a drawing's borders in order (Hierholzer's method)."""
    links: dict[Space, list[Space]] = {}
    for space in SPACES:
        for bit, step in ((1, SIZE), (2, 1)):
            if drawing >> 2 * space & bit:
                other = SPACES[space + step]
                links.setdefault(space, []).append(other)
                links.setdefault(other, []).append(space)
    stack = [max(links, key=lambda space: len(links[space]) % 2)]
    line = []
    while stack:
        if links[stack[-1]]:
            other = links[stack[-1]].pop()
            links[other].remove(stack[-1])
            stack.append(other)
        else:
            line.append(stack.pop())
    return tuple(line)
