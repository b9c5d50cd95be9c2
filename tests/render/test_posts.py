"""The pictures that a channel sees: dice, round sheets, final boards and replays."""

import re
from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image

from render import Sheet, final_board, replay, round_sheets
from render.final import BOARD_TOP
from render.grid import CELL, RIM, Grid
from render.palette import BUTTER, EMBER, GOLD, GREEN, SKY, VIOLET, WINE
from rules import BASE, LAVA, METEOR, Board, Longest, Resign, Space, Tile, read_record, score
from rules.board import SPACES
from rules.scoring import survey
from tests.support.positions import EVERY_VARIANT, changed, count, game, opened, space_of

FINAL = Grid(None, RIM, BOARD_TOP, CELL)
every_variant = pytest.mark.parametrize("variant", EVERY_VARIANT, ids=repr)


def table(variant, players, round=4):
    boards = [game(variant, seat % 3)[round - 1].board for seat in range(players)]
    return [Sheet(f"Name{seat}", board, seat - 3, seat) for seat, board in enumerate(boards, 1)]


def final(board, variant=BASE, longest=Longest.CLASSIC):
    return final_board(Sheet("Ada", board, 0, 1), variant, longest)


def dice(variant, round, roll):
    return round_sheets(variant, round, roll, [])[0]


def near(image, point, reach):
    x, y = point
    return image.crop((x - reach, y - reach, x + reach, y + reach))


@every_variant
def test_the_dice_are_shown_and_named(variant):
    first, second = (turn.roll for turn in game(variant)[:2])
    picture = dice(variant, 2, first)
    assert picture.data != dice(variant, 2, second).data
    assert all(die.name in picture.alt for die in first.dice)
    assert variant.event_in_words(first) in picture.alt


def test_every_face_of_the_meteor_dice_looks_different():
    events = ["N1", "E1", "S1", "W1", "*1", "N2", "N3"]
    rolls = [METEOR.read_roll(f"H.H. H.H. R.R. H.R. {event}".split()) for event in events]
    assert len({dice(METEOR, 1, roll).data for roll in rolls}) == len(events)


@pytest.mark.parametrize("players", [1, 2, 3, 4, 5, 6, 7, 15, 16, 25, 30])
def test_a_round_shows_every_player_once_and_in_order(players):
    variant = EVERY_VARIANT[players % 3]
    pictures = round_sheets(variant, 5, game(variant)[4].roll, table(variant, players))
    assert len(pictures) == 1 if players <= 6 else 2 <= len(pictures) <= 4
    names = [name for picture in pictures for name in re.findall(r"Name\d+", picture.alt)]
    assert names == [f"Name{seat}" for seat in range(1, players + 1)]
    assert ["Dice" in picture.alt for picture in pictures] == [True] + [False] * (len(pictures) - 1)
    for picture in pictures:
        image = opened(picture)
        assert len(picture.data) < 200_000
        assert len(picture.alt) <= 1024
        assert image.height / image.width <= 1.35


