from itertools import permutations
from random import Random

import pytest

from rules import IllegalMove, Malformed, read_moves, read_record, write_moves
from rules.reader import decode

CLEAN = "B1 H.H., B2 HRHRo, A2 RR.R, B3 HH.."
RECORD = f"""variant: base
longest: classic
player 1: Ada
player 2: Ben
round 1: H.H. HH.. RRR. HRHRo
1: {CLEAN}
2: A4 .H.H, B4 H..H, D1 RR.R, F1 HRHRo, B3 HHHH
"""
SLOPPY = [
    CLEAN.lower(),
    CLEAN.upper(),
    "1B H.H., 2b HRHRo, 2A RR.R, 3B HH..",
    "B1:H.H., B2=HRHRo, A2: RR.R, B3 = HH..",
    "B1 H-H-, B2 HRHRo, A2 RR_R, B3 HH__",
    "B1 H-H-, B2 HRHRo, A2 RR-R, B3 HH—",
    "B1 H-H-, B2 HRHRo, A2 RR–R, B3 HH–",
    "B1H.H. B2HRHRo A2RR.R B3HH..",
    CLEAN.replace(",", ";"),
    CLEAN.replace(", ", "\n"),
    CLEAN.replace(",", ""),
    CLEAN.replace(" ", " \u00a0\t"),
    CLEAN + ",",
    f"`{CLEAN}`",
    f"```\n{CLEAN}\n```",
    f"```text\r\n{CLEAN}```",
    "B1 H.H.. B2 HRHRo. A2 RR.R. B3 HH...",
    "B1 H. H., B2 HRHRo, A2 RR. R, B3 HH. .",
    "B1H. H. B2 HRHRo A2 RR.R B3HH…",
    "B1 H。H。、B2 HRHRo，A2 RR。R，B3 HH。。。",
    "B1 H.H., B2. HRHRo, A2 RR.R, B3 HH…. ",
    "Ｂ１ H.H., B2\u200b HRHRo, A2 RR.R, B3 HH..",
]


@pytest.mark.parametrize("typed", SLOPPY)
def test_sloppy_moves_read_like_clean_ones(typed):
    assert write_moves(read_moves(typed)) == CLEAN
    assert read_record(typed) == read_record(CLEAN)
    assert read_record(RECORD.replace(CLEAN, typed)) == read_record(RECORD)


@pytest.mark.parametrize(
    "saved",
    [
        RECORD.replace("\n", "\r\n").encode(),
        RECORD.replace("\n", "\r").encode(),
        RECORD.replace("\n", "\n\n  ").encode(),
        *(f"\ufeff{RECORD}".encode(code) for code in ("utf-8", "utf-16-le", "utf-16-be")),
        f"Meteor-free Friday, game 2\n{RECORD}",
        f"Café game\n{RECORD}".encode("cp1252"),
        f"Round 1 of our league\n```txt\n# a comment\n{RECORD}```",
        f"```{RECORD.strip()}```",
        RECORD.replace("round 1: H.H. HH.. RRR. HRHRo", "ROUND  1 : .h.h, --hh, r-rr, rhrho"),
        RECORD.replace("H.H. HH.. RRR. HRHRo", "H. H. HH… RRR。 HRHRo."),
        f"# {'a long comment ' * 1000}\n{RECORD}",
        RECORD.replace("variant: base\nlongest: classic\n", ""),
    ],
)
def test_a_record_reads_however_it_was_saved(saved):
    assert str(read_record(saved)) == RECORD


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "no record here"),
        ("H9 H.H.", 'line 1: In "H9 H.H.", "H9" is not a space'),
        ("B H.H.\nF1 H.H.", 'line 1: "B H.H." is not a move'),
        ("B1 H.H", "four sides"),
        ("B1 H...", "no die or special has that shape"),
        ("B1 HHHHo", "overpasses"),
        ("B1", "has no tile"),
        ("longst: revisit\nB1 H.H.", "line 1"),
        ("variant: forest", "use base or lava or meteor or rivers or lakes"),
        ("A title\nAnother\nB1 H.H.", "line 2"),
        ("round 1: H.H. H.H. H.H. H.H.", "line 1: .* is not a roll"),
        ("round 1: H.H. H.H. H.H. H.R. N2", "not a roll of the base variant"),
        ("variant: meteor\nround 1: H.H. H.H. H.H. H.R. N4", "such as N2"),
        ("variant: lava\nB1 H.H.", "needs a round line"),
        ("round 2: H.H. H.H. H.H. H.R.", "round 1 comes next"),
        (RECORD + "round 2: H.H. H.H. H.H. H.R.", "line 8: Round 2 has no turn for seat 1"),
        (RECORD + "1: F7 HHHH", "line 8: Seat 1 has a second line"),
        (RECORD + "round 2: H.H. H.H. H.H. H.R.\n3: resign", "cannot join later"),
        ("B1 H.H.\n" + RECORD, "line 2"),
        ("B1. H.H.", "full stop or a blank side"),
        ("B1 HH. F1 H.H.", "four sides"),
        ("B1 HH....", "four sides"),
        ("B1 H.H.\na" + "\u0301" * 40_000 + "\u0316" * 40_000, "line 2: .* over 10,000 characters"),
        ("#" * 1_000_001, "over 1 MB"),
    ],
    ids=lambda value: value[:30],
)
def test_unclear_text_gets_its_line_and_a_reason(text, words):
    with pytest.raises(Malformed, match=words):
        read_record(text)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (RECORD.replace("B3 HH..", "B3 RRRR"), "line 6: B3 RRRR puts a railway against the highway on B2"),
        (RECORD.replace(", B3 HH..", ""), "line 6: Seat 1 ends round 1 too soon"),
        ("B1 HHHH\nF1 HHHH", "line 2: .* only once"),
        ("B1 HHHH D1 RRRR F1 HHHR A2 HRHR", "fourth special"),
        ("B2 HH..\nD4 H.H.\nB1 H.H.", "line 2: D4 H.H. joins nothing"),
        ("C3 .HH., D3 ..HH, C4 HH.., D4 H..H", "line 1: C3 .HH. joins nothing"),
        ("B2 R.R.\nB1 H.H.", "line 2: B1 H.H. puts a highway against the railway on B2"),
        ("F6 volcano", "bare board"),
    ],
)
def test_an_illegal_record_is_told_from_a_malformed_one(text, words):
    with pytest.raises(IllegalMove, match=words):
        read_record(text)


