"""Looking back: stats, the leaderboard, history and reviews. A server sees only its own games."""

from dataclasses import dataclass

from bot.ai.review import Review
from bot.ai.thinker import Thinker
from bot.host.access import require_seat
from bot.host.actor import Actor
from bot.host.games import Games
from bot.host.play.daily import today
from bot.host.replay import record_of, rounds_finished
from bot.model.errors import Advice, Refused
from bot.model.game import GameView, SeatView
from bot.model.results import DailyEntry, Member, Result, Tally
from bot.workers.process import WorkerUnavailable
from rules import VARIANTS
from rules.phrases import _

CHARTED_GAMES = 100
TOP_RATED, TOP_SCORES = 10, 5
HISTORY_PAGE = 10


@dataclass(frozen=True, slots=True)
class Leaderboard:
    rated: list[Member]
    bests: dict[str, list[tuple[str, int]]]
    daily: list[DailyEntry]


@dataclass(frozen=True, slots=True)
class History:
    results: list[Result]
    page: int
    pages: int


async def stats(games: Games, actor: Actor, user_id: int) -> tuple[list[Tally], list[Result]]:
    """Totals by variant, and the latest results, newest first."""
    if not actor.guild_id and user_id != actor.user_id:
        raise Refused(_("Other people's stats are shown only in a server, for the games played there."))
    async with games.read() as transaction:
        return (
            await transaction.standings.tallies(user_id, actor.guild_id),
            await transaction.standings.history(user_id, actor.guild_id, CHARTED_GAMES),
        )


async def leaderboard(games: Games, actor: Actor) -> Leaderboard:
    if not actor.guild_id:
        raise Refused(_("A leaderboard belongs to a server."), Advice.SEE_OWN_STATS)
    async with games.read() as transaction:
        return Leaderboard(
            await transaction.standings.top_rated(actor.guild_id, TOP_RATED),
            {
                name: await transaction.standings.top_scores(actor.guild_id, name, TOP_SCORES)
                for name in VARIANTS
            },
            await transaction.dailies.podium(actor.guild_id, today(games), TOP_RATED),
        )


async def history(games: Games, actor: Actor, page: int) -> History:
    async with games.read() as transaction:
        pages = -(-await transaction.standings.count(actor.user_id, actor.guild_id) // HISTORY_PAGE)
        page = max(0, min(page, pages - 1))
        results = await transaction.standings.history(
            actor.user_id, actor.guild_id, HISTORY_PAGE, page * HISTORY_PAGE
        )
    return History(results, page, pages)


async def past_game(games: Games, actor: Actor, game_id: int) -> tuple[GameView, SeatView]:
    """A game that is over, with this person's seat in it."""
    game = (await games.load(game_id)).view()
    seat = require_seat(game, actor)
    if game.open:
        raise Refused(_("Game {game} is still going. You can look back on it once it is over.", game=game_id))
    if not rounds_finished(seat):
        raise Refused(
            _("You finished no round of game {game}, so there is nothing to look back on.", game=game_id)
        )
    return game, seat


async def review(
    games: Games, thinker: Thinker, actor: Actor, game_id: int
) -> tuple[GameView, SeatView, Review]:
    game, seat = await past_game(games, actor, game_id)
    if not game.traits.recorded:
        raise Refused(_("The tutorial has nothing to review."), Advice.SOLO_TO_REVIEW)
    try:
        return (
            game,
            seat,
            await thinker.review(record_of(game), game.seats.index(seat), asker=actor.user_id),
        )
    except WorkerUnavailable:
        raise Refused(_("The expert is busy just now. Ask again in a minute.")) from None
