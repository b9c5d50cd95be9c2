"""Cups, their entrants and their matches."""

from collections.abc import Collection
from dataclasses import fields
from typing import Any

from sqlalchemy import ColumnElement, Select, exists, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.features.cups.values import OVER, Cup, Entrant, Match, Phase
from bot.model.game import MISSES_UNTIL_AWAY, Status, Trouble
from bot.model.posts import Owner, OwnerKind
from bot.model.results import Member
from bot.store.clocks import on_shards
from bot.store.queries import Queries, changed
from bot.store.rows import checked, read
from bot.store.schema import cup_entrants as entrants
from bot.store.schema import cup_matches as matches
from bot.store.schema import cups, games, members, seats

_IN_PLAY = games.c.status == Status.PLAYING
_ITS_TABLE = (games.c.cup_id == cups.c.id) & _IN_PLAY
_UNFINISHED = (seats.c.game_id == games.c.id) & ~seats.c.done & ~seats.c.left
_STRANDED = (games.c.channel_id != cups.c.channel_id) & games.c.trouble.not_in(
    (Trouble.NONE, Trouble.UNREACHABLE)
)
"""A table has lost its thread, or the channel from which its cup has since moved."""
_ALL_DONE = ~exists().where(_ITS_TABLE, _UNFINISHED, seats.c.missed < MISSES_UNTIL_AWAY)


def _has_work(now: int) -> ColumnElement[bool]:
    """Read from its tables, so that a tap need never lock its cup, and a crash can lose no signal."""
    in_a_round = cups.c.phase == Phase.PLAYING
    return (cups.c.alarm_at <= now) & (~in_a_round | _ALL_DONE | exists().where(_ITS_TABLE, _STRANDED))


def _row(cup: Cup) -> dict[str, Any]:
    return {column.name: getattr(cup, column.name) for column in cups.c}


def _values(part: Entrant | Match) -> dict[str, Any]:
    return {column.name: getattr(part, column.name) for column in fields(part)}


