"""A program written against release 1.0.0 of `rules`, which must run unchanged on every later one.

It imports only the public names, and needs no test runner: `python tests/released/rules_of_1_0_0.py`.
"""

import copy
import json
import pickle
from contextlib import contextmanager
from dataclasses import FrozenInstanceError, asdict, astuple, fields, replace
from random import Random
from typing import ClassVar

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

A1, B1, B2, D3, D4 = map(Space.named, ("A1", "B1", "B2", "D3", "D4"))
ROAD, VOLCANO, CRATER = Tile("H.H."), Tile("LLLL"), Tile("....")
RECORD = """variant: meteor
longest: revisit
player 1: Ada
player 2: Ben
round 1: R.R. R.R. H.H. H.R. N1
1: D1 R.R., D2 R.R., B1 H.H., B2 H.R.
2: resign
"""


@contextmanager
def raises(kind, words=""):
    try:
        yield
    except kind as error:
        assert words in str(error), error
    else:
        raise AssertionError(f"No {kind.__name__} was raised.")


def opened(variant, dice):
    return Turn.open(
        variant=variant, board=variant.new_board(), round=1, roll=variant.read_roll(dice.split())
    )


def field_names(kind):
    return " ".join(field.name for field in fields(kind))


def check_sides_and_spaces():
    assert [*Side] == [0, 1, 2, 3] and Side(1) is Side["EAST"]
    assert (Side.WEST.opposite, Side.WEST.letter, Side.WEST.word.title()) == (Side.EAST, "W", "West")
    assert Space(8) == B2 == 8 and (B2.column, B2.row, str(B2), repr(B2), f"{B2}") == (1, 1, "B2", "B2", "B2")
    assert A1 and A1.neighbour(Side.NORTH) is None and B1.neighbour(side=2) == B2
    assert [*Longest] == ["classic", "revisit"] and Longest("revisit") is Longest.REVISIT


def check_tiles():
    sides, overpass = bridge = Tile(sides="RHRH", overpass=True)
    assert (sides, overpass, str(bridge), Tile._fields) == ("RHRH", True, "RHRHo", ("sides", "overpass"))
    assert ROAD == ("H.H.", False) and Tile(".H.H") < ROAD and ROAD._replace(sides="R.R.") == Tile("R.R.")
    assert Tile("HR..").turned() == Tile(".HR.") and Tile("HR..").mirrored() == Tile("H..R")
    assert ROAD.orientations == (ROAD, Tile(".H.H")) and bridge.face == Tile("HRHR", True)
    assert [tile.name for tile in (ROAD, VOLCANO, CRATER)] == ["straight highway", "volcano", "crater"]
    assert Tile("RRHH").is_special and not bridge.is_special
    assert Tile("H.HL").has_lava and VOLCANO.has_lava and not ROAD.has_lava
    assert Tile("H.HL").layout.split(", ") == ["highway north-south", "lava west"] and CRATER.layout == ""
    assert (str(VOLCANO), str(Tile("H..."))) == ("volcano", "H...")
    assert json.dumps({ROAD.name: ROAD.layout}) == '{"straight highway": "highway north-south"}'


def check_boards():
    assert field_names(Board) == "tiles rounds specials mark"
    board = Board(mark=D3).with_tile(space=B1, tile=ROAD, round=2).crossing_off(special=Tile("RRHH"))
    assert board == Board(board.tiles, board.rounds, (Tile("HHRR"),), D3) != replace(board, mark=None)
    assert [*board.drawn()] == [(B1, ROAD)] and board.rounds[B1] == 2 and len(board.empty()) == 48
    assert (board.facing(B1), board.facing(space=B2)) == ("H...", "H...") and Board().mark is None
    with raises(FrozenInstanceError):
        board.mark = None


