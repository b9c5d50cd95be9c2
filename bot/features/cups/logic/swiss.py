"""Pairing a Swiss stage. Nobody meets twice or has two byes.

The bye goes to the lowest player who can have it. The rest are paired from the top down: nobody is given an
opponent with fewer points for the sake of a player below them. Both yield only to keeping the cup's later
stages possible.
"""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import islice

from bot.features.cups.logic.standings import Row
from bot.features.cups.values import Cup

Pair = frozenset[int]
"""Two entrants' numbers, one of which may be `_BYE`."""

_BYE = 0
BIG_CUP, _NEIGHBOURS = 32, 6
"""In a bigger cup, a player's opponent is first looked for among the next few whom they have not met."""
_MOST_PAIRINGS_TRIED, _MOST_SEARCH_STEPS = 30, 5000


def pair_stage(cup: Cup, ranked: Sequence[Row]) -> list[tuple[int, ...]]:
    """Return the next stage's duels, best first, and then its bye. Empty if there is no such pairing."""
    players = [row.entrant.number for row in ranked]
    if not cup.matches:
        half = len(players) // 2
        bye = [(players[-1],)] if len(players) % 2 else []
        return [*zip(players[:half], players[half : 2 * half], strict=True), *bye]
    met = frozenset(Pair((*match.players, _BYE)[:2]) for match in cup.matches)
    field = sorted([*players, _BYE] if len(players) % 2 else players)
    reach = _NEIGHBOURS if len(players) > BIG_CUP else len(players)
    pairs = _best_that_can_go_on(_costs(ranked, met, reach), field, met, cup)
    pairs = pairs or _best_that_can_go_on(_costs(ranked, met, len(players)), field, met, cup)
    in_order = (tuple(player for player in players if player in pair) for pair in pairs)
    return sorted(in_order, key=lambda pair: (-len(pair), players.index(pair[0])))


def _best_that_can_go_on(
    costs: dict[Pair, int], field: list[int], met: frozenset[Pair], cup: Cup
) -> frozenset[Pair]:
    """Return the cheapest pairing after which the cup's other stages can all be paired too."""
    cheapest_first, stages_left = _cheapest_first(costs, len(field)), cup.stages - cup.stage
    # Players who can each still meet half of the field can always be paired (Dirac's theorem).
    no_dead_ends = cup.stages <= len(field) // 2
    if no_dead_ends or not (schedule := _schedule(field, met, stages_left)):
        return next(cheapest_first, frozenset())
    tried = islice(cheapest_first, _MOST_PAIRINGS_TRIED)
    safe = (pairs for pairs in tried if _schedule(field, met | pairs, stages_left - 1) is not None)
    return next(safe, schedule[0])


def _costs(ranked: Sequence[Row], met: frozenset[Pair], reach: int) -> dict[Pair, int]:
    """Price each allowed pair so that the cheapest pairing is the one that this module describes.

    A pairing's cost is a number whose digits are, from the most significant: how high the bye goes, how many
    points down each player meets, and the place of each player's opponent.
    """
    players, size = [row.entrant.number for row in ranked], len(ranked)
    base = max(size, ranked[0].points + 1)
    digit = [base**power for power in reversed(range(2 * size + 1))]
    costs = {}
    for high, player in enumerate(players):
        unmet = (low for low in range(high + 1, size) if {player, players[low]} not in met)
        for low in islice(unmet, reach):
            down = ranked[high].points - ranked[low].points
            costs[Pair((player, players[low]))] = down * digit[1 + high] + low * digit[1 + size + high]
    if size % 2:
        costs |= {Pair((player, _BYE)): height * digit[0] for height, player in enumerate(reversed(players))}
    return {pair: cost for pair, cost in costs.items() if pair not in met}


def _cheapest_first(costs: dict[Pair, int], size: int) -> Iterator[frozenset[Pair]]:
    """Yield the pairings of the whole field in order of cost, which no two share."""
    import networkx  # Slow to import, and large: a bot with no Swiss cup does without.

    queue: list[tuple[int, int, list[Pair], set[Pair]]] = []

    def offer(kept: list[Pair], banned: set[Pair]) -> None:
        taken, graph = Pair().union(*kept), networkx.Graph()
        graph.add_weighted_edges_from(
            (*pair, -cost) for pair, cost in costs.items() if pair not in banned and taken.isdisjoint(pair)
        )
        pairs = [*kept, *map(Pair, networkx.max_weight_matching(graph, maxcardinality=True))]
        if 2 * len(pairs) == size:
            heappush(queue, (sum(costs[pair] for pair in pairs), len(kept), pairs, banned))

    offer([], set())
    while queue:
        _cost, fixed, pairs, banned = heappop(queue)
        yield frozenset(pairs)
        # Every other pairing keeps the first so many of these pairs, and lacks the next (Murty's method).
        for index in range(fixed, len(pairs)):
            offer(pairs[:index], banned | {pairs[index]})


def _schedule(field: list[int], met: frozenset[Pair], stages: int) -> list[frozenset[Pair]] | None:
    """Find any pairings for so many stages, or None if a bounded search finds none.

    The search takes no account of results, so what it has found once it finds again a stage later.
    """
    steps = iter(range(_MOST_SEARCH_STEPS, 0, -1))

    def pairings(waiting: dict[int, set[int]]) -> Iterator[frozenset[Pair]]:
        if not waiting:
            yield frozenset()
        elif next(steps, 0):
            hardest = min(waiting, key=lambda player: len(waiting[player]))
            for opponent in sorted(waiting[hardest]):
                pair = Pair((hardest, opponent))
                rest = {player: free - pair for player, free in waiting.items() if player not in pair}
                yield from (pairs | {pair} for pairs in pairings(rest))

    def search(used: frozenset[Pair], left: int) -> list[frozenset[Pair]] | None:
        if not left:
            return []
        free = {one: {other for other in field if other != one and {one, other} not in used} for one in field}
        for pairs in pairings(free):
            if (later := search(used | pairs, left - 1)) is not None:
                return [pairs, *later]
        return None

    return search(met, stages)
