"""Opening a game, gathering its players, and starting it."""

from dataclasses import dataclass

from bot.host.access import Control, require_host, require_seat, require_watcher
from bot.host.actor import Actor
from bot.host.games import GameChanges, Games
from bot.host.lookup import IDLE_AFTER, lobbies_here
from bot.host.play.locked_game import LockedGame, ids
from bot.host.play.rounds import open_round
from bot.host.replay import RULES_VERSION, variant_of
from bot.model.errors import Advice, NotHere, Refused
from bot.model.game import AnyGame, GameView, Status
from bot.model.kinds import Kind
from bot.model.levels import Level
from bot.model.numbers import DAY
from bot.model.posts import PostKind
from bot.store.database import Transaction
from bot.store.models import StoredGame, StoredSeat
from rules import BASE, Longest
from rules.game import Game as Rounds
from rules.phrases import _

USUAL_SEATS, MOST_SEATS = 6, 30
MOST_COMPUTERS = 5
GAMES_A_PERSON, GAMES_A_SERVER = 50, 1000
LOBBY_LIFE = 3 * DAY


@dataclass(frozen=True, slots=True)
class Options:
    variant: str = BASE.name
    longest: str = Longest.CLASSIC
    pace: int | None = None
    seats: int = USUAL_SEATS
    hints: bool = False


async def check_channel(transaction: Transaction, actor: Actor) -> None:
    allowed = (await transaction.servers.get(actor.guild_id)).channels if actor.guild_id else ()
    if allowed and actor.channel_id not in allowed and actor.parent_id not in allowed:
        raise NotHere(allowed)


async def _check_room(transaction: Transaction, actor: Actor, kind: Kind, now: int) -> None:
    """Refuse a new game that would pass a limit, or that the server does not want here."""
    await _check_person(transaction, actor, now)
    if actor.guild_id and kind.traits.posted:
        await check_channel(transaction, actor)
        if await transaction.games.count_active_on(actor.guild_id, now - IDLE_AFTER) >= GAMES_A_SERVER:
            raise Refused(
                _(
                    "This server has {limit:,} open games, which is the limit. Finish or end one first.",
                    limit=GAMES_A_SERVER,
                )
            )


async def _check_person(transaction: Transaction, actor: Actor, now: int) -> None:
    if await transaction.games.count_active_for(actor.user_id, now - IDLE_AFTER) >= GAMES_A_PERSON:
        raise Refused(
            _(
                "You are in {limit} open games, which is the limit. Finish or leave one first.",
                limit=GAMES_A_PERSON,
            )
        )


async def check_new_lobby(games: Games, actor: Actor) -> None:
    """Before making a thread for it. As a write, this takes the request, so only one process makes one."""
    async with games.write() as transaction:
        await _check_room(transaction, actor, Kind.MULTIPLAYER, games.now())


async def check_public_post(games: Games, actor: Actor) -> None:
    async with games.read() as transaction:
        await check_channel(transaction, actor)


def public_parent(actor: Actor) -> int | None:
    return None if actor.in_private_thread else actor.parent_id


async def new_game(
    changes: GameChanges, actor: Actor, kind: Kind, options: Options, *, day: int | None = None
) -> LockedGame:
    """A new game with its host seated."""
    await _check_room(changes.transaction, actor, kind, changes.now)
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
        locked = await _lobby(changes, actor, options)
    return locked.game.view()


async def start_solo(games: Games, actor: Actor, options: Options, opponent: Level | None) -> GameView:
    async with games.change() as changes:
        locked = await _solo(changes, actor, options, [opponent] if opponent else [])
    return locked.game.view()


async def join(games: Games, actor: Actor, game_id: int) -> GameView:
    async with games.lock(game_id) as locked:
        await _join(locked, actor)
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
        _seat_computer(locked, level)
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


