"""Stats, the leaderboard and history, over many finished games."""

import time
from random import Random
from statistics import median

from sqlalchemy import text

from bot.features.coach.logic import progress
from bot.features.seasons.logic import history as queries
from bot.features.seasons.logic import leaderboard
from bot.host.actor import Actor
from bot.host.games import Games
from bot.model.game import Status
from bot.model.kinds import Kind
from bot.model.numbers import DAY
from bot.model.options import Options
from bot.model.results import Member, Result
from bot.store import schema
from bot.store.database import Store
from bot.store.migrate import migrate
from bot.store.models import StoredGame
from rules import VARIANTS
from tests.load.bench.report import figure, heading
from tests.load.bench.stage import stage
from tests.support.commands import FEATURES
from tests.support.databases import POSTGRES

GAMES, PEOPLE, DAILIES = 100_000, 5000, 2000
SERVER, KEENEST, TODAY = 1, 1, 20_000
"""All the games are in one server, and its keenest player is in one in twenty."""


async def standings():
    for postgres in (False, True)[: 1 + bool(POSTGRES)]:
        engine = "PostgreSQL" if postgres else "SQLite"
        heading(f"{GAMES:,} finished games of one server in {engine}: medians of 11")
        async with stage(postgres=postgres) as here:
            store = Store(here.url)
            await migrate(store)
            latest = await _fill(store)
            host, actor = (
                Games(store, lambda: TODAY * DAY, Random(), FEATURES),
                Actor(KEENEST, "Ada", 1, SERVER),
            )
            for name, ask, *arguments in (
                (f"stats of someone with {GAMES // 20:,} games", queries.stats, actor, KEENEST),
                ("their feats, streak and chart", progress.progress, actor, KEENEST),
                ("what their latest result added", progress.milestones, latest),
                (f"leaderboard of {PEOPLE:,} people", leaderboard.overview, actor),
                ("history, first page", queries.history, actor, 0),
                ("history, last page", queries.history, actor, GAMES),
            ):
                times = []
                for _ in range(11):
                    began = time.perf_counter()
                    await ask(host, *arguments)
                    times.append(1000 * (time.perf_counter() - began))
                figure(f"{engine}: {name}", median(times), "ms", at_most=100)
            await store.close()


async def _fill(store):
    """Stores the games, without moves or seats, and returns the keenest player's latest result."""
    source, people = Random(0), range(1, PEOPLE + 1)
    rows = {table: [] for table in ("games", "results", "entries", "members", "bests")}
    for id in range(1, GAMES + 1):
        variant, at = source.choice([*VARIANTS]), TODAY * DAY - 300 * (GAMES - id)
        kind, day, users = Kind.MULTIPLAYER, None, source.sample(people[1:], 3)
        if id > GAMES - DAILIES:
            kind, day, users = Kind.DAILY, TODAY, [GAMES - id + 2]
            rows["entries"].append(
                {"guild_id": SERVER, "day": day, "user_id": users[0], "name": "Someone", "struck": False}
            )
        elif id <= 19 * GAMES // 20 and id % 19 == 0:
            users[0] = KEENEST
        game = StoredGame(
            kind, SERVER, 1, users[0], Options(variant=variant), 1, id, status=Status.FINISHED, day=day
        )
        rows["games"].append({name: getattr(game, name) for name in schema.games.c.keys()})  # noqa: SIM118
        for seat, user in enumerate(users, 1):
            about = (id, seat, user, SERVER, kind, variant, at, day, len(users), seat, seat == 1, True, 0)
            rows["results"].append(vars(Result(*about, 24, 8, 8, 6, 0, 3, source.randint(20, 70))))
    for user in people:
        rows["members"].append(vars(Member(SERVER, user, "Someone", source.gauss(25, 5), 3, 60, 20)))
        rows["bests"] += [
            {"guild_id": SERVER, "variant": variant, "user_id": user, "total": source.randint(40, 70)}
            for variant in VARIANTS
        ]
    async with store.write() as transaction:
        for table, filling in rows.items():
            for start in range(0, len(filling), 10_000):
                await transaction.connection.execute(
                    schema.metadata.tables[table].insert(), filling[start : start + 10_000]
                )
        if not store.path:  # As autovacuum would have done long before.
            await transaction.connection.execute(text(f"ANALYZE {', '.join(rows)}"))
    return next(Result(**row) for row in reversed(rows["results"]) if row["user_id"] == KEENEST)
