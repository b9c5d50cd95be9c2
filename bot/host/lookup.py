"""Which game a command means."""

from enum import Enum, auto

from bot.host.access import controls, referees, require_watcher
from bot.host.actor import Actor
from bot.host.games import Games
from bot.model.errors import Advice, Refused
from bot.model.game import AnyGame, GameView, Status
from bot.model.numbers import DAY
from bot.store.database import Transaction
from bot.store.models import StoredGame
from rules.phrases import _

CHOICES = 25
IDLE_AFTER = 3 * DAY
"""A game with no running clock that nobody has touched for this long counts towards no limit."""


class Purpose(Enum):
    MOVE = auto()
    """Never falls through to another game: a late move must not land in the wrong one."""
    LOOK = auto()
    LEAVE = auto()
    LOBBY = auto()
    """A table of this channel, preferring one that has not started."""
    TABLE = auto()
    """A table of this channel, in its lobby or in play."""
    END = auto()
    WATCH = auto()
    """May be a game of this channel that the person is not in."""
    EXPORT = auto()
    """The current game, or else the latest."""
    LOOK_BACK = auto()
    """Their latest game that is over, or else this channel's."""


_SUITED = {
    Purpose.MOVE: Status.PLAYING,
    Purpose.LOOK: Status.PLAYING,
    Purpose.EXPORT: Status.PLAYING,
    Purpose.LOBBY: Status.LOBBY,
}
_HOSTING = (Purpose.LOBBY, Purpose.TABLE)
_ANY_HERE = (*_HOSTING, Purpose.END, Purpose.WATCH)


async def which_game(
    games: Games, actor: Actor, named: int | None, purpose: Purpose, *, ask: bool = False
) -> int:
    """The game named, or else the one that this person last opened here, if the command can apply to it.

    With `ask`, for what is done at once and for good, two games that are equally likely are a question.
    """
    if named is not None:
        return named
    async with games.read() as transaction:
        _person, opened_id = await transaction.people.here(actor.user_id, actor.channel_id)
        opened = await transaction.games.get(opened_id) if opened_id else None
        opened = opened if opened and opened.seat_of(actor.user_id) else None
        if purpose == Purpose.MOVE and opened and opened.round and (opened.open or not opened.traits.guided):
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
            for game in await transaction.games.finished_in(actor.channel_id, 1) if over else ():
                return game.id
            none = _("You have no finished game here yet.") if over else _("You have no game here yet.")
            raise Refused(none, Advice.PLAY_SOLO)
    if mine:
        raise Refused(_("You have no game in this channel."), Advice.LIST_GAMES)
    raise Refused(_("You have no game here."), Advice.START_A_GAME)


async def _open_here(
    transaction: Transaction, actor: Actor, purpose: Purpose, mine: list[StoredGame], opened_id: int | None
) -> list[StoredGame]:
    # A cup seats its players, who have therefore never opened their table from its channel.
    here = [
        game
        for game in mine
        if game.id == opened_id or actor.channel_id in (game.channel_id, game.cup_id and game.parent_id)
    ]
    if purpose in _ANY_HERE:
        here += await transaction.games.open_under(actor.guild_id, actor.channel_id)
    return list({game.id: game for game in here}.values())


async def lobbies_here(transaction: Transaction, actor: Actor) -> list[StoredGame]:
    found = await transaction.games.open_under(actor.guild_id, actor.channel_id)
    return [game for game in found if game.status == Status.LOBBY]


def _likeliest(
    found: list[StoredGame], actor: Actor, purpose: Purpose, opened_id: int | None, *, ask: bool
) -> StoredGame:
    def unlikeliness(game: AnyGame) -> tuple[bool, ...]:
        wrong_kind = purpose in _HOSTING and not game.traits.shared
        wrong_stage = game.status != _SUITED.get(purpose, game.status)
        others = purpose in (*_HOSTING, Purpose.END) and not _has_a_say(game, actor, purpose)
        not_opened, in_a_thread = game.id != opened_id, game.channel_id != actor.channel_id
        return (
            wrong_kind,
            others and not_opened,
            wrong_stage,
            not_opened,
            not game.seat_of(actor.user_id),
            in_a_thread,
        )

    best = min(found, key=unlikeliness)
    level = [game for game in found if unlikeliness(game) == unlikeliness(best)]
    if ask and len(level) > 1 and not any(unlikeliness(best)[:3]):
        raise Refused(
            _(
                "That could mean game {one} or game {other}. Name one with the game option.",
                one=level[0].id,
                other=level[1].id,
            )
        )
    return best


async def other_games(games: Games, actor: Actor, purpose: Purpose, chosen: int) -> list[GameView]:
    """The other open games here that a command could have meant."""
    async with games.read() as transaction:
        here = await _open_here(
            transaction, actor, purpose, await transaction.games.open_for(actor.user_id), None
        )
    return [game.view() for game in here if game.id != chosen and _has_a_say(game, actor, purpose)]


def _has_a_say(game: AnyGame, actor: Actor, purpose: Purpose) -> bool:
    seated = bool(game.seat_of(actor.user_id))
    if purpose in (Purpose.LEAVE, Purpose.WATCH):
        return True
    if not game.round:
        return controls(game, actor)
    return referees(game, actor) or (seated and purpose == Purpose.END)


def _worth_looking_back_on(game: AnyGame) -> bool:
    return not game.open and game.round > 1 and game.traits.recorded


async def watch(games: Games, actor: Actor, game_id: int) -> GameView:
    game = await games.load(game_id)
    require_watcher(game, actor)
    return game.view()


async def my_games(games: Games, actor: Actor) -> list[GameView]:
    """Those that are idle come last."""
    async with games.read() as transaction:
        found = await transaction.games.open_for(actor.user_id)
    since = games.now() - IDLE_AFTER
    found.sort(key=lambda game: game.deadline is None and game.active_at < since)
    return [game.view() for game in found]


async def games_to_offer(games: Games, actor: Actor, purpose: Purpose) -> list[GameView]:
    """What the game option suggests."""
    async with games.read() as transaction:
        found = [] if purpose == Purpose.LOOK_BACK else await transaction.games.open_for(actor.user_id)
        if purpose in _ANY_HERE:
            found += await transaction.games.open_under(actor.guild_id, actor.channel_id)
        if purpose in (Purpose.EXPORT, Purpose.LOOK_BACK):
            found += await transaction.games.latest_for(
                actor.user_id, actor.guild_id, over=True, limit=CHOICES
            )
        if purpose == Purpose.LOOK_BACK:
            found += await transaction.games.finished_in(actor.channel_id, CHOICES)
    distinct = {game.id: game.view() for game in found}.values()
    return sorted(distinct, key=lambda game: game.channel_id != actor.channel_id)
