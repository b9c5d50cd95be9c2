"""What a game did to a rating, in words."""

from bot.model.game import GameView, Seat
from rules.phrases import Phrase, _, joined


def rating_change(game: GameView, seat: Seat) -> Phrase | None:
    """Such as "rating 1043 (+43)". None unless the game was rated for this seat."""
    result = next((result for result in game.results if result.seat == seat.number), None)
    if not result or result.rating is None or result.rating_change is None:
        return None
    return _("rating {rating} ({change})", rating=result.rating, change=_signed(result.rating_change))


def _signed(number: int) -> Phrase:
    return joined("", ("+" if number > 0 else "−" if number else "±", abs(number)))
