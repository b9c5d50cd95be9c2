"""Limits, shards, outages and ratings."""

from dataclasses import replace

import pytest

from bot.features.deals.logic import daily
from bot.features.seasons.logic import history, leaderboard
from bot.host import forgetting
from bot.host.lobby import limits, opening
from bot.host.owed_work import PlayComputers
from bot.host.play import computers, leaving, turns
from bot.host.replay import record_of
from bot.host.scheduler import LONGEST_TICK
from bot.model.errors import Refused
from bot.model.levels import Level
from bot.model.numbers import DAY, HOUR
from bot.model.options import Options
from rules import write_moves
from tests.support.harness import ADA, BEN, CY, MODERATOR


async def ratings(harness):
    rated, *_ = await leaderboard.overview(harness.games, ADA)
    return {row.name: (row.games, row.wins, row.total) for row in rated.rows}


async def test_open_games_are_limited_for_a_person_and_a_server(harness, monkeypatch):
    monkeypatch.setattr(limits, "GAMES_A_PERSON", 2)
    monkeypatch.setattr(limits, "GAMES_A_SERVER", 3)
    first, _, bens = (
        await harness.table(ADA),
        await harness.table(ADA),
        await opening.open_lobby(harness.games, BEN, Options()),
    )
    for attempt in (harness.table(ADA), opening.join(harness.games, ADA, bens.id)):
        with pytest.raises(Refused, match="You are in 2 open games, which is the limit"):
            await attempt
    with pytest.raises(Refused, match="This server has 3 open games"):
        await harness.table(CY)
    await leaving.end(harness.games, ADA, first)
    assert await harness.table(CY)


async def test_each_shard_keeps_its_own_games_time_and_outages(harness):
    here, there = [await harness.table(replace(ADA, guild_id=(1 << 60) + (shard << 22))) for shard in (0, 1)]
    clocks = [harness.new_clock(2, shard) for shard in (0, 1)]
    for clock in clocks:
        await harness.tick(clock)
    harness.now += DAY
    await harness.tick(clocks[0])
    assert [(await harness.games.load(game)).asleep for game in (here, there)] == [True, False]
    clocks[1].connected(1)
    await harness.tick(clocks[1])
    assert (await harness.games.load(there)).deadline == harness.now + DAY


async def test_a_frozen_process_counts_as_an_outage(harness):
    game = await harness.table(ADA, BEN, pace=HOUR)
    harness.clock.longest_silence = 30
    await harness.wait(2 * HOUR)
    assert (await harness.games.load(game)).deadline == harness.now + HOUR


async def test_a_long_tick_leaves_the_other_deadlines_to_the_next(harness):
    games = [await harness.table(ADA, BEN) for _ in range(3)]
    await harness.tick()
    harness.now += DAY
    async for _ in harness.clock.tick(harness.games):
        harness.now += LONGEST_TICK // 2 + 1
    assert sorted([(await harness.games.load(game)).asleep for game in games]) == [False, True, True]
    await harness.tick()
    assert [(await harness.games.load(game)).asleep for game in games] == [True] * 3


async def test_a_computers_turn_lost_in_a_crash_is_asked_for_again(harness):
    game = (await opening.start_solo(harness.games, ADA, Options(), Level.EXPERT)).id
    await harness.play_round(game, ADA)
    harness.games.owed_work.clear()
    await harness.wait(60)
    assert PlayComputers(game) in harness.games.owed_work
    await computers.play_next(harness.games, harness.thinker, game)
    assert (await harness.games.load(game)).round == 2


async def test_leaving_is_a_loss_even_if_the_game_is_then_ended(harness):
    game = await harness.table(ADA, BEN)
    for _ in range(3):
        await harness.play_round(game, ADA, BEN)
    await leaving.leave(harness.games, ADA, game)
    await leaving.end(harness.games, BEN, game)
    found = await ratings(harness)
    assert (found["Ada"][:2], found["Ben"][:2]) == ((1, 0), (1, 1)) and found["Ben"][2] > found["Ada"][2]


async def test_being_away_at_the_end_is_no_forfeit(harness):
    game = await harness.table(ADA, BEN)
    for _ in range(4):
        await harness.play_round(game, ADA)
        await harness.play_round(game, BEN, well=True)
    for _ in range(2):
        await harness.play_round(game, ADA)
        await harness.wait(DAY)
    await harness.play_out(game, ADA)
    record = record_of(await harness.games.load(game))
    assert record.score(1).total > record.score(0).total
    assert (await ratings(harness))["Ben"][:2] == (1, 1)


async def test_games_with_hints_alone_or_ended_early_are_not_rated(harness):
    await harness.play_out(await harness.table(ADA, BEN, hints=True), ADA, BEN)
    await harness.play_out(await harness.table(ADA), ADA)
    await leaving.end(harness.games, MODERATOR, await harness.table(ADA, BEN))
    assert await ratings(harness) == {}
    (tally,), latest = await history.stats(harness.games, ADA, ADA.user_id)
    assert tally.games == len(latest) == 2 and tally.mean == sum(result.total for result in latest) / 2


async def test_forgetting_someone_keeps_shared_games_whole(harness):
    game = await harness.table(ADA, BEN)
    await harness.play_out(game, ADA, BEN)
    open_game, before = await harness.table(ADA, BEN), record_of(await harness.games.load(game))
    await forgetting.forget(harness.games, ADA)
    assert record_of(await harness.games.load(game)) == replace(before, names=("Former player", "Ben"))
    assert list(await ratings(harness)) == ["Ben"]
    assert await history.stats(harness.games, BEN, ADA.user_id) == ([], [])
    assert [seat.name for seat in (await harness.games.load(open_game)).seats] == ["Ben"]


async def test_a_whole_turn_that_lacks_only_done_is_no_miss(harness):
    game = await harness.table(ADA, BEN)
    drafts = []
    for _ in range(3):
        drafts.append(write_moves((await harness.draft(ADA, game)).turn.moves))
        await harness.wait(DAY)
    ada, ben = (await harness.games.load(game)).seats
    assert (ada.turns, ada.stand_ins, ada.away) == (tuple(drafts), (), False) and ben.away


async def test_rounds_do_not_run_by_when_only_someone_who_is_away_is_left(harness):
    game = await harness.table(ADA, BEN)
    for _ in range(2):
        await harness.play_round(game, ADA)
        await harness.wait(DAY)
    await leaving.leave(harness.games, ADA, game)
    await harness.wait(30 * DAY)
    assert (await harness.games.load(game)).asleep
    assert (await turns.look(harness.games, BEN, game)).game.round == 3


async def test_being_forgotten_gives_no_second_attempt_at_the_daily(harness):
    await daily.attempt(harness.games, ADA)
    await forgetting.forget(harness.games, ADA)
    await harness.games.tidy_up(0)
    with pytest.raises(Refused, match="had your attempt"):
        await daily.attempt(harness.games, ADA)
    assert await daily.attempt(harness.games, BEN)
    harness.now += DAY
    await harness.games.tidy_up(0)
    assert await daily.attempt(harness.games, ADA)
