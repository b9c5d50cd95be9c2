"""How a game came out, and what that does to a server's standings."""

from dataclasses import asdict, dataclass

from openskill.models import PlackettLuce

from bot.host.pace import DAY, HOUR
from bot.host.records import board_of, variant_of
from bot.store.database import Transaction
from bot.store.models import Game, Kind, Member, Result, Seat, Status
from rules import Board, Longest, Score, score
from rules.scoring import places

DAILY_GRACE = HOUR
"""How long after midnight yesterday's daily still ranks. Its winning board is shown only then."""

_MODEL = PlackettLuce()


@dataclass(frozen=True, slots=True)
class Standing:
    seat: Seat
    board: Board
    score: Score
    place: int


def forfeits(seat: Seat) -> bool:
    return seat.left or seat.away


def standings(game: Game) -> list[Standing]:
    """As of the last closed round, best first. Whoever left or is away comes after the rest."""
    ranked: list[Standing] = []
    for group in (False, True):
        seats = [seat for seat in game.seats if forfeits(seat) == group]
        boards = [board_of(game, seat) for seat in seats]
        scores = [score(board, variant_of(game), Longest(game.longest)) for board in boards]
        ahead = len(ranked)
        ranked += map(Standing, seats, boards, scores, [ahead + place for place in places(scores)])
    return sorted(ranked, key=lambda standing: standing.place)


def won(standing: Standing, game: Game) -> bool:
    """A win needs someone to beat, and removing the only opponent earns none."""
    opponents = [seat for seat in game.seats if seat.number != standing.seat.number and not seat.excused]
    return standing.place == 1 and bool(opponents) and not forfeits(standing.seat)


def rating(member: Member) -> int:
    """The cautious estimate of skill, on a scale that starts at 1000."""
    return round(1000 + 40 * (member.mu - 3 * member.sigma))


def rated(game: Game) -> bool:
    return game.kind == Kind.TABLE and not game.hints and len(_contenders(game)) > 1


async def record_outcome(transaction: Transaction, game: Game, now: int) -> None:
    """Runs in the transaction that ends a game, so it happens exactly once."""
    if game.kind == Kind.TUTORIAL:
        return
    results = []
    if game.status == Status.FINISHED:
        results = [_result(game, standing, now) for standing in standings(game)]
        await transaction.standings.add_results(results)
    elif not any(map(forfeits, _contenders(game))):
        return
    if not game.guild_id:
        return

    # In order of id, so that two games ending at once cannot deadlock.
    members = {}
    for user_id, name in sorted((seat.user_id, seat.name) for seat in game.seats if seat.user_id):
        newcomer = Member(game.guild_id, user_id, name, _MODEL.mu, _MODEL.sigma)
        members[user_id] = await transaction.standings.lock_member(newcomer)
    for result in results:
        if result.user_id and result.ranked:
            await transaction.standings.note_score(game.guild_id, result.user_id, game.variant, result.total)
    if rated(game):
        # In a game that was cut short, those who stayed share a place above those who did not.
        place = {result.seat: result.place for result in results}
        ranks = {
            seat.user_id: len(game.seats) + 1 if forfeits(seat) else place.get(seat.number, 1)
            for seat in _contenders(game)
            if seat.user_id
        }
        if min(ranks.values()) <= len(game.seats):
            await _rate(transaction, [members[user_id] for user_id in ranks], list(ranks.values()))


def _contenders(game: Game) -> list[Seat]:
    return [seat for seat in game.seats if seat.user_id and not seat.excused]


def _result(game: Game, standing: Standing, now: int) -> Result:
    seat = standing.seat
    in_time = game.day is None or now < (game.day + 1) * DAY + DAILY_GRACE
    return Result(
        game_id=game.id,
        seat=seat.number,
        user_id=seat.user_id,
        guild_id=game.guild_id,
        kind=game.kind,
        variant=game.variant,
        finished_at=now,
        day=game.day,
        players=len(game.seats),
        place=standing.place,
        won=won(standing, game),
        ranked=in_time and not seat.hints and not forfeits(seat),
        hints=seat.hints,
        total=standing.score.total,
        **asdict(standing.score),
    )


async def _rate(transaction: Transaction, members: list[Member], ranks: list[int]) -> None:
    teams = _MODEL.rate(
        [[_MODEL.rating(member.mu, member.sigma)] for member in members], ranks=[*map(float, ranks)]
    )
    for member, rank, (after,) in zip(members, ranks, teams, strict=True):
        member.mu, member.sigma = after.mu, after.sigma
        member.games += 1
        member.wins += rank == min(ranks)
        await transaction.standings.save_member(member)
