from datetime import date

import pytest

from render import Sheet, daily_card, final_board, lettering, panel, round_sheets, score_chart
from render.lettering import drawable, fitted, width_of, words
from render.palette import WHITE, colours
from render.seat import seat_board
from rules import BASE, Board, Longest
from tests.support.positions import changed, game, opened

ZALGO = "Z" + "\u0336\u0353\u035c" * 40 + "ed"
HOSTILE = [
    "山田🚂",
    "مرحبا",
    "\u202eAda\x00\n\t",
    ZALGO,
    "W" * 100,
    "",
    "@everyone **x**",
    "\ud800",
    "\ufdfd" * 99,
]


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("Ada", "Ada"),
        ("Zoe\u0308 Łukasz Nguyễn", "Zoë Łukasz Nguyễn"),
        ("Борис Ωμέγα", "Борис Ωμέγα"),
        ("🚂 Ada 山田 L.", "Ada 山田 L."),
        ("さくら 김민준 张伟 陳ｻｸﾗ", "さくら 김민준 张伟 陳サクラ"),
        ("たろう2", "たろう2"),
        ("Әсел Ἀθηνᾶ", "Әсел Ἀθηνᾶ"),
        ("דנה2", "Player 4"),
        ("Ada דנה", "Player 4"),
        ("🚂2", "Player 4"),
        ("007", "007"),
        ("𝓐𝓭𝓪", "Ada"),
        ("Ǎda", "Ǎda"),
        ("\u202eAda\x00\u200b\n", "Ada"),
        (ZALGO, "Zed"),
        (":-)", ":-)"),
        ("山田🚂", "山田"),
        ("(مرحبا)", "Player 4"),
        (" ", "Player 4"),
        ("", "Player 4"),
    ],
    ids=range(20),
)
def test_a_name_keeps_what_the_font_can_draw(name, drawn):
    assert drawable(name, "Player 4") == drawn


def test_each_letter_of_a_mixed_name_is_drawn_where_it_belongs():
    name = "AӘさ김山"
    for count in range(1, len(name) + 1):
        start, drawn = width_of(name[: count - 1], 40), words(name[:count], 40, WHITE)
        assert drawn.getchannel("A").crop((start + 2, 0, drawn.width, drawn.height)).getbbox()


def test_the_large_font_is_opened_only_for_a_name_that_needs_it():
    lettering._large_fonts.cache_clear()
    for name in ("Zoë Борис 🚂", "مرحبا"):
        final_board(Sheet(name, Board(), 0, 1), BASE, Longest.CLASSIC)
    assert lettering._large_fonts.cache_info().currsize == 0


def test_a_long_name_is_cut_to_fit():
    text = fitted("W" * 48, 36, 300)
    assert text.endswith("W…")
    assert 250 < width_of(text, 36) <= 300


def test_a_name_that_cannot_be_drawn_becomes_its_seat_but_stays_in_the_alt_text():
    foreign, plain = (
        final_board(Sheet(name, Board(), 0, 3), BASE, Longest.CLASSIC) for name in ("דנה🚂", "Player 3")
    )
    assert foreign.data == plain.data
    assert "דנה🚂" in foreign.alt


@pytest.mark.parametrize("name", HOSTILE, ids=range(len(HOSTILE)))
def test_no_name_leaves_its_place_or_spoils_the_alt_text(name):
    turn, day = game(BASE)[1], date(2026, 3, 1)

    def pictures(name):
        sheets = [Sheet(name, turn.board, -10, 1, "left"), *[Sheet("Bo", turn.board, 0, 2)] * 4]
        return [
            seat_board(sheets[0], BASE, 2),
            round_sheets(BASE, 3, turn.roll, sheets)[0],
            score_chart([(day, "base", 1)], title=name),
            daily_card(title=name, day=day, score=1, rank=1, players=1, streak=1, expert=None),
        ]

    assert not {*panel(turn, title=name, total=0).alt} & {*"\x00\n\u202e\ud800"}
    for picture, plain, limit in zip(pictures(name), pictures("Al"), (560, 270, 680, 760), strict=True):
        left, top, right, bottom = changed(opened(picture), opened(plain))
        assert 14 <= left < right <= limit
        assert bottom - top < 56
        assert 0 < len(picture.alt) <= 1024
        assert not {*picture.alt} & {*"\x00\n\u202e\ud800"}


def test_alt_text_is_bounded_at_a_table_of_long_names():
    sheets = [Sheet("x" * 500, Board(), 0, seat, "y" * 500) for seat in range(1, 10)]
    assert all(len(picture.alt) <= 1024 for picture in round_sheets(BASE, 7, None, sheets))


def test_the_palette_fits_a_png_and_is_looked_up_exactly():
    assert len(colours()) <= 256
    assert all(channel % 4 == 0 for colour in colours() for channel in colour)
