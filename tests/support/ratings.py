"""Rated games with given scores, and a server's stored ratings."""

from sqlalchemy import select

from bot.features.seasons.logic.ratings import update_standings
from bot.model.game import Status
from bot.model.kinds import Kind
from bot.model.options import Options
from bot.model.results import Result
from bot.store import schema
from bot.store.models import StoredGame, StoredSeat


async def finish(harness, guild, totals):
    """A game ends, with these people's scores, through the code that ends every game."""
    game = StoredGame(Kind.MULTIPLAYER, guild, 1, None, Options(), 1, status=Status.FINISHED)
    game.seats = [StoredSeat(n, "Someone", user) for n, user in enumerate(totals, 1)]
    async with harness.games.write() as transaction:
        await transaction.games.add(game)
        for seat, (user, total) in enumerate(totals.items(), 1):
            place = 1 + sum(other > total for other in totals.values())
            about = (game.id, seat, user, guild, game.kind, "base", harness.now, None, len(totals), place)
            game.results.append(Result(*about, place == 1, True, 0, 0, 0, 0, 0, 0, 0, total, rated=True))
        game.results.sort(key=lambda result: result.place)
        await update_standings(transaction, game, guild)
        await transaction.games.add_results(game.results)
    return game.id


async def state(harness, guild):
    members, past, bests, results = schema.members, schema.past_ratings, schema.bests, schema.results
    queries = (
        select(*members.c["user_id", "mu", "sigma", "games", "wins"]).where(members.c.games > 0),
        select(*past.c["season", "user_id", "mu", "sigma", "games", "wins"]).where(past.c.season > 0),
        select(bests.c.user_id, bests.c.total),
        select(*results.c["season", "user_id", "total", "rating", "rating_change"]).where(~results.c.voided),
    )
    async with harness.games.read() as transaction:
        execute = transaction.connection.execute
        return [sorted(map(repr, await execute(query.filter_by(guild_id=guild)))) for query in queries]
