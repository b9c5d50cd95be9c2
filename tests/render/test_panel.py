from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image

from render import cache, panel, warm_up
from render.palette import ASPHALT, BLUE, BUTTER, EMBER, GOLD, GREEN, SKY, VIOLET, WHITE
from rules import BASE, LAVA, METEOR, Board, Space, Tile, Turn, read_moves
from rules.board import SPACES
from rules.expansions.meteor import CRATER, flights
from tests.support.positions import EVERY_VARIANT, PANEL, changed, count, game, opened, playable, space_of

at = Space.named
DICE = "H.H. H.H. R.R. H.R."
TRAY = (744, 0, 820, 560)
SPECIALS = (744, 580, 820, 640)


def position(variant=BASE, extra="", moves="", board=None):
    roll = variant.read_roll(f"{DICE} {extra}".split())
    turn = Turn.open(variant, board or variant.new_board(), 1, roll)
    return turn.play_all(read_moves(moves) if moves else ())


def look(turn, **options):
    return opened(panel(turn, title="Ada", total=0, **options))


def spaces_with(image, colour, least=50):
    return {space for space in SPACES if count(space_of(image, space, inset=6), colour) > least}


def around(image, space, side):
    x, y = PANEL.edge(space, side)
    return image.crop((x - 12, y - 12, x + 12, y + 12))


@pytest.mark.parametrize("variant", EVERY_VARIANT, ids=repr)
def test_a_late_panel_is_a_small_near_square_png(variant):
    for seed in range(3):
        last = game(variant, seed)[-1]
        for turn in (last.rewound(), last):
            picture = panel(turn, title="Ada", total=-12, labelled=playable(turn))
            image = Image.open(BytesIO(picture.data))
            assert (image.format, image.mode, picture.suffix) == ("PNG", "P", "png")
            assert 0.9 <= image.height / image.width <= 1
            assert len(picture.data) <= 80_000
            assert len(picture.alt) <= 1024
            assert "Ada: score -12." in picture.alt


def test_only_this_rounds_tiles_are_set_apart():
    turn = game(BASE)[3]
    assert spaces_with(look(turn), BUTTER) == {move.space for move in turn.moves}


def test_a_space_shows_the_round_in_which_it_was_drawn():
    boards = [Board().with_tile(at("B1"), Tile("H.H."), round) for round in (0, 2, 3)]
    assert len({space_of(look(position(board=board)), at("B1")).tobytes() for board in boards}) == 3


def test_a_suggestion_is_set_apart_and_spends_no_dice():
    turn = game(BASE)[3]
    picture = panel(turn, title="Hint", total=0, suggested_from=1)
    image = opened(picture)
    assert spaces_with(image, SKY) == {move.space for move in turn.moves[1:]}
    assert spaces_with(image, BUTTER) == {turn.moves[0].space}
    assert not changed(image.crop(TRAY), look(turn.rewound(1)).crop(TRAY))
    assert f"Suggested: {turn.moves[1]}" in picture.alt


def test_each_die_drawn_is_shown_as_spent():
    moves = ["", "B1 H.H.", "B1 H.H., B2 H.H.", "B1 H.H., B2 H.H., D1 R.R."]
    faces = [count(look(position(moves=text)).crop(TRAY), WHITE) for text in moves]
    assert all(faces[index] - faces[index + 1] > 1500 for index in range(3))


def test_the_tray_shows_how_many_specials_are_left():
    boards = [
        Board(),
        Board().crossing_off(Tile("HHHH")),
        Board().crossing_off(Tile("HHHH")).crossing_off(Tile("RRRR")),
    ]
    assert len({look(position(board=board)).crop(SPECIALS).tobytes() for board in boards}) == 3


def test_labels_go_on_their_spaces_and_nowhere_else():
    wanted = {at("A1"), at("D4"), at("G7")}
    assert spaces_with(look(position(), labelled=dict.fromkeys(wanted, ())), BLUE) == wanted


def test_a_label_shows_which_kinds_of_die_fit():
    fits = [(), ["H.H."], ["HH..", "H.H."], ["R.R."], ["H.R."], ["H.H.", "H.R."]]
    labels = [look(position(), labelled={at("B1"): [*map(Tile, dice)]}).tobytes() for dice in fits]
    assert labels[1] == labels[2] and len({*labels}) == 5


def test_choices_are_numbered_and_say_what_they_join():
    turn = position(moves="B1 H.H.")
    choices = read_moves("B2 H.H., B2 H.R.")
    picture = panel(turn, title="Ada", total=0, selected=at("B2"), choices=choices, first_number=3)
    assert "3: B2 straight highway north-south; joins B1." in picture.alt and "4: B2 " in picture.alt
    image = opened(picture)
    cards = [image.crop((164 * index, 750, 164 * (index + 1), image.height)) for index in range(3)]
    assert [count(card, GREEN) > 300 and count(card, BUTTER) > 5000 for card in cards] == [True, True, False]


@pytest.mark.parametrize(("choices", "height"), [(1, 914), (5, 914), (6, 1078), (10, 1078)])
def test_choices_lie_under_the_whole_board(choices, height):
    turn = position()
    image = look(turn, selected=at("B7"), choices=turn.legal_moves()[:choices])
    whole = (0, 0, 820, 744)
    assert changed(image.crop(whole), look(turn, selected=at("B7")).crop(whole)) is None
    assert image.height == height


