"""Each kind of reason, on a board made for it, and then confirmed by the rules over whole games."""

from collections import Counter
from random import Random

import pytest

from bot.ai import easy
from bot.ai import reasons as why
from bot.chat.panel.reasons import hint_reason, in_words
from rules import BASE, LAVA, METEOR, VARIANTS, Draw, Longest, Shield, Turn, read_moves, score
from rules.board import CENTRE, EXITS
from rules.scoring import networks, survey
from rules.tiles import SIDES
from tests.support.play import board_of, finish_at_random, turn_of

CLASSIC = Longest.CLASSIC
DICE = "H.H. HH.. R.R. H.R."


def said(better, worse, board="", dice=DICE, variant=BASE, round=4):
    start = board_of(board, variant.new_board())
    turns = [turn_of(dice, moves, variant, start, round) for moves in (better, worse)]
    found = why.reasons(*turns, CLASSIC)
    for reason in found:
        confirm(reason, *turns)
    return [in_words(reason, "Yours" if isinstance(reason, why.Fault) else "It") for reason in found]


@pytest.mark.parametrize(
    ("sentence", "case"),
    [
        (
            "It joins the exit at A2 to the one at B1: exits +4.",
            {"better": "B2 H..R", "worse": "", "board": "B1 H.H., A2 .R.R", "dice": "H.H. HH.. R.R. HR.."},
        ),
        (
            "It joins the exit at D1 to the main network: exits +4.",
            {"better": "D1 R.R.", "worse": "D7 R.R.", "board": "B1 H.H., A2 .R.R, B2 HRRR, C2 .R.R, D2 R..R"},
        ),
        (
            "It takes the longest highway to 3, from B1 to B3: highway +1.",
            {"better": "B3 H.H.", "worse": "F1 H.H.", "board": "B1 H.H., B2 H.H."},
        ),
        (
            "It fills C4 in the centre: centre +1.",
            {"better": "C4 .H.H", "worse": "F1 H.H.", "board": "A4 .H.H, B4 .H.H"},
        ),
        (
            "It leaves 3 fewer errors, and no open end from B1 to B2.",
            {"better": "B2 HH..", "worse": "F1 H.H.", "board": "B1 H.H., C2 .H.H, D2 H..H, D1 R.H."},
        ),
        (
            "Yours leaves an end at B2 that can no longer be mended.",
            {"better": "B2 H.H.", "worse": "B2 HH..", "board": "B1 H.H., C2 H.H."},
        ),
        ("Yours blocks the exit at A2.", {"better": "F1 H.H.", "worse": "A2 .HH.", "board": "B2 H..H"}),
        ("Yours spends a special that the expert saves for later.", {"better": "", "worse": "B1 HHHH"}),
        (
            "It uses a special that would otherwise go to waste.",
            {"better": "B1 HHHH", "worse": "", "round": 5},
        ),
        (
            "It leaves a gap at B2 where one die would join exits.",
            {"better": "B1 H.H.", "worse": "F7 H.H.", "board": "A2 .R.R"},
        ),
        (
            "It has a route from the exit at F1.",
            {"better": "F1 H.H.", "worse": "B2 H.H.", "board": "B1 H.H."},
        ),
        (
            "It has a route heading into the centre at C4.",
            {"better": "B4 .H.H", "worse": "B4 H..H", "board": "A4 .H.H"},
        ),
        (
            "It scores for the largest lake at D3: lava +1.",
            {"better": "D3 L.L.", "worse": "", "variant": LAVA, "dice": f"{DICE} L.L. LL.."},
        ),
        (
            "It scores for the end facing a crater at B4: craters +2.",
            {"better": "meteor W", "worse": "meteor E", "board": "B4 .H.H"}
            | {"variant": METEOR, "dice": f"{DICE} *1"},
        ),
        (
            "It sends the meteor east, to hit E4 and not C4.",
            {"better": "meteor E", "worse": "meteor W", "variant": METEOR, "dice": f"{DICE} *1"},
        ),
        (
            "Yours spends a special on a shield. The expert lets the meteor hit D3.",
            {"better": "", "worse": "shield HHHH", "variant": METEOR, "dice": f"{DICE} N1"},
        ),
        (
            "It uses a shield, so that the meteor does not hit D3.",
            {"better": "shield HHHH", "worse": "", "variant": METEOR, "dice": f"{DICE} N1"},
        ),
        (
            "It keeps the straight highway on C4.",
            {"better": "meteor E", "worse": "meteor W", "board": "C4 .H.H"}
            | {"variant": METEOR, "dice": f"{DICE} *1"},
        ),
    ],
)
def test_each_kind_of_reason_is_found(sentence, case):
    assert sentence in said(**case)


def test_what_both_turns_do_equally_is_no_reason():
    assert said("B1 H.H.", "F7 H.H.") == []


def test_the_last_round_promises_nothing_for_later():
    assert said("F1 H.H.", "B1 HHHH", round=7) == ["It leaves 2 fewer errors, and no open end from B1 to C1."]


def test_a_hint_gives_its_weightiest_reason_or_says_that_it_has_none():
    turn = turn_of("H.H. HH.. R.R. HR..", board=board_of("B1 H.H., A2 .R.R"), round=2)
    assert hint_reason(turn, read_moves("B2 H..R, F1 H.H."), CLASSIC).startswith("This joins the exit at A2")
    assert hint_reason(turn, (), CLASSIC) == ""
    stub = turn_of(DICE, board=board_of("B1 H.H., B2 H.H., F1 H.R., D1 R.R., D2 R.R."), round=2)
    assert "gains no points yet" in hint_reason(stub, read_moves("F2 R.H."), CLASSIC)


