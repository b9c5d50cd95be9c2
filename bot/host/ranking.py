"""How a game came out. This is the one definition of a place, a win and a rated game."""

from dataclasses import asdict, dataclass

from bot.host.replay import board_of, rounds_played, score_of, variant_of
from bot.model.game import AnyGame, Seat, Status
from bot.model.numbers import DAY, HOUR
from bot.model.results import Forfeit, Result
from rules import Board, Score

DAILY_GRACE = HOUR
"""How long after midnight yesterday's daily still ranks. Its winning board is shown only then."""
ROUNDS_TO_COUNT = 3
"""A person is rated only in a game in which they played this many rounds themselves."""


@dataclass(frozen=True, slots=True)
class Standing:
    seat: Seat
    board: Board
    score: Score
    place: int
    forfeit: Forfeit
    won: bool


def forfeit_of(seat: Seat, game: AnyGame) -> Forfeit:
    if seat.guest:
        return Forfeit.GUEST
    if seat.left:
        return Forfeit.LEFT
    if game.status == Status.FINISHED and 2 * rounds_played(seat) < game.round:
        return Forfeit.TOO_FEW_ROUNDS
    return Forfeit.NONE


def standings(game: AnyGame) -> list[Standing]:
    """The seats as of the last closed round, best first. Once a game has results, their places stand.

    Someone who was removed is in no standing.
    """
    stored = {result.seat: (result.place, result.forfeit, result.won) for result in game.results}
    seats = [seat for seat in game.seats if not seat.removed or seat.number in stored]
    boards = [board_of(game, seat) for seat in seats]
    scores = [score_of(game, board) for board in boards]
    ranked = [
        Standing(seat, board, points, *stored.get(seat.number, judged))
        for seat, board, points, judged in zip(
            seats, boards, scores, _judge(game, seats, scores), strict=True
        )
    ]
    return sorted(ranked, key=lambda standing: (standing.seat.guest, standing.place))


def _judge(game: AnyGame, seats: list[Seat], scores: list[Score]) -> list[tuple[int, Forfeit, bool]]:
    """Each seat's place, forfeit and win. Those who forfeit come after the rest, and guests after them."""
    forfeits = [forfeit_of(seat, game) for seat in seats]
    stayed, cut_short = forfeits.count(Forfeit.NONE), game.status == Status.ENDED
    # Ending early settles nothing among those who stayed.
    keys = [
        (seat.guest, bool(forfeit), *((0, 0) if cut_short and not forfeit else (-score.total, score.errors)))
        for seat, forfeit, score in zip(seats, forfeits, scores, strict=True)
    ]
    places = [1 + sum(other < key for other in keys) for key in keys]
    settled = game.status == Status.FINISHED or (cut_short and stayed == 1)
    played = [seat for seat in seats if not seat.guest and rounds_played(seat)]
    return [
        (place, forfeit, settled and place == 1 and not forfeit and any(each is not seat for each in played))
        for seat, place, forfeit in zip(seats, places, forfeits, strict=True)
    ]


def rated_seats(game: AnyGame) -> list[Seat]:
    """The people who would be rated if the game had its result now: none, unless there are two."""
    if not game.traits.rated or game.options.hints:
        return []
    people = (seat for seat in game.seats if not (seat.level or seat.removed or seat.guest))
    found = [seat for seat in people if rounds_played(seat) >= ROUNDS_TO_COUNT]
    return found if len(found) > 1 else []


def decided_by_forfeit(game: AnyGame) -> bool:
    """True if ending the game early would give it a result, since someone who would be rated has left."""
    return any(seat.left for seat in rated_seats(game))


def results_of(game: AnyGame, now: int) -> list[Result]:
    """The results of a game that has just stopped, or none if it counts for nothing."""
    if not game.traits.recorded or not (game.status == Status.FINISHED or decided_by_forfeit(game)):
        return []
    return [_result(game, standing, now) for standing in standings(game)]


def _result(game: AnyGame, standing: Standing, now: int) -> Result:
    seat = standing.seat
    whole = rounds_played(seat) == variant_of(game).rounds and not (seat.guest or game.traits.dice_known)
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
        players=sum(not (each.removed or each.guest) for each in game.seats),
        place=standing.place,
        won=standing.won,
        forfeit=standing.forfeit,
        rated=seat in rated_seats(game),
        whole=whole,
        ranked=whole and in_time and not seat.hints,
        hints=seat.hints,
        total=standing.score.total,
        **asdict(standing.score),
    )
