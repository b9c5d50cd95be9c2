"""Voiding the first game of a very long season, while others play."""

import asyncio
import time
from math import inf
from random import Random

from bot.features.seasons.logic import rulings
from bot.features.seasons.logic.ratings import UNRATED
from bot.features.seasons.queries.leaderboards import Leaderboards
from bot.features.seasons.queries.seasons import Seasons
from bot.features.seasons.values.seasons import Ladder
from bot.host.actor import Actor
from bot.host.games import Games
from bot.model.game import Status
from bot.model.kinds import Kind
from bot.model.options import Options
from bot.model.results import Member, Result
from bot.store import schema
from bot.store.database import Store
from bot.store.models import StoredGame
from tests.load.bench.crowds import GAMES, tap_figures
from tests.load.bench.report import figure, heading
from tests.load.bench.seed import store_games
from tests.load.bench.stage import memory_figure, stage
from tests.load.bench.traffic import RATE, WARM_UP, traffic
from tests.load.standin.payloads import Place
from tests.support.commands import FEATURES

FINISHED, PEOPLE, SECONDS, LONGEST_WAIT = 100_000, 5000, 30, 120
SERVER, FIRST = Place.numbered(10**5).guild, GAMES + 1


async def _store_season(store):
    """Duels with no stored ratings, so that every row has to be written again: the worst case."""
    source, people, tables = Random(0), range(10**6, 10**6 + PEOPLE), schema.metadata.tables
    game = StoredGame(Kind.MULTIPLAYER, SERVER, 1, None, Options(), 1, status=Status.FINISHED)
    game = {name: getattr(game, name) for name in schema.games.c.keys()}  # noqa: SIM118
    result = Result(
        0, 0, 0, SERVER, Kind.MULTIPLAYER, "base", 0, None, 2, 1, True, True, 0, 24, 8, 8, 6, 0, 3, 43
    )
    result = vars(result) | {"rated": True, "season": 1}
    async with store.write() as transaction:
        execute = transaction.connection.execute
        for start in range(FIRST, FIRST + FINISHED, 10_000):
            ids = range(start, start + 10_000)
            await execute(tables["games"].insert(), [game | {"id": id} for id in ids])
            seats = [
                result
                | {"game_id": id, "sequence": id, "seat": n, "place": n, "won": n == 1, "user_id": user}
                for id in ids
                for n, user in enumerate(source.sample(people, 2), 1)
            ]
            await execute(tables["results"].insert(), seats)
        await execute(tables["members"].insert(), [vars(Member(SERVER, id, "A", *UNRATED)) for id in people])
        await transaction.queries(Seasons).lock(SERVER)
        await transaction.queries(Seasons).save(Ladder(SERVER, rated_games=FIRST + FINISHED))


async def void():
    heading(f"The first of a season's {FINISHED:,} games is voided, and {RATE} taps a second elsewhere")
    async with stage() as here:
        playing, store = await store_games(here.discord, here.url, GAMES), Store(here.url)
        await _store_season(store)
        games = Games(store, lambda: int(here.discord.clock.now()), Random(), FEATURES)

        async def seconds_to_derive():
            """The void is stored from here, and the bot's clock finds it, as after a restart."""
            await asyncio.sleep(WARM_UP)
            began = time.monotonic()
            await rulings.void(games, Actor(1, "Mo", 1, SERVER, moderates_server=True), FIRST)
            while await rulings.being_derived(games, SERVER):
                if time.monotonic() - began > LONGEST_WAIT:
                    return inf
                await asyncio.sleep(0.25)
            return time.monotonic() - began

        async with here.bot() as bot:
            taps, seconds = await asyncio.gather(
                traffic(here.discord, bot, playing, SECONDS), seconds_to_derive()
            )
            tap_figures(taps, p99=500)
            figure("from the void to the new ratings", seconds, "s")
            async with games.read() as transaction:
                rows = (
                    await transaction.queries(Leaderboards).listing(SERVER, "ratings", 0, 0, 0, PEOPLE)
                ).rows
            figure("games in the new ratings", sum(row.wins for row in rows), at_least=FINISHED - 1)
            memory_figure(bot.pid)
        await store.close()
