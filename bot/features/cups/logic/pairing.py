"""Who meets whom in each stage. Players go by their entrant's number, and one alone has a bye."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import ceil

from bot.features.cups.logic import swiss
from bot.features.cups.logic.accounts import accounts
from bot.features.cups.logic.standings import Row, standings
from bot.features.cups.values import Cup, Format, Match, MatchSide

Pairing = list[tuple[int, ...]]

ONE_GROUP_UP_TO, USUAL_GROUP = 8, 6
MARATHON_STAGES, MARATHON_TABLE = 3, 4
_BYE = 0


def plan(cup: Cup, ratings: Mapping[int | None, int]) -> None:
    """As it starts: its seeds, groups and number of stages. Equal ratings go by who signed up first."""
    seeded = sorted(cup.active, key=lambda entrant: (-ratings[entrant.user_id], entrant.number))
    players, groups = len(seeded), 0
    match cup.format:
        case Format.SWISS:
            cup.stages = min(cup.stages or _halvings(players), _stages_for_all(players))
        case Format.KNOCKOUT:
            cup.stages, cup.bracket_from = _halvings(players), 1
        case Format.LEAGUE:
            # Usually a number of groups that leaves the play-off with no byes.
            usual = 1 if players <= ONE_GROUP_UP_TO else 2 ** _halvings(ceil(players / USUAL_GROUP))
            groups = ceil(players / (cup.stages + cup.stages % 2)) if cup.stages else usual
            in_groups = _stages_for_all(ceil(players / groups))
            cup.stages, cup.bracket_from = in_groups + _halvings(groups), in_groups + 1 if groups > 1 else 0
        case Format.MARATHON:
            cup.stages = cup.stages or MARATHON_STAGES
    for index, entrant in enumerate(seeded):
        group = _snake(index, groups) if groups else 0
        cup.entrants[entrant.number] = replace(entrant, seed=index + 1, group=group)


def _halvings(players: int) -> int:
    return (players - 1).bit_length()


def _stages_for_all(players: int) -> int:
    """For everyone to meet everyone."""
    return players - 1 + players % 2


def _snake(index: int, groups: int) -> int:
    lap, place = divmod(index, groups)
    return groups - place if lap % 2 else place + 1


def next_pairing(cup: Cup) -> Pairing:
    """Empty if the cup is over. A Swiss stage may take a second, so call this off the event loop."""
    stage = cup.stage + 1
    if stage > cup.stages or not cup.active:
        return []
    ranked = [row for row in standings(cup) if not row.entrant.out]
    if stage == cup.bracket_from:
        return _bracket(_group_winners(ranked) if cup.format == Format.LEAGUE else _numbers(ranked))
    if cup.is_knockout(stage):
        winners = [each.winner.number if each.winner else None for each in accounts(cup, cup.stage)]
        return [tuple(filter(None, pair)) for pair in zip(winners[::2], winners[1::2], strict=False)]
    match cup.format:
        case Format.LEAGUE:
            return _league(cup, stage)
        case Format.MARATHON:
            tables, players = ceil(len(ranked) / MARATHON_TABLE), _numbers(ranked)
            ends = [len(players) * table // tables for table in range(tables + 1)]
            return [tuple(players[ends[table] : ends[table + 1]]) for table in range(tables)]
    return swiss.pair_stage(cup, ranked) if len(ranked) > 1 else []


def add_stage(cup: Cup, pairs: Pairing) -> None:
    cup.stage += 1
    if cup.stage == cup.bracket_from:  # Fewer may have got this far than were planned for.
        cup.stages = cup.stage + _halvings(len(pairs))
    cup.matches += [
        Match(cup.stage, number, tuple(map(MatchSide, pair))) for number, pair in enumerate(pairs, 1)
    ]


def _numbers(rows: Sequence[Row]) -> list[int]:
    return [row.entrant.number for row in rows]


def _group_winners(ranked: Sequence[Row]) -> list[int]:
    best: dict[int, int] = {}
    for row in ranked:
        best.setdefault(row.entrant.group, row.entrant.number)
    return [*best.values()]


def _bracket(seeded: Sequence[int]) -> Pairing:
    """The best seeds have the byes, and meet each other as late as can be."""
    order = [0, 1]
    while len(order) < len(seeded):
        order = [each for seed in order for each in (seed, 2 * len(order) - 1 - seed)]
    pairs = zip(order[::2], order[1::2], strict=True)
    return [tuple(seeded[seed] for seed in pair if seed < len(seeded)) for pair in pairs]


def _circle(players: Sequence[int], stage: int) -> Pairing:
    """A stage of all against all: one stays put, and the others move round."""
    first, *others = [*players, _BYE] if len(players) % 2 else players
    if stage > len(others):
        return []
    ring = [first, *others[len(others) - stage + 1 :], *others[: len(others) - stage + 1]]
    return [tuple(filter(None, (ring[seat], ring[-1 - seat]))) for seat in range(len(ring) // 2)]


def _league(cup: Cup, stage: int) -> Pairing:
    """Sitting a stage out scores nothing, since everyone in the group does so once."""
    groups: dict[int, list[int]] = {}
    for entrant in cup.starters:
        groups.setdefault(entrant.group, []).append(entrant.number)
    return [pair for players in groups.values() for pair in _circle(players, stage) if len(pair) == 2]
