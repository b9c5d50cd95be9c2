"""Opening a game, gathering its players, and starting it."""

from dataclasses import dataclass

from bot.host.access import Control, require_host, require_watcher
from bot.host.actor import Actor
from bot.host.games import GameChanges, Games
from bot.host.lookup import lobbies_here
from bot.host.play.game_limits import check_person, check_room
from bot.host.play.locked_game import LockedGame
from bot.host.play.rounds import open_round
from bot.host.replay import RULES_VERSION, variant_of
from bot.model.errors import Advice, Refused
from bot.model.game import AnyGame, GameView, Status
from bot.model.kinds import Kind
from bot.model.levels import Level
from bot.model.numbers import DAY
from bot.model.posts import PostKind
from bot.store.models import StoredGame, StoredSeat
from rules import BASE, Longest
from rules.game import Game as Rounds
from rules.phrases import _

USUAL_SEATS, MOST_SEATS = 6, 30
MOST_COMPUTERS = 5
LOBBY_LIFE = 3 * DAY


@dataclass(frozen=True, slots=True)
class Options:
    variant: str = BASE.name
    longest: str = Longest.CLASSIC
    pace: int | None = None
    seats: int = USUAL_SEATS
    hints: bool = False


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
    )
    if not await changes.transaction.games.add(game):
        raise Refused(_("You have already begun today's daily."), Advice.OPEN_THE_DAILY)
    locked = changes.hold(game)
    await _seat_person(locked, actor)
    return locked


def begin(locked: LockedGame, actor: Actor) -> None:
    game = locked.game
    for number, seat in enumerate(game.seats, 1):
        seat.number = number
    game.status, game.active_at = Status.PLAYING, locked.now
    open_round(locked, Rounds.start(variant_of(game), len(game.seats)), present=actor.user_id)


async def open_lobby(games: Games, actor: Actor, options: Options) -> GameView:
    async with games.change() as changes:
        locked = await new_lobby(changes, actor, options)
    return locked.game.view()


async def start_solo(games: Games, actor: Actor, options: Options, opponent: Level | None) -> GameView:
    async with games.change() as changes:
        locked = await new_solo(changes, actor, options, [opponent] if opponent else [])
    return locked.game.view()


async def join(games: Games, actor: Actor, game_id: int) -> GameView:
    async with games.lock(game_id) as locked:
        await take_seat(locked, actor)
    return locked.game.view()


async def lobby_to_join(games: Games, actor: Actor) -> int:
    """The newest lobby that this person can join, in this channel or else in one of its threads."""
    async with games.read() as transaction:
        lobbies = await lobbies_here(transaction, actor)
        barred = {
            game.id for game in lobbies if actor.user_id in await transaction.games.removed_from(game.id)
        }
    if not lobbies:
        raise Refused(_("No lobby is open in this channel or its threads."), Advice.OPEN_A_LOBBY)

    def unlikeliness(game: AnyGame) -> tuple[bool, ...]:
        seated, full = bool(game.seat_of(actor.user_id)), len(game.seats) >= game.most_seats
        return game.id in barred or (full and not seated), seated, game.channel_id != actor.channel_id

    return min(lobbies, key=unlikeliness).id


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
    return locked.game.view()


def check_computer(game: AnyGame, actor: Actor) -> None:
    require_host(game, actor, Control.ADD_COMPUTER)
    _require_lobby(game)
    _require_free_seat(game)
    if sum(bool(seat.level) for seat in game.seats) >= MOST_COMPUTERS:
        raise Refused(_("A table takes at most {limit} computers.", limit=MOST_COMPUTERS))


def next_seat(game: AnyGame) -> int:
    return 1 + max((seat.number for seat in game.seats), default=0)


async def start(games: Games, actor: Actor, game_id: int) -> GameView:
    async with games.lock(game_id) as locked:
        require_host(locked.game, actor, Control.START)
        _require_lobby(locked.game)
        begin(locked, actor)
    return locked.game.view()


async def new_lobby(
    changes: GameChanges, actor: Actor, options: Options, invited: tuple[int, ...] = ()
) -> LockedGame:
    locked = await new_game(changes, actor, Kind.MULTIPLAYER, options)
    locked.game.deadline, locked.game.clock_from = changes.now + LOBBY_LIFE, changes.now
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


async def take_seat(locked: LockedGame, actor: Actor) -> None:
    require_watcher(locked.game, actor)
    _require_lobby(locked.game)
    if locked.game.seat_of(actor.user_id):
        raise Refused(_("You already have a seat in game {game}.", game=locked.game.id))
    if actor.user_id in await locked.transaction.games.removed_from(locked.game.id):
        raise Refused(
            _("You were removed from this table, so you cannot join game {game}.", game=locked.game.id)
        )
    _require_free_seat(locked.game)
    await check_person(locked.transaction, actor, locked.now)
    await _seat_person(locked, actor)


async def _seat_person(locked: LockedGame, actor: Actor) -> None:
    game = locked.game
    game.seats.append(StoredSeat(next_seat(game), _distinct(actor.name, game), actor.user_id))
    for channel_id in filter(None, (game.channel_id, game.parent_id)):
        await locked.transaction.people.note_opened(actor.user_id, channel_id, game.id)
    locked.refresh_posts()


def seat_computer(locked: LockedGame, level: Level) -> None:
    game = locked.game
    game.seats.append(StoredSeat(next_seat(game), level=level))
    locked.refresh_posts()


def _distinct(name: str, game: AnyGame) -> str:
    names = (f"{name[:27].rstrip()} ({n})" if n > 1 else name for n in range(1, MOST_SEATS + 2))
    return next(name for name in names if all(game.name_of(seat) != name for seat in game.seats))


def _require_lobby(game: AnyGame) -> None:
    if game.status == Status.EXPIRED:
        raise Refused(_("Game {game} expired.", game=game.id), Advice.OPEN_ANOTHER)
    if not game.open:
        raise Refused(_("Game {game} is over.", game=game.id), Advice.OPEN_ANOTHER)
    if game.status != Status.LOBBY:
        raise Refused(_("Game {game} has already started.", game=game.id), Advice.OPEN_ANOTHER)


def _require_free_seat(game: AnyGame) -> None:
    if len(game.seats) >= game.most_seats:
        raise Refused(
            _("All {seats} seats of game {game} are taken.", seats=game.most_seats, game=game.id),
            Advice.OPEN_A_TABLE,
        )
