"""The general search, on the variants that it would play if the engine did not."""

from functools import partial
from random import Random

import pytest

from bot.ai import easy, search
from bot.ai.play import finish_turn
from bot.model.levels import Level
from rules import BASE, LAVA, METEOR, IllegalMove, Longest, Tile, Variant, score
from rules.game import play_solo
from tests.support.play import random_turns, turn_of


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


class NoBends(Variant):
    """A rule that no tile or space declares, and that only `legal_moves` and `play` know."""

    def legal_moves(self, turn):
        return (move for move in super().legal_moves(turn) if "curve" not in move.tile.name)

    def play(self, turn, move):
        if "curve" in move.tile.name:
            raise IllegalMove("No bends.")
        return super().play(turn, move)

    def unfinished(self, turn):
        return "Draw on." if any(move.kind == "die" for move in turn.legal_moves()) else None


@pytest.mark.parametrize("level", [Level.EASY, Level.NORMAL])
def test_a_variant_may_forbid_whatever_it_likes(level):
    turn = finish_turn(turn_of("HH.. RR.. H.H. H.R.", variant=NoBends()), level, Longest.CLASSIC)
    assert turn.dice == (Tile("HH.."), Tile("RR.."))
