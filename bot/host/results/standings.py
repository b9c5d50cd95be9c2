"""Looking back: stats, the leaderboard, history and reviews. A server sees only its own games."""

from dataclasses import dataclass

from bot.ai.review import Review
from bot.ai.thinker import ThinkerUnavailable
from bot.host.actor import Actor, Refused
from bot.host.games import Host
from bot.host.lookup import require_seat
from bot.host.play.daily import today
from bot.host.replay import public, record_of, rounds_finished
from bot.store.models import Game, Kind, Member, Result, Seat
from bot.store.standings import Entry, Tally
from rules import VARIANTS

CHARTED_GAMES = 100
TOP_RATED, TOP_SCORES = 10, 5
HISTORY_PAGE = 10


@dataclass(frozen=True, slots=True)
class Leaderboard:
    rated: list[Member]
    bests: dict[str, list[tuple[str, int]]]
    daily: list[Entry]


@dataclass(frozen=True, slots=True)
class History:
    results: list[Result]
    page: int
    pages: int


async def stats(host: Host, actor: Actor, user_id: int) -> tuple[list[Tally], list[Result]]:
    """Totals by variant, and the latest results, newest first."""
    if not actor.guild_id and user_id != actor.user_id:
        raise Refused("Other people's stats are shown only in a server, for the games played there.")
    async with host.store.read() as transaction:
        return (
            await transaction.standings.tallies(user_id, actor.guild_id),
            await transaction.standings.history(user_id, actor.guild_id, CHARTED_GAMES),
        )


async def leaderboard(host: Host, actor: Actor) -> Leaderboard:
    if not actor.guild_id:
        raise Refused("A leaderboard belongs to a server. Here, /rail stats shows your own results.")
    async with host.store.read() as transaction:
        return Leaderboard(
            await transaction.standings.top_rated(actor.guild_id, TOP_RATED),
            {
                name: await transaction.standings.top_scores(actor.guild_id, name, TOP_SCORES)
                for name in VARIANTS
            },
            await transaction.dailies.podium(actor.guild_id, today(host), TOP_RATED),
        )


async def history(host: Host, actor: Actor, page: int) -> History:
    async with host.store.read() as transaction:
        pages = -(-await transaction.standings.count(actor.user_id, actor.guild_id) // HISTORY_PAGE)
        page = max(0, min(page, pages - 1))
        results = await transaction.standings.history(
            actor.user_id, actor.guild_id, HISTORY_PAGE, page * HISTORY_PAGE
        )
    return History(results, page, pages)


async def past_game(host: Host, actor: Actor, game_id: int) -> tuple[Game, Seat]:
    """A game that is over, with this person's seat in it."""
    game = public(await host.load(game_id))
    seat = require_seat(game, actor)
    if game.open:
        raise Refused(f"Game {game_id} is still going. You can look back on it once it is over.")
    if not rounds_finished(seat):
        raise Refused(f"You finished no round of game {game_id}, so there is nothing to look back on.")
    return game, seat


async def review(host: Host, actor: Actor, game_id: int) -> tuple[Game, Seat, Review]:
    game, seat = await past_game(host, actor, game_id)
    if game.kind == Kind.TUTORIAL:
        raise Refused("The tutorial has nothing to review. Play a game with /rail solo first.")
    try:
        return (
            game,
            seat,
            await host.thinker.review(record_of(game), game.seats.index(seat), asker=actor.user_id),
        )
    except ThinkerUnavailable:
        raise Refused("The expert is busy just now. Ask again in a minute.") from None