def check_moves():
    moves = (Draw(space=B1, tile=ROAD), Draw(B2, Tile("HHHH")), Draw(A1, VOLCANO))
    moves += (Aim(direction=Side.EAST), Shield(special=Tile("HHRR")), Resign())
    text = "B1 H.H., B2 HHHH, A1 volcano, meteor E, shield HHRR, resign"
    assert write_moves(moves=moves) == text and read_moves(text=text.lower()) == moves
    assert [move.kind for move in moves] == ["die", "special", "volcano", "meteor", "shield", "resign"]
    assert (Aim.kind, Shield.kind, Resign.kind) == ("meteor", "shield", "resign")
    assert [*map(field_names, (Draw, Aim, Shield, Resign))] == ["space tile", "direction", "special", ""]
    assert all(isinstance(move, Move | None) for move in moves) and not isinstance(ROAD, Move)
    assert len({*moves, *read_moves(text)}) == 6 and repr(moves[3]) == "Aim(direction=<Side.EAST: 1>)"
    match moves[0], moves[3], moves[4]:
        case Draw(space, tile), Aim(direction), Shield(special):
            assert (space, tile, direction, special) == (B1, ROAD, Side.EAST, Tile("HHRR"))
        case _:
            raise AssertionError
    assert str(Roll(dice=(ROAD,), event="N2")) == "H.H. N2" and Roll((ROAD,)).event == ""


def check_turns():
    assert field_names(Turn) == "variant round roll start board dice moves"
    turn = opened(BASE, "H.H. HH.. RRR. HRHRo")
    assert turn == Turn(BASE, 1, turn.roll, Board(), Board(), turn.roll.dice)
    assert isinstance(turn.unfinished(), str) and turn.unfinished().startswith("Every die that fits")
    assert len(turn.legal_moves()) == 144 and len(turn.specials) == 6
    done = turn.play(move=Draw(B1, ROAD)).play_all(moves=read_moves("B2 HRHRo, A2 RR.R, B3 HH.., F1 HHHH"))
    assert done.unfinished() is None and done.special_used and done.specials == done.dice == ()
    assert done.rewound() == turn and done.rewound(keep=1).moves == (Draw(B1, ROAD),)
    assert turn.play(Resign()).resigned and not done.resigned
    with raises(IllegalMove, "D4 H.H. joins nothing"):
        turn.play(Draw(D4, ROAD))


def check_errors():
    assert issubclass(IllegalMove, RulesError) and issubclass(Malformed, RulesError)
    for kind in (RulesError, IllegalMove, Malformed):
        error = pickle.loads(pickle.dumps(kind("{no}")))
        assert (
            type(error) is kind
            and isinstance(error, ValueError)
            and (str(error), *error.args) == ("{no}",) * 2
        )
        assert str(kind()) == ""
    try:
        read_moves("B9 H.H.")
    except Malformed as error:
        assert error.args[0].startswith('In "B9 H.H."') and str(pickle.loads(pickle.dumps(error))) == str(
            error
        )
    else:
        raise AssertionError


def check_what_variants_declare():
    assert [VARIANTS[name] for name in ("base", "lava", "meteor")] == [BASE, LAVA, METEOR]
    assert [
        (v.title, v.rounds, len(v.dice), v.award_name, v.extra_moves) for v in (Variant, LAVA, METEOR)
    ] == [
        ("Base game", 7, 4, "", {}),
        ("Lava", 6, 6, "Lava", {"volcano": "New volcano"}),
        ("Meteor", 6, 4, "Craters", {"shield": "Shield"}),
    ]
    assert LAVA.dice[5] == tuple(map(Tile, ("LL..", "LL..", "L.L.", "LLL.", "HLH.", "RLR.")))
    assert BASE.dice_in_words == "three route dice and one station or overpass" and repr(LAVA) == "LAVA"
    assert "volcano on D4" in "\n".join(LAVA.summary) and "crater" in "\n".join(METEOR.rulings)
    assert str(METEOR.roll(source=Random(1))) == "HH.. RR.. H.H. HR.. N2"


def check_what_variants_do():
    turn, draw = opened(BASE, "H.H. HH.. RRR. HRHRo"), Draw(B1, ROAD)
    assert BASE.open(turn) == turn and next(BASE.legal_moves(turn)) == turn.legal_moves()[0]
    assert BASE.play(turn, draw).board == turn.play(draw).board and BASE.check_space(turn, draw) is None
    assert BASE.spend(turn, ROAD, draw).dice == turn.dice[1:] and BASE.unfinished(turn) == turn.unfinished()
    assert (BASE.notes(turn), BASE.event_in_words(turn.roll), BASE.awards(turn.board)) == ((), "", ())
    assert BASE.cost(turn, draw) == BASE.cost(turn, Draw(B1, Tile("HHHH"))) == ""

    lava = opened(LAVA, "H.H. H.H. R.R. H.R. HLH. RLR.")
    assert LAVA.notes(lava) == ("A lava die is still owed: draw one or both each round.",)
    (award,) = LAVA.awards(lava.board)
    assert astuple(award) == ("largest lake", 1, (D4,), None) and D4 not in LAVA.free_spaces(lava.board)

    meteor = opened(METEOR, "R.R. R.R. H.H. H.R. *1")
    assert METEOR.event_in_words(meteor.roll) == "meteor 1 in any direction"
    assert METEOR.cost(meteor, Aim(Side.NORTH)) == "hits D3"
    assert METEOR.cost(meteor, Shield(Tile("HHHH"))).startswith("stops the meteor")
    struck = meteor.play_all(read_moves("meteor N, D1 R.R., D2 R.R."))
    assert (
        struck.board.mark == D3
        and struck.board.tiles[D3] == CRATER
        and D3 in METEOR.free_spaces(struck.board)
    )
    assert METEOR.cost(struck, Draw(D3, Tile("R.H."))) == "erases the crater"


