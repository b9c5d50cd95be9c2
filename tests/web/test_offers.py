"""What the page is offered is exactly what the rules accept."""

import pytest

from bot.web import offers
from render.language import ENGLISH
from render.touch import sheet_tiles
from rules import VARIANTS, Draw, IllegalMove, Space, read_moves
from rules.menu import looseness, meetings
from tests.support.play import random_turns, turn_of

DICE = "H.H. HH.. R.R. H.R."


def positions(variant):
    for seed in range(3):
        for turn in random_turns(variant, seed):
            yield from (turn.rewound(keep) for keep in range(0, len(turn.moves) + 1, 2))


def moves_in(fits):
    return [read_moves(f"{space} {way}")[0] for space, ways in fits.items() for way in ways]


@pytest.mark.parametrize("variant", VARIANTS.values())
def test_every_legal_move_is_offered_with_the_snuggest_way_first(variant):
    for turn in positions(variant):
        legal = turn.legal_moves()
        pieces, choices = offers.pieces(turn, legal, ENGLISH), offers.choices(turn, legal, ENGLISH)
        offered = {move for piece in pieces for move in moves_in(piece["fits"])}
        offered |= {read_moves(option["move"])[0] for choice in choices for option in choice["options"]}
        assert offered == {*legal}
        assert {tile for _, tile in turn.board.drawn()} <= {*sheet_tiles(variant)}
        for space, ways in pieces[0]["fits"].items():
            ranks = [looseness(meetings(turn.board, move)) for move in moves_in({space: ways})]
            assert ranks == sorted(ranks)


@pytest.mark.parametrize("variant", VARIANTS.values())
def test_a_tile_goes_wherever_it_is_offered_and_only_illegal_moves_come_off(variant):
    for turn in positions(variant):
        for lifted, fits in offers.movable(turn).items():
            space = Space.named(lifted)
            own = [move for move in turn.moves if isinstance(move, Draw) and move.space == space][-1]
            for instead in ((), *zip(moves_in(fits)[::13])):
                after = turn.lifted(space, instead)
                assert after == turn.rewound().play_all(after.moves)
                assert {*instead} <= {*after.moves} <= {*turn.moves, *instead} - ({own} - {*instead})
                assert not ({*turn.moves} - {*after.moves, own}) & {*after.legal_moves()}


def test_a_tile_stays_if_a_later_one_now_anchors_it():
    turn = turn_of("H.H. H.H. HH.. H.R.", "B1 H.H., B2 H..H, A2 .H.R")
    assert turn.lifted(Space.named("B1")).moves == read_moves("A2 .H.R, B2 H..H")


def test_an_earlier_rounds_tile_cannot_be_lifted():
    turn = turn_of(DICE, board=turn_of(DICE, "B1 H.H.").board, round=2)
    with pytest.raises(IllegalMove, match="nothing on B1"):
        turn.lifted(Space.named("B1"))


def test_a_flood_is_sent_as_an_effect():
    turn = turn_of(
        f"{DICE} W... W...",
        "B1 ..W.",
        VARIANTS["lakes"],
        turn_of(f"{DICE} W... W...", "A2 .W..", VARIANTS["lakes"]).board,
    )
    lake = offers.pieces(turn, turn.legal_moves(), ENGLISH)[5]
    assert lake["fits"]["C2"][0] == "...W"
    assert lake["effects"]["C2"] == {"warning": "It floods B2.", "erases": False, "fills": {"B2": "WWWW"}}
