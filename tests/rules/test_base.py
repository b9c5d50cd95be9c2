from collections import Counter
from random import Random

import pytest

from rules import BASE, Board, IllegalMove, Longest, Score, read_record, score
from rules.game import places
from rules.scoring import NETWORK_POINTS
from rules.tiles import OVERPASS, SPECIALS, Tile
from tests.support.play import board_of, filled, turn_of

DICE = "H.H. HH.. RRR. HRHRo"


def test_dice_show_their_faces_evenly():
    source = Random(1)
    rolls = [BASE.roll(source).dice for _ in range(3000)]
    routes = Counter(str(die) for dice in rolls for die in dice[:3])
    stations = Counter(str(dice[3]) for dice in rolls)
    assert set(routes) == {"H.H.", "HH..", "HHH.", "R.R.", "RR..", "RRR."}
    assert set(stations) == {"HRHRo", "H.R.", "HR.."}
    assert all(1350 < n < 1650 for n in routes.values()) and all(900 < n < 1100 for n in stations.values())


def test_tiles_turn_and_mirror():
    assert len(Tile("HR..").orientations) == 8
    assert {str(way) for way in OVERPASS.orientations} == {"HRHRo", "RHRHo"}
    assert [len(special.orientations) for special in SPECIALS] == [1, 1, 4, 4, 4, 2]


@pytest.mark.parametrize(
    ("moves", "words"),
    [
        ("D4 H.H.", "joins nothing.*fits on B1, F1, A4, G4, B7, F7"),
        ("B1 .H.H", "joins nothing.*On B1 the straight highway fits as H.H."),
        ("D1 H.H.", "highway against the railway exit, on its north side"),
        ("B1 H.H., B2 RRR.", "railway against the highway on B1, on its north side"),
        ("B1 H.H., B1 HH..", "B1 already holds a straight highway"),
        ("B1 H.H., F1 H.H.", "already drawn.*Still to draw: highway curve"),
        ("D1 R.R.", "was not rolled"),
        ("B1 HHHH, D1 RRRR", "second special this round"),
        ("F6 volcano", "Lava expansion"),
        ("B1 HLH.", "Lava expansion"),
        ("meteor N", "Meteor expansion"),
        ("shield HHHH", "Meteor expansion"),
        ("resign, B1 H.H.", "after resign"),
    ],
)
def test_a_refusal_names_the_rule(moves, words):
    with pytest.raises(IllegalMove, match=words):
        turn_of(DICE, moves)


def test_specials_come_once_each_and_three_a_game():
    one = Board().crossing_off(Tile("HHHH"))
    with pytest.raises(IllegalMove, match="only once a game"):
        turn_of(DICE, "B1 HHHH", board=one)
    three = one.crossing_off(Tile("RRRR")).crossing_off(Tile("HHRR"))
    with pytest.raises(IllegalMove, match="fourth special"):
        turn_of(DICE, "B1 HRHR", board=three)


def test_a_route_may_face_a_blank_side_and_a_blank_side_an_exit():
    turn = turn_of("HH.. HH.. H.H. H.R.", "B1 HH.., C1 .H.H, D1 ..HH")
    assert len(turn.moves) == 3


def test_ruling_a_turn_ends_once_no_die_fits_and_no_special_is_forced():
    board = filled("H.H.", but="B4")
    turn = turn_of("RRR. RR.. R.R. HR..", board=board)
    assert "curved station" in turn.unfinished()
    stuck = turn_of("RRR. RR.. R.R. H.R.", board=board)
    assert stuck.unfinished() is None
    assert {move.kind for move in stuck.legal_moves()} == {"special"}


def test_ruling_no_order_need_fit_all_four():
    board = filled(".H.H", but="D1 D2", start=board_of("C1 H.H., E1 H.H., C2 H.H., E2 H.H."))
    dice = "R.R. RR.. H.H. HRHRo"
    assert "railway curve still fits" in turn_of(dice, "D1 R.R.", board=board).unfinished()
    assert turn_of(dice, "D1 RR..", board=board).unfinished() is None


def test_ruling_a_ring_of_four_scores_4_classic_and_5_revisit():
    ring = board_of("C3 .HH., D3 ..HH, D4 H..H, C4 HH..")
    assert [score(ring, BASE, rule).highway for rule in Longest] == [4, 5]


def test_an_overpass_serves_both_routes_and_joins_neither():
    crossing = "B1 H.H., A2 .R.R, B2 HRHR"
    assert score(board_of(crossing + "o"), BASE) == Score(0, 2, 2, 0, 0, 2)
    assert score(board_of(crossing), BASE) == Score(4, 2, 2, 0, 0, 2)


def test_the_rim_and_unused_exits_are_no_errors():
    assert score(board_of("B1 HH.., C1 H..H"), BASE) == Score(0, 2, 0, 0, 0, 0)
    assert score(Board(), BASE).total == 0


def test_network_points():
    assert NETWORK_POINTS[2:] == (4, 8, 12, 16, 20, 24, 28, 32, 36, 40, 45)
    exits = "D1 RHHH, D7 HHRH, A2 HHHR, A6 HHHR, G2 HRHH, G6 HRHH"
    assert score(filled("HHHH", start=board_of(exits)), BASE) == Score(45, 49, 1, 9, 0, 0)


def test_a_tie_goes_to_fewest_errors_and_is_otherwise_shared():
    clean, messy, low = Score(20, 0, 0, 0, 0, 1), Score(24, 0, 0, 0, 0, 5), Score(4, 0, 0, 0, 0, 0)
    assert places([messy, clean, low, clean]) == (3, 1, 4, 1)


def test_each_space_shows_its_round():
    board = read_record(
        "round 1: H.H. H.H. H.H. H.R.\n1: B1 H.H. B2 H.H. B3 H.H. B4 H.R.\n"
        "round 2: R.R. R.R. R.R. H.R.\n1: B5 R.R. B6 R.R. B7 R.H. D1 R.R."
    ).board(0)
    assert [board.rounds[1 + 7 * row] for row in range(7)] == [1, 1, 1, 1, 2, 2, 2]
