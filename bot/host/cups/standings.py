"""A cup's standings and its champion. They are derived from its matches, and from nothing else."""

from collections import defaultdict
from dataclasses import dataclass, field

from bot.model.cups import Cup, Entrant, Format, Outcome, Side

POINTS = {Outcome.WIN: 2, Outcome.DRAW: 1}


@dataclass
class Row:
    entrant: Entrant
    points: int = 0
    """Those of a league's play-off are left out."""
    total: int = 0
    errors: int = 0
    played: int = 0
    """Games that they did not forfeit."""
    best: int = 0
    best_game: int | None = None
    reached: int = 0
    """The stage of a bracket that they have got to. Winning the final is one more."""
    opponents: int = 0
    """The points of all whom they have met."""
    group_place: int = 0
    met: list[tuple[int, int]] = field(default_factory=list)
    """Each opponent, with the points taken from them."""


def standings(cup: Cup) -> list[Row]:
    """Best first. No two are level, since the last tie-break is the seed."""
    rows = {entrant.number: Row(entrant) for entrant in cup.starters}
    for match in cup.matches:
        for side in match.sides:
            row, knockout = rows[side.player], cup.is_knockout(match.stage)
            if knockout:
                row.reached = match.stage + (side.outcome == Outcome.WIN)
            if match.decided:
                _note_game(row, side, match.game_id)
            if match.decided and not (knockout and cup.format == Format.LEAGUE):
                points = POINTS.get(side.outcome, 0)
                row.points, row.total = row.points + points, row.total + side.score
                row.errors += side.errors
                row.met += [(other, points) for other in match.players if other != side.player]
    for row in rows.values():
        row.opponents = sum(rows[other].points for other, _points in row.met)

    def order(row: Row) -> tuple[int, ...]:
        scores = -row.total, row.errors
        match cup.format:
            case Format.SWISS:
                keys: tuple[int, ...] = -row.points, -row.opponents, *scores
            case Format.KNOCKOUT:
                keys = -row.reached, *scores
            case Format.LEAGUE:
                among_equals = sum(points for other, points in row.met if rows[other].points == row.points)
                keys = -row.points, -among_equals, *scores
            case Format.MARATHON:
                keys = *scores, -row.best
        return row.entrant.gone, *keys, row.entrant.seed

    ranked = sorted(rows.values(), key=order)
    return _across_groups(ranked) if cup.format == Format.LEAGUE else ranked


def _note_game(row: Row, side: Side, game_id: int | None) -> None:
    if game_id and side.outcome != Outcome.FORFEIT:
        row.played += 1
        if row.best_game is None or side.score > row.best:
            row.best, row.best_game = side.score, game_id


def _across_groups(ranked: list[Row]) -> list[Row]:
    sizes: dict[int, int] = defaultdict(int)
    for row in ranked:
        sizes[row.entrant.group] += 1
        row.group_place = sizes[row.entrant.group]
    return sorted(ranked, key=lambda row: (row.entrant.gone, -row.reached, row.group_place))


def champion(cup: Cup) -> Row | None:
    """The best who has not withdrawn or been disqualified, and either has played or was there to."""
    return next(
        (
            row
            for row in standings(cup)
            if not row.entrant.gone and (row.played or not (row.entrant.out or _forfeited(cup, row)))
        ),
        None,
    )


def _forfeited(cup: Cup, row: Row) -> bool:
    sides = (side for match in cup.matches for side in match.sides)
    return any(side.player == row.entrant.number and side.outcome == Outcome.FORFEIT for side in sides)
