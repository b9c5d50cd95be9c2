"""Games and their seats."""

from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import Any

from sqlalchemy import ColumnElement, Select, Text, bindparam, cast, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.model.game import OPEN, Status
from bot.model.kinds import Kind
from bot.model.posts import OwnerKind
from bot.model.results import Result
from bot.store.models import StoredGame, StoredSeat
from bot.store.queries import Queries, changed
from bot.store.rows import RowReader, read
from bot.store.schema import games, posts, removals, results, seats

_POSTED = [kind for kind in Kind if kind.traits.posted]
_RECORDED = [kind for kind in Kind if kind.traits.recorded]
_OPEN_AND_POSTED = games.c.status.in_(OPEN) & games.c.kind.in_(_POSTED)

_GAMES = RowReader(StoredGame, games.c, kept=256)
_SEATS = RowReader(StoredSeat, (column for column in seats.c if column.name != "game_id"), kept=768)
_STORED_OF = attrgetter(*_GAMES.names)
_WITH_SEATS = (
    select(*_GAMES.columns, *_SEATS.columns)
    .select_from(games.outerjoin(seats))
    .order_by(games.c.id.desc(), seats.c.number)
)

# Taps run these, so they are built once.
_LOAD = _WITH_SEATS.where(games.c.id == bindparam("game"))
_LOCK = select(games.c.id).where(games.c.id == bindparam("game")).with_for_update()
_PLACE = select(games.c.guild_id, games.c.channel_id).where(games.c.id == bindparam("game"))
_OPEN_FOR = (
    select(games.c.id)
    .join(seats)
    .where(seats.c.user_id == bindparam("user"), ~seats.c.left, games.c.status.in_(OPEN))
)
_SAVE_GAME = games.update().where(games.c.id == bindparam("game"))
_SAVE_SEAT = seats.update().where(seats.c.game_id == bindparam("game"), seats.c.number == bindparam("seat"))


def _row(game: StoredGame) -> dict[str, Any]:
    return dict(zip(_GAMES.names, _STORED_OF(game), strict=True))


def _games(rows: Iterable[Sequence[Any]]) -> list[StoredGame]:
    found: list[StoredGame] = []
    seat_from = len(_GAMES.names)
    for row in rows:
        if not found or found[-1].id != row[0]:
            game, damaged = _GAMES.checked(row[:seat_from])
            game.damaged = damaged
            found.append(game)
        if row[seat_from] is not None:
            seat, damaged = _SEATS.checked(row[seat_from:])
            found[-1].seats.append(seat)
            found[-1].damaged += damaged
    return found


def _active(since: int) -> ColumnElement[bool]:
    """Open, and either on the clock or played since then."""
    return games.c.status.in_(OPEN) & (games.c.deadline.is_not(None) | (games.c.active_at >= since))


class GameQueries(Queries):
    def __init__(self, connection: AsyncConnection) -> None:
        super().__init__(connection)
        self._stored: dict[int, tuple[dict[str, Any], list[dict[str, Any]]]] = {}

    async def get(self, game_id: int) -> StoredGame | None:
        game = next(iter(_games(await self.fetch(_LOAD, {"game": game_id}))), None)
        if game and not game.open:
            rows = await self.execute(select(results).where(results.c.game_id == game_id))
            game.results = [read(Result, row) for row in rows.mappings()]
        return game

    async def place(self, game_id: int) -> tuple[int | None, int] | None:
        """A game's server and channel."""
        for guild_id, channel_id in await self.fetch(_PLACE, {"game": game_id}):
            return guild_id, channel_id
        return None

    async def lock(self, game_id: int) -> StoredGame | None:
        """Load a game for changing. Nobody else can until this transaction ends."""
        if self._postgres:  # A SQLite transaction that may write already has the whole file.
            await self.fetch(_LOCK, {"game": game_id})
        if game := await self.get(game_id):
            self._remember(game)
        return game

    async def add(self, game: StoredGame) -> bool:
        """False if it would be someone's second attempt at one daily."""
        row = _row(game)
        del row["id"]
        added = await self.execute(self.insert(games).on_conflict_do_nothing().returning(games.c.id), row)
        game.id = added.scalar() or 0
        self._stored[game.id] = _row(game), []
        return bool(game.id)

    async def save(self, game: StoredGame) -> None:
        stored, stored_seats = self._stored[game.id]
        if changes := changed(_row(game), stored):
            await self.write(_SAVE_GAME, {"game": game.id, **changes})
        if [seat.number for seat in game.seats] == [seat["number"] for seat in stored_seats]:
            for seat, before in zip(game.seats, stored_seats, strict=True):
                if changes := changed(vars(seat), before):
                    await self.write(_SAVE_SEAT, {"game": game.id, "seat": seat.number, **changes})
        else:
            await self.execute(seats.delete().where(seats.c.game_id == game.id))
            if game.seats:
                await self.execute(
                    seats.insert(), [{"game_id": game.id, **vars(seat)} for seat in game.seats]
                )
        self._remember(game)

    def _remember(self, game: StoredGame) -> None:
        self._stored[game.id] = _row(game), [dict(vars(seat)) for seat in game.seats]

    async def delete(self, game_id: int) -> None:
        await self.execute(posts.delete().where(posts.c.owner == OwnerKind.GAME, posts.c.queue == game_id))
        await self.execute(games.delete().where(games.c.id == game_id))

    async def _matching(self, ids: Select[int], **values: object) -> list[StoredGame]:
        found = (await self.execute(ids, values)).scalars().all()
        return _games(await self.fetch_among(_WITH_SEATS, games.c.id, found))

    async def open_for(self, user_id: int) -> list[StoredGame]:
        """Newest first, as are the lists below."""
        return await self._matching(_OPEN_FOR, user=user_id)

    async def open_under(self, guild_id: int | None, channel_id: int) -> list[StoredGame]:
        """Those in a channel, and in its public threads."""
        here = games.c.channel_id == channel_id
        if guild_id:
            here = (games.c.guild_id == guild_id) & (here | (games.c.parent_id == channel_id))
        return await self._matching(select(games.c.id).where(here, _OPEN_AND_POSTED))

    async def lobbies_on(self, guild_id: int) -> list[StoredGame]:
        return await self._matching(
            select(games.c.id).where(games.c.guild_id == guild_id, games.c.status == Status.LOBBY)
        )

    async def setups_that_name(self, user_id: int) -> list[int]:
        """Reads every game, which only forgetting someone is worth."""
        query = select(games.c.id).where(cast(games.c.setup, Text).contains(str(user_id)))
        return list((await self.execute(query)).scalars())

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

    async def removed_from(self, game_id: int) -> set[int]:
        query = select(removals.c.user_id).where(removals.c.game_id == game_id)
        return set((await self.execute(query)).scalars())

    async def note_removal(self, game_id: int, user_id: int) -> None:
        await self.ensure(removals, {"game_id": game_id, "user_id": user_id})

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
        """Those that the channel saw."""
        query = select(games.c.id).where(
            games.c.channel_id == channel_id, games.c.status == Status.FINISHED, games.c.kind.in_(_POSTED)
        )
        return await self._matching(query.order_by(games.c.id.desc()).limit(limit))

    async def daily_attempt(self, day: int, user_id: int) -> int | None:
        query = select(games.c.id).where(games.c.day == day, games.c.host_id == user_id)
        return (await self.execute(query)).scalar()
