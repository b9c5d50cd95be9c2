import re
from dataclasses import replace
from random import Random

import pytest

from render import describe_board, describe_turn
from rules import BASE, LAVA, METEOR, Board, Space, Tile, Turn, read_moves
from rules.board import SPACES
from rules.expansions.meteor import CRATER
from rules.scoring import errors
from rules.tiles import FACES
from tests.support.positions import EVERY_VARIANT, game


def assert_complete(text, board):
    assert len(text) <= 3800
    assert all(f"{space} {tile.name}" in text for space, tile in board.drawn())
    assert "Free exits: " in text
    assert text.endswith(".")
    assert not re.search(r"[*_`#>|~]", text)


def test_a_turn_reads_as_plain_sentences():
    roll = BASE.read_roll(["H.H.", "HH..", "R.R.", "HR.."])
    turn = Turn.open(BASE, Board(), 1, roll).play_all(read_moves("B1 H.H., B2 H..R"))
    lines = describe_turn(turn).splitlines()
    assert lines[0] == "Dice left: highway curve (HH..), straight railway (R.R.)."
    assert lines[1].startswith("Specials left: 3 of 3, from highway crossing (HHHH), ")
    assert lines[2:6] == [
        "Drawn this round: B1, B2.",
        "Row 1: B1 straight highway north-south.",
        "Row 2: B2 curved station, highway north, railway west.",
        "Open ends: railway from B2 to A2.",
    ]
    assert "railway north of D1" in lines[-1]
    assert "B1" not in lines[-1]


@pytest.mark.parametrize("variant", EVERY_VARIANT, ids=repr)
@pytest.mark.parametrize("seed", range(3))
def test_every_turn_of_a_game_is_described_in_full(variant, seed):
    for done in game(variant, seed):
        assert_complete(describe_board(done.board, variant), done.board)
        for turn in (done.rewound(), done):
            text = describe_turn(turn)
            assert_complete(text, turn.board)
            assert all(note in text for note in variant.notes(turn))
            assert all(die.name in text.splitlines()[0] for die in turn.dice)
            for space, side in errors(turn.board, variant.awards(turn.board)):
                assert f"from {space} to {space.neighbour(side)}" in text


def test_every_orientation_has_its_own_words():
    texts = {describe_board(Board().with_tile(Space(0), tile), LAVA).splitlines()[2] for tile in FACES}
    assert len(texts) == len(FACES)


def test_a_meteor_board_names_the_latest_hit_and_the_ends_that_score():
    board = Board().with_tile(Space.named("D1"), Tile("R.R.")).with_tile(Space.named("D2"), CRATER)
    text = describe_board(replace(board, mark=Space.named("D2")), METEOR)
    assert "Open ends: none.\nEnds that score: railway from D1 to D2." in text
    assert text.endswith("The latest meteor hit D2.")


@pytest.mark.parametrize("variant", EVERY_VARIANT, ids=repr)
def test_a_board_fuller_than_any_game_allows_is_never_cut_short(variant):
    source = Random(1)
    wordiest = sorted((tile for tile in FACES if not tile.is_special), key=lambda t: -len(t.name + t.layout))
    for _ in range(20):
        board = Board(tuple(source.choice(wordiest[:12]) for _ in SPACES))
        assert_complete(describe_board(board, variant), board)
        turn = Turn.open(variant, board, 6, variant.roll(source))
        assert_complete(describe_turn(turn), turn.board)