def test_the_specials_lie_under_the_board_and_show_which_is_spent():
    strip = (0, 744, 820, 806)
    unused, spent = (look(position(moves=moves)).crop(strip) for moves in ("", "B1 HHHH"))
    left, _top, right, _bottom = changed(unused, spent)
    assert count(unused, ASPHALT) > 1000
    assert 96 <= left < right <= 168


def test_a_crowded_board_has_labels_but_no_plates():
    few, many = (look(position(), labelled=dict.fromkeys(SPACES[:spaces], ())) for spaces in (16, 21))
    assert count(space_of(few, at("A1")), WHITE) > 3000
    assert count(space_of(many, at("A1")), WHITE) == 0
    assert count(space_of(many, at("A1")), BLUE) > 100


def test_a1_can_be_selected():
    plain, selected = (
        look(position(), labelled=dict.fromkeys(SPACES, ()), selected=space) for space in (None, at("A1"))
    )
    left, top = PANEL.corner(at("A1"))
    assert changed(plain, selected) == (left - 4, top - 4, left + 100, top + 100)


def test_a_label_leaves_the_route_at_risk_in_view():
    turn = position(board=Board().with_tile(at("B1"), Tile("HH..")))
    plain, labelled = (space_of(look(turn, labelled=spaces), at("B1")) for spaces in ({}, {at("B1"): ()}))
    assert count(labelled, BLUE) > 50
    assert count(labelled, ASPHALT) > 0.95 * count(plain, ASPHALT)


def test_open_ends_are_marked_and_joined_ones_are_not():
    image = look(position(moves="B1 H.H., B2 H.H."))
    assert [count(around(image, at("B2"), side), EMBER) > 50 for side in (0, 2)] == [False, True]


def test_lava_runs_unbroken_across_a_border():
    image = look(position(LAVA, "L.L. L.L.", "E4 .L.L"))
    x, y = PANEL.edge(at("D4"), 1)
    assert {image.getpixel((x + step, y)) for step in range(-3, 4)} == {GOLD}
    assert count(around(image, at("E4"), 1), WHITE) > 20


def test_a_flight_shows_its_bounce_until_the_player_commits():
    turn = position(METEOR, "E3", board=Board(mark=at("F3")))
    assert spaces_with(look(turn), VIOLET) == {at("E3"), at("F3"), at("G3")}
    assert spaces_with(look(turn.play_all(read_moves("B1 H.H."))), VIOLET) == {at("E3")}


def test_a_strike_shows_a_ghost_of_what_it_destroys():
    boards = [Board(), *(Board().with_tile(at("D3"), Tile(sides)) for sides in ("H.H.", "R.R."))]
    assert len({space_of(look(position(METEOR, "N1", board=b)), at("D3")).tobytes() for b in boards}) == 3


@pytest.mark.parametrize("mark", ["D4", "A1", "F6", "G2"])
@pytest.mark.parametrize("distance", "13")
def test_a_free_choice_shows_all_four_flights(mark, distance):
    turn = position(METEOR, f"*{distance}", board=Board(mark=at(mark)).with_tile(at(mark), CRATER))
    picture = panel(turn, title="Ada", total=0)
    crossed = {space for flight in flights(turn) for space in flight.path}
    assert spaces_with(opened(picture), VIOLET, 150) == crossed
    assert all(f"hits {flight.hit}" in picture.alt for flight in flights(turn))


def test_a_shield_leaves_no_meteor_on_the_board():
    assert not spaces_with(look(position(METEOR, "N1", "shield HHHH")), VIOLET)


def test_the_latest_hit_stays_marked_under_a_route():
    board = replace(Board().with_tile(at("B1"), Tile("H.H.")), mark=at("B1"))
    assert spaces_with(look(position(METEOR, "N1", "shield HHHH", board)), VIOLET) == {at("B1")}


def test_an_end_that_faces_a_crater_shows_its_points():
    mark = around(look(position(METEOR, "N2", "D1 R.R.")), at("D1"), 2)
    assert count(mark, GREEN) > 50
    assert not count(mark, EMBER)


@pytest.mark.slow
def test_threads_and_a_cache_under_pressure_give_the_same_bytes(monkeypatch):
    turns = [
        turn.rewound(keep) for variant in EVERY_VARIANT for turn in game(variant)[4:6] for keep in (0, 3)
    ]

    def draw(turn):
        return panel(turn, title="Zoë", total=turn.round, labelled=playable(turn)).data

    expected = list(map(draw, turns))
    cache.CACHE.clear()
    # Each sprite now seems to take forty times its room.
    monkeypatch.setattr(cache.CACHE, "getsizeof", lambda drawn: 40 * cache._bytes_held(drawn))
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(draw, 2 * turns)) == 2 * expected
    assert cache.MAX_BYTES / 2 < cache.CACHE.currsize <= cache.MAX_BYTES
    cache.CACHE.clear()


def test_a_sprite_in_use_outlasts_any_number_that_are_used_once():
    drawn = []

    @cache.sprite
    def square(number):
        drawn.append(number)
        return Image.new("L", (1000, cache.MAX_BYTES // 10_000))

    for number in range(1, 30):
        square(0), square(number)
    assert drawn == [*range(30)]
    square(1)
    assert drawn[-1] == 1


def test_warming_up_leaves_little_for_the_first_panel_to_draw():
    cache.CACHE.clear()
    warm_up.cache_clear()
    warm_up()
    warm = cache.CACHE.currsize
    look(game(BASE)[0], labelled=playable(game(BASE)[0]))
    assert warm < cache.MAX_BYTES * 3 / 4
    assert cache.CACHE.currsize - warm < warm / 20
