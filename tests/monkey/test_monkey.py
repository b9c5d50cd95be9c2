"""`make test-slow` runs two short seeds, and `make soak` many long ones.

To run others: MONKEY_SEEDS=7-9 MONKEY_STEPS=500 python -m pytest -s tests/monkey
"""

import logging
import os
from collections import Counter
from random import Random

import pytest

from tests.monkey import cups, moderation, queries, stored
from tests.monkey.monkey import Monkey
from tests.monkey.posts import check_posts
from tests.monkey.standings import check_standings
from tests.monkey.world import Complaints, World
from tests.support.touch import free_port

pytestmark = pytest.mark.slow

FIRST, _, LAST = os.environ.get("MONKEY_SEEDS", "1-2").partition("-")
STEPS = int(os.environ.get("MONKEY_STEPS", "60"))


@pytest.fixture
def clean_settings(clean_settings, monkeypatch):
    monkeypatch.setenv("PUBLIC_URL", f"http://127.0.0.1:{free_port()}")


@pytest.fixture
def complaints():
    logging.getLogger().addHandler(handler := Complaints())
    yield handler
    logging.getLogger().removeHandler(handler)


@pytest.fixture
def statements():
    with queries.recording() as recorded:
        yield recorded


@pytest.mark.parametrize("seed", range(int(FIRST), int(LAST or FIRST) + 1))
async def test_whatever_people_do(server, complaints, statements, monkeypatch, seed):
    server.games.dice = Random(seed)
    world = World(server, complaints, monkeypatch)
    await server.restart()  # It learns of user installs as it logs in.
    world.hire_expert()
    monkey = Monkey(world, Random(seed))
    try:
        await server.env.settle()
        # A whole game comes first, so that even a short run has results, standings and their buttons.
        await monkey.open_table()
        await monkey.spy()
        await monkey.use_the_page()
        await monkey.play_out(1)
        await monkey.open_cup()
        for _ in range(STEPS):
            await monkey.step()
        await monkey.restart()
        await monkey.try_the_rest()
        await moderation.lift_bars(world)
        await check_posts(world)
        for cup in stored.rows(server, "cups", "phase NOT IN ('finished', 'cancelled')"):
            await cups.cancel_cup(world, cup.id)
        for game in stored.open_games(server):
            await monkey.end(game)
        await check_posts(world)
        await check_standings(monkey)
        moderation.check_ratings(server)
        queries.check_plans(server.games.store.path, statements)
    except Exception as fault:
        fault.add_note("\n".join(["The last things done:", *world.diary]))
        raise
    games = Counter(f"{game.status} {game.kind}" for game in stored.games(server))
    print(f"\nSeed {seed}: {len(world.issued)} commands, {len(world.pressed)} kinds of button,", end=" ")
    print(", ".join(f"{count} {name}" for name, count in sorted((world.tally + games).items())))
    assert world.issued.keys() == monkey.commands.keys()
    assert games["finished table"] and world.tally["drafts spied on"]
