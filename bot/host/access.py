"""Who may do what with a game."""

from enum import Enum

from bot.host.actor import Actor
from bot.host.admission import admits, takes_players
from bot.host.games import no_such_game
from bot.model.errors import Advice, Refused
from bot.model.game import AnyGame, Game, S, Seat
from rules.phrases import Phrase, _

Control = Enum("Control", "START ADD_COMPUTER REMOVE END PAUSE RESUME PACE EDIT")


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
    """A moderator with no seat, who has nothing to gain."""
    return moderates(game, actor) and not game.seat_of(actor.user_id)


def controls(game: AnyGame, actor: Actor) -> bool:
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


def require_host(game: AnyGame, actor: Actor, control: Control) -> None:
    require_watcher(game, actor)
    require_own_clock(game)
    if not controls(game, actor):
        raise Refused(_only_the_host(game.id)[control])


def require_own_clock(game: AnyGame) -> None:
    if game.traits.in_step:
        in_step = _(
            "Game {game} is a cup's table, which has no host and keeps time with the others.", game=game.id
        )
        raise Refused(in_step, Advice.RUN_THE_CUP)


def _only_the_host(id: int) -> dict[Control, str]:
    return {
        Control.START: _("Only the host of game {game} or a moderator can start it.", game=id),
        Control.ADD_COMPUTER: _("Only the host of game {game} or a moderator can add a computer.", game=id),
        Control.REMOVE: _("Only the host of game {game} or a moderator can remove a player.", game=id),
        Control.END: _("Only the host of game {game} or a moderator can end it.", game=id),
        Control.PAUSE: _("Only the host of game {game} or a moderator can pause it.", game=id),
        Control.RESUME: _("Only the host of game {game} or a moderator can resume it.", game=id),
        Control.PACE: _("Only the host of game {game} or a moderator can change the pace.", game=id),
        Control.EDIT: _("Only the host of game {game} or a moderator can edit it.", game=id),
    }


def require_still_seated(game: AnyGame, seat: Seat) -> None:
    if seat.left:
        raise Refused(why_unseated(game, seat))


def why_unseated(game: AnyGame, seat: Seat) -> Phrase:
    if seat.removed:
        return _("You were removed from game {game}.", game=game.id)
    return _("You have left game {game}.", game=game.id)


def own_seat_number(game: AnyGame, actor: Actor) -> int | None:
    """None for a moderator who is not playing."""
    return seat.number if (seat := game.seat_of(actor.user_id)) else None
