"""A cup's standings, medals and champion, derived from the accounts of its matches."""

from collections import defaultdict
from dataclasses import dataclass, field, replace

from bot.features.cups.logic.accounts import Account, Part, accounts
from bot.features.cups.values import Cup, Entrant, Format, MatchOutcome, Phase

POINTS = {MatchOutcome.WIN: 2, MatchOutcome.DRAW: 1}
MEDALS = 3


@dataclass
class Row:
    entrant: Entrant
    points: int = 0
    """A league's play-off is left out of this, and of the next three."""
    total: int = 0
    errors: int = 0
    counted: int = 0
    """The matches over which means are taken: those with a score, and forfeits."""
    played: int = 0
    """The matches in which they have a score."""
    best: int = 0
    reached: int = 0
    """The stage of a bracket that they have got to. Winning the final is one more."""
    opponents: int = 0
    """The points of all whom they have met. A Swiss bye counts as an opponent who is level with them."""
    group_place: int = 0
    met: list[tuple[int, int]] = field(default_factory=list)
    """Each opponent, with the points taken from them."""
    earned: bool = False
    """True once they have a result of their own making, or have won a final without ever having a table."""
    had_a_table: bool = False
    medal: int = 0
    """1 for the champion of a finished cup, 2 and 3 for the next, and otherwise 0."""

    @property
    def mean(self) -> float:
        """Their mean score. A total would count a bye, or a win without a game, against them."""
        return self.total / max(self.counted, 1)

    @property
    def may_win(self) -> bool:
        """True if they can have the title or a medal."""
        return self.earned and not self.entrant.gone


def standings(cup: Cup) -> list[Row]:
    """Return a row for each starter, best first. No two are level, since the last tie-break is the seed."""
    rows = {entrant.number: Row(entrant) for entrant in cup.starters}
    for account in accounts(cup):
        for part in account.parts:
            _count(cup, rows[part.entrant.number], account, part)
    for row in rows.values():
        row.opponents = sum(rows[other].points for other, _points in row.met)

    def order(row: Row) -> tuple[float, ...]:
        scores = -row.mean, row.errors / max(row.counted, 1)
        match cup.format:
            case Format.SWISS:
                keys: tuple[float, ...] = -row.points, -row.opponents, *scores
            case Format.KNOCKOUT:
                keys = -row.reached, *scores
            case Format.LEAGUE:
                among_equals = sum(points for other, points in row.met if rows[other].points == row.points)
                keys = -row.points, -among_equals, *scores
            case Format.MARATHON:
                keys = -row.total, row.errors, -row.best
        return row.entrant.gone, *keys, row.entrant.seed

    ranked = sorted(rows.values(), key=order)
    if cup.format == Format.LEAGUE:
        ranked = _across_groups(ranked)
    return _with_medals(cup, ranked) if cup.phase == Phase.FINISHED else ranked


def _count(cup: Cup, row: Row, account: Account, part: Part) -> None:
    knockout, won = cup.is_knockout(account.stage), part.outcome == MatchOutcome.WIN
    row.had_a_table |= bool(account.game_id)
    row.earned |= part.earned or (won and cup.is_final(account.stage) and not row.had_a_table)
    if knockout:
        row.reached = account.stage + won
    if part.score is not None:
        row.best = max(row.best, part.score) if row.played else part.score
        row.played += 1
    if not account.decided or (knockout and cup.format == Format.LEAGUE):
        return
    points = POINTS.get(part.outcome, 0)
    row.points += points
    row.total += part.score or 0
    row.errors += part.errors
    row.counted += part.score is not None or part.outcome == MatchOutcome.FORFEIT
    row.met += [(other.entrant.number, points) for other in account.parts if other is not part]
    if cup.format == Format.SWISS and len(account.parts) == 1:
        row.met.append((part.entrant.number, points))


def _across_groups(ranked: list[Row]) -> list[Row]:
    sizes: dict[int, int] = defaultdict(int)
    for row in ranked:
        sizes[row.entrant.group] += 1
        row.group_place = sizes[row.entrant.group]
    return sorted(ranked, key=lambda row: (row.entrant.gone, -row.reached, row.group_place))


def _with_medals(cup: Cup, ranked: list[Row]) -> list[Row]:
    """Put the crowned champion first and those who can have no medal last, so that a medal is a place."""
    ranked = sorted(ranked, key=lambda row: (row.entrant.number != cup.champion, not row.may_win))
    for place, row in enumerate(ranked[:MEDALS] if cup.champion else (), 1):
        row.medal = place if place == 1 or row.may_win else 0
    return ranked


def champion(cup: Cup) -> Row | None:
    """Return whom the results make champion, whoever may have been crowned before."""
    uncrowned = replace(cup, phase=Phase.BREAK, champion=None)
    return next((row for row in standings(uncrowned) if row.may_win), None)
