"""Games and their seats."""

from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Select, Text, bindparam, cast, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.model.game import OPEN, Status
from bot.model.kinds import Kind
from bot.model.posts import OwnerKind
from bot.model.preferences import Person
from bot.model.results import Result
from bot.model.table_setup import Setup
from bot.store.models import StoredGame, StoredSeat
from bot.store.people import PEOPLE
from bot.store.queries import Queries, changed
from bot.store.rows import RowReader, read
from bot.store.schema import games, named, opened, people, posts, results, seats

_POSTED = [kind for kind in Kind if kind.traits.posted]
_RECORDED = [kind for kind in Kind if kind.traits.recorded]
_OPEN_AND_POSTED = games.c.status.in_(OPEN) & games.c.kind.in_(_POSTED)

_GAMES = RowReader(StoredGame, (c for c in games.c if c.name not in ("variant", "deadline")), kept=256)
_SEATS = RowReader(StoredSeat, (column for column in seats.c if column.name != "game_id"), kept=768)
_PERSON_FROM = len(_GAMES.names) + len(_SEATS.names)
_STORED_OF = attrgetter(*_GAMES.names)
_WITH_SEATS = (
    select(*_GAMES.columns, *_SEATS.columns)
    .select_from(games.outerjoin(seats))
    .order_by(games.c.id.desc(), seats.c.number)
)

# Taps run these, so they are built once.
_LOAD = _WITH_SEATS.where(games.c.id == bindparam("game"))
_LOAD_MANY = _WITH_SEATS.where(games.c.id.in_(bindparam("games", expanding=True)))
_LOCK = select(games.c.id).where(games.c.id == bindparam("game")).with_for_update()
_PLACE = select(games.c.guild_id, games.c.channel_id).where(games.c.id == bindparam("game"))
_OWN_SEAT = seats.alias("own")
_OPEN_FOR = _WITH_SEATS.join(_OWN_SEAT, _OWN_SEAT.c.game_id == games.c.id).where(
    _OWN_SEAT.c.user_id == bindparam("user"), ~_OWN_SEAT.c.left, games.c.status.in_(OPEN)
)
_LOAD_WITH_PERSON = (
    _LOAD.add_columns(opened.c.game_id, *PEOPLE.columns)
    .outerjoin(people, people.c.user_id == bindparam("user"))
    .outerjoin(opened, (opened.c.user_id == people.c.user_id) & (opened.c.channel_id == bindparam("channel")))
)
_SAVE_GAME = games.update().where(games.c.id == bindparam("game"))
_SAVE_SEAT = seats.update().where(seats.c.game_id == bindparam("game"), seats.c.number == bindparam("seat"))


def _row(game: StoredGame) -> dict[str, Any]:
    row = dict(zip(_GAMES.names, _STORED_OF(game), strict=True))
    return row | {"variant": game.variant, "deadline": game.deadline}


def _games(rows: Iterable[Sequence[Any]]) -> list[StoredGame]:
    found: list[StoredGame] = []
    seat_from = len(_GAMES.names)
    for row in rows:
        if not found or found[-1].id != row[0]:
            game, damaged = _GAMES.checked(row[:seat_from])
            game.damaged = damaged
            found.append(game)
        if row[seat_from] is not None:
            seat, damaged = _SEATS.checked(row[seat_from:_PERSON_FROM])
            found[-1].seats.append(seat)
            found[-1].damaged += damaged
    return found


def _active(since: int) -> ColumnElement[bool]:
    """Open, and either on the clock or played since then."""
    return games.c.status.in_(OPEN) & (games.c.deadline.is_not(None) | (games.c.active_at >= since))


class Visit(NamedTuple):
    """A game, and the person who has come to it."""

    game: StoredGame
    person: Person
    opened_last: bool
    """Whether it is the game that they last opened in this channel."""


