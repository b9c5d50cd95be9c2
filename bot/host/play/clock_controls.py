"""What one player can do alone for a table's clock: give it more time, or move it out of a lost channel."""

from bot.host.access import require_host, require_open, require_own_clock, require_say
from bot.host.actor import Actor
from bot.host.games import Games
from bot.host.lobby.limits import check_channel
from bot.host.lobby.opening import public_parent
from bot.host.play.locked_game import LockedGame
from bot.model.clock import MORE_TIME_USES
from bot.model.errors import Refused
from bot.model.events import Extended
from bot.model.game import AnyGame, GameView, Seat, Trouble
from rules.phrases import _


def require_running(locked: LockedGame) -> None:
    """Refuses unless the game is a table in play that is awake."""
    game = locked.game
    require_own_clock(game)
    locked.require_playing()
    if not game.clock:
        raise Refused(_("Game {game} is a solo game, which has no clock.", game=game.id))
    if game.asleep:
        raise Refused(_("Game {game} sleeps until one of its players opens their board.", game=game.id))


def more_time_stamp(game: AnyGame, seat: Seat | None) -> int:
    """A number that each use of More time changes, so that a doubled tap counts once."""
    return seat.extensions if seat else (game.clock.deadline if game.clock else 0) % 2**31


async def give_more_time(games: Games, actor: Actor, game_id: int, stamp: int | None = None) -> GameView:
    """Adds the pace to the deadline. A moderator with no seat has no limit."""
    async with games.lock(game_id) as locked:
        game = locked.game
        seat = await require_say(locked.transaction, game, actor)
        require_running(locked)
        if stamp not in (None, more_time_stamp(game, seat)):
            raise Refused(
                _("The clock of game {game} has changed since, so that added nothing.", game=game_id)
            )
        if seat and seat.extensions >= MORE_TIME_USES:
            raise Refused(_("You have used all your More time in game {game}.", game=game_id))
        longer = locked.clock.extended(game.pace, locked.now)
        if game.deadline and longer.closes_at == game.deadline:
            raise Refused(_("A holiday already keeps the round open for longer than that would."))
        if seat:
            seat.extensions += 1
        locked.set_clock(longer)
        locked.announce(Extended(game.pace, seat.number if seat else None))
    return game.view()


def can_move_here(game: AnyGame, actor: Actor) -> bool:
    """True if the game's channel is lost, and this is another channel of its server."""
    lost = game.open and not game.traits.in_step and game.trouble not in (Trouble.NONE, Trouble.UNREACHABLE)
    return lost and game.guild_id == actor.guild_id and game.channel_id != actor.channel_id


async def move_here(games: Games, actor: Actor, game_id: int) -> GameView:
    async with games.lock(game_id) as locked:
        game = locked.game
        if game.round:
            await require_say(locked.transaction, game, actor)
        else:
            require_host(game, actor)
        require_open(game)
        if not can_move_here(game, actor):
            raise Refused(_("A game moves only to another channel of its server, once its own is lost."))
        await check_channel(locked.transaction, actor)
        await locked.move(actor.channel_id, public_parent(actor))
    return game.view()
