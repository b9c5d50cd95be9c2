"""Giving a round more time. A host may give any amount, and other players a few rounds' worth."""

from bot.host.access import (
    controls,
    own_seat_number,
    require_own_clock,
    require_seat,
    require_still_seated,
    require_watcher,
)
from bot.host.actor import Actor
from bot.host.games import Games
from bot.host.play.clock_controls import lift_last_clock, require_table_in_play
from bot.host.play.locked_game import LockedGame
from bot.host.times.durations import LONGEST
from bot.model.errors import Refused
from bot.model.events import Extended
from bot.model.game import AnyGame, GameView, Seat
from bot.model.numbers import MINUTE
from bot.store.models import StoredSeat
from bot.words.durations import in_words
from rules.phrases import _

ROUNDS_TO_GIVE, LEAST_TO_GIVE = 3, 30 * MINUTE


def _left_to_give(game: AnyGame, seat: Seat) -> int:
    return max(0, max(ROUNDS_TO_GIVE * (game.pace or 0), LEAST_TO_GIVE) - seat.time_given)


def stamp_of(game: AnyGame) -> int:
    """Changes with the clock, so that a doubled tap, or two players with one idea, give time once."""
    return ((game.deadline or game.time_left or 0) * 8 + game.round) % (2**31 - 1)


async def offer(games: Games, actor: Actor, game_id: int) -> tuple[GameView, list[int], int | None]:
    """Lengths that this person could give, and all that they have left to give if there is a limit."""
    async with games.lock(game_id) as locked:
        game, seat = locked.game, _require_giver(locked, actor, MINUTE)
    most, pace = _left_to_give(game, seat) if seat else None, min(game.pace or LONGEST, LONGEST)
    lengths = (max(MINUTE, min(pace // part, most or pace) // MINUTE * MINUTE) for part in (4, 2, 1))
    return game.view(), sorted(set(lengths)), most


async def give(games: Games, actor: Actor, game_id: int, seconds: int, stamp: int | None = None) -> GameView:
    async with games.lock(game_id) as locked:
        game, seat = locked.game, _require_giver(locked, actor, seconds)
        if stamp not in (None, stamp_of(game)):
            raise Refused(
                _("The clock of game {game} has changed since, so that added nothing.", game=game_id)
            )
        lift_last_clock(locked, actor)
        if seat:
            seat.time_given += seconds
            locked.note_presence(seat)
        locked.set_time_left((locked.time_left or 0) + seconds)
        locked.announce(Extended(seconds, own_seat_number(game, actor)))
    return game.view()


def _require_giver(locked: LockedGame, actor: Actor, seconds: int) -> StoredSeat | None:
    """The seat that it is counted against: none for the host or a moderator."""
    game = locked.game
    require_watcher(game, actor)
    require_own_clock(game)
    seat = None if controls(game, actor) else require_seat(game, actor)
    require_table_in_play(locked)
    if (left := locked.time_left) is None:
        raise Refused(_("Game {game} has no clock, so there is no deadline to extend.", game=game.id))
    if left + seconds > 2 * LONGEST:
        raise Refused(
            _(
                "A round cannot have more than {time} left. Pause the game instead.",
                time=in_words(2 * LONGEST),
            )
        )
    if seat:
        require_still_seated(game, seat)
        if seat.late:
            raise Refused(_("You joined game {game} late, so that is for its other players.", game=game.id))
        if (most := _left_to_give(game, seat)) < MINUTE:
            raise Refused(
                _(
                    "You have given game {game} all the time that you can. Its host can give more.",
                    game=game.id,
                )
            )
        if seconds > most:
            raise Refused(
                _(
                    "You can give game {game} at most {time} more. Its host can give any amount.",
                    game=game.id,
                    time=in_words(most),
                )
            )
    return seat
