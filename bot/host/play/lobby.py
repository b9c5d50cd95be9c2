"""Opening a game, gathering its players, and starting it."""

from dataclasses import dataclass, field

from bot.host.access import Control, require_host, require_open
from bot.host.actor import Actor
from bot.host.games import GameChanges, Games
from bot.host.play import role_pings, terms
from bot.host.play.game_limits import check_room
from bot.host.play.lobby_start import set_start, start_game, start_if_full
from bot.host.play.locked_game import LockedGame
from bot.host.play.seating import (
    USUAL_SEATS,
    next_seat,
    require_free_seat,
    require_lobby,
    seat_computer,
    seat_person,
    take_seat,
)
from bot.host.replay import RULES_VERSION
from bot.model.errors import Advice, Refused
from bot.model.game import AnyGame, GameView
from bot.model.kinds import Kind
from bot.model.levels import Level
from bot.model.numbers import DAY
from bot.model.posts import PostKind
from bot.model.table_setup import Setup
from bot.store.models import StoredGame
from rules import BASE, Longest
from rules.phrases import _

MOST_COMPUTERS = 5
LOBBY_LIFE = 3 * DAY


@dataclass(frozen=True, slots=True)
class Options:
    variant: str = BASE.name
    longest: str = Longest.CLASSIC
    pace: int | None = None
    seats: int = USUAL_SEATS
    hints: bool = False
    setup: Setup = field(default_factory=Setup)
    starts_at: int | None = None


def public_parent(actor: Actor) -> int | None:
    return None if actor.in_private_thread else actor.parent_id


async def new_game(
    changes: GameChanges, actor: Actor, kind: Kind, options: Options, *, day: int | None = None
) -> LockedGame:
    """A new game with its host seated."""
    await check_room(changes.transaction, actor, kind, changes.now)
    game = StoredGame(
        kind=kind,
        guild_id=actor.guild_id,
        channel_id=actor.channel_id,
        host_id=actor.user_id,
        variant=options.variant,
        longest=options.longest,
        rules_version=RULES_VERSION,
        created_at=changes.now,
        active_at=changes.now,
        parent_id=public_parent(actor),
        most_seats=options.seats,
        hints=options.hints,
        pace=options.pace,
        day=day,
        setup=options.setup,
    )
    if not await changes.transaction.games.add(game):
        raise Refused(_("You have already begun today's daily."), Advice.OPEN_THE_DAILY)
    locked = changes.hold(game)
    await seat_person(locked, actor)
    return locked


def begin(locked: LockedGame, actor: Actor) -> None:
    start_game(locked, actor.user_id)


async def open_lobby(games: Games, actor: Actor, options: Options, role_id: int | None = None) -> GameView:
    async with games.change() as changes:
        locked = await new_lobby(changes, actor, options)
        if role_id:
            await role_pings.call(locked, role_id)
    return locked.game.view()


async def start_solo(games: Games, actor: Actor, options: Options, opponent: Level | None) -> GameView:
    async with games.change() as changes:
        locked = await new_solo(changes, actor, options, [opponent] if opponent else [])
    return locked.game.view()


async def join(games: Games, actor: Actor, game_id: int, *, catch_up: bool = False) -> GameView:
    async with games.lock(game_id) as locked:
        await take_seat(locked, actor, catch_up=catch_up)
    return locked.game.view()


async def add_computer(
    games: Games, actor: Actor, game_id: int, level: Level, *, seat_number: int
) -> GameView:
    """`seat_number` is the seat that the asker saw free, so that a doubled tap adds only one."""
    async with games.lock(game_id) as locked:
        check_computer(locked.game, actor)
        if seat_number != next_seat(locked.game):
            raise Refused(
                _("The seats have just changed. Look at the lobby, and add a computer again if need be.")
            )
        seat_computer(locked, level)
        start_if_full(locked, actor.user_id)
    return locked.game.view()


def check_computer(game: AnyGame, actor: Actor) -> None:
    require_host(game, actor, Control.ADD_COMPUTER)
    require_lobby(game)
    terms.refuse_if_challenge(game)
    require_free_seat(game)
    if sum(bool(seat.level) for seat in game.seats) >= MOST_COMPUTERS:
        raise Refused(_("A table takes at most {limit} computers.", limit=MOST_COMPUTERS))


def check_edit(game: AnyGame, actor: Actor) -> None:
    require_host(game, actor, Control.EDIT)
    require_open(game)
    terms.refuse_if_challenge(game)
    if not game.traits.shared:
        raise Refused(_("Game {game} is a solo game, which has no lobby.", game=game.id))


def check_start(game: AnyGame, actor: Actor) -> None:
    require_host(game, actor, Control.START)
    require_lobby(game)
    terms.refuse_if_challenge(game)


async def start(games: Games, actor: Actor, game_id: int, *, without: int | None = None) -> GameView:
    """`without` is an edition of the terms: those who have yet to accept it are left behind."""
    async with games.lock(game_id) as locked:
        game, user_id = locked.game, actor.user_id
        check_start(game, actor)
        unready = terms.unready(game, but=user_id)
        if (unready and without != game.setup.edition) or terms.too_early(game, locked.now, but=user_id):
            raise Refused(
                _("Game {game} has just changed. Look at its lobby, and press Start again.", game=game_id)
            )
        if len(unready) == len(game.people):
            raise Refused(_("Nobody in game {game} has accepted its change yet.", game=game_id))
        begin(locked, actor)
    return game.view()


async def new_lobby(
    changes: GameChanges, actor: Actor, options: Options, invited: tuple[int, ...] = ()
) -> LockedGame:
    locked = await new_game(changes, actor, Kind.MULTIPLAYER, options)
    locked.game.deadline, locked.game.clock_from = changes.now + LOBBY_LIFE, changes.now
    set_start(locked, options.starts_at, when_full=options.setup.starts_when_full)
    locked.owe(PostKind.LOBBY, invited)
    return locked


async def new_solo(
    changes: GameChanges, actor: Actor, options: Options, computers: list[Level]
) -> LockedGame:
    locked = await new_game(changes, actor, Kind.PRIVATE_SOLO if actor.bot_absent else Kind.SOLO, options)
    for level in computers:
        seat_computer(locked, level)
    begin(locked, actor)
    return locked
