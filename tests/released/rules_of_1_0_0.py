"""A program that reads, plays and scores with the public names of `rules`, as it did on release 1.0.0.

It needs no test runner: `python tests/released/rules_of_1_0_0.py`.
"""

from contextlib import contextmanager
from random import Random

from rules import (
    BASE,
    LAVA,
    METEOR,
    VARIANTS,
    Aim,
    Board,
    Draw,
    IllegalMove,
    Longest,
    Malformed,
    Move,
    Record,
    Resign,
    Roll,
    RulesError,
    Score,
    Shield,
    Side,
    Space,
    Tile,
    Turn,
    Variant,
    read_moves,
    read_record,
    score,
    write_moves,
)

A1, B1, D4 = map(Space.named, ("A1", "B1", "D4"))
ROAD = Tile("H.H.")
RECORD = """variant: meteor
longest: revisit
player 1: Ada
player 2: Ben
round 1: R.R. R.R. H.H. H.R. N1
1: D1 R.R., D2 R.R., B1 H.H., B2 H.R.
2: resign
"""


@contextmanager
def refused(kind, words):
    try:
        yield
    except RulesError as error:
        assert isinstance(error, kind)
        assert words in str(error), error
    else:
        raise AssertionError(f"No {kind.__name__} was raised.")


def check_reading_moves():
    moves = (Draw(B1, ROAD), Draw(A1, Tile("LLLL")), Aim(Side.EAST), Shield(Tile("HHRR")), Resign())
    text = "B1 H.H., A1 volcano, meteor E, shield HHRR, resign"
    assert read_moves(text.lower()) == moves
    assert write_moves(moves) == text
    assert all(isinstance(move, Move) for move in moves)
    with refused(Malformed, "B9"):
        read_moves("B9 H.H.")


def check_reading_a_record():
    record = read_record(RECORD.encode("utf-16"))
    assert isinstance(record, Record)
    assert (record.variant, record.longest, record.names) == (METEOR, Longest.REVISIT, ("Ada", "Ben"))
    assert [record.resigned(seat) for seat in (0, 1)] == [False, True]
    assert str(record) == RECORD
    with refused(IllegalMove, "line 6"):
        read_record(RECORD.replace("D1 R.R.", "A1 R.R."))


def check_playing_a_turn():
    turn = Turn.open(BASE, Board(), 1, BASE.read_roll(["H.H.", "HH..", "RRR.", "HRHRo"]))
    assert len(turn.legal_moves()) == 144
    assert turn.unfinished()
    with refused(IllegalMove, "joins nothing"):
        turn.play(Draw(D4, ROAD))
    done = turn.play(Draw(B1, ROAD)).play_all(read_moves("B2 HRHRo, A2 RR.R, B3 HH.., F1 HHHH"))
    assert done.unfinished() is None
    assert done.board.tiles[B1] == ROAD


def check_playing_whole_games():
    source = Random(1)
    for name, variant in {"base": BASE, "lava": LAVA, "meteor": METEOR}.items():
        assert VARIANTS[name] is variant
        assert isinstance(variant, Variant)
        board, rolls, turns = variant.new_board(), [], []
        for round in range(1, variant.rounds + 1):
            roll = variant.roll(source)
            assert isinstance(roll, Roll)
            turn = Turn.open(variant, board, round, roll)
            while turn.unfinished():
                turn = turn.play(source.choice(turn.legal_moves()))
            board = turn.board
            rolls.append(roll)
            turns.append(turn.moves)
        record = Record(variant, Longest.CLASSIC, ("Ada",), tuple(rolls), (tuple(turns),))
        assert read_record(str(record)).score(0) == score(board, variant)


def check_scoring():
    record = read_record(RECORD)
    expected = Score(exits=0, highway=2, railway=2, centre=1, expansion=2, errors=1)
    assert record.score(0) == expected
    assert score(record.board(0), METEOR, Longest.CLASSIC) == expected
    assert expected.total == 6
    assert read_record("B1 H.H.").score(0).highway == 1


CHECKS = [check for name, check in list(globals().items()) if name.startswith("check_")]

if __name__ == "__main__":
    for check in CHECKS:
        check()
    print(f"{len(CHECKS)} checks passed")