class CupQueries(Queries):
    def __init__(self, connection: AsyncConnection) -> None:
        super().__init__(connection)
        self._stored: dict[int, tuple[dict[str, Any], set[Entrant], set[Match]]] = {}

    async def get(self, cup_id: int, *, brief: bool = False) -> Cup | None:
        """Loads a cup. A `brief` one lacks its entrants and matches."""
        row = (await self.execute(select(cups).where(cups.c.id == cup_id))).mappings().first()
        if not row:
            return None
        cup, damaged = checked(Cup, row)
        cup.damaged = damaged
        if brief:
            return cup
        query = select(entrants).where(entrants.c.cup_id == cup_id).order_by(entrants.c.number)
        for row in (await self.execute(query)).mappings():
            entrant, damaged = checked(Entrant, row)
            cup.entrants[entrant.number], cup.damaged = entrant, cup.damaged + damaged
        query = select(matches).where(matches.c.cup_id == cup_id).order_by(matches.c.stage, matches.c.number)
        seeded = {entrant.number for entrant in cup.starters}
        for row in (await self.execute(query)).mappings():
            match, damaged = checked(Match, row)
            cup.matches.append(match)
            cup.damaged += damaged if seeded.issuperset(match.players) else ("sides",)
        clock = select(func.max(games.c.round), func.max(games.c.deadline))
        round, deadline = (await self.execute(clock.where(games.c.cup_id == cup_id, _IN_PLAY))).one()
        cup.round, cup.deadline = round or 0, deadline
        return cup

    async def lock(self, cup_id: int, *, brief: bool = False) -> Cup | None:
        """Loads a cup for changing. Lock it before any of its tables."""
        if self._postgres:
            await self.execute(select(cups.c.id).where(cups.c.id == cup_id).with_for_update())
        if cup := await self.get(cup_id, brief=brief):
            self._remember(cup)
        return cup

    async def add(self, cup: Cup) -> None:
        row = _row(cup)
        del row["id"]
        cup.id = (await self.execute(cups.insert().returning(cups.c.id), row)).scalar_one()
        self._remember(cup)

    async def save(self, cup: Cup) -> None:
        row, old_entrants, old_matches = self._stored[cup.id]
        if changes := changed(_row(cup), row):
            await self.execute(cups.update().where(cups.c.id == cup.id).values(changes))
        if gone := [entrant.number for entrant in old_entrants if entrant.number not in cup.entrants]:
            await self.execute(
                entrants.delete().where(entrants.c.cup_id == cup.id, entrants.c.number.in_(gone))
            )
        for table, parts in (
            (entrants, set(cup.entrants.values()) - old_entrants),
            (matches, set(cup.matches) - old_matches),
        ):
            changing = [column.name for column in table.c if not column.primary_key]
            for part in parts:
                await self.upsert(table, {"cup_id": cup.id, **_values(part)}, *changing)
        self._remember(cup)

    def _remember(self, cup: Cup) -> None:
        self._stored[cup.id] = _row(cup), set(cup.entrants.values()), set(cup.matches)

    async def _ids(self, query: Select[int]) -> list[int]:
        return list((await self.execute(query)).scalars())

    async def latest_on(self, guild_id: int, limit: int) -> list[Cup]:
        """A server's cups without their entrants and matches: the open ones, and then the newest."""
        query = select(cups).where(cups.c.guild_id == guild_id)
        query = query.order_by(cups.c.phase.in_(OVER), cups.c.id.desc()).limit(limit)
        return [read(Cup, row) for row in (await self.execute(query)).mappings()]

    async def any_on(self, guild_id: int) -> bool:
        """True if a server has a cup that was not cancelled."""
        query = select(cups.c.id).where(cups.c.guild_id == guild_id, cups.c.phase != Phase.CANCELLED)
        return bool(await self._ids(query.limit(1)))

    async def entered_by(self, user_id: int) -> list[int]:
        query = select(entrants.c.cup_id).where(entrants.c.user_id == user_id)
        return await self._ids(query.order_by(entrants.c.cup_id))

    async def roles_won(self, user_id: int, *, except_in: int) -> set[int]:
        """Return the ids of the roles that other cups have given this person."""
        query = select(cups, entrants.c.number).join(entrants, entrants.c.cup_id == cups.c.id)
        found = await self.execute(query.where(entrants.c.user_id == user_id, cups.c.id != except_in))
        prizes = ((read(Cup, row).prize, row.number) for row in found.mappings())
        return {prize.role_id for prize, number in prizes if prize and prize.holder == number}

    async def members(self, cup: Cup) -> list[Member]:
        """The standings of those of its entrants who have one."""
        users = [entrant.user_id for entrant in cup.active]
        query = select(members).where(members.c.guild_id == cup.guild_id, members.c.user_id.in_(users))
        return [read(Member, row) for row in (await self.execute(query)).mappings()]

    async def due(self, now: int, shard_count: int, shard_ids: Collection[int], limit: int) -> list[Owner]:
        late = (cups.c.alarm_at <= now) & exists().where(_ITS_TABLE, games.c.deadline <= now)
        query = select(cups.c.id).where(_has_work(now) | late, on_shards(shard_count, shard_ids, cups))
        return [Owner(OwnerKind.CUP, id) for id in await self._ids(query.limit(limit))]

    async def has_work(self, cup_id: int, now: int) -> bool:
        """True if a cup has work other than a deadline, which only the clock may judge."""
        return bool(await self._ids(select(cups.c.id).where(cups.c.id == cup_id, _has_work(now))))

    async def all_done(self, cup_id: int) -> bool:
        return bool(await self._ids(select(cups.c.id).where(cups.c.id == cup_id, _ALL_DONE)))

    async def snooze(self, cup_id: int, until: int) -> None:
        await self.execute(cups.update().where(cups.c.id == cup_id).values(alarm_at=until))

    async def among(self, game_ids: Collection[int]) -> list[int]:
        """The cups in which any of these games is a table."""
        query = select(games.c.cup_id, games.c.id).where(games.c.cup_id.is_not(None), _IN_PLAY)
        moved = set(game_ids)
        return sorted({cup_id for cup_id, game_id in await self.execute(query) if game_id in moved})

    def _tables(self, cup_id: int) -> Select[int]:
        return select(games.c.id).where(games.c.cup_id == cup_id, _IN_PLAY).order_by(games.c.id)

    async def open_tables(self, cup_id: int) -> list[int]:
        return await self._ids(self._tables(cup_id))

    async def unfinished_tables(self, cup_id: int) -> list[int]:
        return await self._ids(self._tables(cup_id).where(exists().where(_UNFINISHED)))

    async def stranded_tables(self, cup_id: int) -> list[int]:
        return await self._ids(self._tables(cup_id).where(_ITS_TABLE, _STRANDED))

    async def round_of(self, cup_id: int) -> int:
        """That of its open tables at which anyone still sits, or 0 if there is none."""
        seated = exists().where(seats.c.game_id == games.c.id, ~seats.c.left)
        query = select(func.max(games.c.round)).where(games.c.cup_id == cup_id, _IN_PLAY, seated)
        return (await self.execute(query)).scalar() or 0