def test_each_seat_has_its_own_place_on_the_sheet():
    sheets, roll = table(BASE, 6), game(BASE)[4].roll
    whole = opened(round_sheets(BASE, 5, roll, sheets)[0])
    corners = []
    for index, sheet in enumerate(sheets):
        emptied = [*sheets[:index], Sheet(sheet.name, Board(), sheet.total, sheet.seat), *sheets[index + 1 :]]
        left, top, right, bottom = changed(whole, opened(round_sheets(BASE, 5, roll, emptied)[0]))
        corners.append(
            (2 * (top + bottom) // (2 * whole.height + 400), 3 * (left + right) // (2 * whole.width))
        )
    assert corners == [(row, column) for row in range(2) for column in range(3)]


def test_last_rounds_tiles_are_set_apart_but_not_when_the_game_is_over():
    sheets = table(BASE, 2)
    assert count(opened(round_sheets(BASE, 5, game(BASE)[4].roll, sheets)[0]), BUTTER) > 5000
    (overview,) = round_sheets(BASE, 5, None, [Sheet("Ada", sheets[0].board, 40, 1, "1st"), sheets[1]])
    assert count(opened(overview), BUTTER) < 200
    assert "Ada 40 (1st)" in overview.alt


@every_variant
def test_the_first_round_shows_one_board_however_many_play(variant):
    roll = game(variant)[0].roll
    sheets = [Sheet("Ada", variant.new_board(), 0, seat) for seat in range(1, 31)]
    (picture,) = round_sheets(variant, 1, roll, sheets)
    assert picture == round_sheets(variant, 1, roll, sheets[:1])[0]


@every_variant
@pytest.mark.parametrize("longest", Longest)
def test_the_final_board_marks_where_the_points_come_from(variant, longest):
    board = game(variant, 1)[-1].board
    found, picture = survey(board, variant, longest), final(board, variant, longest)
    image = opened(picture)
    assert f"Total {found.score.total}." in picture.alt
    assert f"highway {len(found.highway)}, railway {len(found.railway)}" in picture.alt
    assert {space for space in SPACES if count(space_of(image, space, FINAL), SKY) > 30} == set(found.railway)
    assert all(count(near(image, FINAL.at(space, 0.84, 0.16), 12), GOLD) > 80 for space in found.highway)
    assert all(count(near(image, FINAL.edge(*end, 0.43), 16), EMBER) > 80 for end in found.errors)
    assert image.height / image.width < 1.3


def test_a_bare_board_shows_a_networks_value_at_its_exits():
    board = read_record("1: B1 H..H, A1 .HH., A2 H..R, F1 H.H.").board(0)
    picture = final(board)
    exits = [(Space.named("B1"), 0), (Space.named("A2"), 3), (Space.named("F1"), 0)]
    tokens = [count(near(opened(picture), FINAL.edge(*end, 0.69, 0.42), 18), VIOLET) for end in exits]
    assert [pixels > 200 for pixels in tokens] == [True, True, False]
    assert "joins the exits at B1, A2 for 4" in picture.alt


@every_variant
def test_an_untouched_board_can_be_scored(variant):
    board = variant.new_board()
    assert f"Total {score(board, variant).total}." in final(board, variant).alt


def test_a_closed_lake_shows_its_points_and_the_largest_is_counted():
    board = LAVA.new_board()
    banks = {"D3": ".HLH", "E4": "H.HL", "D5": "LH.H", "C4": "HLH."}
    for name, sides in banks.items():
        assert not count(space_of(opened(final(board, LAVA)), Space.named("D4"), FINAL), GREEN)
        board = board.with_tile(Space.named(name), Tile(sides))
    image = opened(final(board, LAVA))
    assert count(space_of(image, Space.named("D4"), FINAL), GREEN) > 200
    assert all(count(near(image, FINAL.at(Space.named(name), 0.16, 0.83), 12), WINE) > 150 for name in banks)


@every_variant
def test_a_replay_has_a_frame_for_each_move_and_rests_on_the_end(variant):
    turns = game(variant)
    picture = replay(turns, title="Ada", longest=Longest.CLASSIC)
    image = Image.open(BytesIO(picture.data))
    assert (image.format, picture.suffix) == ("GIF", "gif")
    assert len(picture.data) < 2_000_000
    assert image.n_frames == sum(len(turn.moves) + 1 for turn in turns) + 1
    image.seek(image.n_frames - 1)
    assert image.info["duration"] >= 4000
    assert picture.alt.endswith(f" {score(turns[-1].board, variant).total}.")


def test_a_replay_may_end_with_a_resignation():
    first, second = game(METEOR)[:2]
    picture = replay([first, second.rewound().play(Resign())], title="Ada", longest=Longest.REVISIT)
    assert Image.open(BytesIO(picture.data)).n_frames > len(first.moves) + 1


def test_a_replay_needs_a_turn():
    with pytest.raises(ValueError, match="at least one turn"):
        replay([], title="Ada", longest=Longest.CLASSIC)


def test_an_edit_of_a_rounds_post_draws_only_what_has_changed():
    roll, sheets = game(BASE)[3].roll, table(BASE, 3)
    (first,) = round_sheets(BASE, 4, roll, sheets)
    assert round_sheets(BASE, 4, roll, table(BASE, 3))[0] is first
    assert round_sheets(BASE, 4, roll, [*sheets[:2], replace(sheets[2], note="left")])[0].data != first.data
