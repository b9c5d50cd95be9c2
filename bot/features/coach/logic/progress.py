"""How someone is getting on. All of it is derived from results, so a voided game counts for nothing."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

from bot.features.coach.logic import reviews
from bot.features.coach.queries.results import Results, Span
from bot.features.coach.queries.reviews import Reviews
from bot.features.coach.values import WEEK, Achievements, Feat, HeadToHead, Milestones, ReviewedGame, Weakness
from bot.host.actor import Actor
from bot.host.games import Games
from bot.model.game import GameView, SeatView
from bot.model.levels import Level
from bot.model.numbers import DAY
from bot.model.results import Forfeit, Result
from rules import VARIANTS

CHARTED_GAMES, RECENT_GAMES = 50, 20
"""How many reviewed games are charted, and how many of the latest show a weakness."""


@dataclass(frozen=True, slots=True)
class Progress:
    achievements: Achievements
    streak: int
    reviewed: list[ReviewedGame]
    """Oldest first. Empty unless they are looking at their own stats."""
    weakness: tuple[Weakness, float] | None
    """What costs them most, and how many points a game."""
    duels: HeadToHead | None
    """The asker's duels with them, if they are someone else."""


def _run_ending(day: int, days: Collection[int]) -> int:
    """How many days in a row, up to this one, are among `days`."""
    return next(back for back in range(len(days) + 1) if day - back not in days)


async def _achievements(results: Results, span: Span) -> Achievements:
    variants, days = await results.by_variant(span), await results.days(span)
    played = {variant: games for variant, games, _best, _feats in variants if games}
    over_many_games = {
        Feat.EVERY_VARIANT: played.keys() >= VARIANTS.keys(),
        Feat.TEN_GAMES: sum(played.values()) >= 10,
        Feat.HUNDRED_GAMES: sum(played.values()) >= 100,
        Feat.WEEKS_STREAK: any(days.issuperset(range(day, day + WEEK)) for day in days),
    }
    feats = {feat for *_rest, found in variants for feat in found}
    return Achievements(
        frozenset(feats | {feat for feat, earned in over_many_games.items() if earned}),
        frozenset(await results.levels_beaten(span)),
        {variant: best for variant, _games, best, _feats in variants if best is not None},
        frozenset(days),
    )


async def milestones(games: Games, result: Result) -> Milestones:
    """What a result added to its player's achievements in the game's server, or anywhere if it had none."""
    assert result.user_id
    async with games.read() as transaction:
        queries = transaction.queries(Results)
        before = await _achievements(queries, Span(result.user_id, result.guild_id, result, inclusive=False))
        after = await _achievements(queries, Span(result.user_id, result.guild_id, result))
    new, old = after.bests.get(result.variant), before.bests.get(result.variant)
    return Milestones(
        [feat for feat in Feat if feat in after.feats - before.feats],
        [level for level in Level if level in after.levels_beaten - before.levels_beaten],
        (new, old) if new is not None and old is not None and new > old else None,
    )


async def duel(games: Games, game: GameView) -> tuple[SeatView, SeatView, HeadToHead] | None:
    """A duel's two people, and the first one's record against the second up to that game."""
    match sorted((r for r in game.results if r.forfeit != Forfeit.GUEST), key=lambda result: result.seat):
        case [one, other] if one.user_id and other.user_id:
            async with games.read() as transaction:
                span = Span(one.user_id, game.guild_id, one)
                record = await transaction.queries(Results).head_to_head(span, other.user_id)
            first, second = game.seat_numbered(one.seat), game.seat_numbered(other.seat)
            return (first, second, record) if first and second and any(record) else None
    return None


async def progress(games: Games, actor: Actor, user_id: int) -> Progress:
    own, today = user_id == actor.user_id, games.now() // DAY
    if own:
        await reviews.queue_latest(games, user_id)
    async with games.read() as transaction:
        results = transaction.queries(Results)
        found = await _achievements(results, Span(user_id, actor.guild_id))
        duels = None if own else await results.head_to_head(Span(actor.user_id, actor.guild_id), user_id)
        latest = (
            await transaction.queries(Reviews).latest(user_id, actor.guild_id, CHARTED_GAMES) if own else []
        )
    streak = _run_ending(today, found.days) or _run_ending(today - 1, found.days)
    return Progress(found, streak, latest[::-1], _weakness(latest[:RECENT_GAMES]), duels)


def _weakness(recent: list[ReviewedGame]) -> tuple[Weakness, float] | None:
    costs = Counter[Weakness]()
    for judged in (judged for game in recent for judged in game.review.rounds):
        if judged.weakness:
            costs[judged.weakness] += round(10 * judged.lost)
    return next(((weakness, tenths / 10 / len(recent)) for weakness, tenths in costs.most_common(1)), None)