def test_a_resigned_board_stands_and_has_no_later_lines():
    turns = "round {}: H.H. H.H. H.H. H.R.\n1: {}\n"
    text = RECORD + turns.format(2, "F1 H.H. F2 H.H. F3 H.H. F4 H.R.") + "2: resign\n"
    text += turns.format(3, "B7 H.H. B6 H.H. F7 H.H. F6 R.H.")
    record = read_record(text)
    assert record.resigned(1) and record.board(1) == read_record(RECORD).board(1)
    assert read_record(str(record)) == record
    with pytest.raises(IllegalMove, match="resigned in round 2"):
        read_record(text + "2: B7 H.H.")


def test_resigning_comes_before_the_meteor():
    record = read_record("variant: meteor\nround 1: H.H. H.H. H.H. H.R. N1\n1: resign")
    assert record.score(0).total == 0


@pytest.mark.parametrize("name", ["@everyone", "**x**", "山田🚂", "`a`", "# 1: B1 H.H.", "Ｂｅｎ", "a=b: c"])
def test_a_name_stays_text(name):
    assert read_record(RECORD.replace("Ada", name)).names == (name, "Ben")


def test_a_stray_nul_does_not_make_a_record_utf_16():
    assert read_record(b"# a\0b\nB1 H.H.\n") == read_record("B1 H.H.")


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("B1 HHHH. F1 H.H.", "B1 HHHH, F1 H.H."),
        ("B1 H…H", "B1 H..H"),
        ("A4 …HH, G4 . H. H.", "A4 ..HH, G4 .H.H"),
        ("meteor N. F6 volcano. resign.", "meteor N, F6 volcano, resign"),
    ],
)
def test_a_phones_dots_are_read(typed, clean):
    assert write_moves(read_moves(typed)) == clean


def test_a_bare_board_is_scored_in_any_order():
    expected = read_record(CLEAN)
    for moves in permutations(CLEAN.split(", ")):
        record = read_record("\n".join(moves))
        assert record.board(0) == expected.board(0) and read_record(str(record)) == record


@pytest.mark.parametrize("name", ["Иван", "דנה", "éé", "山田🚂", "O’Neil €", "Müller–ß"])
def test_a_short_record_keeps_its_names_in_every_encoding(name):
    for text in (f"player 1: {name}\nB1 HH…", f"player 1: {name}\nB1 HH…\n"):
        for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252"):
            if text.encode(encoding, "replace").decode(encoding) == text:
                assert read_record(text.encode(encoding)) == read_record(text)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_any_unicode_text_is_decoded_exactly(encoding):
    source, letters = Random(0), "Ada #`\n1.…—éßИванדנהمحمد山田김🚂"
    for _ in range(300):
        text = "".join(source.choices(letters, k=source.randrange(60)))
        assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", [RECORD, "B1 H.H.", "player 1: Иван\nB1 H.H."])
def test_utf_16_without_a_byte_order_mark_is_refused_rather_than_guessed_at(text, encoding):
    with pytest.raises(Malformed):
        read_record(text.encode(encoding))
