"""Whole cups on paper: any size, any results, and people dropping out at any time."""

from itertools import combinations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.features.cups.logic import outcomes, pairing
from bot.features.cups.logic.standings import champion, standings
from bot.features.cups.values import MOST_PLAYERS, MOST_STAGES, Format, Match, MatchOutcome, MatchSide
from tests.support.paper_cups import check_stage, planned, play_stage, run


@pytest.mark.parametrize("format", Format)
def test_every_size_is_paired(format):
    for players in range(2, MOST_PLAYERS + 1):
        cup = planned(format, players)
        pairing.add_stage(cup, pairing.next_pairing(cup))
        check_stage(cup)
        assert format == Format.LEAGUE or sum(len(match.sides) for match in cup.matches) == players


@pytest.mark.slow
@pytest.mark.parametrize("format", Format)
@settings(max_examples=30)
@given(
    st.integers(2, 40), st.integers(0, MOST_STAGES), st.sampled_from([0.05, 0.2, 0.6]), st.integers(0, 999)
)
def test_a_cup_ends_whoever_drops_out(format, players, stages, dropping, seed):
    cup = run(planned(format, players, stages), Random(seed), dropping)
    rows, best = standings(cup), champion(cup)
    assert sorted(row.entrant.number for row in rows) == [*cup.entrants]
    assert not best.entrant.gone if best else all(row.entrant.gone or not row.played for row in rows)


@pytest.mark.slow
@pytest.mark.parametrize("format", Format)
def test_the_biggest_cup_runs_to_its_last_stage_with_withdrawals(format):
    cup = run(planned(format, MOST_PLAYERS), Random(1), 0.02)
    assert cup.stage == cup.stages and champion(cup)


@pytest.mark.parametrize("players", [2, 3, 5, 16, 23])
def test_in_a_knockout_the_best_seeds_have_the_byes_and_meet_last(players):
    cup = planned(Format.KNOCKOUT, players)
    while play_stage(cup, lambda player: 50):
        left = min(players, 2 ** (cup.stages - cup.stage))
        assert sorted(match.winner for match in cup.matches_of(cup.stage)) == [*range(1, left + 1)]
    byes = sorted(match.winner for match in cup.matches if len(match.sides) == 1)
    assert byes == [*range(1, 2**cup.stages - players + 1)] and champion(cup).entrant.number == 1


@pytest.mark.parametrize(("players", "stages"), [(2, 0), (7, 0), (9, 0), (3, 1), (14, 3), (14, 4), (31, 15)])
def test_a_league_s_groups_play_all_against_all_and_their_winners_play_off(players, stages):
    cup = run(planned(Format.LEAGUE, players, stages), Random(players), 0)
    met = sorted(sorted(match.players) for match in cup.matches if not cup.is_knockout(match.stage))
    group = {number: entrant.group for number, entrant in cup.entrants.items()}
    assert met == [[a, b] for a, b in combinations(group, 2) if group[a] == group[b]]
    assert not stages or (cup.bracket_from or cup.stages + 1) - 1 <= stages
    if cup.bracket_from:
        through = {player for match in cup.matches_of(cup.bracket_from) for player in match.players}
        assert through == {row.entrant.number for row in standings(cup) if row.group_place == 1}
        assert champion(cup).entrant.number == cup.matches[-1].winner


def order_after(format, *games):
    """Each game is a player and their score, then the other's."""
    cup = planned(format, 4)
    for number, (one, score, other, others) in enumerate(games):
        sides = MatchSide(one, MatchOutcome.SCORED, score), MatchSide(other, MatchOutcome.SCORED, others)
        match = Match(number // 2 + 1, number, sides, game_id=1)
        cup.matches.append(match if format == Format.MARATHON else outcomes.judged(cup, match))
    return [row.entrant.number for row in standings(cup)]


def test_the_stated_tie_breaks():
    # 1, 2 and 3 each win once. 1 has the best total and the weakest opponents, and lost to 3.
    games = (1, 70, 4, 10), (2, 41, 3, 40), (3, 61, 1, 60)
    assert order_after(Format.SWISS, *games) == [3, 1, 2, 4]
    assert order_after(Format.LEAGUE, *games) == [3, 2, 1, 4]
    assert order_after(Format.MARATHON, (1, 40, 2, 30), (1, 40, 2, 50)) == [2, 1, 3, 4]
