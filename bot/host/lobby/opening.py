"""Opening a game, gathering its players, and starting it."""

from bot.host.access import require_host
from bot.host.actor import Actor
from bot.host.games import GameChanges, Games
from bot.host.lobby import role_pings, terms
from bot.host.lobby.limits import check_room
from bot.host.lobby.seating import (
    next_seat,
    require_free_seat,
    seat_computer,
    seat_person,
    take_seat,
)
from bot.host.lobby.starting import start_game, start_if_full
from bot.host.play.locked_game import LockedGame
from bot.host.replay import RULES_VERSION
from bot.model.clock import SLOW_PACE, Clock
from bot.model.errors import Advice, Refused
from bot.model.game import AnyGame, GameView
from bot.model.kinds import Kind
from bot.model.levels import Level
from bot.model.numbers import DAY, HOUR
from bot.model.options import Options
from bot.model.posts import PostKind
from bot.model.table_setup import Setup
from bot.store.models import StoredGame
from rules.phrases import _

MOST_COMPUTERS = 5
LOBBY_LIFE = 3 * DAY
LIVE_CHALLENGE_LIFE = HOUR
"""How long a fast duel waits for its opponent. It must not start long after its host stopped looking."""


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
        options=options,
        rules_version=RULES_VERSION,
        created_at=changes.now,
        active_at=changes.now,
        parent_id=public_parent(actor),
        day=day,
    )
    if not await changes.transaction.games.add(game):
        raise Refused(_("You have already begun today's daily."), Advice.OPEN_THE_DAILY)
    locked = changes.hold(game)
    await seat_person(locked, actor)
    return locked


async def open_lobby(games: Games, actor: Actor, options: Options, role_id: int | None = None) -> GameView:
    async with games.change() as changes:
        setup = Setup(
            titled_by=actor.user_id if options.title else None,
            invited=(actor.user_id,) if options.invite else (),
        )
        locked = await new_lobby(changes, actor, options, setup)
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
        await start_if_full(locked, actor.user_id)
    return locked.game.view()


def check_computer(game: AnyGame, actor: Actor) -> None:
    check_host(game, actor)
    require_free_seat(game)
    if sum(bool(seat.level) for seat in game.seats) >= MOST_COMPUTERS:
        raise Refused(_("A table takes at most {limit} computers.", limit=MOST_COMPUTERS))


def check_host(game: AnyGame, actor: Actor) -> None:
    """Refuses unless this person may change or start this lobby."""
    require_host(game, actor)
    terms.refuse_if_challenge(game)


async def start(games: Games, actor: Actor, game_id: int, *, without: int | None = None) -> GameView:
    """Starts a lobby. `without` is an edition of its terms: whoever has yet to accept it is left out."""
    async with games.lock(game_id) as locked:
        game, user_id = locked.game, actor.user_id
        check_host(game, actor)
        unready = terms.unready(game, but=user_id)
        if (unready and without != game.setup.edition) or terms.too_early(game, locked.now, but=user_id):
            raise Refused(
                _("Game {game} has just changed. Look at its lobby, and press Start again.", game=game_id)
            )
        if len(unready) == len(game.people):
            raise Refused(_("Nobody in game {game} has accepted its change yet.", game=game_id))
        await start_game(locked, actor.user_id)
    return game.view()


async def new_lobby(
    changes: GameChanges,
    actor: Actor,
    options: Options,
    setup: Setup,
    pinged: tuple[int, ...] = (),
    *,
    unattended: bool = False,
) -> LockedGame:
    """Adds a lobby. One that is `unattended` starts, like a challenge, while its host may be elsewhere."""
    locked = await new_game(changes, actor, Kind.MULTIPLAYER, options)
    life = LIVE_CHALLENGE_LIFE if (setup.challenge or unattended) and options.pace < SLOW_PACE else LOBBY_LIFE
    locked.game.setup, locked.game.clock = setup, Clock(life).round_opened(changes.now)
    terms.outlast_start(locked)
    locked.owe(PostKind.LOBBY, pinged)
    return locked


async def new_solo(
    changes: GameChanges, actor: Actor, options: Options, computers: list[Level]
) -> LockedGame:
    locked = await new_game(changes, actor, Kind.PRIVATE_SOLO if actor.bot_absent else Kind.SOLO, options)
    for level in computers:
        seat_computer(locked, level)
    await start_game(locked, actor.user_id)
    return locked