def together(board, first, second):
    return any({first, second} <= {space for space, _ in network.exits} for network in networks(board))


def next_draws(turn, space):
    """Every die that the rules would accept on a space in the next round."""
    faces = tuple({face for die in turn.variant.dice for face in die})
    later = Turn(turn.variant, turn.round + 1, turn.roll, turn.board, turn.board, faces, turn.moves)
    return [
        later.play(move).board
        for move in later.legal_moves()
        if isinstance(move, Draw) and move.space == space and move.tile.face in faces
    ]


def confirm(reason, better, worse):
    variant, a, b = better.variant, better.board, worse.board
    own, other = score(a, variant), score(b, variant)
    ends_a, ends_b = (set(survey(board, variant, CLASSIC).errors) for board in (a, b))
    exits = {space: (side, kind) for (space, side), kind in EXITS.items()}
    to_come = variant.rounds - better.round

    def met(board, space):
        return bool(board.tiles[space]) and board.tiles[space].sides[exits[space][0]] == exits[space][1]

    assert not isinstance(reason, why.Gain) or reason.points > 0
    match reason:
        case why.JoinsExits():
            assert reason.points == own.exits - other.exits and reason.spaces
            for space in reason.spaces:
                partners = [reason.to] if reason.to else set(exits) - {space}
                assert any(together(a, space, to) and not together(b, space, to) for to in partners)
            if reason.main:
                first, *rest = sorted(networks(a), key=lambda network: -network.points)
                assert reason.to in dict(first.exits) and all(n.points < first.points for n in rest)
        case why.LongerRoute():
            part = {"H": "highway", "R": "railway"}[reason.kind]
            assert reason.length == getattr(own, part) == getattr(other, part) + reason.points
        case why.FillsCentre():
            assert reason.points == own.centre - other.centre <= len(reason.spaces)
            assert all(space in CENTRE and a.tiles[space] and not b.tiles[space] for space in reason.spaces)
        case why.EarnsAward():
            mine, theirs = ([x for x in variant.awards(board) if x.name == reason.name] for board in (a, b))
            assert reason.points == own.expansion - other.expansion
            assert sum(award.points for award in mine) > sum(award.points for award in theirs)
            assert all(any(s in award.spaces for award in mine if award not in theirs) for s in reason.spaces)
        case why.FewerErrors():
            space, to = reason.spaces
            assert reason.points == other.errors - own.errors
            assert (space, next(side for side in SIDES if space.neighbour(side) == to)) in ends_b - ends_a
        case why.BlocksEnds():
            for space in reason.spaces:
                beyond = [space.neighbour(side) for at, side in ends_b if at == space]
                assert any(b.tiles[to] and not (reason.for_good and next_draws(worse, to)) for to in beyond)
        case why.BlocksExits():
            for space in reason.spaces:
                assert b.tiles[space] and not met(b, space)
                assert met(a, space) or space in variant.free_spaces(a)
        case why.SpendsSpecial():
            assert len(b.specials) == len(a.specials) + 1 and 3 - len(a.specials) <= to_come
        case why.UsesSpareSpecial():
            assert len(a.specials) == len(b.specials) + 1 and 3 - len(b.specials) > to_come
        case why.KeepsTile():
            (space,) = reason.spaces
            assert better.start.tiles[space] == a.tiles[space] == reason.tile != b.tiles[space]
        case why.LeavesGaps():
            assert to_come and reason.spaces
            for space in reason.spaces:
                assert any(score(board, variant).exits > own.exits for board in next_draws(better, space))
        case why.HeadsForCentre():
            assert to_come and reason.spaces
            for space in reason.spaces:
                assert space in CENTRE and space in variant.free_spaces(a)
                assert any(
                    at.neighbour(side) == space and tile.sides[side] in "HR"
                    for at, tile in a.drawn()
                    for side in SIDES
                )
        case why.OpensWorse():
            assert isinstance(worse.moves[0], Shield)
            assert reason.spaces == (a.mark,)
        case why.OpensBetter() if isinstance(better.moves[0], Shield):
            assert reason.spaces == (b.mark,)
        case why.OpensBetter():
            assert better.moves[0].direction.word in in_words(reason, "It")
            assert reason.spaces == (a.mark, b.mark)
        case why.ReachesExits():
            assert all(met(a, space) and not met(b, space) for space in reason.spaces)
        case _:
            raise AssertionError(f"Nothing confirms {reason}")


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=repr)
def test_every_reason_given_in_whole_games_is_true_and_the_gains_add_up(variant):
    kinds = Counter()
    for seed in range(6):
        source, board = Random(seed), variant.new_board()
        for round in range(1, variant.rounds + 1):
            opened = Turn.open(variant, board, round, variant.roll(source))
            sound, wild = easy.finish_turn(opened), finish_at_random(opened, source)
            lead = 0
            for sign, better, worse in ((1, sound, wild), (-1, wild, sound), (0, sound, opened)):
                for reason in why.reasons(better, worse, CLASSIC):
                    confirm(reason, better, worse)
                    kinds[type(reason)] += 1
                    lead += sign * reason.points if isinstance(reason, why.Gain) else 0
            assert lead == score(sound.board, variant).total - score(wild.board, variant).total
            assert len(hint_reason(opened, sound.moves, CLASSIC)) <= 90, "two lines on a phone"
            board = (sound if seed % 3 else wild).board
    assert len(kinds) >= 9
