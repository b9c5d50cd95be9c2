"""Whether a table has a seat for someone."""

from bot.model.game import AnyGame, Status
from rules import VARIANTS


def has_free_seat(game: AnyGame) -> bool:
    return len(game.seats) < game.options.seats


def admits(game: AnyGame, user_id: int) -> bool:
    return not game.options.invite or user_id in game.setup.invited


def awaited_guests(game: AnyGame) -> tuple[int, ...]:
    return tuple(user for user in game.setup.invited if not game.seat_of(user))


def takes_latecomers(game: AnyGame) -> bool:
    """Not in the last round, which would close before they had caught up."""
    awake = (
        game.status == Status.PLAYING and game.traits.shared and not game.asleep and game.variant in VARIANTS
    )
    return awake and game.options.latecomers and game.round < VARIANTS[game.variant].rounds


def takes_players(game: AnyGame) -> bool:
    return (game.status == Status.LOBBY or takes_latecomers(game)) and has_free_seat(game)
