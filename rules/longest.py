"""The longest highway and the longest railway.

Trying every line is exponential on a board full of junctions. So this sweeps the spaces in reading
order and keeps only the best drawing for each *frontier*: how the pieces of line drawn so far cross
into the spaces still to come.

    column    0   1   2   3   4   5   6
            +---+---+---+---+---+---+---+
            |   |   |   |   |   |   |   |      swept
            +---+---+---+=4=+=5=+=6=+=7=+
            |   |   |   3 * |   |   |   |      * is the next space
            +=0=+=1=+=2=+---+---+---+---+
            |   |   |   |   |   |   |   |      still to come

A frontier has eight slots of two bits, one for each numbered border. At column c, slot c is the border to
the west and slot c + 1 the border to the north; after that space they are south and east. A slot holds
nothing, one end of a piece that crosses twice, or a piece whose other end is an end of the whole line:

        +-----------+
        |   +---+   |   o
    ====|===|===|===|===|====      pieces never cross, so they pair off like brackets
        (   (   )   )  end
"""

from collections import Counter
from enum import StrEnum

from rules.board import NEIGHBOURS, SIZE, SPACES, Board, Space
from rules.tiles import Side


class Longest(StrEnum):
    CLASSIC = "classic"
    """A line passes each space once."""
    REVISIT = "revisit"
    """A line crosses each border once."""


_OPEN, _CLOSE, _END = 1, 2, 3
_PAIR = _OPEN | _CLOSE << 2
_WHOLE, _DEAD = -1, -2
# A drawing is one integer, so that max() compares lengths: a bit for each border, and their count above.
_ONE_BORDER = 1 << 2 * len(SPACES)


def longest_route(board: Board, kind: str, rule: Longest) -> tuple[Space, ...]:
    """The spaces along the longest line of one kind, in order. Its length is its score.

    Sides of one kind always join across a tile, so only the borders matter.
    """
    sides = {space: tile.sides for space, tile in board.drawn() if kind in tile.sides}
    east, south = (
        {
            space
            for space, own in sides.items()
            if (other := NEIGHBOURS[space][side]) in sides and own[side] == sides[other][side ^ 2] == kind
        }
        for side in (Side.EAST, Side.SOUTH)
    )
    # Frontiers multiply with the borders that they cross, so sweep the way that crosses fewer.
    flipped = set(map(_flip, east))
    if _effort(flipped) < _effort(south):
        line = tuple(map(_flip, _search(set(map(_flip, south)), flipped, rule)))
    else:
        line = _search(east, south, rule)
    return line or tuple(sides)[:1]


def _flip(space: Space) -> Space:
    return SPACES[space.column * SIZE + space.row]


def _effort(south: set[Space]) -> int:
    return sum(3**crossings for crossings in Counter(space.row for space in south).values())


def _search(east: set[Space], south: set[Space], rule: Longest) -> tuple[Space, ...]:
    """The longest line, given the spaces that join their eastern and their southern neighbour."""
    best, drawings = 0, {0: 0}
    for space in SPACES:
        if joins := (space in east) + (space in south) + (space - 1 in east) + (space - SIZE in south):
            drawings = _sweep(
                drawings,
                2 * space.column,
                _ONE_BORDER | 1 << 2 * space if space in south else 0,
                _ONE_BORDER | 2 << 2 * space if space in east else 0,
                _ending_on(joins, rule),
                rule == Longest.REVISIT,
            )
            best = max(best, drawings.pop(_WHOLE, 0))
            drawings.pop(_DEAD, None)
        if space.column == SIZE - 1:
            drawings = {frontier << 2: drawing for frontier, drawing in drawings.items()}
    return _walk(best) if best else ()


def _ending_on(joins: int, rule: Longest) -> int:
    """How many borders of a space a longest line uses if it ends there, or 0 if it never does.

    Under revisit it uses them all, since otherwise it could go on. A closed line needs no ends.
    """
    return 1 if rule == Longest.CLASSIC else joins * (joins % 2)


def _sweep(
    drawings: dict[int, int], at: int, south: int, east: int, ending: int, revisit: bool
) -> dict[int, int]:
    """Extend every drawing over one space. `south` and `east` add that border, or are 0 if it is shut."""
    both = south + east if south and east else 0
    exits = [(border, shift) for border, shift in ((south, at), (east, at + 2)) if border]
    # A drawing that does not enter the space may leave it empty.
    after = {frontier: drawing for frontier, drawing in drawings.items() if not frontier >> at & 15}
    held = after.get

    def keep(frontier: int, drawing: int) -> None:
        if held(frontier, -1) < drawing:
            after[frontier] = drawing

    def start(frontier: int, drawing: int) -> None:
        if _may_end(frontier):
            for border, shift in exits:
                keep(frontier | _END << shift, drawing + border)

    for frontier, drawing in drawings.items():
        west, north = frontier >> at & 3, frontier >> at + 2 & 3
        if west and north:
            keep(joined := _join(frontier, at, west, north, revisit), drawing)
            if revisit and both:
                keep(frontier, drawing + both)
                if joined >= 0:
                    keep(joined | _PAIR << at, drawing + both)
            elif ending == 3:
                if joined >= 0:
                    start(joined, drawing)
                # The line's two ends can be swapped at a junction, so stopping one of the two will do.
                if (stopped := _stop(frontier, at, west)) >= 0:
                    piece = stopped >> at + 2 & 3
                    for border, shift in exits:
                        keep(stopped ^ piece << at + 2 | piece << shift, drawing + border)
        elif piece := west or north:
            slot = at if west else at + 2
            for border, shift in exits:
                keep(frontier ^ piece << slot | piece << shift, drawing + border)
            if ending == 1:
                keep(_stop(frontier, slot, piece), drawing)
            elif ending == 3 and both:
                if (stopped := _stop(frontier, slot, piece)) >= 0:
                    keep(stopped | _PAIR << at, drawing + both)
                if _may_end(frontier):
                    keep(frontier ^ piece << slot | (piece | _END << 2) << at, drawing + both)
        else:
            if both:
                keep(frontier | _PAIR << at, drawing + both)
            if ending == 1:
                start(frontier, drawing)
    return after


def _may_end(frontier: int) -> bool:
    ends = frontier & frontier >> 1 & 0x5555
    return not ends & ends - 1


def _partner(frontier: int, slot: int, piece: int) -> int:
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


def _join(frontier: int, at: int, west: int, north: int, revisit: bool) -> int:
    """Join the two pieces that enter a space."""
    rest = frontier & ~(15 << at)
    if west == north == _END:
        return _DEAD if rest else _WHOLE
    if west == _END:
        return rest | _END << _partner(frontier, at + 2, north)
    if north == _END:
        return rest | _END << _partner(frontier, at, west)
    if west == north:
        return rest ^ 3 << _partner(frontier, at + 2 if west == _OPEN else at, west)
    if west == _CLOSE:
        return rest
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
