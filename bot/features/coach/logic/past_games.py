"""The boards of a game that is over. Whoever can see the game can look back on any of them."""

from dataclasses import dataclass

from bot.ai.thinker import Thinker
from bot.features.coach.logic import reviews
from bot.features.coach.queries.reviews import Reviews
from bot.features.coach.values import StoredReview
from bot.features.deals.logic.contests import are_rivals
from bot.host.access import may_watch, require_watcher
from bot.host.actor import Actor
from bot.host.games import Games, no_such_game
from bot.host.ranking import Standing, standings
from bot.host.replay import record_of, rounds_finished
from bot.model.errors import Advice, Refused
from bot.model.game import GameView, Seat
from rules import Record
from rules.phrases import _


@dataclass(frozen=True, slots=True)
class PastBoard:
    """One seat's game, as someone looks back on it."""

    game: GameView
    seat: Seat
    record: Record
    index: int
    """The seat's place in the record."""
    own: bool
    text_boards: bool
    review: StoredReview | None
    whole_game: bool
    """False for a rival in a challenge on the same dice, who sees this board and no other."""


def boards_of(game: GameView) -> list[Standing]:
    """The standings of the seats that have a round to look back on, best first."""
    return [standing for standing in standings(game) if rounds_finished(standing.seat)]


async def past_game(games: Games, actor: Actor, game_id: int) -> GameView:
    game = (await games.load(game_id)).view()
    require_watcher(game, actor)
    _require_past(game)
    return game


def _require_past(game: GameView) -> None:
    if game.open:
        raise Refused(_("Game {game} is still going. You can look back on it once it is over.", game=game.id))
    if not any(map(rounds_finished, game.seats)):
        raise Refused(
            _("No round of game {game} was finished, so there is nothing to look back on.", game=game.id)
        )


def obvious_seat(game: GameView, actor: Actor) -> int | None:
    """The number of this person's own seat, or else of the only one. None if that leaves a choice."""
    seats = [seat for seat in game.seats if rounds_finished(seat)]
    own = [seat for seat in seats if seat.user_id == actor.user_id]
    return (own or seats)[0].number if own or len(seats) == 1 else None


async def past_board(games: Games, actor: Actor, game_id: int, seat_number: int | None) -> PastBoard:
    game = (await games.load(game_id)).view()
    seat, watches = game.seat_numbered(seat_number), may_watch(game, actor)
    if not (watches or (seat and seat.user_id and await are_rivals(games, actor, game_id, seat.user_id))):
        raise no_such_game(game_id)
    _require_past(game)
    if not seat or not rounds_finished(seat):
        raise Refused(_("Game {game} has no such board.", game=game_id), Advice.REVIEW_AGAIN)
    async with games.read() as transaction:
        person, _opened = await transaction.people.here(actor.user_id, actor.channel_id)
        stored = await transaction.queries(Reviews).get(game_id, seat.number)
    own = seat.user_id == actor.user_id
    return PastBoard(
        game, seat, record_of(game), game.seats.index(seat), own, person.text_boards, stored, watches
    )


def require_reviewable(game: GameView) -> None:
    if game.traits.one_turn:
        raise Refused(_("Practice has nothing to review."), Advice.SOLO_TO_REVIEW)
    if not game.traits.recorded:
        raise Refused(_("The tutorial has nothing to review."), Advice.SOLO_TO_REVIEW)


async def review(games: Games, thinker: Thinker, actor: Actor, past: PastBoard) -> StoredReview:
    """Has the expert review a board now, and stores that."""
    stored = await reviews.think(thinker, past.record, past.index, actor.user_id)
    await reviews.store(games, past.game.id, past.seat.number, stored)
    return stored