async def rematch_would(games: Games, actor: Actor, game_id: int) -> tuple[bool, bool]:
    """Whether a rematch would be a new game, and whether it would ping anyone."""
    async with games.read() as transaction:
        old = await transaction.games.get(game_id)
        again = await transaction.games.get(old.rematch_id) if old and old.rematch_id else None
    return not (again and again.open), bool(old and _invited(old, actor))


def _invited(old: StoredGame, actor: Actor) -> tuple[int, ...]:
    return () if old.rematch_id else ids(old.people, but=actor.user_id)


async def rematch(games: Games, actor: Actor, game_id: int) -> GameView:
    """The same game again. The first to ask invites the others, and whoever asks next joins that lobby."""
    async with games.change() as changes:
        old = (await changes.lock(game_id)).game
        require_seat(old, actor)
        if old.open or old.traits.private:
            raise Refused(_("Game {game} cannot be played again yet.", game=old.id))
        if old.traits.shared and old.channel_id != actor.channel_id:
            raise Refused(
                _(
                    "A rematch opens in the channel where game {game} was played. Press Rematch there.",
                    game=old.id,
                )
            )
        if actor.user_id in (removed := await changes.transaction.games.removed_from(old.id)):
            raise Refused(
                _("You were removed from game {game}, so you cannot join its rematch.", game=old.id)
            )
        again = await changes.transaction.games.get(old.rematch_id) if old.rematch_id else None
        if again and again.open:
            if again.seat_of(actor.user_id):
                return again.view()
            locked = await changes.lock(again.id)
            await _join(locked, actor)
            return locked.game.view()
        options = Options(old.variant, old.longest, old.pace, old.most_seats, old.hints)
        computers = [Level(seat.level) for seat in old.seats if seat.level and not seat.left]
        if again:
            removed |= await changes.transaction.games.removed_from(again.id)
        if actor.user_id in removed:
            raise Refused(
                _(
                    "You were removed from the rematch of game {game}, so you cannot join another.",
                    game=old.id,
                )
            )
        if not old.traits.shared:
            locked = await _solo(changes, actor, options, computers)
        else:
            locked = await _lobby(changes, actor, options, _invited(old, actor))
            for level in computers:
                _seat_computer(locked, level)
            for user in removed:
                await changes.transaction.games.note_removal(locked.game.id, user)
        old.rematch_id = locked.game.id
    return locked.game.view()


async def _lobby(
    changes: GameChanges, actor: Actor, options: Options, invited: tuple[int, ...] = ()
) -> LockedGame:
    locked = await new_game(changes, actor, Kind.MULTIPLAYER, options)
    locked.game.deadline, locked.game.clock_from = changes.now + LOBBY_LIFE, changes.now
    locked.owe(PostKind.LOBBY, invited)
    return locked


async def _solo(changes: GameChanges, actor: Actor, options: Options, computers: list[Level]) -> LockedGame:
    locked = await new_game(changes, actor, Kind.SOLO, options)
    for level in computers:
        _seat_computer(locked, level)
    begin(locked, actor)
    return locked


async def _join(locked: LockedGame, actor: Actor) -> None:
    require_watcher(locked.game, actor)
    _require_lobby(locked.game)
    if locked.game.seat_of(actor.user_id):
        raise Refused(_("You already have a seat in game {game}.", game=locked.game.id))
    if actor.user_id in await locked.transaction.games.removed_from(locked.game.id):
        raise Refused(
            _("You were removed from this table, so you cannot join game {game}.", game=locked.game.id)
        )
    _require_free_seat(locked.game)
    await _check_person(locked.transaction, actor, locked.now)
    await _seat_person(locked, actor)


async def _seat_person(locked: LockedGame, actor: Actor) -> None:
    game = locked.game
    game.seats.append(StoredSeat(next_seat(game), _distinct(actor.name, game), actor.user_id))
    for channel_id in filter(None, (game.channel_id, game.parent_id)):
        await locked.transaction.people.note_opened(actor.user_id, channel_id, game.id)
    locked.refresh_posts()


def _seat_computer(locked: LockedGame, level: Level) -> None:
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
