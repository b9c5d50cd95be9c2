"""Results, ratings, best scores and the daily game."""

from collections.abc import Sequence
from hashlib import sha256

from sqlalchemy import ColumnElement, Integer, cast, func, select

from bot.model.results import DailyEntry, Member, Result, Tally
from bot.store.leaderboards import not_barred
from bot.store.queries import Queries
from bot.store.rows import read
from bot.store.schema import bests, cards, dailies, entries, members, results, spent

PARTS = ("exits", "highway", "railway", "centre", "expansion", "errors")
_UNCHECKED = {"checked_at": 0, "gone": False}


def _of(user_id: int, guild_id: int | None) -> ColumnElement[bool]:
    """A person's results in one server, or anywhere."""
    mine = results.c.user_id == user_id
    return mine & (results.c.guild_id == guild_id) if guild_id else mine


class Standings(Queries):
    async def add_results(self, finished: Sequence[Result]) -> None:
        await self.execute(results.insert(), [vars(result) for result in finished])

    async def lock_member(self, newcomer: Member) -> Member:
        """The stored standing, or else this one. Either way it has this name until it is looked up."""
        await self.upsert(members, vars(newcomer) | _UNCHECKED, "name", *_UNCHECKED)
        query = select(members).where(
            members.c.guild_id == newcomer.guild_id, members.c.user_id == newcomer.user_id
        )
        return read(Member, (await self.execute(query)).mappings().one())

    async def save_member(self, member: Member) -> None:
        await self.upsert(members, vars(member), "mu", "sigma", "games", "wins")

    async def note_score(self, guild_id: int, user_id: int, variant: str, total: int) -> None:
        better = self.insert(bests).on_conflict_do_update(
            index_elements=bests.primary_key, set_={"total": total}, where=bests.c.total < total
        )
        await self.execute(better.values(guild_id=guild_id, user_id=user_id, variant=variant, total=total))

    async def tallies(self, user_id: int, guild_id: int | None) -> list[Tally]:
        query = select(
            results.c.variant,
            func.count(),
            func.sum(cast(results.c.won, Integer)),
            func.max(cast(results.c.total, Integer)).filter(results.c.ranked, ~results.c.struck),
            *(
                func.avg(results.c[part]).filter(results.c.whole, ~results.c.struck)
                for part in ("total", *PARTS)
            ),
        )
        rows = await self.execute(
            query.where(_of(user_id, guild_id), ~results.c.voided)
            .group_by(results.c.variant)
            .order_by("variant")
        )
        return [
            Tally(variant, games, wins, best, None, {})
            if mean is None
            else Tally(
                variant, games, wins, best, float(mean), dict(zip(PARTS, map(float, parts), strict=True))
            )
            for variant, games, wins, best, mean, *parts in rows
        ]

    async def history(self, user_id: int, guild_id: int | None, limit: int, skip: int = 0) -> list[Result]:
        query = select(results).where(_of(user_id, guild_id))
        query = (
            query.order_by(results.c.finished_at.desc(), results.c.game_id.desc()).limit(limit).offset(skip)
        )
        return [read(Result, row) for row in (await self.execute(query)).mappings()]

    async def count(self, user_id: int, guild_id: int | None) -> int:
        query = select(func.count()).select_from(results).where(_of(user_id, guild_id))
        return (await self.execute(query)).scalar_one()


def _mark(day: int, user_id: int) -> int:
    """Too short to give the id back."""
    return int.from_bytes(sha256(f"{day} {user_id}".encode()).digest()[:3]) >> 4


class Dailies(Queries):
    async def spend(self, day: int, user_id: int) -> None:
        await self.ensure(spent, {"day": day, "mark": _mark(day, user_id)})

    async def is_spent(self, day: int, user_id: int) -> bool:
        query = select(spent.c.day).where(spent.c.day == day, spent.c.mark == _mark(day, user_id))
        return (await self.execute(query)).scalar() is not None

    async def forget_spent(self, before: int) -> None:
        await self.execute(spent.delete().where(spent.c.day < before))

    async def deal(self, day: int, fresh: tuple[str, ...]) -> tuple[str, ...]:
        """The day's dice: these, unless someone got there first."""
        await self.ensure(dailies, {"day": day, "deal": fresh, "expert": None})
        return (await self.get(day))[0]

    async def get(self, day: int) -> tuple[tuple[str, ...], int | None]:
        """The day's dice, if rolled, and the expert's score on them, if known."""
        row = (await self.execute(select(dailies).where(dailies.c.day == day))).first()
        return (tuple(row.deal), row.expert) if row else ((), None)

    async def set_expert(self, day: int, total: int) -> None:
        await self.execute(dailies.update().where(dailies.c.day == day).values(expert=total))

    async def enter(self, guild_id: int, day: int, user_id: int, name: str) -> None:
        entry = {"guild_id": guild_id, "day": day, "user_id": user_id, "name": name, "struck": False}
        await self.upsert(entries, entry | _UNCHECKED, "name", *_UNCHECKED)

    async def note_card(self, game_id: int, channel_id: int) -> bool:
        """False if it has been shared there already."""
        return await self.ensure(cards, {"game_id": game_id, "channel_id": channel_id})

    async def forget_card(self, game_id: int, channel_id: int) -> None:
        await self.execute(cards.delete().where(cards.c.game_id == game_id, cards.c.channel_id == channel_id))

    async def podium(self, guild_id: int, day: int, limit: int) -> list[DailyEntry]:
        query = (
            select(entries.c.name, results.c.total, results.c.errors, results.c.game_id)
            .join(results, (results.c.user_id == entries.c.user_id) & (results.c.day == entries.c.day))
            .where(
                entries.c.guild_id == guild_id, entries.c.day == day, results.c.day == day, results.c.ranked
            )
            .where(~entries.c.gone, ~entries.c.struck, not_barred(entries))
            .order_by(results.c.total.desc(), results.c.errors, results.c.finished_at)
        )
        return [DailyEntry(*row) for row in await self.execute(query.limit(limit))]

    async def rank(self, result: Result) -> tuple[int, int]:
        """A result's place among everyone who played that day, and how many did."""
        total, errors = results.c.total, results.c.errors
        ahead = (total > result.total) | (total == result.total) & (errors < result.errors)
        query = select(func.count().filter(ahead), func.count()).where(
            results.c.day == result.day, results.c.ranked, results.c.game_id != result.game_id
        )
        better, others = (await self.execute(query)).one()
        return better + 1, others + 1

    async def days_played(self, user_id: int) -> set[int]:
        query = select(results.c.day).where(
            results.c.user_id == user_id, results.c.day.is_not(None), results.c.ranked
        )
        return set((await self.execute(query)).scalars())
