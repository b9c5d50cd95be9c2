"""Swiss pairings, set against trying every pairing there is."""

from copy import deepcopy
from functools import cache
from itertools import product
from random import Random

import pytest

from bot.features.cups.logic import pairing, swiss
from bot.features.cups.logic.standings import standings
from bot.features.cups.values import MOST_STAGES, Format, Out
from tests.support.paper_cups import planned, play_stage, put_out, run


def every_pairing(players, met):
    """Each as a list of tuples, with the bye as a tuple of one."""
    if not players:
        yield []
        return
    first, *others = players
    for opponent in [*others, *([None] if len(players) % 2 else [])]:
        pair = (first, opponent) if opponent else (first,)
        if frozenset(pair) not in met:
            rest = [player for player in others if player != opponent]
            yield from ([pair, *pairs] for pairs in every_pairing(rest, met))


@cache
def can_play(players, met, stages):
    after = (met | {*map(frozenset, pairs)} for pairs in every_pairing(players, met))
    return not stages or any(can_play(players, each, stages - 1) for each in after)


def by_brute_force(cup):
    points = {row.entrant.number: row.points for row in standings(cup) if not row.entrant.out}
    players, met = [*points], frozenset(frozenset(match.players) for match in cup.matches)

    def preference(pairs):
        opponent = {pair[0]: pair[-1] for pair in pairs}
        bye = [-players.index(pair[0]) for pair in pairs if len(pair) == 1]
        points_down = [points[player] - points[opponent.get(player, player)] for player in players]
        return (
            bye,
            points_down,
            [players.index(opponent[each]) if each in opponent else 0 for each in players],
        )

    def lets_the_cup_go_on(pairs):
        return can_play(tuple(sorted(players)), met | {*map(frozenset, pairs)}, cup.stages - cup.stage - 1)

    found = sorted(every_pairing(players, met), key=preference) if len(players) > 1 else []
    return next(filter(lets_the_cup_go_on, found), found[0] if found else [])


@pytest.mark.parametrize("players", range(3, 11))
def test_every_pairing_and_bye_is_the_one_that_brute_force_finds(players):
    for seed in range(30):
        source = Random(seed)
        cup = planned(Format.SWISS, players, source.randint(2, min(players, 6)))
        while (
            play_stage(cup, lambda _player, source=source: source.randint(40, 44)) and cup.stage < cup.stages
        ):
            if source.random() < 0.1:
                put_out(cup, source.randint(1, players), Out.WITHDRAWN)
            assert sorted(pairing.next_pairing(cup)) == sorted(by_brute_force(cup)), seed


def test_looking_only_at_neighbours_changes_no_pairing_of_a_big_cup(monkeypatch):
    quickly = run(planned(Format.SWISS, 49), Random(1), 0.02)
    monkeypatch.setattr(swiss, "BIG_CUP", 49)
    assert run(planned(Format.SWISS, 49), Random(1), 0.02) == quickly


def play_with_winners(cup, winners):
    play_stage(cup, lambda player: 50 if player in winners else 40)


def test_the_only_unbeaten_two_of_six_meet():
    cup = planned(Format.SWISS, 6)
    play_with_winners(cup, {4, 5, 3})
    play_with_winners(cup, {4, 5, 6})
    unbeaten = {row.entrant.number for row in standings(cup) if row.points == 4}
    play_with_winners(cup, unbeaten)
    assert any(unbeaten <= {*match.players} for match in cup.matches_of(3))


def every_ending(cup):
    """The cup after each way in which its remaining duels could be won."""
    if not (pairs := pairing.next_pairing(cup)):
        yield cup
        return
    for winners in product(*pairs):
        play_with_winners(after := deepcopy(cup), winners)
        yield from every_ending(after)


@pytest.mark.parametrize("players", range(2, 8))
def test_whoever_wins_the_usual_stages_leave_at_most_one_unbeaten(players):
    for cup in every_ending(planned(Format.SWISS, players)):
        assert sum(row.points == 2 * cup.stages for row in standings(cup)) <= 1


@pytest.mark.parametrize("players", [*range(2, 13), 15, 16, 22])
def test_every_stage_that_was_promised_is_played(players):
    for stages in range(1, players + 2) if players < 13 else [MOST_STAGES]:
        cup = run(planned(Format.SWISS, players, stages), Random(stages), 0)
        assert cup.stage == min(stages, players - 1 + players % 2)


def test_the_first_stage_sets_the_top_half_against_the_bottom_half():
    assert pairing.next_pairing(planned(Format.SWISS, 9)) == [(1, 5), (2, 6), (3, 7), (4, 8), (9,)]


def test_a_bye_counts_as_an_opponent_who_is_level():
    cup = planned(Format.SWISS, 5)
    while play_stage(cup, lambda player: 50 + player):
        rows = {row.entrant.number: row for row in standings(cup)}
        (bye,) = cup.matches[-1].players
        met = [
            other for match in cup.matches if bye in match.players for other in match.players if other != bye
        ]
        assert rows[bye].opponents == rows[bye].points + sum(rows[other].points for other in met)


def test_a_bye_does_not_lower_a_mean_score():
    cup = planned(Format.SWISS, 5)
    while play_stage(cup, lambda player: 50 + player):
        pass
    assert {row.entrant.number: row.mean for row in standings(cup)} == {n: 50 + n for n in range(1, 6)}
