"""Who may do what with a game."""

from bot.host.actor import Actor
from bot.host.games import no_such_game
from bot.host.lobby.admission import admits, takes_players
from bot.model.errors import Advice, Refused
from bot.model.game import AnyGame, Game, S, Seat, Status
from bot.store import marks
from bot.store.database import Transaction
from rules.phrases import Phrase, _


def _is_here(game: AnyGame, actor: Actor) -> bool:
    """In this channel, or in a public thread of it."""
    return actor.channel_id in (game.channel_id, game.parent_id)


def moderates(game: AnyGame, actor: Actor) -> bool:
    return (
        game.traits.posted
        and game.guild_id is not None
        and game.guild_id == actor.guild_id
        and (actor.moderates_server or (actor.moderates_channel and _is_here(game, actor)))
    )


def referees(game: AnyGame, actor: Actor) -> bool:
    """True for a moderator with no seat, who has nothing to gain."""
    return moderates(game, actor) and not game.seat_of(actor.user_id)


def controls(game: AnyGame, actor: Actor) -> bool:
    """True for a lobby's host, a solo game's player, and a moderator."""
    return game.host_id == actor.user_id or moderates(game, actor)


def may_watch(game: AnyGame, actor: Actor) -> bool:
    here = game.traits.posted and _is_here(game, actor)
    invited = game.open and actor.user_id in game.setup.invited
    return here or invited or bool(game.seat_of(actor.user_id)) or controls(game, actor)


def require_open(game: AnyGame) -> None:
    if not game.open:
        raise Refused(_("Game {game} is already over.", game=game.id))


def require_watcher(game: AnyGame, actor: Actor) -> None:
    if not may_watch(game, actor):
        raise no_such_game(game.id)


def require_seat(game: Game[S], actor: Actor) -> S:
    require_watcher(game, actor)
    if seat := game.seat_of(actor.user_id):
        return seat
    welcome = game.round and takes_players(game) and admits(game, actor.user_id)
    advice = Advice.JOIN_LATE if welcome else Advice.START_A_GAME
    raise Refused(_("You have no seat in game {game}.", game=game.id), advice, game_id=game.id)


def require_host(game: AnyGame, actor: Actor) -> None:
    """For what only a lobby's host, or a moderator, may do. Once a game has started it has no host."""
    require_watcher(game, actor)
    require_lobby(game)
    if not controls(game, actor):
        raise Refused(_("Only the host of game {game} or a moderator can do that.", game=game.id))


def require_lobby(game: AnyGame) -> None:
    if game.status == Status.EXPIRED:
        raise Refused(_("Game {game} expired.", game=game.id), Advice.OPEN_A_TABLE)
    if not game.open:
        raise Refused(_("Game {game} is over.", game=game.id), Advice.OPEN_A_TABLE)
    if game.status != Status.LOBBY:
        raise Refused(_("Game {game} has already started.", game=game.id), Advice.OPEN_A_TABLE)


def require_own_clock(game: AnyGame) -> None:
    if game.traits.in_step:
        in_step = _("Game {game} is a cup's table, which keeps time with the others.", game=game.id)
        raise Refused(in_step, Advice.RUN_THE_CUP)


async def require_say(transaction: Transaction, game: Game[S], actor: Actor) -> S | None:
    """The seat of a player who has a say in a game in play, or None for a moderator who never had a seat."""
    require_watcher(game, actor)
    require_own_clock(game)
    if referees(game, actor) and not await transaction.marks.has(marks.left(game.id), actor.user_id):
        return None
    seat = require_seat(game, actor)
    require_still_seated(game, seat)
    if seat.guest:
        raise Refused(_("You joined game {game} late, so that is for its other players.", game=game.id))
    return seat


def require_still_seated(game: AnyGame, seat: Seat) -> None:
    if seat.left:
        raise Refused(why_unseated(game, seat))


def why_unseated(game: AnyGame, seat: Seat) -> Phrase:
    if seat.removed:
        return _("You were removed from game {game}.", game=game.id)
    return _("You have left game {game}.", game=game.id)
