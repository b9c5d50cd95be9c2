"""The engine's own board must agree with `rules` on every move and every score."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.ai.engine.bridge import board_position, draw_of, roll_numbers, turn_position
from bot.ai.engine.jit import compiled
from bot.ai.engine.moves import MAX_OPENINGS, MOVE_NUMBERS, end_turn, list_moves, make_move, open_round
from bot.ai.engine.position import POSITION, points
from rules import VARIANTS, Aim, Draw, Longest, Shield, Turn, score

pytestmark = pytest.mark.slow

BOARD_FIELDS = (
    "tile",
    "craters",
    "mark",
    "held",
    "route_dice",
    "specials_left",
    "special_spent",
    "lava_owed",
)


@compiled
def step(position, move, moves):
    if move >= 0:
        make_move(position, move)
    position.move_count = 0
    count, may_end, _ = list_moves(position, moves)
    return count, may_end, points(position)


@compiled
def next_round(position, roll, openings):
    end_turn(position)
    return open_round(position, roll, openings)


def state(position):
    return [position[field].tolist() for field in BOARD_FIELDS]


def starts_of(turn):
    chosen = [turn.play(move) for move in turn.legal_moves() if isinstance(move, Aim | Shield)]
    return chosen if Aim(0) in turn.legal_moves() else [turn, *chosen]


@pytest.mark.parametrize("longest", Longest)
@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
@settings(max_examples=25, derandomize=True, deadline=None, database=None)
@given(source=st.randoms(use_true_random=True), snug=st.booleans())
def test_moves_and_scores_equal_the_rules(variant, longest, source, snug):
    board = variant.new_board()
    position = board_position(board, variant, longest, 0)[0]
    numbers = np.zeros(MOVE_NUMBERS, np.int64)
    for round in range(1, variant.rounds + 1):
        roll = variant.roll(source)
        starts = starts_of(Turn.open(variant, board, round, roll))
        openings = np.zeros(MAX_OPENINGS, POSITION)
        openings = openings[: next_round(position, roll_numbers(roll), openings)]
        assert [state(p) for p in openings] == [state(turn_position(t, longest)[0]) for t in starts]
        chosen = source.randrange(len(starts)) if source.random() < 0.3 else 0
        turn, position, move = starts[chosen], openings[chosen], -1
        while True:
            count, may_end, total = step(position, move, numbers)
            draws = {draw_of(int(number)): int(number) for number in numbers[:count]}
            assert len(draws) == count
            assert set(draws) == {legal for legal in turn.legal_moves() if isinstance(legal, Draw)}
            assert may_end == (turn.unfinished() is None)
            assert total == score(turn.board, variant, longest).total
            if not draws or (may_end and source.random() < 0.7):
                break
            kind = source.choice(["die"] * 12 + ["special", "volcano"] + ["river", "lake"] * 4)
            tries = source.choices([draw for draw in draws if draw.kind == kind] or list(draws), k=30)
            # Snug moves make the rings, big networks and closed lakes that random ones seldom do.
            draw = max(tries, key=lambda draw: snugness(turn.board, draw)) if snug else tries[0]
            turn, move = turn.play(draw), draws[draw]
        board = turn.board


def snugness(board, draw):
    pairs = zip(draw.tile.sides, board.facing(draw.space), strict=True)
    return sum(own == met != "." for own, met in pairs)
