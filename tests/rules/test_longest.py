from itertools import pairwise
from random import Random

import pytest

from rules import Board, Longest, Tile
from rules.board import SPACES
from rules.longest import longest_route


def borders(board, space):
    sides, facing = board.tiles[space].sides, board.facing(space)
    return [n for side in range(4) if (n := space.neighbour(side)) and sides[side] == facing[side] == "H"]


def by_trying_every_line(board, rule):
    def go(space, used):
        steps = [(n, n if rule == "classic" else frozenset((space, n))) for n in borders(board, space)]
        return 1 + max((go(n, used | {step}) for n, step in steps if step not in used), default=0)

    return max((go(space, {space}) for space, tile in board.drawn() if "H" in tile.sides), default=0)


@pytest.mark.slow
@pytest.mark.parametrize("rule", Longest)
def test_the_sweep_agrees_with_trying_every_line(rule):
    source = Random(7)
    for _ in range(400):
        width, height = source.choice([(3, 3), (4, 3), (3, 4), (7, 2), (2, 6), (5, 4), (7, 7)])
        density = {9: 0.95, 12: 0.9, 14: 0.85, 20: 0.8, 49: 0.65}[width * height]
        left, top = source.randint(0, 7 - width), source.randint(0, 7 - height)
        board = Board()
        for space in SPACES:
            if left <= space.column < left + width and top <= space.row < top + height:
                sides = "".join("H" if source.random() < density else "." for _ in range(4))
                board = board.with_tile(space, Tile(sides))
        line = longest_route(board, "H", rule)
        assert len(line) == by_trying_every_line(board, rule)
        assert all(b in borders(board, a) for a, b in pairwise(line))
        assert len({frozenset(step) for step in pairwise(line)}) == len(line) - 1
        assert rule == "revisit" or len(set(line)) == len(line)


@pytest.mark.parametrize(
    ("drawn", "length"),
    [
        ("B2 .HH. C2 ..HH B3 HH.. C3 H..H", 5),
        ("B2 .HH. C2 ..HH B3 HH.. C3 HHHH D3 ..HH C4 HH.. D4 H..H", 9),
        ("A2 .H.H B2 .HHH C2 ..HH B3 HH.. C3 H..H", 6),
        ("A1 .HH. B1 .HHH C1 ..HH A2 HH.. B2 HH.H C2 H..H", 8),
    ],
    ids=["ring", "figure of eight", "ring with a tail", "ring with a chord"],
)
def test_under_revisit_a_line_may_end_where_it_has_already_been(drawn, length):
    board, words = Board(), drawn.split()
    for name, sides in zip(words[::2], words[1::2], strict=True):
        board = board.with_tile(next(space for space in SPACES if str(space) == name), Tile(sides))
    assert len(longest_route(board, "H", Longest.REVISIT)) == length
