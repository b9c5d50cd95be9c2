"""The general search, on the variants that it would play if the engine did not."""

from functools import partial
from random import Random

import pytest

from bot.ai import easy, search
from bot.model.levels import Level
from rules import BASE, LAVA, METEOR, Longest, score
from rules.game import play_solo
from tests.play import random_turns


def total(variant, seed, finish):
    source = Random(seed)
    game = play_solo(variant, [variant.roll(source) for _ in range(variant.rounds)], finish)
    return score(game.board(0), variant).total


@pytest.mark.parametrize("variant", [BASE, LAVA, METEOR], ids=repr)
def test_it_plays_legal_games_and_beats_easy(variant):
    searching = partial(search.finish_turn, level=Level.NORMAL, longest=Longest.CLASSIC)
    assert (
        sum(total(variant, seed, searching) - total(variant, seed, easy.finish_turn) for seed in range(2)) > 0
    )


def test_a_review_of_the_last_round_counts_real_points():
    played = random_turns(BASE, 1)[-1]
    review = search.review_turn(played, Longest.CLASSIC)
    assert review.lost == score(review.best.board, BASE).total - score(played.board, BASE).total > 0
