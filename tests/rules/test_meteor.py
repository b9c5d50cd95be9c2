from dataclasses import replace

import pytest

from rules import METEOR, Board, IllegalMove, Score, Side, Space, score
from rules.expansions.meteor import CRATER, flights, fly
from rules.tiles import Tile
from tests.support.play import board_of, filled, turn_of

at = Space.named


def turn(meteor, moves="", board=None):
    return turn_of(f"R.R. R.R. H.H. H.R. {meteor}", moves, METEOR, board)


def cratered(names, board=None):
    board = board or Board()
    for name in names.split():
        board = replace(board.with_tile(at(name), CRATER), mark=at(name))
    return board


def test_a_worked_round():
    played = turn("N1", "D1 R.R., D2 R.R., B1 H.H., B2 H.R.")
    assert played.board.tiles[at("D3")] == CRATER
    assert score(played.board, METEOR) == Score(0, 2, 2, 1, 2, 1)


@pytest.mark.parametrize(
    ("meteor", "moves", "words"),
    [
        ("N1", "meteor N", "needs a free choice"),
        ("*1", "meteor N, meteor S", "must open the turn"),
        ("N1", "B1 H.H., shield HHHH", "must open the turn"),
        ("N1", "shield H.H.", "names no special"),
        ("N1", "shield HHHH, D1 RRRR", "second special this round"),
        ("N1", "F6 volcano", "Lava expansion"),
    ],
)
def test_a_refusal_names_the_rule(meteor, moves, words):
    with pytest.raises(IllegalMove, match=words):
        turn(meteor, moves)


def test_ruling_the_strike_comes_first_and_each_player_chooses():
    with pytest.raises(IllegalMove, match="strikes before any drawing"):
        turn("*2", "B1 H.H.")
    assert [str(flight.hit) for flight in flights(turn("*2"))] == ["D2", "F4", "D6", "B4"]
    assert [turn("*2", f"meteor {way}").board.mark for way in "NW"] == [at("D2"), at("B4")]


def test_ruling_turning_back_counts_the_edge_once():
    flight = fly(replace(Board(), mark=at("F4")), Side.EAST, 3)
    assert list(map(str, flight.path)) == ["F4", "G4", "F4", "E4"]
    assert flight.bounces


def test_ruling_a_meteor_going_on_stops_at_the_first_space_without_a_crater():
    board = cratered("G4 F4", board_of("E4 .H.H"))
    flight = fly(board, Side.EAST, 1)
    assert (flight.hit, flight.destroys) == (at("E4"), Tile(".H.H"))


def test_ruling_the_mark_stays_behind_a_shield_and_under_a_route():
    shielded = turn("N1", "shield HHRR", cratered("B2"))
    assert shielded.board.mark == at("B2") and shielded.board.tiles[at("B1")] is None
    assert shielded.board.specials == (Tile("HHRR"),)
    covered = turn("N3", "D1 R.R.")
    assert covered.board.mark == at("D1") and covered.board.tiles[at("D1")] == Tile("R.R.")


def test_ruling_cut_off_routes_remain_and_a_destroyed_special_is_not_refunded():
    board = board_of("D1 RRRR, D2 R.R.").crossing_off(Tile("RRRR"))
    played = turn("N3", "D3 R.R.", board)
    assert played.board.tiles[at("D1")] == CRATER and played.board.specials == (Tile("RRRR"),)
    assert score(played.board, METEOR).railway == 2


def test_ruling_a_crater_joins_nothing_counts_as_central_and_each_end_scores():
    with pytest.raises(IllegalMove, match="joins nothing"):
        turn("N1", "D2 R.R.")
    board = cratered("C3", board_of("C2 ..HH, B2 .HH., B3 HH.."))
    assert score(board, METEOR) == Score(0, 3, 0, 1, 4, 0)


def test_ruling_nobody_is_made_to_draw_on_a_crater():
    played = turn("N1", board=filled("H.H."))
    assert played.unfinished() is None
    assert "D3 H.H." in map(str, played.legal_moves())


def test_a_shield_is_offered_only_while_a_special_is_left():
    assert sum(move.kind == "shield" for move in turn("N1").legal_moves()) == 6
    spent = replace(Board(), specials=(Tile("HHHH"), Tile("RRRR"), Tile("HHRR")))
    assert not any(move.kind == "shield" for move in turn("N1", board=spent).legal_moves())


def test_undo_takes_back_a_shield():
    assert turn("N1", "shield HHRR").rewound() == turn("N1")
