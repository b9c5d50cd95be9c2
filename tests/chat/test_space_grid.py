"""Where the panel puts each space's button."""

from hypothesis import given
from hypothesis import strategies as st

from bot.chat.panel.space_grid import grid_of
from rules import Space
from rules.board import SPACES

OFFERS = st.lists(st.sets(st.sampled_from(SPACES), max_size=19), min_size=1, max_size=6)


def places(*offers):
    grid = grid_of([[*map(Space.named, offer.split())] for offer in offers])
    return {str(p.space): (r, c) for r, row in enumerate(grid) for c, p in enumerate(row) if not p.greyed}


@given(OFFERS)
def test_every_space_on_offer_has_one_button_in_the_boards_order(offers):
    grid = grid_of(offers)
    assert [place.space for row in grid for place in row if not place.greyed] == sorted(offers[-1])
    assert len(grid) == 4 and all(len(row) <= 5 for row in grid)


def test_a_space_that_is_filled_moves_no_other():
    start = "B1 D1 F1 A2 G2 A4 G4 A6 G6 B7 D7 F7"
    before, after = places(start), places(start, start.replace("D1 ", ""))
    assert after == {space: place for space, place in before.items() if space != "D1"}
