"""How a game came out. This is the one definition of a place, a win and a rated game."""

from dataclasses import asdict, dataclass

from bot.host.replay import board_of, rounds_played, score_of, variant_of
from bot.model.game import AnyGame, Seat, Status
from bot.model.numbers import DAY, HOUR
from bot.model.results import Forfeit, Result
from rules import Board, Score
from rules.game import places

DAILY_GRACE = HOUR
"""How long after midnight yesterday's daily still ranks. Its winning board is shown only then."""
ROUNDS_TO_COUNT = 3
"""Two people must each play this many themselves for a game to be rated."""


@dataclass(frozen=True, slots=True)
class Standing:
    seat: Seat
    board: Board
    score: Score
    place: int
    forfeit: Forfeit
    won: bool


def forfeit_of(seat: Seat, game: AnyGame) -> Forfeit:
    if seat.left:
        return Forfeit.REMOVED if seat.removed else Forfeit.LEFT
    if seat.late:
        return Forfeit.LATE
    if game.regulars == [seat] and rated(game):
        return Forfeit.NONE  # Their opponents have all gone, so they have nobody to forfeit to.
    if seat.away:
        return Forfeit.AWAY
    if game.status == Status.FINISHED and 2 * rounds_played(seat) < game.round:
        return Forfeit.TOO_FEW_ROUNDS
    return Forfeit.NONE


def standings(game: AnyGame) -> list[Standing]:
    """As of the last closed round, best first. Once a game has results, their places stand."""
    boards = [board_of(game, seat) for seat in game.seats]
    scores = [score_of(game, board) for board in boards]
    stored = {result.seat: (result.place, result.forfeit, result.won) for result in game.results}
    ranked = [
        Standing(seat, board, points, *stored.get(seat.number, judged))
        for seat, board, points, judged in zip(game.seats, boards, scores, _judge(game, scores), strict=True)
    ]
    return sorted(ranked, key=lambda standing: standing.place)


def _judge(game: AnyGame, scores: list[Score]) -> list[tuple[int, Forfeit, bool]]:
    """Each seat's place, forfeit and win. Those who forfeit come after the rest."""
    forfeits = [forfeit_of(seat, game) for seat in game.seats]
    stayed = [index for index, forfeit in enumerate(forfeits) if not forfeit]
    place = places(scores, [index for index, forfeit in enumerate(forfeits) if forfeit])
    if cut_short := game.status == Status.ENDED:  # That settles nothing among those who stayed.
        place = tuple(1 if index in stayed else each for index, each in enumerate(place))
    settled = game.status == Status.FINISHED or (cut_short and len(stayed) == 1)
    return [
        (place[i], forfeits[i], settled and i in stayed and place[i] == 1 and _opposed(seat, game))
        for i, seat in enumerate(game.seats)
    ]


def _opposed(seat: Seat, game: AnyGame) -> bool:
    """A win needs someone to beat: not one who never played, left at once or was removed while playing."""
    return any(
        other is not seat
        and not (other.excused or other.late)
        and rounds_played(other) >= (ROUNDS_TO_COUNT if other.left else 1)
        for other in game.seats
    )


def contenders(game: AnyGame) -> list[Seat]:
    """The people whose ratings a game could change."""
    if not game.traits.rated or game.hints:
        return []
    return [seat for seat in game.seats if not (seat.level or seat.excused or seat.late)]


def rated(game: AnyGame) -> bool:
    """Whether enough has been played for the game to be rated."""
    return sum(rounds_played(seat) >= ROUNDS_TO_COUNT for seat in contenders(game)) > 1


def decided_by_forfeit(game: AnyGame) -> bool:
    """Whether ending it early gives it a result: leaving a rated game is a loss, however it then ends."""
    return rated(game) and len({bool(forfeit_of(seat, game)) for seat in contenders(game)}) > 1


def results_of(game: AnyGame, now: int) -> list[Result]:
    """For a game that has just stopped. Empty if it counts for nothing."""
    if not game.traits.recorded or not (game.status == Status.FINISHED or decided_by_forfeit(game)):
        return []
    is_rated = rated(game) and not all(forfeit_of(seat, game) for seat in contenders(game))
    return [_result(game, standing, now, is_rated) for standing in standings(game)]


def _result(game: AnyGame, standing: Standing, now: int, is_rated: bool) -> Result:
    seat = standing.seat
    whole = rounds_played(seat) == variant_of(game).rounds and not (seat.late or game.traits.dice_known)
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
        won=standing.won,
        forfeit=standing.forfeit,
        rated=is_rated and seat in contenders(game) and rounds_played(seat) >= ROUNDS_TO_COUNT,
        whole=whole,
        ranked=whole and in_time and not seat.hints,
        hints=seat.hints,
        total=standing.score.total,
        **asdict(standing.score),
    )
