import pytest

from rules import LAVA, Board, IllegalMove, Score, read_moves, score
from rules.expansions.lava import blocked
from tests.support.play import board_of, filled, turn_of

DICE = "H.H. H.H. R.R. H.R. HLH. RLR."
ROUTES = "B1 H.H., B2 H.H., D1 R.R., D2 R.H."
WALLED = board_of("D3 .H.H, D5 .H.H, C4 H.H., E4 H.H.", LAVA.new_board())


def turn(moves="", board=None, dice=DICE):
    return turn_of(dice, moves, LAVA, board)


def test_a_worked_round():
    played = turn(f"{ROUTES}, E4 H.HL, C4 RLR.")
    assert played.unfinished() is None
    assert score(played.board, LAVA) == Score(0, 2, 2, 3, 3, 8)


def test_one_lava_die_is_owed_and_the_second_is_optional():
    assert "lava die is still owed" in turn(ROUTES).unfinished()
    assert turn(f"{ROUTES}, E4 H.HL").unfinished() is None


@pytest.mark.parametrize(
    ("moves", "words"),
    [
        ("B1 HLH.", "joins no lava"),
        ("D3 volcano", "beside the lava on D4"),
        ("D4 volcano", "already holds a volcano"),
        ("E4 .L.L", "was not rolled"),
        ("shield HHHH", "Meteor expansion"),
    ],
)
def test_a_refusal_names_the_rule(moves, words):
    with pytest.raises(IllegalMove, match=words):
        turn(moves)


def test_ruling_volcanoes_are_unlimited_lake_spaces_and_replace_no_die():
    played = turn(f"{ROUTES}, A7 volcano, G7 volcano, G1 volcano, F5 volcano")
    assert "still owed" in played.unfinished()
    assert score(played.board, LAVA).expansion == 1


def test_ruling_the_rim_and_its_exits_close_lava():
    lake = board_of("A1 volcano, B1 L..L, A2 L..L")
    assert score(lake, LAVA) == Score(0, 0, 0, 0, 5 + 3, 0)


def test_ruling_lava_facing_a_route_end_is_two_errors():
    before = score(turn("D1 R.R., D2 R.H.").board, LAVA).errors
    assert before == 4 + 1
    assert score(turn("D1 R.R., D2 R.H., D3 H.H.").board, LAVA).errors == before


def test_ruling_a_lava_dies_route_need_not_join_but_never_clashes():
    assert len(turn("E4 H.HL").moves) == 1
    with pytest.raises(IllegalMove, match="highway never meets a railway"):
        turn("E4 H.HL", board_of("E3 R.R.", LAVA.new_board()))


def test_a_lava_dies_route_anchors_other_tiles():
    assert score(turn("E4 H.HL, E3 H.H.").board, LAVA).highway == 2


def test_ruling_only_a_blocked_player_erases():
    with pytest.raises(IllegalMove, match="only a blocked player erases"):
        turn("E4 H.HL", board_of("E4 H.H.", LAVA.new_board()))
    stuck = turn(ROUTES, WALLED)
    assert blocked(stuck)
    assert "new volcano" in stuck.unfinished() and "erases" in stuck.unfinished()
    assert turn(f"{ROUTES}, E4 H.HL", WALLED).unfinished() is None
    assert turn(f"{ROUTES}, F6 volcano, F5 .RLR", WALLED).unfinished() is None
    with pytest.raises(IllegalMove, match="only a blocked player erases"):
        turn("E4 H.HL, C4 RLR.", WALLED)


def test_ruling_lava_is_never_erased_and_nothing_is_refunded():
    with pytest.raises(IllegalMove, match="never erased"):
        turn("E4 R.RL", board_of("E4 H.HL", WALLED))
    spent = board_of("E4 HHHH", WALLED).crossing_off(read_moves("A1 HHHH")[0].tile)
    assert turn("E4 H.HL", spent).board.specials == spent.specials


def test_ruling_a_turn_may_end_without_lava_when_nothing_lets_it_fit():
    hopeless = filled("H.H.", start=board_of("A1 volcano, B1 L..L, A2 L..L", Board()))
    played = turn(board=hopeless)
    assert played.unfinished() is None
    assert "may end without one" in LAVA.notes(played)[0]


def test_each_closed_lake_scores_5_and_only_the_largest_its_size():
    lakes = board_of("A1 volcano, B1 L..L, A2 L..L, G7 volcano, F7 .LL., G6 .LL., D4 volcano")
    assert score(lakes, LAVA) == Score(0, 0, 0, 1, 5 + 5 + 3, 4)
