"""Voided games, struck scores, bars and the log. Every query here is held to one server."""

from sqlalchemy import ColumnElement, exists, func, select

from bot.features.seasons.values.moderation import Deed, LogEntry
from bot.model.results import Result
from bot.store.queries import Queries
from bot.store.rows import read
from bot.store.schema import bars, bests, entries, moderation_log, results


def _entry(guild_id: int) -> ColumnElement[bool]:
    """A daily's place on this server's list."""
    same = (entries.c.user_id == results.c.user_id) & (entries.c.day == results.c.day)
    return same & (entries.c.guild_id == guild_id)


def _counts_in(guild_id: int) -> ColumnElement[bool]:
    return (results.c.guild_id == guild_id) | exists().where(_entry(guild_id))


class Moderation(Queries):
    async def results_of_game(self, guild_id: int, game_id: int) -> list[Result]:
        return await self._results(guild_id, results.c.game_id == game_id, 100, 0)

    async def results_of_person(self, guild_id: int, user_id: int, limit: int, skip: int) -> list[Result]:
        return await self._results(guild_id, results.c.user_id == user_id, limit, skip)

    async def count_results(self, guild_id: int, user_id: int) -> int:
        query = select(func.count()).select_from(results).where(results.c.user_id == user_id)
        return (await self.execute(query.where(_counts_in(guild_id)))).scalar_one()

    async def _results(
        self, guild_id: int, which: ColumnElement[bool], limit: int, skip: int
    ) -> list[Result]:
        """The results that count in a server, newest first. A daily is struck if this server struck it."""
        off_the_list = exists().where(_entry(guild_id), entries.c.struck).label("off_the_list")
        query = select(results, off_the_list).where(which, _counts_in(guild_id))
        query = query.order_by(results.c.finished_at.desc(), results.c.game_id.desc(), results.c.seat)
        return [
            read(Result, {**row, "struck": row.off_the_list or (row.struck and row.guild_id == guild_id)})
            for row in (await self.execute(query.limit(limit).offset(skip))).mappings()
        ]

    async def set_voided(self, guild_id: int, game_id: int, voided: bool) -> None:
        game = results.update().where(results.c.guild_id == guild_id, results.c.game_id == game_id)
        await self.execute(game.values(voided=voided))

    async def set_struck(self, guild_id: int, result: Result, struck: bool) -> None:
        seat = results.update().where(results.c.game_id == result.game_id, results.c.seat == result.seat)
        await self.execute(seat.where(results.c.guild_id == guild_id).values(struck=struck))
        if result.day is not None:
            listed = entries.update().where(entries.c.day == result.day, entries.c.user_id == result.user_id)
            await self.execute(listed.where(entries.c.guild_id == guild_id).values(struck=struck))

    async def find_best_again(self, guild_id: int, user_id: int, variant: str) -> None:
        key = {"guild_id": guild_id, "user_id": user_id, "variant": variant}
        await self.execute(bests.delete().filter_by(**key))
        query = select(func.max(results.c.total)).select_from(results).filter_by(**key)
        counting = query.where(results.c.ranked, ~results.c.voided, ~results.c.struck)
        if (total := (await self.execute(counting)).scalar()) is not None:
            await self.ensure(bests, key | {"total": total})

    async def bar(self, guild_id: int, user_id: int) -> bool:
        """False if they were barred already."""
        return await self.ensure(bars, {"guild_id": guild_id, "user_id": user_id, "pending": True})

    async def unbar(self, guild_id: int, user_id: int) -> bool:
        gone = await self.execute(bars.delete().filter_by(guild_id=guild_id, user_id=user_id))
        return bool(gone.rowcount)

    async def pending_bars(self, guild_id: int) -> list[int]:
        query = select(bars.c.user_id).where(bars.c.guild_id == guild_id, bars.c.pending)
        return list((await self.execute(query)).scalars())

    async def note_carried_out(self, guild_id: int, user_id: int) -> None:
        await self.execute(bars.update().filter_by(guild_id=guild_id, user_id=user_id).values(pending=False))

    async def record(self, entry: LogEntry) -> None:
        """Adds an entry to the log. The server's ladder must be locked, so that no two share a number."""
        number = await self.log_length(entry.guild_id) + 1
        await self.execute(moderation_log.insert().values(number=number, **vars(entry)))

    async def log_length(self, guild_id: int) -> int:
        query = select(func.max(moderation_log.c.number)).where(moderation_log.c.guild_id == guild_id)
        return (await self.execute(query)).scalar() or 0

    async def log(self, guild_id: int, limit: int, skip: int) -> list[LogEntry]:
        query = select(moderation_log).where(moderation_log.c.guild_id == guild_id)
        query = query.order_by(moderation_log.c.number.desc()).limit(limit).offset(skip)
        return [read(LogEntry, row) for row in (await self.execute(query)).mappings()]

    async def forget(self, user_id: int) -> None:
        """Takes someone's id out of the log, with the reasons that may name them. A bar on them stays."""
        log = moderation_log
        played = select(results.c.game_id).where(results.c.user_id == user_id)
        of_their_game = log.c.deed.in_((Deed.VOID, Deed.RESTORE)) & log.c.subject.in_(played)
        await self.execute(log.update().where(of_their_game).values(reason=""))
        for column in (log.c.moderator_id, log.c.player_id):
            await self.execute(log.update().where(column == user_id).values({column: None, "reason": ""}))
