"""People's and servers' settings."""

from collections.abc import Collection
from typing import Any

from sqlalchemy import bindparam, select

from bot.model.kinds import Kind
from bot.model.posts import OwnerKind
from bot.model.preferences import Person, Server
from bot.store.queries import Queries
from bot.store.rows import RowReader, read
from bot.store.schema import (
    bars,
    games,
    named,
    opened,
    people,
    posts,
    results,
    seats,
    servers,
)

_BARRED = select(bars.c.user_id).where(bars.c.guild_id == bindparam("guild"))
_UNSHARED = [kind for kind in Kind if not kind.traits.shared]

PEOPLE = RowReader(Person, people.c, kept=256)
_AMONG = select(*PEOPLE.columns).where(people.c.user_id.in_(bindparam("users", expanding=True)))
_PERSON_HERE = (
    select(opened.c.game_id, *PEOPLE.columns)
    .select_from(people)
    .outerjoin(opened, (opened.c.user_id == people.c.user_id) & (opened.c.channel_id == bindparam("channel")))
    .where(people.c.user_id == bindparam("user"))
)


class People(Queries):
    async def here(self, user_id: int, channel_id: int) -> tuple[Person, int | None]:
        """A person, and the game that they last opened in a channel."""
        for game_id, *person in await self.execute(_PERSON_HERE, {"user": user_id, "channel": channel_id}):
            return PEOPLE.checked(person)[0], game_id
        return Person(user_id), None

    async def among(self, user_ids: Collection[int]) -> dict[int, Person]:
        found = {user_id: Person(user_id) for user_id in user_ids}
        for row in await self.execute(_AMONG, {"users": [*found]}) if found else ():
            person, _damaged = PEOPLE.checked(row)
            found[person.user_id] = person
        return found

    async def change(self, user_id: int, **settings: Any) -> None:
        await self.upsert(people, vars(Person(user_id, **settings)), *settings)

    async def lock(self, user_id: int) -> Person:
        await self.ensure(people, vars(Person(user_id)))
        query = select(people).where(people.c.user_id == user_id).with_for_update()
        return read(Person, (await self.execute(query)).mappings().one())

    async def clear_alarm(self, user_id: int, holidays: object) -> None:
        """Unless their holidays have changed again."""
        theirs = people.c.user_id == user_id
        row = (await self.execute(select(people).where(theirs).with_for_update())).mappings().first()
        if row and read(Person, row).holidays == holidays:
            await self.execute(people.update().where(theirs).values(alarm_at=None))

    async def note_opened(self, user_id: int, channel_id: int, game_id: int) -> None:
        await self.ensure(people, vars(Person(user_id)))
        await self.upsert(
            opened, {"user_id": user_id, "channel_id": channel_id, "game_id": game_id}, "game_id"
        )

    async def leave_shared_games(self, user_id: int) -> None:
        """Takes a person's name off the games that they share with others."""
        shared = (
            select(games.c.id).where(games.c.id == seats.c.game_id, games.c.kind.not_in(_UNSHARED)).exists()
        )
        sat_in = select(seats.c.game_id).where(seats.c.user_id == user_id)
        hosted = games.c.id.in_(sat_in), games.c.host_id == user_id, games.c.kind.not_in(_UNSHARED)
        await self.execute(games.update().where(*hosted).values(host_id=None))
        theirs = seats.update().where(seats.c.user_id == user_id, shared)
        await self.execute(theirs.values(user_id=None, name="", holiday_until=0))

    async def forget(self, user_id: int) -> None:
        """Deletes a person's settings and the games that are theirs alone, and takes their id off results."""
        alone = (
            select(seats.c.game_id).join(games).where(seats.c.user_id == user_id, games.c.kind.in_(_UNSHARED))
        )
        alone = alone.correlate(None)
        await self.execute(posts.delete().where(posts.c.owner == OwnerKind.GAME, posts.c.queue.in_(alone)))
        await self.execute(games.delete().where(games.c.id.in_(alone)))
        theirs = results.update().where(results.c.user_id == user_id)
        await self.execute(theirs.values(user_id=None, rating=None, rating_change=None))
        for table in (people, opened, named):
            await self.execute(table.delete().where(table.c.user_id == user_id))


class Servers(Queries):
    async def barred(self, guild_id: int) -> set[int]:
        return {user_id for (user_id,) in await self.execute(_BARRED, {"guild": guild_id})}

    async def get(self, guild_id: int) -> Server:
        row = (await self.execute(select(servers).where(servers.c.guild_id == guild_id))).mappings().first()
        return read(Server, row) if row else Server(guild_id)

    async def lock(self, guild_id: int) -> Server:
        await self.ensure(servers, vars(Server(guild_id)))
        query = select(servers).where(servers.c.guild_id == guild_id).with_for_update()
        return read(Server, (await self.execute(query)).mappings().one())

    async def save(self, server: Server) -> None:
        await self.execute(servers.update().where(servers.c.guild_id == server.guild_id).values(vars(server)))
