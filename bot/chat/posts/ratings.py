"""What a game did to a rating, in words."""

from bot.chat.text import dotted, ordinal
from bot.model.game import GameView, Seat
from rules.phrases import Phrase, _, joined


def rating_change(game: GameView, seat: Seat) -> Phrase | None:
    """A seat's new rating, as in "rating 1043 (+43)", or None if it was not rated."""
    result = next((result for result in game.results if result.seat == seat.number), None)
    if not result or result.voided or result.rating is None or result.rating_change is None:
        return None
    return _("rating {rating} ({change})", rating=result.rating, change=_signed(result.rating_change))


def own_outcome(game: GameView, user_id: int) -> Phrase | None:
    """One player's place and rating, for the message that tells them that the game is over."""
    seat, result = game.seat_of(user_id), next((r for r in game.results if r.user_id == user_id), None)
    if not seat or not result:
        return None
    placed = _(
        "You came **{place}** of {players}, with {total}",
        place=ordinal(result.place),
        players=result.players,
        total=result.total,
    )
    return dotted(placed, rating_change(game, seat))


def _signed(number: int) -> Phrase:
    return joined("", ("+" if number > 0 else "−" if number else "±", abs(number)))
