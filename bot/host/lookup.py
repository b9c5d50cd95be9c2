"""Which game a command means, and who may do what with it."""

from enum import Enum, auto

from bot.host.actor import Actor, Refused
from bot.host.games import Host, no_such_game
from bot.host.replay import public
from bot.host.times.durations import DAY
from bot.store.database import Transaction
from bot.store.models import POSTED, Game, Kind, Seat, Status

CHOICES = 25
IDLE_AFTER = 3 * DAY
"""A game with no running clock that nobody has touched for this long counts towards no limit."""


class Purpose(Enum):
    MOVE = auto()
    """Never falls through to another game: a late move must not land in the wrong one."""
    LOOK = auto()
    LEAVE = auto()
    CLOCK = auto()
    """A table of this channel, and for choice one in play."""
    START = auto()
    """The same, and for choice a lobby."""
    TABLE = auto()
    """The same, in its lobby or in play."""
    END = auto()
    WATCH = auto()
    """May be a game of this channel that the person is not in."""
    EXPORT = auto()
    """The current game, or else the latest."""
    LOOK_BACK = auto()
    """The latest game that is over."""


def _is_here(game: Game, actor: Actor) -> bool:
    """In this channel, or in a public thread of it."""
    return actor.channel_id in (game.channel_id, game.parent_id)


def moderates(game: Game, actor: Actor) -> bool:
    return (
        game.kind in POSTED
        and game.guild_id is not None
        and game.guild_id == actor.guild_id
        and (actor.moderates_server or (actor.moderates_channel and _is_here(game, actor)))
    )


def referees(game: Game, actor: Actor) -> bool:
    """A moderator with no seat, who has nothing to gain."""
    return moderates(game, actor) and not game.seat_of(actor.user_id)


def controls(game: Game, actor: Actor) -> bool:
    return game.host_id == actor.user_id or moderates(game, actor)


def may_watch(game: Game, actor: Actor) -> bool:
    here = game.kind in POSTED and _is_here(game, actor)
    return here or bool(game.seat_of(actor.user_id)) or controls(game, actor)


def require_open(game: Game) -> None:
    if not game.open:
        raise Refused(f"Game {game.id} is already over.")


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
    if not controls(game, actor):
        raise Refused(f"Only the host of game {game.id} or a moderator can {to}.")


_SUITED = {
    Purpose.MOVE: Status.PLAYING,
    Purpose.LOOK: Status.PLAYING,
    Purpose.EXPORT: Status.PLAYING,
    Purpose.CLOCK: Status.PLAYING,
    Purpose.START: Status.LOBBY,
}
_HOSTING = (Purpose.CLOCK, Purpose.START, Purpose.TABLE)
_ANY_HERE = (*_HOSTING, Purpose.END, Purpose.WATCH)


async def which_game(
    host: Host, actor: Actor, named: int | None, purpose: Purpose, *, ask: bool = False
) -> int:
    """The game named, or else the one that this person last opened here, if the command can apply to it.

    With `ask`, for what is done at once and for good, two games that are equally likely are a question.
    """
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
        if purpose != Purpose.LOOK_BACK and (
            here := await _open_here(transaction, actor, purpose, mine, opened_id)
        ):
            return _likeliest(here, actor, purpose, opened_id, ask=ask).id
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


async def _open_here(
    transaction: Transaction, actor: Actor, purpose: Purpose, mine: list[Game], opened_id: int | None
) -> list[Game]:
    here = [game for game in mine if game.id == opened_id or game.channel_id == actor.channel_id]
    if purpose in _ANY_HERE:
        here += await transaction.games.open_in(actor.channel_id)
    return list({game.id: game for game in here}.values())


def _likeliest(
    games: list[Game], actor: Actor, purpose: Purpose, opened_id: int | None, *, ask: bool
) -> Game:
    def unlikeliness(game: Game) -> tuple[bool, ...]:
        wrong_kind = purpose in _HOSTING and game.kind != Kind.TABLE
        wrong_stage = game.status != _SUITED.get(purpose, game.status)
        others = purpose in (*_HOSTING, Purpose.END) and not controls(game, actor)
        not_opened = game.id != opened_id
        return wrong_kind, others and not_opened, wrong_stage, not_opened, not game.seat_of(actor.user_id)

    best = min(games, key=unlikeliness)
    level = [game for game in games if unlikeliness(game) == unlikeliness(best)]
    if ask and len(level) > 1 and not any(unlikeliness(best)[:3]):
        raise Refused(
            f"That could mean game {level[0].id} or game {level[1].id}. Name one with the game option."
        )
    return best


async def other_games(host: Host, actor: Actor, purpose: Purpose, chosen: int) -> list[Game]:
    """The other open games here that a command could have meant."""
    async with host.store.read() as transaction:
        here = await _open_here(
            transaction, actor, purpose, await transaction.games.open_for(actor.user_id), None
        )
    return [
        public(game)
        for game in here
        if game.id != chosen and (purpose == Purpose.LEAVE or controls(game, actor))
    ]


def _worth_looking_back_on(game: Game) -> bool:
    return not game.open and game.round > 1 and game.kind != Kind.TUTORIAL


async def watch(host: Host, actor: Actor, game_id: int) -> Game:
    game = await host.load(game_id)
    require_watcher(game, actor)
    return public(game)


async def my_games(host: Host, actor: Actor) -> list[Game]:
    """Those that are idle come last."""
    async with host.store.read() as transaction:
        games = await transaction.games.open_for(actor.user_id)
    since = host.now() - IDLE_AFTER
    return sorted(map(public, games), key=lambda game: game.deadline is None and game.active_at < since)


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
