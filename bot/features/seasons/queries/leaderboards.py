"""The leaderboard's lists, which leave out whoever has left the server or is barred.

A closed season's table leaves them out only if that was already so when it closed.
"""

from collections.abc import Mapping
from functools import lru_cache

from sqlalchemy import ColumnElement, Integer, Subquery, Table, cast, exists, func, literal, select, tuple_

from bot.features.seasons.values.leaderboards import (
    DAILY,
    DAYS_A_WEEK,
    RATINGS,
    WEEK,
    Listing,
    Row,
    season_of,
)
from bot.model.results import unrounded_rating
from bot.store.queries import Queries
from bot.store.rows import read
from bot.store.schema import bars, bests, entries, members, past_ratings, results, unlisted


def not_barred(table: Table) -> ColumnElement[bool]:
    return ~exists().where(bars.c.guild_id == table.c.guild_id, bars.c.user_id == table.c.user_id)


_NO_TIES = literal(0).label("errors"), literal(0).label("since")


@lru_cache(maxsize=64)  # Building a list's query takes as long as running it.
def _people(guild_id: int, name: str, day: int) -> Subquery:
    if name == WEEK:
        return _week(guild_id, day)
    if not (season := season_of(name)) and name not in (RATINGS, DAILY):
        return _best_scores(guild_id, name)
    table = entries if name == DAILY else members
    query = select(table.c.user_id, table.c.name, table.c.checked_at)
    query = query.where(table.c.guild_id == guild_id)
    if season:
        query = query.join(past_ratings, past_ratings.c.user_id == members.c.user_id)
        query = query.where(past_ratings.c.guild_id == guild_id, past_ratings.c.season == season)
        left_out = select(unlisted.c.user_id).filter_by(guild_id=guild_id, season=season)
        query = query.where(members.c.user_id.not_in(left_out) | (~members.c.gone & not_barred(members)))
    else:
        query = query.where(~table.c.gone, not_barred(table))
    if name == DAILY:
        query = query.add_columns(results.c.total, results.c.errors, results.c.finished_at.label("since"))
        query = query.join(results, results.c.user_id == entries.c.user_id)
        query = query.where(entries.c.day == day, results.c.day == day, results.c.ranked, ~entries.c.struck)
    else:
        rated = past_ratings.c if season else members.c
        total = cast(func.round(unrounded_rating(rated.mu, rated.sigma)), Integer).label("total")
        query = query.add_columns(total, *_NO_TIES, rated.games, rated.wins).where(rated.games > 0)
    return query.subquery()


def _week(guild_id: int, today: int) -> Subquery:
    """Each person's sum of the week's dailies that this server lists, under their latest name."""
    days = today - DAYS_A_WEEK + 1, today
    sums = (
        select(
            entries.c.user_id,
            func.max(entries.c.day).label("latest"),
            func.sum(results.c.total).label("total"),
            func.sum(results.c.errors).label("errors"),
            func.max(results.c.finished_at).label("since"),
            func.count().label("games"),
        )
        .join(results, (results.c.user_id == entries.c.user_id) & (results.c.day == entries.c.day))
        .where(entries.c.guild_id == guild_id, entries.c.day.between(*days), ~entries.c.struck)
        .where(results.c.day.between(*days), results.c.ranked)
        .group_by(entries.c.user_id)
        .subquery()
    )
    return (
        select(*entries.c["user_id", "name", "checked_at"], *sums.c["total", "errors", "since", "games"])
        .join(sums, (sums.c.user_id == entries.c.user_id) & (sums.c.latest == entries.c.day))
        .where(entries.c.guild_id == guild_id, ~entries.c.gone, not_barred(entries))
        .subquery()
    )


def _best_scores(guild_id: int, variant: str) -> Subquery:
    """A variant's best scores. It has no join, so only the rows that are shown have names looked up."""
    here = members.c.guild_id == guild_id
    about = (
        select(column).where(here, members.c.user_id == bests.c.user_id).scalar_subquery().label(column.name)
        for column in (members.c.name, members.c.checked_at)
    )
    gone = select(members.c.user_id).where(here, members.c.gone)
    barred = select(bars.c.user_id).where(bars.c.guild_id == guild_id)
    return (
        select(bests.c.user_id, *about, bests.c.total, *_NO_TIES)
        .where(bests.c.guild_id == guild_id, bests.c.variant == variant)
        .where(bests.c.user_id.not_in(gone.union_all(barred)))
        .subquery()
    )


def _order_of(row: Row) -> tuple[int, ...]:
    return -row.total, row.errors, row.since, row.user_id


class Leaderboards(Queries):
    async def listing(
        self, guild_id: int, name: str, day: int, user_id: int, page: int | None, size: int
    ) -> Listing:
        """One page of a list, with this person's own row. With no `page`, it is the one that they are on."""
        people = _people(guild_id, name, day)
        order = (-people.c.total, people.c.errors, people.c.since, people.c.user_id)

        def earlier(row: Row, columns: int) -> ColumnElement[bool]:
            return tuple_(*order[:columns]) < _order_of(row)[:columns]

        async def before(row: Row, columns: int) -> int:
            return (await self.execute(select(func.count()).where(earlier(row, columns)))).scalar_one()

        mine = (await self.execute(select(people).where(people.c.user_id == user_id))).mappings().first()
        own = read(Row, mine) if mine else None
        # Each count reads the whole list, so these two are made together.
        counts = select(func.count(), func.count().filter(earlier(own, 2)) if own else literal(0))
        length, ahead = (await self.execute(counts.select_from(people))).one()
        if not length:
            return Listing(name, [], None, 0, 0, 1)
        pages = -(-length // size)
        if page is None:
            page = await before(own, len(order)) // size if own else 0
        page = max(0, min(page, pages - 1))
        found = await self.execute(select(people).order_by(*order).limit(size).offset(page * size))
        rows = [read(Row, row) for row in found.mappings()]

        places = {_order_of(rows[0])[:2]: 1 + await before(rows[0], 2)} if page and rows else {}
        for position, row in enumerate(rows, page * size + 1):
            row.place = places.setdefault(_order_of(row)[:2], position)
        if own:
            own.place = 1 + ahead
        return Listing(name, rows, own, length, page, pages)

    async def unchecked(self, guild_id: int, since: int, limit: int) -> list[int]:
        """The members who were looked up longest ago, whether or not they had gone."""
        query = select(members.c.user_id).where(members.c.guild_id == guild_id, members.c.checked_at < since)
        return list((await self.execute(query.order_by(members.c.checked_at).limit(limit))).scalars())

    async def note_names(self, guild_id: int, names: Mapping[int, str | None], day: int, now: int) -> None:
        """Stores people's names, or with None that they left. It adds no row for someone forgotten."""
        # In order of id, as when a game ends, so that the two cannot deadlock.
        for user_id, name in sorted(names.items()):
            values = {"gone": name is None, "checked_at": now} | ({"name": name} if name else {})
            for table, recent in ((members, ()), (entries, (entries.c.day > day - DAYS_A_WEEK,))):
                theirs = table.update().where(
                    table.c.guild_id == guild_id, table.c.user_id == user_id, *recent
                )
                await self.execute(theirs.values(values))