class Sprint(Variant):
    """Someone's own variant: two rounds of two dice, on a board with a closed corner."""

    name = "sprint"
    title = "Sprint"
    rounds = 2
    dice = ((ROAD,), (Tile("R.R."),))
    extra_moves: ClassVar[dict[str, str]] = {}

    def new_board(self):
        return Board(mark=A1)

    def free_spaces(self, board):
        return [space for space in super().free_spaces(board) if space != B1]

    def check_space(self, turn, move):
        if move.space == B1:
            raise IllegalMove("B1 is closed.")
        super().check_space(turn, move)

    def unfinished(self, turn):
        return super().unfinished(turn) or (None if turn.special_used else "Use a special.")

    def awards(self, board):
        return LAVA.awards(LAVA.new_board())


SPRINT = Sprint()


def check_a_subclass():
    turn = Turn.open(SPRINT, SPRINT.new_board(), 1, SPRINT.roll(Random(0)))
    assert turn.roll == SPRINT.read_roll([".H.H", "r.r."]) and "still fits" in turn.unfinished()
    assert B1 not in {move.space for move in turn.legal_moves()}
    with raises(IllegalMove, "B1 is closed."):
        turn.play(Draw(B1, ROAD))
    turn = turn.play_all(read_moves("F1 H.H., D1 R.R."))
    assert turn.unfinished() == "Use a special." and pickle.loads(pickle.dumps(turn)) == turn
    record = Record(SPRINT, Longest.CLASSIC, ("Ada",), (turn.roll,), ((turn.moves,),))
    assert record.board(0).mark == A1 and record.score(0) == Score(0, 1, 1, 0, 1, 2)


def check_records_and_scores():
    record = read_record(data=RECORD.encode("utf-16"))
    assert field_names(Record) == "variant longest names rolls turns" and str(record) == RECORD
    assert record == Record(METEOR, Longest.REVISIT, ("Ada", "Ben"), record.rolls, record.turns)
    assert record.resigned(seat=1) and not record.resigned(0) and record.turns[1] == ((Resign(),),)
    assert record.played(seat=0)[0].board == record.board(seat=0)
    parts = {"exits": 0, "highway": 2, "railway": 2, "centre": 1, "expansion": 2, "errors": 1}
    assert asdict(record.score(seat=0)) == parts and Score(**parts).total == 6
    assert score(board=record.board(0), variant=METEOR, longest=Longest.CLASSIC) == Score(**parts)
    assert score(Board(), BASE).total == 0
    bare = Record(BASE, Longest.CLASSIC, ("Player 1",), (), ((read_moves("B1 H.H."),),))
    assert bare == read_record("B1 H.H.") and bare.played(0) == () and bare.score(0).highway == 1
    unfinished = replace(record, turns=((read_moves("D1 R.R."),), ()))
    assert unfinished.played(0)[0].unfinished() and unfinished.board(1) == Board()


def check_copies():
    record = read_record(RECORD)
    turn = record.played(0)[0]
    for value in (
        record,
        turn,
        turn.board,
        record.score(0),
        B2,
        ROAD,
        Side.WEST,
        Aim(Side.WEST),
        ROAD.name,
        LAVA.dice,
    ):
        assert pickle.loads(pickle.dumps(value)) == copy.deepcopy(value) == value
        assert hash(copy.copy(value)) == hash(value)
    assert all(pickle.loads(pickle.dumps(variant)) is variant for variant in (BASE, LAVA, METEOR))


CHECKS = [check for name, check in list(globals().items()) if name.startswith("check_")]

if __name__ == "__main__":
    for check in CHECKS:
        check()
    print(f"{len(CHECKS)} checks passed")
