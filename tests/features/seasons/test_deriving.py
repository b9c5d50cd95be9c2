"""After a void, a server's ratings are those of a twin server in which that game was never played."""

import asyncio
from dataclasses import replace
from random import Random

import pytest

from bot.features.seasons.logic import deriving, rulings, seasons, tending
from bot.features.seasons.logic.work import TendServer
from bot.host import forgetting
from bot.host.actor import Actor
from bot.model.errors import Refused
from tests.support.harness import GUILD, MODERATOR
from tests.support.ratings import finish, state

TWIN = GUILD + 1
TWINS_MODERATOR = replace(MODERATOR, guild_id=TWIN)


@pytest.fixture(autouse=True)
def small_pages(monkeypatch):
    monkeypatch.setattr(deriving, "PAGE", 7)


def any_game(source):
    return {
        user: source.randint(40, 46) for user in source.sample([None, *range(1, 7)], source.randint(2, 4))
    }


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
async def test_across_seasons_and_with_people_forgotten(harness, seed):
    source, games, voided = Random(seed), harness.games, []
    for number in range(1, 31):
        harness.now += source.choice((0, 0, 5, -3))  # Times give no order.
        game = await finish(harness, GUILD, totals := any_game(source))
        if number % 10 != 1 and source.random() < 0.3:
            voided.append(game)
        else:
            await finish(harness, TWIN, totals)
        if number % 7 == 0:
            await forgetting.forget(games, Actor(source.randint(1, 6), "", 1))
        if number in (10, 20):
            for moderator in (MODERATOR, TWINS_MODERATOR):
                await seasons.close(games, moderator, number // 10)
    as_played, twin = await state(harness, GUILD), await state(harness, TWIN)
    assert as_played != twin

    for game in voided:
        with pytest.raises(Refused, match="no finished game"):
            await rulings.void(games, TWINS_MODERATOR, game)
        await rulings.void(games, MODERATOR, game)
    await tending.tend(games, GUILD)
    assert await state(harness, GUILD) == twin == await state(harness, TWIN)

    for game in voided:
        await rulings.restore(games, MODERATOR, game)
    await tending.tend(games, GUILD)
    assert await state(harness, GUILD) == as_played


@pytest.mark.parametrize("meanwhile", ["game", "void", "forget", "killed", "two processes"])
async def test_whatever_happens_while_they_are_derived(harness, monkeypatch, meanwhile):
    source, games = Random(5), harness.games
    first = await finish(harness, GUILD, {1: 50, 2: 40, 3: 30})
    second = await finish(harness, GUILD, {4: 50, 1: 40})
    if meanwhile != "void":
        await finish(harness, TWIN, {4: 50, 1: 40})
    for totals in [any_game(source) for _ in range(12)]:
        for guild in (GUILD, TWIN):
            await finish(harness, guild, totals)
    await rulings.void(games, MODERATOR, first)
    with pytest.raises(Refused, match="still being worked out"):
        await seasons.close(games, MODERATOR, 1)

    deriver, halfway, go_on = harness.another_process(), asyncio.Event(), asyncio.Event()
    write, writes = deriver.write, []

    class Held:
        """Stops the second write before it begins."""

        async def __aenter__(self):
            writes.append(write())
            if len(writes) == 2:
                halfway.set()
                await go_on.wait()
            return await writes[-1].__aenter__()

        async def __aexit__(self, *error):
            return await writes[-1].__aexit__(*error)

    monkeypatch.setattr(deriver, "write", Held)
    task = asyncio.create_task(deriving.derive_stale(deriver, GUILD))
    await halfway.wait()
    if meanwhile == "void":
        await rulings.void(games, MODERATOR, second)
    elif meanwhile == "forget":
        await forgetting.forget(games, Actor(1, "", 1))
    elif meanwhile == "killed":
        task.cancel()
        restarted = harness.another_process()
        await harness.tick(harness.new_clock(), restarted)
        assert restarted.owed_work == [TendServer(GUILD)]
    if meanwhile in ("killed", "two processes"):
        await tending.tend(games, GUILD)
    for guild in (GUILD, TWIN):
        await finish(harness, guild, {1: 40, 2: 45, 5: 45})
    go_on.set()
    await asyncio.wait([task])
    assert await state(harness, GUILD) == await state(harness, TWIN)
    assert not await rulings.being_derived(games, GUILD)
