"""A round keeps its time when the system's clock jumps or the database is down."""

import pytest
from sqlalchemy import event, exc

from bot.host.delivery import outbox
from bot.model.errors import StoreError
from bot.model.numbers import DAY, HOUR, MINUTE
from bot.model.posts import Owner
from tests.support.harness import ADA, BEN


async def time_left(harness, game):
    return (await harness.games.load(game)).deadline - harness.now


async def test_setting_the_clock_back_gives_a_round_no_more_time(harness):
    game = await harness.table(ADA, BEN, pace=5 * MINUTE)
    await harness.draft(ADA, game)
    await harness.wait(MINUTE)
    harness.now -= HOUR
    newer = await harness.table(ADA, BEN, pace=5 * MINUTE)
    await harness.tick()
    assert [await time_left(harness, id) for id in (game, newer)] == [4 * MINUTE, 5 * MINUTE]
    assert Owner.game(game) in await outbox.owners_due(harness.games, 10)
    await harness.wait(4 * MINUTE)
    assert [(await harness.games.load(id)).round for id in (game, newer)] == [2, 1]


async def test_outages_still_move_deadlines_after_a_jump_forward_and_back(harness):
    harness.clock.longest_silence = 30
    game = await harness.table(ADA, BEN, pace=HOUR)
    for jump in (400 * DAY, -400 * DAY, 2 * HOUR):
        await harness.wait(jump)
        assert await time_left(harness, game) == HOUR


@pytest.mark.parametrize("noticed_by", ["tick", "tap"])
async def test_a_short_outage_of_the_database_times_nobody_out(harness, noticed_by):
    harness.clock.longest_silence = 30
    game = await harness.table(ADA, BEN, pace=MINUTE)
    for _ in range(2):
        await harness.wait(20)

    def down(_):
        raise exc.TimeoutError

    event.listen(harness.games.store.writer.sync_engine, "commit", down)
    harness.now += 14
    with pytest.raises(StoreError):
        await (harness.tick() if noticed_by == "tick" else harness.draft(ADA, game))
    harness.now += 14
    event.remove(harness.games.store.writer.sync_engine, "commit", down)
    await harness.tick()
    assert (await harness.games.load(game)).round == 1 and await time_left(harness, game) == 20
