"""A round keeps its time when the system's clock jumps or the database is down."""

import pytest
from sqlalchemy import event, exc

from bot.host.delivery import outbox
from bot.model.errors import StoreError
from bot.model.numbers import DAY, HOUR, MINUTE
from bot.model.posts import Owner
from tests.host.hall import ADA, BEN


async def time_left(hall, game):
    return (await hall.games.load(game)).deadline - hall.now


async def test_setting_the_clock_back_gives_a_round_no_more_time(hall):
    game = await hall.table(ADA, BEN, pace=5 * MINUTE)
    await hall.wait(MINUTE)
    hall.now -= HOUR
    newer = await hall.table(ADA, BEN, pace=5 * MINUTE)
    await hall.tick()
    assert [await time_left(hall, id) for id in (game, newer)] == [4 * MINUTE, 5 * MINUTE]
    assert Owner.game(game) in await outbox.owners_due(hall.games, 10)
    await hall.wait(4 * MINUTE)
    assert [(await hall.games.load(id)).round for id in (game, newer)] == [2, 1]


async def test_outages_still_move_deadlines_after_a_jump_forward_and_back(hall):
    hall.clock.longest_silence = 30
    game = await hall.table(ADA, BEN, pace=HOUR)
    for jump in (400 * DAY, -400 * DAY, 2 * HOUR):
        await hall.wait(jump)
        assert await time_left(hall, game) == HOUR
    assert not (await hall.games.load(game)).last_clock


@pytest.mark.parametrize("noticed_by", ["tick", "tap"])
async def test_a_short_outage_of_the_database_times_nobody_out(hall, noticed_by):
    hall.clock.longest_silence = 30
    game = await hall.table(ADA, BEN, pace=MINUTE)
    for _ in range(2):
        await hall.wait(20)

    def down(_):
        raise exc.TimeoutError

    event.listen(hall.games.store.writer.sync_engine, "commit", down)
    hall.now += 14
    with pytest.raises(StoreError):
        await (hall.tick() if noticed_by == "tick" else hall.draft(ADA, game))
    hall.now += 14
    event.remove(hall.games.store.writer.sync_engine, "commit", down)
    await hall.tick()
    assert (await hall.games.load(game)).round == 1 and await time_left(hall, game) == 20
