from colorsys import rgb_to_hsv

import pytest

from render import describe_board, final_board, panel
from render.final import BOARD_TOP
from render.grid import CELL, RIM, Grid, extent
from render.palette import BLUE, FOAM, GREEN, INK, LAGOON, PAPER, SKY, TEAL, WHITE
from render.picture import Sheet
from rules import LAKES, RIVERS, Longest, Side, Space, Tile, Turn, read_moves
from rules.board import SPACES
from tests.support.play import board_of
from tests.support.positions import count, opened, space_of

FINAL = Grid(None, RIM, BOARD_TOP, CELL)
POND = "A4 .WW., B4 ..WW, A5 WW.., B5 W..W"
SHORES = ["H.H.", "H.H.", "R.R.", "H.R.", "W...", "W..."]
at = Space.named


def final(variant, tiles):
    board = board_of(tiles) if isinstance(tiles, str) else tiles
    return final_board(Sheet(name="Ada", board=board, total=0, seat=0), variant, Longest.CLASSIC)


def around(image, point, reach):
    x, y = point
    return image.crop((x - reach, y - reach, x + reach, y + reach))


def numbered(image):
    """The spaces that bear a token in the corner where an expansion's points are counted."""
    return {
        str(space) for space in SPACES if count(around(image, FINAL.at(space, 0.17, 0.82), 14), TEAL) > 300
    }


def test_water_is_not_the_blue_of_labels_hints_or_the_longest_railway():
    for water in (TEAL, LAGOON, FOAM):
        assert all(rgb_to_hsv(*blue)[0] - rgb_to_hsv(*water)[0] > 24 / 360 for blue in (BLUE, SKY))


def test_a_river_runs_unbroken_over_borders_and_out_at_the_rim():
    image = opened(final(RIVERS, "A3 .V.V, B3 HVHV, C3 V..V"))
    for space, side in (("A3", Side.WEST), ("A3", Side.EAST), ("C3", Side.NORTH)):
        wet = count(around(image, FINAL.edge(at(space), side), 4), LAGOON)
        assert wet == (0 if side == Side.NORTH else 64), "Only the loose end is covered, by its error."
    assert count(around(image, FINAL.at(at("B3")), 12), LAGOON) == 0, "It goes under the bridge."


def test_only_the_scoring_river_is_numbered_and_its_bonus_shown():
    picture = final(RIVERS, "C4 .V.V, D4 .V.V, E4 .V.V, G7 .VV.")
    assert numbered(opened(picture)) == {"G7"}
    assert count(space_of(opened(picture), at("G7"), FINAL, inset=-40), GREEN) > 300
    assert "The best river has 1 space, G7, with both ends on the rim." in picture.alt
    assert not count(opened(final(RIVERS, "C4 .V.V")), GREEN)


def test_a_lake_has_no_shore_between_its_spaces():
    image = opened(final(LAKES, f"{POND}, G1 W..."))
    middle = around(image, FINAL.at(at("A4"), 1, 1), 30)
    assert count(middle, LAGOON) > 3000 and not count(middle, TEAL) and not count(middle, PAPER)


def test_water_that_joins_nothing_ends_in_a_shore():
    joined, shut = (opened(final(LAKES, f"B4 .W.., C4 {tile}")) for tile in ("...W", "W..."))
    border = FINAL.edge(at("B4"), Side.EAST)
    assert not count(around(joined, border, 10), TEAL) and count(around(shut, border, 10), TEAL) > 20


def test_water_laps_onto_the_empty_spaces_that_it_faces():
    image = opened(final(LAKES, "D4 WW.."))
    assert {str(s) for s in SPACES if count(space_of(image, s, FINAL), FOAM) > 100} == {"D3", "D4", "E4"}


def test_the_smallest_lake_is_numbered():
    picture = final(LAKES, f"{POND}, F2 .W.., G2 ...W")
    assert numbered(opened(picture)) == {"F2", "G2"}
    assert "Lakes: 2. The smallest has 2 spaces: F2, G2." in picture.alt


@pytest.mark.parametrize(("last", "ferry"), [("R.W.", True), ("..W.", False)])
def test_a_ferry_shows_networks_joined_across_water(last, ferry):
    board = board_of(f"B1 H.W., B2 WWW., D1 {last}, D2 W.WW, G7 W...").with_tile(at("C2"), Tile("WWWW"))
    assert (count(space_of(opened(final(LAKES, board)), at("C2"), FINAL), WHITE) > 50) == ferry
    assert ("One lake joins the piers on B1 and D1." in describe_board(board, LAKES)) == ferry


def test_the_panel_shows_what_a_choice_would_flood_and_what_that_floods_in_turn():
    board = board_of("C2 ..W., B3 .W.., D2 ..W., E3 ...W")
    turn = Turn.open(LAKES, board, 2, LAKES.read_roll(SHORES))
    grid = Grid(None, 0, 0, CELL)

    def look(move):
        return opened(panel(turn, title="Ada", total=0, selected=at("C4"), choices=read_moves(move)))

    dry, wet = look("C4 ..W."), look("C4 W...")
    more = {
        str(s)
        for s in SPACES
        if count(space_of(wet, s, grid), LAGOON) > count(space_of(dry, s, grid), LAGOON)
    }
    assert more == {"C3", "D3"}
    cards = (0, extent(CELL), wet.width, wet.height)
    assert count(wet.crop(cards), INK) > count(dry.crop(cards), INK) + 800, "Its card has a badge."


def test_a_hint_marks_its_flood_as_a_suggestion():
    turn = Turn.open(
        LAKES,
        board_of("B1 H.W., A2 .W.R"),
        2,
        LAKES.read_roll(SHORES),
    )
    image = opened(panel(turn.play_all(read_moves("C2 ...W")), title="Hint", total=0, suggested_from=0))
    grid = Grid(None, 0, 0, CELL)
    assert {str(space) for space in SPACES if count(space_of(image, space, grid), BLUE) > 100} == {"B2", "C2"}
