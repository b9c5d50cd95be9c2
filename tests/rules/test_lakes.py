import pytest

from rules import IllegalMove, Malformed, Score, Space, read_moves, score
from rules.expansions.lakes import LAKES, OPEN_WATER, Floods
from tests.support.play import board_of, turn_of

DICE = "H.H. H.H. R.R. H.R. W... H.W."
ROUTES = "B1 H.H., B2 H.H., D1 R.R., D2 R.H."


def turn(moves="", tiles=""):
    return turn_of(DICE, moves, LAKES, board_of(tiles))


def scored(tiles):
    return score(board_of(tiles), LAKES)


def flooded(played):
    return " ".join(str(space) for space, tile in played.board.drawn() if tile == OPEN_WATER)


def test_a_worked_board():
    played = turn("C1 ..W.", "B1 H.W., B2 WWW., D1 R.W., D2 W.WW")
    assert flooded(played) == "C2"
    assert score(played.board, LAKES) == Score(4, 1, 1, 0, 6, 0)
    assert score(board_of("F6 W...", played.board), LAKES).total == 7


@pytest.mark.parametrize("lakes", ["", ", F4 W...", ", F4 W..., F3 H.W."])
def test_lake_dice_are_optional_and_route_dice_are_not(lakes):
    assert turn(ROUTES + lakes).unfinished() is None
    assert "must be drawn" in turn("B1 H.H." + lakes).unfinished()


def test_a_board_with_no_lake_scores_none():
    assert score(turn(ROUTES).board, LAKES).expansion == 0


def test_piers_on_different_lakes_join_nothing():
    assert scored("B1 H.W., B2 WW.., C2 .WWW, D1 R.W., D2 W...").exits == 0


def test_a_flood_is_announced_and_undone_with_its_move_and_is_never_a_move():
    before = turn(tiles="C4 .W.., E4 ...W")
    floods, dry = read_moves("D3 ..W., D3 W...")
    assert LAKES.effects(before, floods) == (Floods((Space.named("D4"),)),)
    assert LAKES.effects(before, dry) == ()
    assert before.play(floods).board.rounds[Space.named("D4")] == 1
    assert before.play(floods).rewound() == before
    with pytest.raises(Malformed, match="no die or special"):
        read_moves("D4 WWWW")
    with pytest.raises(IllegalMove, match="already holds a flooded space"):
        turn("D3 ..W., D4 H.W.", "C4 .W.., E4 ...W")


def test_ruling_a_pier_joins_all_its_routes_and_they_are_ordinary():
    assert scored("B1 H.H., B2 HWWR, A2 .R.R") == Score(4, 2, 2, 0, 1, 0)
    assert score(turn("D4 H.W., D3 H.H.").board, LAKES).highway == 2
    with pytest.raises(IllegalMove, match="highway never meets a railway"):
        turn("D1 H.W.")
    with pytest.raises(IllegalMove, match="joins nothing"):
        turn("D4 H.W., D5 H.H.")


def test_ruling_water_and_routes_may_face_each_other_and_join_nothing():
    for moves in ("B1 H.H., B2 W...", "B2 W..., B1 H.H."):
        assert score(turn(moves).board, LAKES) == Score(0, 1, 0, 0, 1, 1)
    assert score(turn("B1 W...").board, LAKES).errors == 0
    assert scored("B1 WW.., C1 .WWW, D1 RHWW").exits == 0


@pytest.mark.parametrize(
    ("tiles", "move", "floods"),
    [
        ("C4 .W.., E4 ...W, C5 .W.., E5 ...W", "D3 ..W.", "D4 D5"),
        ("C4 .W.., E4 ...W, D5 H.H.", "D3 ..W.", "D4"),
        ("A1 .W.., C1 ...W", "B2 W...", "B1"),
        ("B1 .W..", "C2 W...", ""),
    ],
    ids=["a chain, of different lakes", "past a route", "past an exit", "the rim is dry"],
)
def test_ruling_floods(tiles, move, floods):
    assert flooded(turn(move, tiles)) == floods


def test_ruling_four_sides_flood_too():
    """One tile floods two spaces, which are the third and fourth wet sides of another."""
    shores = "C3 ..W., B4 .W.., E5 ...W, D6 W..., D3 ..W., E4 ...W"
    played = turn_of("H.H. H.H. R.R. H.R. WW.. W...", "C5 WW..", LAKES, board_of(shores))
    assert flooded(played) == "C4 D4 D5"


def test_ruling_piers_and_floods_are_spaces_of_their_lake_and_of_the_centre():
    assert score(turn("D3 H.W.", "C4 .W.., E4 ...W").board, LAKES) == Score(0, 1, 0, 4, 4, 1)
    assert scored("B1 H.W.").expansion == 1


def test_ruling_a_longest_route_ends_at_its_pier():
    assert scored("B1 H.H., B2 H.W., B3 W.H., B4 H.H., B5 H.H.").highway == 3
