"""Cups played on paper, with no games and no database."""

from collections import Counter
from dataclasses import replace

from bot.features.cups.logic import outcomes, pairing
from bot.features.cups.logic.accounts import accounts
from bot.features.cups.logic.standings import champion
from bot.features.cups.values import Cup, Entrant, Format, MatchOutcome, MatchSide, Out, Phase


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
            MatchSide(p, MatchOutcome.FORFEIT) if s is None else MatchSide(p, MatchOutcome.SCORED, s)
            for p, s in scores.items()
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
            through = {each.winner.number for each in accounts(cup, cup.stage - 1) if each.winner}
            assert set(seated) == through
        assert all(side.outcome != MatchOutcome.DRAW for match in matches for side in match.sides)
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


def put_out(cup, player, why):
    cup.entrants[player] = replace(cup.entrants[player], out=why)


def crowned(cup):
    best = champion(cup)
    cup.phase, cup.champion = Phase.FINISHED, best.entrant.number if best else None
    return cup
