"""A whole table's rounds, and the menu of a turn."""

import pytest

from rules import BASE, LAVA, METEOR, Draw, IllegalMove, Resign, Score, Space, Tile, read_moves
from rules.effects import Erases, SpendsSpecial
from rules.expansions.meteor import CRATER
from rules.game import Rounds, places, play_solo
from rules.menu import menu
from tests.support.play import random_turns, turn_of

ROLL = BASE.read_roll(["H.H.", "H.H.", "R.R.", "H.R."])
TURN = read_moves("B1 H.H., B2 H.H., B3 H.R., B4 R.R.")


def test_a_round_closes_only_when_every_turn_may_end():
    game = Rounds.start(BASE, 2).open_round(ROLL).play(0, TURN)
    with pytest.raises(IllegalMove, match="Seat 2 ends round 1 too soon"):
        game.close_round()
    game = game.play(1, (Resign(),)).close_round().open_round(ROLL)
    assert (game.round, game.playing(0), game.playing(1)) == (2, True, False)
    assert game.turn(0).start == game.turns[0][0].board and game.board(1) == BASE.new_board()
    with pytest.raises(IllegalMove, match="Seat 2 resigned in round 1"):
        game.play(1, TURN)
    assert not game.over and game.play(0, (Resign(),)).close_round().over


def test_a_game_is_over_after_its_variants_rounds():
    turns = random_turns(METEOR, 1)
    game = play_solo(METEOR, [turn.roll for turn in turns], lambda t: t.play_all(turns[t.round - 1].moves))
    assert game.over and game.turns == (tuple(turns),)
    with pytest.raises(IllegalMove, match="no round 7"):
        game.open_round(turns[0].roll)


def test_a_forfeit_ranks_last_whatever_it_scored():
    scores = [
        Score(40, 0, 0, 0, 0, 0),
        Score(9, 0, 0, 0, 0, 1),
        Score(8, 0, 0, 0, 0, 0),
        Score(8, 0, 0, 0, 0, 0),
    ]
    assert places(scores, forfeits={0}) == (4, 3, 1, 1)


def test_a_menu_holds_every_legal_move_once_under_its_kind():
    turn = turn_of("H.H. H.H. R.R. H.R. HLH. RLR.", variant=LAVA)
    groups = menu(turn)
    assert [(g.kind, g.title, g.by_space) for g in groups.values()] == [
        ("die", None, True),
        ("special", "Special", True),
        ("volcano", "New volcano", False),
    ]
    offered = [option.move for group in groups.values() for option in group.options]
    assert sorted(offered, key=str) == sorted(turn.legal_moves(), key=str)


def test_an_option_says_what_it_erases_and_spends():
    groups = menu(turn_of("R.R. R.R. H.H. H.R. N1", "D1 R.R., D2 R.R.", METEOR))
    effects = {option.move: option.effects for option in groups["special"].options}
    assert effects[Draw(Space.named("D3"), Tile("RRRR"))] == (Erases(CRATER), SpendsSpecial(left=2))
    assert effects[Draw(Space.named("B1"), Tile("HHHH"))] == (SpendsSpecial(left=2),)
