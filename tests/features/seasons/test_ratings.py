"""Among equally rated people a better place never gains less, and a shared place gains alike."""

from itertools import combinations, product
from random import Random

import pytest
from openskill.models import PlackettLuce

from bot.features.seasons.logic.ratings import UNRATED, after_game
from bot.features.seasons.values.seasons import Skill
from bot.model.results import unrounded_rating


def places_with(ties):
    """`ties` says of each seat after the first whether it is level with the one before."""
    places = [1]
    for position, tied in enumerate(ties, 2):
        places.append(places[-1] if tied else position)
    return places


def check(before, places):
    after = [unrounded_rating(s.mu, s.sigma) for s in after_game(before, places, [False] * len(places))]
    for one, other in combinations(range(len(places)), 2):
        if before[one] == before[other] and places[one] == places[other]:
            assert after[one] == after[other], places
        elif before[one] == before[other]:
            assert (after[one] > after[other]) == (places[one] < places[other]), places


@pytest.mark.parametrize("seats", range(2, 9))
def test_every_pattern_of_ties_among_newcomers(seats):
    for ties in product((False, True), repeat=seats - 1):
        check([UNRATED] * seats, places_with(ties))


@pytest.mark.parametrize("seats", range(3, 31))
def test_ties_at_tables_of_mixed_skill(seats):
    source = Random(seats)
    for kinds in (1, 2, 4):
        skills = [Skill(source.uniform(5, 45), source.uniform(1, 8.4)) for _ in range(kinds)]
        share = source.random()
        places = places_with(source.random() < share for _ in range(seats - 1))
        source.shuffle(places)
        check(source.choices(skills, k=seats), places)


@pytest.mark.parametrize("places", [(1, 2), (2, 1), (1, 1)])
def test_a_duel_is_rated_by_the_model_as_it_is(places):
    model, before = PlackettLuce(), [Skill(31, 4), Skill(22, 7)]
    teams = model.rate([[model.rating(s.mu, s.sigma)] for s in before], ranks=[*map(float, places)])
    assert [s[:2] for s in after_game(before, places, [False] * 2)] == [(s.mu, s.sigma) for (s,) in teams]
