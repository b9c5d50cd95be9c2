import pickle
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import (
    LAKES,
    VARIANTS,
    Aim,
    Draw,
    IllegalMove,
    Longest,
    RulesError,
    Shield,
    Side,
    Turn,
    read_moves,
    read_record,
    score,
)
from rules.board import SPACES, Board
from rules.tiles import FACES, SPECIALS
from tests.support.play import random_record, random_turns

every_variant = pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
seeds = st.integers(0, 2**32)
EVERY_MOVE = [
    *(Draw(space, tile) for space in SPACES for tile in FACES if FACES[tile].kind),
    *map(Aim, Side),
    *map(Shield, SPECIALS),
]


def accepts(turn, move):
    try:
        return bool(turn.play(move))
    except IllegalMove:
        return False


@pytest.mark.slow
@every_variant
@settings(max_examples=12)
@given(seeds, st.integers(1, 6), st.integers(0, 5))
def test_a_move_is_offered_exactly_when_it_is_accepted(variant, seed, rounds, keep):
    turn = random_turns(variant, seed, rounds)[-1].rewound(keep)
    offered = turn.legal_moves()
    assert len(set(offered)) == len(offered)
    assert set(offered) == {move for move in EVERY_MOVE if accepts(turn, move)}


@every_variant
@settings(max_examples=40)
@given(seeds, st.randoms(use_true_random=False))
def test_from_any_position_there_is_a_way_to_end_the_turn(variant, seed, source):
    turn = random_turns(variant, seed)[-1].rewound()
    # Wander through any moves at all, which fills a lava board with volcanoes.
    for _ in range(60):
        moves = turn.legal_moves()
        assert moves or turn.unfinished() is None
        if moves:
            turn = turn.play(source.choice(moves))
    assert turn.unfinished() is None


@settings(max_examples=30)
@given(seeds, st.randoms(use_true_random=False))
def test_no_empty_space_is_ever_left_with_water_on_three_sides(seed, source):
    board = LAKES.new_board()
    for round in range(1, LAKES.rounds + 1):
        turn = Turn.open(LAKES, board, round, LAKES.roll(Random(seed + round)))
        for _ in range(2):
            tries = source.choices([move for move in turn.legal_moves() if move.kind == "lake"], k=20)
            move = max(tries, key=lambda move, turn=turn: len(LAKES.effects(turn, move)))
            foretold = {space for effect in LAKES.effects(turn, move) for space in effect.spaces}
            before, turn = turn.board, turn.play(move)
            assert set(before.empty()) - set(turn.board.empty()) == {move.space, *foretold}
            assert all(turn.board.facing(space).count("W") < 3 for space in turn.board.empty())
        board = turn.board


def moved(board, place, turn):
    other = Board()
    for space, tile in board.drawn():
        other = other.with_tile(SPACES[place(space)], turn(tile))
    return other


@every_variant
@settings(max_examples=30)
@given(seeds, st.sampled_from(Longest))
def test_turning_a_board_half_round_or_mirroring_it_keeps_its_score(variant, seed, longest):
    board = random_turns(variant, seed)[-1].board
    half_round = moved(board, lambda space: 48 - space, lambda tile: tile.turned().turned())
    mirrored = moved(board, lambda space: space.row * 7 + 6 - space.column, lambda tile: tile.mirrored())
    assert score(half_round, variant, longest) == score(board, variant, longest)
    assert score(mirrored, variant, longest) == score(board, variant, longest)


@every_variant
@settings(max_examples=30)
@given(seeds, st.integers(1, 6), st.text(max_size=32), st.sampled_from(Longest))
def test_records_round_trip(variant, seed, rounds, name, longest):
    record = random_record(variant, seed, rounds, name, longest)
    tidied = replace(record, names=(" ".join(name.split()) or "Player 1",))
    assert read_record(str(record)) == tidied
    assert pickle.loads(pickle.dumps(record)) == record


PIECES = [
    *"HRLVW~.-—o,:;`#*\n 17BD",
    "round 1:",
    "player 2:",
    "1:",
    "variant: ",
    "lava",
    "meteor",
    "shield",
    "resign",
]


@settings(max_examples=400)
@given(st.text() | st.binary() | st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_text_parses_or_gives_a_clear_error(text):
    for read in (read_record, read_moves)[: 1 + isinstance(text, str)]:
        try:
            read(text)
        except RulesError as error:
            assert 10 < len(str(error)) < 500 and str(error).isprintable()


@every_variant
@settings(max_examples=60)
@given(seeds, st.integers(0, 400), st.integers(0, 6), st.sampled_from(PIECES))
def test_a_damaged_record_is_scored_or_refused_by_line(variant, seed, at, cut, piece):
    text = str(random_record(variant, seed, 3))
    try:
        record = read_record(text[:at] + piece + text[at + cut :])
    except RulesError as error:
        assert str(error).startswith("line ")
    else:
        assert read_record(str(record)).score(0) == record.score(0)
