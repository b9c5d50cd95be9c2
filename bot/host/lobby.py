"""Opening a game, gathering its players, and starting it."""

from dataclasses import dataclass

from bot.ai.levels import Level
from bot.host.actor import Actor, Refused
from bot.host.finding import require_host, require_seat, require_watcher
from bot.host.host import Host, Tables
from bot.host.pace import DAY
from bot.host.records import RULES_VERSION, public
from bot.host.table import Table, ids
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


async def check_room(transaction: Transaction, actor: Actor, kind: Kind) -> None:
    """Refuse a new game that would pass a limit, or that the server does not want here."""
    await _check_person(transaction, actor)
    if actor.guild_id and kind in POSTED:
        allowed = (await transaction.servers.get(actor.guild_id)).channels
        if allowed and actor.channel_id not in allowed and actor.parent_id not in allowed:
            raise NotHere(allowed)
        if len(await transaction.games.open_ids_on(actor.guild_id)) >= GAMES_A_SERVER:
            raise Refused(
                f"This server has {GAMES_A_SERVER:,} open games, which is the limit. Finish or end one first."
            )


async def _check_person(transaction: Transaction, actor: Actor) -> None:
    if len(await transaction.games.open_for(actor.user_id)) >= GAMES_A_PERSON:
        raise Refused(
            f"You are in {GAMES_A_PERSON} open games, which is the limit. Finish or leave one first."
        )


async def check_table(host: Host, actor: Actor) -> None:
    async with host.store.read() as transaction:
        await check_room(transaction, actor, Kind.TABLE)


async def set_table(
    tables: Tables, actor: Actor, kind: Kind, options: Options, *, day: int | None = None
) -> Table:
    """A new game with its host seated."""
    await check_room(tables.transaction, actor, kind)
    game = Game(
        kind=kind,
        guild_id=actor.guild_id,
        channel_id=actor.channel_id,
        host_id=actor.user_id,
        variant=options.variant,
        longest=options.longest,
        rules_version=RULES_VERSION,
        created_at=tables.now,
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
    game.status = Status.PLAYING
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
    """The newest lobby here that this person is not in."""
    async with host.store.read() as transaction:
        lobbies = [
            game for game in await transaction.games.open_in(actor.channel_id) if game.status == Status.LOBBY
        ]
    if not lobbies:
        raise Refused("No lobby is open in this channel. /rail new opens one.")
    return min(lobbies, key=lambda game: bool(game.seat_of(actor.user_id))).id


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


async def rematch(host: Host, actor: Actor, game_id: int) -> Game:
    """The same game again. Whoever asks after the first joins that lobby."""
    async with host.tables() as tables:
        old = (await tables.lock(game_id)).game
        require_seat(old, actor)
        if old.open or old.kind not in POSTED:
            raise Refused(f"Game {old.id} cannot be played again yet.")
        if old.kind == Kind.TABLE and old.channel_id != actor.channel_id:
            raise Refused(
                f"A rematch opens in the channel where game {old.id} was played. Press Rematch there."
            )
        again = await tables.transaction.games.get(old.rematch_id) if old.rematch_id else None
        if again and again.open:
            if again.seat_of(actor.user_id):
                return public(again)
            table = await tables.lock(again.id)
            await _join(table, actor)
            return public(table.game)
        options = Options(old.variant, old.longest, old.pace, old.most_seats, old.hints)
        computers = [Level(seat.level) for seat in old.seats if seat.level and not seat.left]
        if old.kind == Kind.SOLO:
            table = await _solo(tables, actor, options, computers)
        else:
            table = await _lobby(
                tables, actor, options, tuple(u for u in ids(old.people) if u != actor.user_id)
            )
            for level in computers:
                _seat_computer(table, level)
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
    _require_free_seat(table.game)
    await _check_person(table.transaction, actor)
    await _seat_person(table, actor)


async def _seat_person(table: Table, actor: Actor) -> None:
    game = table.game
    game.seats.append(Seat(next_seat(game), _distinct(actor.name, game), actor.user_id))
    await table.transaction.people.note_opened(actor.user_id, game.channel_id, game.id)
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
