"""Opening a game, gathering its players, and starting it."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.host.actor import Actor, Refused
from bot.host.games import Host, Tables
from bot.host.lookup import IDLE_AFTER, require_host, require_seat, require_watcher
from bot.host.play.locked_game import Table, ids
from bot.host.replay import RULES_VERSION, public
from bot.host.times.durations import DAY
from bot.model.levels import Level
from bot.store.database import Transaction
from bot.store.models import POSTED, Game, Kind, PostKind, Seat, Status
from rules import BASE, Longest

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


class NotHere(Refused):
    """The server keeps its games to certain channels."""

    def __init__(self, channels: tuple[int, ...]) -> None:
        super().__init__("This server keeps its games to certain channels.")
        self.channels = channels


async def check_channel(transaction: Transaction, actor: Actor) -> None:
    allowed = (await transaction.servers.get(actor.guild_id)).channels if actor.guild_id else ()
    if allowed and actor.channel_id not in allowed and actor.parent_id not in allowed:
        raise NotHere(allowed)


async def _check_room(transaction: Transaction, actor: Actor, kind: Kind, now: int) -> None:
    """Refuse a new game that would pass a limit, or that the server does not want here."""
    await _check_person(transaction, actor, now)
    if actor.guild_id and kind in POSTED:
        await check_channel(transaction, actor)
        if await transaction.games.count_active_on(actor.guild_id, now - IDLE_AFTER) >= GAMES_A_SERVER:
            raise Refused(
                f"This server has {GAMES_A_SERVER:,} open games, which is the limit. Finish or end one first."
            )


async def _check_person(transaction: Transaction, actor: Actor, now: int) -> None:
    if await transaction.games.count_active_for(actor.user_id, now - IDLE_AFTER) >= GAMES_A_PERSON:
        raise Refused(
            f"You are in {GAMES_A_PERSON} open games, which is the limit. Finish or leave one first."
        )


async def check_table(host: Host, actor: Actor) -> None:
    async with host.store.read() as transaction:
        await _check_room(transaction, actor, Kind.TABLE, host.now())


async def check_public_post(host: Host, actor: Actor) -> None:
    async with host.store.read() as transaction:
        await check_channel(transaction, actor)


def public_parent(actor: Actor) -> int | None:
    return None if actor.in_private_thread else actor.parent_id


async def set_table(
    tables: Tables, actor: Actor, kind: Kind, options: Options, *, day: int | None = None
) -> Table:
    """A new game with its host seated."""
    await _check_room(tables.transaction, actor, kind, tables.now)
    game = Game(
        kind=kind,
        guild_id=actor.guild_id,
        channel_id=actor.channel_id,
        host_id=actor.user_id,
        variant=options.variant,
        longest=options.longest,
        rules_version=RULES_VERSION,
        created_at=tables.now,
        active_at=tables.now,
        parent_id=public_parent(actor),
        most_seats=options.seats,
        hints=options.hints,
        pace=options.pace,
        day=day,
    )
    if not await tables.transaction.games.add(game):
        raise Refused("You have already begun today's daily. /rail daily opens it.")
    table = tables.hold(game)
    await _seat_person(table, actor)
    return table


def begin(table: Table, actor: Actor) -> None:
    game = table.game
    for number, seat in enumerate(game.seats, 1):
        seat.number = number
    game.status, game.active_at = Status.PLAYING, table.now
    table.open_round(present=actor.user_id)


async def open_lobby(host: Host, actor: Actor, options: Options) -> Game:
    async with host.tables() as tables:
        table = await _lobby(tables, actor, options)
    return public(table.game)


async def start_solo(host: Host, actor: Actor, options: Options, opponent: Level | None) -> Game:
    async with host.tables() as tables:
        table = await _solo(tables, actor, options, [opponent] if opponent else [])
    return public(table.game)


async def join(host: Host, actor: Actor, game_id: int) -> Game:
    async with host.table(game_id) as table:
        await _join(table, actor)
    return public(table.game)


async def lobby_to_join(host: Host, actor: Actor) -> int:
    """The newest lobby that this person can join, in this channel or else in one of its threads."""
    async with host.store.read() as transaction:
        lobbies = await transaction.games.lobbies_under(actor.guild_id, actor.channel_id)
        barred = {
            game.id for game in lobbies if actor.user_id in await transaction.games.removed_from(game.id)
        }
    if not lobbies:
        raise Refused("No lobby is open in this channel or its threads. /rail new opens one.")

    def unlikeliness(game: Game) -> tuple[bool, ...]:
        seated, full = bool(game.seat_of(actor.user_id)), len(game.seats) >= game.most_seats
        return game.id in barred or (full and not seated), seated, game.channel_id != actor.channel_id

    return min(lobbies, key=unlikeliness).id


async def add_computer(host: Host, actor: Actor, game_id: int, level: Level, *, seat_number: int) -> Game:
    """`seat_number` is the seat that the asker saw free, so that a doubled tap adds only one."""
    async with host.table(game_id) as table:
        check_computer(table.game, actor)
        if seat_number != next_seat(table.game):
            raise Refused(
                "The seats have just changed. Look at the lobby, and add a computer again if need be."
            )
        _seat_computer(table, level)
    return public(table.game)


def check_computer(game: Game, actor: Actor) -> None:
    require_host(game, actor, "add a computer")
    _require_lobby(game)
    _require_free_seat(game)
    if sum(bool(seat.level) for seat in game.seats) >= MOST_COMPUTERS:
        raise Refused(f"A table takes at most {MOST_COMPUTERS} computers.")


def next_seat(game: Game) -> int:
    return 1 + max((seat.number for seat in game.seats), default=0)


async def start(host: Host, actor: Actor, game_id: int) -> Game:
    async with host.table(game_id) as table:
        require_host(table.game, actor, "start it")
        _require_lobby(table.game)
        begin(table, actor)
    return public(table.game)


async def rematch(host: Host, actor: Actor, game_id: int, before_opening: Callable[[bool], None]) -> Game:
    """The same game again. Whoever asks after the first joins that lobby, and only the first invites anyone.

    `before_opening` may refuse a new game. It is told whether people would be pinged.
    """
    async with host.tables() as tables:
        old = (await tables.lock(game_id)).game
        require_seat(old, actor)
        if old.open or old.kind not in POSTED:
            raise Refused(f"Game {old.id} cannot be played again yet.")
        if old.kind == Kind.TABLE and old.channel_id != actor.channel_id:
            raise Refused(
                f"A rematch opens in the channel where game {old.id} was played. Press Rematch there."
            )
        if actor.user_id in (removed := await tables.transaction.games.removed_from(old.id)):
            raise Refused(f"You were removed from game {old.id}, so you cannot join its rematch.")
        again = await tables.transaction.games.get(old.rematch_id) if old.rematch_id else None
        if again and again.open:
            if again.seat_of(actor.user_id):
                return public(again)
            table = await tables.lock(again.id)
            await _join(table, actor)
            return public(table.game)
        options = Options(old.variant, old.longest, old.pace, old.most_seats, old.hints)
        computers = [Level(seat.level) for seat in old.seats if seat.level and not seat.left]
        if again:
            removed |= await tables.transaction.games.removed_from(again.id)
        if actor.user_id in removed:
            raise Refused(f"You were removed from the rematch of game {old.id}, so you cannot join another.")
        invited = tuple(user for user in ids(old.people) if user != actor.user_id and not old.rematch_id)
        before_opening(bool(invited))
        if old.kind == Kind.SOLO:
            table = await _solo(tables, actor, options, computers)
        else:
            table = await _lobby(tables, actor, options, invited)
            for level in computers:
                _seat_computer(table, level)
            for user in removed:
                await tables.transaction.games.note_removal(table.game.id, user)
        old.rematch_id = table.game.id
    return public(table.game)


async def _lobby(tables: Tables, actor: Actor, options: Options, invited: tuple[int, ...] = ()) -> Table:
    table = await set_table(tables, actor, Kind.TABLE, options)
    table.game.deadline, table.game.clock_from = tables.now + LOBBY_LIFE, tables.now
    table.owe(PostKind.LOBBY, invited)
    return table


async def _solo(tables: Tables, actor: Actor, options: Options, computers: list[Level]) -> Table:
    table = await set_table(tables, actor, Kind.SOLO, options)
    for level in computers:
        _seat_computer(table, level)
    begin(table, actor)
    return table


async def _join(table: Table, actor: Actor) -> None:
    require_watcher(table.game, actor)
    _require_lobby(table.game)
    if table.game.seat_of(actor.user_id):
        raise Refused(f"You already have a seat in game {table.game.id}.")
    if actor.user_id in await table.transaction.games.removed_from(table.game.id):
        raise Refused(f"You were removed from this table, so you cannot join game {table.game.id}.")
    _require_free_seat(table.game)
    await _check_person(table.transaction, actor, table.now)
    await _seat_person(table, actor)


async def _seat_person(table: Table, actor: Actor) -> None:
    game = table.game
    game.seats.append(Seat(next_seat(game), _distinct(actor.name, game), actor.user_id))
    for channel_id in filter(None, (game.channel_id, game.parent_id)):
        await table.transaction.people.note_opened(actor.user_id, channel_id, game.id)
    table.refresh_posts()


def _seat_computer(table: Table, level: Level) -> None:
    game = table.game
    game.seats.append(Seat(next_seat(game), _distinct(f"{level.title()} computer", game), level=level))
    table.refresh_posts()


def _distinct(name: str, game: Game) -> str:
    names = (f"{name[:27]} ({n})" if n > 1 else name for n in range(1, MOST_SEATS + 2))
    return next(name for name in names if all(seat.name != name for seat in game.seats))


def _require_lobby(game: Game) -> None:
    if game.status != Status.LOBBY:
        why = (
            "has already started" if game.open else "expired" if game.status == Status.EXPIRED else "is over"
        )
        raise Refused(f"Game {game.id} {why}. /rail new opens another.")


def _require_free_seat(game: Game) -> None:
    if len(game.seats) >= game.most_seats:
        raise Refused(
            f"All {game.most_seats} seats of game {game.id} are taken. /rail new opens another table."
        )
