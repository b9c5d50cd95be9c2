"""Each member's rating and best scores, and a person's past results."""

from sqlalchemy import ColumnElement, Integer, cast, func, select

from bot.model.results import Member, Result, Tally
from bot.store.queries import Queries
from bot.store.rows import read
from bot.store.schema import bests, members, results

PARTS = ("exits", "highway", "railway", "centre", "expansion", "errors")
_UNCHECKED = {"checked_at": 0, "gone": False}


def _of(user_id: int, guild_id: int | None) -> ColumnElement[bool]:
    """A person's results in one server, or anywhere."""
    mine = results.c.user_id == user_id
    return mine & (results.c.guild_id == guild_id) if guild_id else mine


class Standings(Queries):
    async def lock_member(self, newcomer: Member) -> Member:
        """Locks and returns a member's standing, which starts as `newcomer`. It takes the newcomer's name."""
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

    async def forget(self, user_id: int) -> None:
        for table in (members, bests):
            await self.execute(table.delete().where(table.c.user_id == user_id))
