"""What people's results add up to: feats, best scores, days played and duels."""

from sqlalchemy import BigInteger, ColumnElement, Integer, Text, cast, func, select, true, tuple_

from bot.features.coach.values import GOOD_SCORE, GREAT_SCORE, LONG_ROUTE, Feat, HeadToHead
from bot.model.levels import Level
from bot.model.numbers import DAY
from bot.model.results import Forfeit, Result
from bot.store.queries import Queries
from bot.store.schema import results, seats
from rules.board import CENTRE
from rules.scoring import NETWORK_POINTS

_UNAIDED = results.c.whole & (results.c.hints == 0) & ~results.c.struck
_ONE_GAME_FEATS = {
    Feat.ALL_EXITS: _UNAIDED & (results.c.exits == NETWORK_POINTS[-1]),
    Feat.NO_ERRORS: _UNAIDED & (results.c.errors == 0),
    Feat.FULL_CENTRE: _UNAIDED & (results.c.centre == len(CENTRE)),
    Feat.LONG_HIGHWAY: _UNAIDED & (results.c.highway >= LONG_ROUTE),
    Feat.LONG_RAILWAY: _UNAIDED & (results.c.railway >= LONG_ROUTE),
    Feat.GOOD_SCORE: _UNAIDED & (results.c.total >= GOOD_SCORE),
    Feat.GREAT_SCORE: _UNAIDED & (results.c.total >= GREAT_SCORE),
    Feat.RATED_WIN: results.c.rated & results.c.won,
}
_STAYED = results.c.forfeit == Forfeit.NONE


def counted_for(user_id: int, guild_id: int | None) -> ColumnElement[bool]:
    """A person's results that are not void, in one server or else anywhere."""
    mine = (results.c.user_id == user_id) & ~results.c.voided
    return mine & (results.c.guild_id == guild_id) if guild_id else mine


class Span:
    """The results to add up: one person's, in one server or anywhere, and perhaps only up to some game."""

    def __init__(
        self, user_id: int, guild_id: int | None, last: Result | None = None, *, inclusive: bool = True
    ) -> None:
        until: ColumnElement[bool] = true()
        if last:
            order, end = tuple_(results.c.finished_at, results.c.game_id), (last.finished_at, last.game_id)
            until = order <= end if inclusive else order < end
        self.where = counted_for(user_id, guild_id) & until


class Results(Queries):
    async def by_variant(self, span: Span) -> list[tuple[str, int, int | None, set[Feat]]]:
        """For each variant: the games played to the end, the best score, and the feats of a single game."""
        query = select(
            results.c.variant,
            func.count().filter(_STAYED),
            func.max(cast(results.c.total, Integer)).filter(results.c.ranked, ~results.c.struck),
            *(func.count().filter(earned) for earned in _ONE_GAME_FEATS.values()),
        )
        rows = await self.execute(query.where(span.where).group_by(results.c.variant))
        return [
            (
                variant,
                games,
                best,
                {feat for feat, count in zip(_ONE_GAME_FEATS, counts, strict=True) if count},
            )
            for variant, games, best, *counts in rows
        ]

    async def days(self, span: Span) -> set[int]:
        day = cast(results.c.finished_at, BigInteger) // DAY
        return set((await self.execute(select(day).where(span.where, _STAYED).distinct())).scalars())

    async def levels_beaten(self, span: Span) -> set[Level]:
        """A computer counts if it scored behind the winner, and played every round at its own level."""
        beaten = results.alias("beaten")
        query = (
            select(seats.c.level)
            .select_from(results)
            .join(beaten, (beaten.c.game_id == results.c.game_id) & (beaten.c.place > results.c.place))
            .join(seats, (seats.c.game_id == beaten.c.game_id) & (seats.c.number == beaten.c.seat))
            .where(span.where, results.c.won, _UNAIDED, ~seats.c.left, cast(seats.c.stand_ins, Text) == "[]")
        )
        found = set((await self.execute(query.distinct())).scalars())
        return {level for level in Level if level in found}

    async def head_to_head(self, span: Span, other_id: int) -> HeadToHead:
        other = results.alias("other")
        query = (
            select(
                func.count().filter(results.c.won, ~other.c.won),
                func.count().filter(~results.c.won, other.c.won),
                func.count().filter(results.c.won, other.c.won),
            )
            .join_from(results, other, other.c.game_id == results.c.game_id)
            .where(span.where, results.c.players == 2, other.c.user_id == other_id)
            .where(results.c.forfeit != Forfeit.GUEST, other.c.forfeit != Forfeit.GUEST)
        )
        return HeadToHead(*(await self.execute(query)).one())
