"""Whole cups on paper: any size, any results, and people dropping out at any time."""

from collections import Counter
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.host.cups import outcomes, pairing
from bot.host.cups.standings import champion, standings
from bot.model.cups import MOST_PLAYERS, MOST_STAGES, Cup, Entrant, Format, Match, Out, Outcome, Side


def planned(format, players, stages=0):
    """Entrant 1 has the best rating."""
    cup = Cup(format=format, stages=stages, name="Winter")
    cup.entrants = {n: Entrant(n, n, f"Player {n}") for n in range(1, players + 1)}
    pairing.plan(cup, {n: -n for n in cup.entrants})
    return cup


def play_stage(cup, score):
    """False once it is over. `score` gives a player's, or None for a forfeit."""
    if not (pairs := pairing.next_pairing(cup)):
        return False
    pairing.add_stage(cup, pairs)
    for match in cup.matches_of(cup.stage):
        if not outcomes.needs_table(cup, match):
            cup.put(outcomes.walkover(cup, match))
            continue
        scores = {player: score(player) for player in match.players}
        sides = [
            Side(p, Outcome.FORFEIT) if s is None else Side(p, Outcome.SCORED, s) for p, s in scores.items()
        ]
        match = replace(match, sides=tuple(sides), game_id=1)
        cup.put(match if cup.format == Format.MARATHON else outcomes.judged(cup, match))
    return True


def check_stage(cup):
    matches, active = cup.matches_of(cup.stage), {entrant.number for entrant in cup.active}
    seated = [player for match in matches for player in match.players]
    assert len(seated) == len(set(seated)) and cup.stage <= cup.stages
    if cup.is_knockout(cup.stage):
        assert len(matches) == 2 ** (cup.stages - cup.stage)
        if cup.stage > cup.bracket_from:
            assert set(seated) == {match.winner for match in cup.matches_of(cup.stage - 1)} - {None}
        assert all(side.outcome != Outcome.DRAW for match in matches for side in match.sides)
    elif cup.format == Format.LEAGUE:
        assert all(len({cup.entrants[player].group for player in match.players}) == 1 for match in matches)
    else:
        assert set(seated) == active
    if cup.format == Format.SWISS:
        assert sum(len(match.sides) == 1 for match in matches) == len(active) % 2
        # A bye is a match of one, so this also says that nobody has two.
        assert max(Counter(frozenset(match.players) for match in cup.matches).values()) == 1
    if cup.format == Format.MARATHON:
        sizes = {len(match.sides) for match in matches}
        assert min(2, len(active)) <= min(sizes) and max(sizes) <= min(pairing.MARATHON_TABLE, min(sizes) + 1)


def run(cup, source, dropping, stages=99):
    def score(player):
        return None if source.random() < dropping else source.randint(40, 44)

    while cup.stage < stages and play_stage(cup, score):
        check_stage(cup)
        for entrant in cup.entrants.values():
            if not entrant.gone and source.random() < dropping:  # Someone who was absent may come back.
                cup.entrants[entrant.number] = replace(entrant, out=source.choice([*Out]))
    return cup


@pytest.mark.parametrize("format", Format)
def test_every_size_is_paired(format):
    for players in range(2, MOST_PLAYERS + 1):
        cup = planned(format, players)
        pairing.add_stage(cup, pairing.next_pairing(cup))
        check_stage(cup)
        assert format == Format.LEAGUE or sum(len(match.sides) for match in cup.matches) == players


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


@pytest.mark.parametrize("format", Format)
def test_the_biggest_cup_runs_to_its_last_stage_with_withdrawals(format):
    cup = run(planned(format, MOST_PLAYERS), Random(1), 0.02)
    assert cup.stage == cup.stages and champion(cup)


@pytest.mark.parametrize("players", range(2, 13))
def test_swiss_plays_every_stage_that_it_promised(players):
    for stages in range(1, players + 2):
        cup = run(planned(Format.SWISS, players, stages), Random(stages), 0)
        assert cup.stage == min(stages, players - 1 + players % 2)


def test_swiss_pairs_equals_and_gives_the_bye_to_the_last():
    cup = planned(Format.SWISS, 9)
    play_stage(cup, lambda player: 60 - player)
    assert [match.players for match in cup.matches] == [(1, 5), (2, 6), (3, 7), (4, 8), (9,)]
    assert pairing.next_pairing(cup) == [(1, 2), (3, 4), (9, 5), (6, 7), (8,)]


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
        sides = Side(one, Outcome.SCORED, score), Side(other, Outcome.SCORED, others)
        match = Match(number // 2 + 1, number, sides, game_id=1)
        cup.matches.append(match if format == Format.MARATHON else outcomes.judged(cup, match))
    return [row.entrant.number for row in standings(cup)]


def test_the_stated_tie_breaks():
    # 1, 2 and 3 each win once. 1 has the best total and the weakest opponents, and lost to 3.
    games = (1, 70, 4, 10), (2, 41, 3, 40), (3, 61, 1, 60)
    assert order_after(Format.SWISS, *games) == [3, 1, 2, 4]
    assert order_after(Format.LEAGUE, *games) == [3, 2, 1, 4]
    assert order_after(Format.MARATHON, (1, 40, 2, 30), (1, 40, 2, 50)) == [2, 1, 3, 4]
