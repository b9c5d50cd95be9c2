import pytest

from rules import BASE, IllegalMove, Malformed, Score, read_moves, read_record, score
from rules.expansions.rivers import RIVERS, best_river
from tests.support.play import board_of, filled, turn_of

DICE = "H.H. H.H. R.R. H.R. VV.. VHVH"
ROUTES = "B1 H.H., B2 H.H., D1 R.R., D2 R.H."


def turn(moves="", board=None):
    return turn_of(DICE, moves, RIVERS, board)


def scored(tiles):
    return score(board_of(tiles), RIVERS)


@pytest.mark.parametrize("rivers", ["", ", F4 VV..", ", F4 VV.., F3 VHVH"])
def test_river_dice_are_optional_and_route_dice_are_not(rivers):
    assert turn(ROUTES + rivers).unfinished() is None
    assert "must be drawn" in turn("B1 H.H." + rivers).unfinished()


def test_a_river_die_goes_on_any_empty_space():
    assert len({move.space for move in turn().legal_moves() if move.kind == "river"}) == 49


@pytest.mark.parametrize(
    ("moves", "words"),
    [
        ("B1 VV..", "river against the highway exit"),
        ("D1 VV..", "river against the railway exit"),
        ("B1 H.H., B2 VV..", "river against the highway on B1"),
        ("D2 VV.., D1 R.R.", "railway against the river on D2"),
        ("D4 V.V.", "was not rolled"),
        ("D4 WW..", "Lakes expansion"),
    ],
)
def test_a_refusal_names_the_rule(moves, words):
    with pytest.raises(IllegalMove, match=words):
        turn(moves)


def test_another_variant_refuses_a_river():
    with pytest.raises(IllegalMove, match="Rivers expansion"):
        turn_of("H.H. H.H. R.R. H.R.", "D4 VV..", BASE)


def test_a_river_from_rim_to_rim_scores_3_more():
    assert scored("A1 VV.., B1 HVHV, C1 V..V") == Score(0, 1, 0, 0, 3 + 3, 1)
    assert scored("A1 VV.., B1 HVHV, C1 ..VV") == Score(0, 1, 0, 0, 3, 2)


def test_the_best_total_scores_and_not_the_longest_river():
    assert scored("C4 .V.V, D4 .V.V, E4 .V.V, G7 .VV.").expansion == 4


def test_a_river_is_listed_along_its_course():
    river = best_river(board_of("C1 ..VV, C2 VV.., D2 V..V, D1 .VV., E1 V..V, B1 .V.V"))
    assert " ".join(map(str, river.spaces)) == "E1 D1 D2 C2 C1 B1"


def test_ruling_a_bridge_needs_no_neighbour_and_its_route_is_ordinary():
    assert score(turn("D4 HVHV, D5 H.H.").board, RIVERS).highway == 2
    assert scored("B1 H.H., B2 HVHV, B3 H.H.") == Score(0, 3, 0, 0, 1, 3)
    assert scored("B1 H.H., B2 HVHV, B3 H.H., B4 H..H, A4 .H.H").exits == 4
    with pytest.raises(IllegalMove, match="highway never meets a railway"):
        turn("D1 HVHV")


def test_a_river_joins_no_networks():
    assert scored("B1 HVHV, C1 .V.V, D1 RVRV").exits == 0


def test_ruling_a_river_may_face_a_blank_side_and_anchors_nothing():
    assert score(turn("B1 H.H., C1 V..V").board, RIVERS).errors == 2
    with pytest.raises(IllegalMove, match="joins nothing"):
        turn("D4 VV.., E4 H.H.")


def test_ruling_a_ring_has_no_bonus_and_a_bend_in_a_corner_has():
    assert scored("C3 .VV., D3 ..VV, C4 VV.., D4 V..V") == Score(0, 0, 0, 4, 4, 0)
    assert scored("A1 V..V") == Score(0, 0, 0, 0, 4, 0)


def test_ruling_a_river_is_central_and_may_take_a_route_dies_last_space():
    assert scored("D4 VV..").centre == 1
    board = filled("H.H.", but="B1 A1", start=board_of("B2 .H.H, A2 .H.H"))
    assert turn(board=board).unfinished()
    assert turn("B1 ..VV", board).unfinished() is None


@pytest.mark.parametrize("typed", ["B2 H~H~", "b2h~h~", "B2 H～H～", "2b:hvhv."])
def test_a_tilde_reads_as_a_river(typed):
    assert read_moves(typed) == read_moves("B2 HVHV")


@pytest.mark.parametrize("line", ["a1vvv.", "a1~~~.", "a1w.w."])
def test_a_mistyped_water_move_is_not_taken_for_a_title(line):
    with pytest.raises(Malformed, match="line 1"):
        read_record(f"{line}\nB1 H.H.")
