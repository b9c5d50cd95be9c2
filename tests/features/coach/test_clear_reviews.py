"""Properties of a round's page, over seeded games of every variant."""

import re
from decimal import Decimal
from functools import cache
from random import Random

import pytest

from bot.ai import easy
from bot.ai.review import RoundReview
from bot.chat.turn_comparison import compare
from render.close_up import CELLS, close_up
from render.grid import Grid, extent
from render.review import changed_by, crop_of, side_by_side
from rules import METEOR, VARIANTS, Longest, Space, Turn
from rules.phrases import _
from tests.support.play import board_of, finish_at_random, turn_of
from tests.support.positions import opened

each_variant = pytest.mark.parametrize("variant", VARIANTS.values(), ids=repr)
_NUMBER = r"[+−]?\d+(?:\.\d)?"


def comparison(played, best, lost=1.0):
    return compare(RoundReview(played, best, lost), Longest.CLASSIC, "Ada", _("Your turn"))


@cache
def pages(variant):
    """Each comparison with its loss. The better turn often scores less for now."""
    found = []
    for seed in range(8):
        source, board = Random(seed), variant.new_board()
        for round in range(1, variant.rounds + 1):
            start = Turn.open(variant, board, round, variant.roll(source))
            turns = [easy.finish_turn(start), finish_at_random(start, source)]
            source.shuffle(turns)
            lost, board = Decimal(source.randint(1, 99)) / 10, turns[0].board
            if turns[0].board != turns[1].board:
                found.append((comparison(*turns, float(lost)), lost))
    return found


def number(text):
    return Decimal(text.replace("−", "-"))


def changes(page):
    turns = page.played.turn, page.expert.turn
    return [*changed_by(*turns), *changed_by(*turns[::-1])]


@each_variant
def test_every_close_up_contains_what_its_text_names_and_a_tile_that_differs(variant):
    enlarged = 0
    for page, _lost in pages(variant):
        named = {*map(Space.named, re.findall(r"\b[A-G][1-7]\b", " ".join(page.reasons)))}
        assert named <= {*page.named}
        if square := close_up(page.named, changes(page)):
            enlarged += 1
            cell, (left, top, right, bottom) = CELLS[square.across], crop_of(square)
            whole = {
                space
                for space in (*named, *changes(page))
                for x, y in [Grid(None, 0, 0, cell).corner(space)]
                if left <= x <= right - cell and top <= y <= bottom - cell
            }
            assert named <= whole
            assert whole & {*changes(page)}
            assert max(right, bottom) <= extent(cell)
    assert enlarged > len(pages(variant)) / 2


@each_variant
def test_every_sum_adds_up(variant):
    for page, lost in pages(variant):
        lead, *parts = map(number, re.findall(_NUMBER, page.sums[0]))
        assert lead == sum(parts) == page.expert.total - page.played.total
        for later in page.sums[1:]:
            assert lead + number(re.search(_NUMBER, later)[0]) == lost
        for term in re.findall(rf": (\w+ {_NUMBER})\.$", "\n".join(page.reasons), re.MULTILINE):
            assert re.search(rf"{re.escape(term)}[,)]", page.sums[0])
        for count in re.findall(r"leaves (\d+) (?:fewer errors|error fewer)", " ".join(page.reasons)):
            assert f"fewer errors +{count})" in page.sums[0]


def test_a_second_reason_does_not_repeat_the_first():
    start = board_of("B1 H.H., C2 H.H.")
    best, played = (turn_of("H.H. HH.. R.R. H.R.", m, board=start, round=6) for m in ("B2 H.H.", "B2 HH.."))
    assert sum("B2" in reason for reason in comparison(played, best).reasons) == 1


def test_a_wasted_shield_is_named_first_and_once():
    best, played = (turn_of("H.H. HH.. R.R. H.R. N1", moves, METEOR) for moves in ("", "shield HHHH"))
    first, *rest = comparison(played, best).reasons
    assert first.startswith("Your turn spends a special on a shield.")
    assert not any("special" in reason for reason in rest)


def test_spaces_too_far_apart_get_whole_boards_and_no_close_up():
    page, _lost = pages(METEOR)[0]
    pair, space = (page.played, page.expert), changes(page)[0]
    near, far = (opened(side_by_side(pair, named)) for named in ([space], [*map(Space.named, ("A1", "G7"))]))
    assert far.height < near.height - 300


@pytest.mark.parametrize(("event", "crater"), [("N1", "B2"), ("N1", "D3")], ids=["old", "rolled"])
def test_a_crater_that_the_expert_did_not_choose_is_not_marked_as_its_own(event, crater):
    start = board_of("B1 H.H., D2 H.H.").with_tile(Space.named("B2"), METEOR.faces[0].tile, 1)
    played, best = (
        turn_of(f"H.H. HH.. R.R. H.R. {event}", moves, METEOR, start, 2)
        for moves in (f"{crater} H.H.", "F1 H.H.")
    )
    assert changed_by(best, played) == [Space.named("F1")]
    assert changed_by(played, best) == [Space.named(crater)]