class GameQueries(Queries):
    def __init__(self, connection: AsyncConnection) -> None:
        super().__init__(connection)
        self._stored: dict[int, tuple[dict[str, Any], list[dict[str, Any]]]] = {}

    async def get(self, game_id: int) -> StoredGame | None:
        return await self._with_results((await self.execute(_LOAD, {"game": game_id})).all())

    async def visit(self, game_id: int, user_id: int, channel_id: int, *, lock: bool = False) -> Visit | None:
        """All that a tap needs, in one statement. With `lock`, the game is held as `lock` holds it."""
        if lock:
            await self._wait_for_lock(game_id)
        values = {"game": game_id, "user": user_id, "channel": channel_id}
        rows = (await self.execute(_LOAD_WITH_PERSON, values)).all()
        if not (game := await self._with_results(rows)):
            return None
        if lock:
            self._remember(game)
        last_opened, *stored = rows[0][_PERSON_FROM:]
        person = Person(user_id) if stored[0] is None else PEOPLE.checked(stored)[0]
        return Visit(game, person, last_opened == game_id)

    async def _with_results(self, rows: Iterable[Sequence[Any]]) -> StoredGame | None:
        game = next(iter(_games(rows)), None)
        if game and not game.open:
            found = await self.execute(select(results).where(results.c.game_id == game.id))
            game.results = [read(Result, row) for row in found.mappings()]
        return game

    async def _wait_for_lock(self, game_id: int) -> None:
        if self._postgres:  # A SQLite transaction that may write already has the whole file.
            await self.execute(_LOCK, {"game": game_id})

    async def place(self, game_id: int) -> tuple[int | None, int] | None:
        """A game's server and channel."""
        for guild_id, channel_id in await self.execute(_PLACE, {"game": game_id}):
            return guild_id, channel_id
        return None

    async def lock(self, game_id: int) -> StoredGame | None:
        """Load a game for changing. Nobody else can until this transaction ends."""
        await self._wait_for_lock(game_id)
        if game := await self.get(game_id):
            self._remember(game)
        return game

    async def add(self, game: StoredGame) -> bool:
        """Stores a new game. Returns False if it would be someone's second attempt at one daily."""
        row = _row(game)
        del row["id"]
        added = await self.execute(self.insert(games).on_conflict_do_nothing().returning(games.c.id), row)
        game.id = added.scalar() or 0
        self._stored[game.id] = _row(game), []
        return bool(game.id)

    async def save(self, game: StoredGame) -> None:
        stored, stored_seats = self._stored[game.id]
        if changes := changed(_row(game), stored):
            await self.execute(_SAVE_GAME, {"game": game.id, **changes})
        if [seat.number for seat in game.seats] == [seat["number"] for seat in stored_seats]:
            for seat, before in zip(game.seats, stored_seats, strict=True):
                if changes := changed(vars(seat), before):
                    await self.execute(_SAVE_SEAT, {"game": game.id, "seat": seat.number, **changes})
        else:
            await self.execute(seats.delete().where(seats.c.game_id == game.id))
            if game.seats:
                await self.execute(
                    seats.insert(), [{"game_id": game.id, **vars(seat)} for seat in game.seats]
                )
        await self._note_named(game, stored["setup"], [seat["user_id"] for seat in stored_seats])
        self._remember(game)

    async def _note_named(
        self, game: StoredGame, setup_before: Setup, seated_before: list[int | None]
    ) -> None:
        """Lists the people whom a game or its posts may name though they have no seat."""
        users = {*seated_before} - {seat.user_id for seat in game.seats}
        if game.setup != setup_before or not seated_before:
            users |= {*game.setup.invited, game.setup.titled_by}
        rows = [{"user_id": user, "game_id": game.id} for user in users if user]
        await self.write_each(self.insert(named).on_conflict_do_nothing(), rows)

    def _remember(self, game: StoredGame) -> None:
        self._stored[game.id] = _row(game), [dict(vars(seat)) for seat in game.seats]

    async def add_results(self, finished: Sequence[Result]) -> None:
        await self.execute(results.insert(), [vars(result) for result in finished])

    async def delete(self, game_id: int) -> None:
        await self.execute(posts.delete().where(posts.c.owner == OwnerKind.GAME, posts.c.queue == game_id))
        await self.execute(games.delete().where(games.c.id == game_id))

    async def _matching(self, ids: Select[int]) -> list[StoredGame]:
        found = (await self.execute(ids)).scalars().all()
        return _games(await self.execute(_LOAD_MANY, {"games": found})) if found else []

    async def open_for(self, user_id: int) -> list[StoredGame]:
        """A person's open games. Like the lists below, they are newest first."""
        return _games(await self.execute(_OPEN_FOR, {"user": user_id}))

    async def ids_with_a_seat_for(self, user_id: int) -> list[int]:
        """The open games in which a person has a seat, even one that they have left."""
        query = select(games.c.id).join(seats).where(seats.c.user_id == user_id, games.c.status.in_(OPEN))
        return list((await self.execute(query)).scalars())

    async def open_under(self, guild_id: int | None, channel_id: int) -> list[StoredGame]:
        """The open games in a channel, and in its public threads."""
        here = games.c.channel_id == channel_id
        if guild_id:
            here = (games.c.guild_id == guild_id) & (here | (games.c.parent_id == channel_id))
        return await self._matching(select(games.c.id).where(here, _OPEN_AND_POSTED))

    async def lobbies_on(self, guild_id: int) -> list[StoredGame]:
        return await self._matching(
            select(games.c.id).where(games.c.guild_id == guild_id, games.c.status == Status.LOBBY)
        )

    async def setups_that_name(self, user_id: int) -> list[int]:
        query = select(games.c.id).join(named).where(named.c.user_id == user_id)
        in_setup = cast(games.c.setup, Text).contains(str(user_id))
        return list((await self.execute(query.where(in_setup))).scalars())

    async def open_that_invite(self, guild_id: int, user_id: int) -> list[int]:
        query = select(games.c.id).where(games.c.guild_id == guild_id, games.c.status.in_(OPEN))
        named = cast(games.c.setup, Text).contains(str(user_id))
        return list((await self.execute(query.where(named))).scalars())

    async def open_ids_on(self, guild_id: int, channel_id: int | None) -> list[int]:
        query = select(games.c.id).where(games.c.guild_id == guild_id, _OPEN_AND_POSTED).order_by(games.c.id)
        return list(
            (
                await self.execute(query.where(games.c.channel_id == channel_id) if channel_id else query)
            ).scalars()
        )

    async def count_active_for(self, user_id: int, since: int) -> int:
        query = select(func.count()).select_from(games.join(seats))
        query = query.where(seats.c.user_id == user_id, ~seats.c.left, _active(since))
        return (await self.execute(query)).scalar_one()

    async def count_of(self, user_id: int, variant: str) -> int:
        query = select(func.count()).select_from(games.join(seats))
        query = query.where(seats.c.user_id == user_id, games.c.variant == variant)
        return (await self.execute(query)).scalar_one()

    async def count_active_on(self, guild_id: int, since: int) -> int:
        query = select(func.count()).where(
            games.c.guild_id == guild_id, games.c.kind.in_(_POSTED), _active(since)
        )
        return (await self.execute(query)).scalar_one()

    async def count_players_on(self, guild_id: int, since: int) -> int:
        """How many people have come to a round of a server's games that were played since then."""
        query = select(func.count(seats.c.user_id.distinct())).select_from(games.join(seats))
        query = query.where(games.c.guild_id == guild_id, games.c.active_at >= since, seats.c.seen_round > 0)
        return (await self.execute(query)).scalar_one()

    async def latest_for(
        self, user_id: int, guild_id: int | None, *, over: bool, limit: int
    ) -> list[StoredGame]:
        """Games that began, in one server or anywhere."""
        query = (
            select(seats.c.game_id).join(games).where(seats.c.user_id == user_id, games.c.kind.in_(_RECORDED))
        )
        query = (
            query.where(games.c.status != Status.PLAYING, games.c.round > 1)
            if over
            else query.where(games.c.round > 0)
        )
        if guild_id:
            query = query.where(games.c.guild_id == guild_id)
        return await self._matching(query.order_by(seats.c.game_id.desc()).limit(limit))

    async def finished_in(self, channel_id: int, limit: int) -> list[StoredGame]:
        """The latest finished games that were posted in a channel."""
        query = select(games.c.id).where(
            games.c.channel_id == channel_id, games.c.status == Status.FINISHED, games.c.kind.in_(_POSTED)
        )
        return await self._matching(query.order_by(games.c.id.desc()).limit(limit))
