"""Which game a command means, and who may do what with it."""

from enum import Enum, auto

from bot.host.actor import Actor, Refused
from bot.host.host import Host, no_such_game
from bot.host.records import public
from bot.store.models import POSTED, Game, Kind, Seat, Status

CHOICES = 25


class Purpose(Enum):
    MOVE = auto()
    """Never falls through to another game: a late move must not land in the wrong one."""
    LOOK = auto()
    LEAVE = auto()
    HOST = auto()
    """A table of this channel, and for choice one in play."""
    START = auto()
    """The same, and for choice a lobby."""
    WATCH = auto()
    """May be a game of this channel that the person is not in."""
    EXPORT = auto()
    """The current game, or else the latest."""
    LOOK_BACK = auto()
    """The latest game that is over."""


def moderates(game: Game, actor: Actor) -> bool:
    return (
        game.kind in POSTED
        and game.guild_id is not None
        and game.guild_id == actor.guild_id
        and (actor.moderates_server or (actor.moderates_channel and game.channel_id == actor.channel_id))
    )


def may_watch(game: Game, actor: Actor) -> bool:
    here = game.kind in POSTED and game.channel_id == actor.channel_id
    return here or bool(game.seat_of(actor.user_id)) or moderates(game, actor)


def require_watcher(game: Game, actor: Actor) -> None:
    if not may_watch(game, actor):
        raise no_such_game(game.id)


def require_seat(game: Game, actor: Actor) -> Seat:
    require_watcher(game, actor)
    if seat := game.seat_of(actor.user_id):
        return seat
    raise Refused(
        f"You have no seat in game {game.id}. /rail new opens a table, and /rail solo starts at once."
    )


def require_host(game: Game, actor: Actor, to: str) -> None:
    require_watcher(game, actor)
    if game.host_id != actor.user_id and not moderates(game, actor):
        raise Refused(f"Only the host of game {game.id} or a moderator can {to}.")


_SUITED = {
    Purpose.MOVE: Status.PLAYING,
    Purpose.LOOK: Status.PLAYING,
    Purpose.EXPORT: Status.PLAYING,
    Purpose.HOST: Status.PLAYING,
    Purpose.START: Status.LOBBY,
}
_ANY_HERE = (Purpose.WATCH, Purpose.HOST, Purpose.START)


async def which_game(host: Host, actor: Actor, named: int | None, purpose: Purpose) -> int:
    """The game named, or else the one that this person last opened here, unless another suits better."""
    if named is not None:
        return named
    async with host.store.read() as transaction:
        _, opened_id = await transaction.people.here(actor.user_id, actor.channel_id)
        opened = await transaction.games.get(opened_id) if opened_id else None
        opened = opened if opened and opened.seat_of(actor.user_id) else None
        if (
            purpose == Purpose.MOVE
            and opened
            and opened.round
            and (opened.open or opened.kind != Kind.TUTORIAL)
        ):
            return opened.id
        mine = await transaction.games.open_for(actor.user_id)
        if purpose != Purpose.LOOK_BACK:
            here = [game for game in mine if game.id == opened_id or game.channel_id == actor.channel_id]
            if purpose in _ANY_HERE:
                here += await transaction.games.open_in(actor.channel_id)
            if here:
                return min(here, key=lambda game: (*_misfit(game, purpose), game.id != opened_id)).id
        if opened and (purpose != Purpose.LOOK_BACK or _worth_looking_back_on(opened)):
            return opened.id
        if purpose in (Purpose.EXPORT, Purpose.LOOK_BACK):
            over = purpose == Purpose.LOOK_BACK
            for game in await transaction.games.latest_for(actor.user_id, actor.guild_id, over=over, limit=1):
                return game.id
            raise Refused(f"You have no {'finished ' * over}game here yet. /rail solo starts one at once.")
    if mine:
        raise Refused(
            "You have no game in this channel. Name one of yours with the game option, such as "
            f"game {mine[0].id}; /rail games lists them."
        )
    raise Refused("You have no game here. /rail new opens a table, and /rail solo starts at once.")


def _misfit(game: Game, purpose: Purpose) -> tuple[bool, bool]:
    not_a_table = purpose in (Purpose.HOST, Purpose.START) and game.kind != Kind.TABLE
    return not_a_table, game.status != _SUITED.get(purpose, game.status)


def _worth_looking_back_on(game: Game) -> bool:
    return not game.open and game.round > 1 and game.kind != Kind.TUTORIAL


async def watch(host: Host, actor: Actor, game_id: int) -> Game:
    game = await host.load(game_id)
    require_watcher(game, actor)
    return public(game)


async def my_games(host: Host, actor: Actor) -> list[Game]:
    async with host.store.read() as transaction:
        return list(map(public, await transaction.games.open_for(actor.user_id)))


async def games_to_offer(host: Host, actor: Actor, purpose: Purpose) -> list[Game]:
    """What the game option suggests."""
    async with host.store.read() as transaction:
        games = [] if purpose == Purpose.LOOK_BACK else await transaction.games.open_for(actor.user_id)
        if purpose in _ANY_HERE:
            games += await transaction.games.open_in(actor.channel_id)
        if purpose in (Purpose.EXPORT, Purpose.LOOK_BACK):
            games += await transaction.games.latest_for(
                actor.user_id, actor.guild_id, over=True, limit=CHOICES
            )
    distinct = {game.id: public(game) for game in games}.values()
    return sorted(distinct, key=lambda game: game.channel_id != actor.channel_id)
