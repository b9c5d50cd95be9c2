"""Limits, shards, outages and ratings."""

from dataclasses import replace

import pytest

from bot.host import preferences
from bot.host.clock import LONGEST_TICK
from bot.host.owed_work import PlayComputers
from bot.host.play import clock_controls, computers, daily, leaving, lobby, turns
from bot.host.play.lobby import Options
from bot.host.replay import record_of
from bot.host.results import standings
from bot.host.results.ratings import rating
from bot.model.errors import Refused
from bot.model.levels import Level
from bot.model.numbers import DAY, HOUR
from rules import write_moves
from tests.host.hall import ADA, BEN, CY, MODERATOR


async def ratings(hall):
    return {
        m.name: (m.games, m.wins, rating(m)) for m in (await standings.leaderboard(hall.games, ADA)).rated
    }


async def test_open_games_are_limited_for_a_person_and_a_server(hall, monkeypatch):
    monkeypatch.setattr(lobby, "GAMES_A_PERSON", 2)
    monkeypatch.setattr(lobby, "GAMES_A_SERVER", 3)
    first, _, bens = (
        await hall.table(ADA),
        await hall.table(ADA),
        await lobby.open_lobby(hall.games, BEN, Options()),
    )
    for attempt in (hall.table(ADA), lobby.join(hall.games, ADA, bens.id)):
        with pytest.raises(Refused, match="You are in 2 open games, which is the limit"):
            await attempt
    with pytest.raises(Refused, match="This server has 3 open games"):
        await hall.table(CY)
    await leaving.end(hall.games, ADA, first)
    assert await hall.table(CY)


async def test_each_shard_keeps_its_own_games_time_and_outages(hall):
    here, there = [await hall.table(replace(ADA, guild_id=(1 << 60) + (shard << 22))) for shard in (0, 1)]
    clocks = [hall.new_clock(2, shard) for shard in (0, 1)]
    for clock in clocks:
        await hall.tick(clock)
    hall.now += DAY
    await hall.tick(clocks[0])
    assert [(await hall.games.load(game)).round for game in (here, there)] == [2, 1]
    clocks[1].connected(1)
    await hall.tick(clocks[1])
    assert (await hall.games.load(there)).deadline == hall.now + DAY


async def test_a_frozen_process_counts_as_an_outage(hall):
    game = await hall.table(ADA, BEN, pace=HOUR)
    hall.clock.longest_silence = 30
    await hall.wait(2 * HOUR)
    assert (await hall.games.load(game)).deadline == hall.now + HOUR


async def test_a_long_tick_leaves_the_other_deadlines_to_the_next(hall):
    games = [await hall.table(ADA, BEN) for _ in range(3)]
    await hall.tick()
    hall.now += DAY
    async for _ in hall.clock.tick(hall.games):
        hall.now += LONGEST_TICK // 2 + 1
    assert sorted([(await hall.games.load(game)).round for game in games]) == [1, 2, 2]
    await hall.tick()
    assert [(await hall.games.load(game)).round for game in games] == [2, 2, 2]


async def test_a_computers_turn_lost_in_a_crash_is_asked_for_again(hall):
    game = (await lobby.start_solo(hall.games, ADA, Options(), Level.EXPERT)).id
    await hall.play_round(game, ADA)
    hall.games.owed_work.clear()
    await hall.wait(60)
    assert PlayComputers(game) in hall.games.owed_work
    await computers.play_next(hall.games, hall.thinker, game)
    assert (await hall.games.load(game)).round == 2


async def test_leaving_is_a_loss_even_if_the_game_is_then_ended(hall):
    game = await hall.table(ADA, BEN)
    for _ in range(3):
        await hall.play_round(game, ADA, BEN)
    await leaving.leave(hall.games, ADA, game)
    await leaving.end(hall.games, BEN, game)
    found = await ratings(hall)
    assert (found["Ada"][:2], found["Ben"][:2]) == ((1, 0), (1, 1)) and found["Ben"][2] > found["Ada"][2]


async def test_being_away_is_a_loss_whatever_the_stand_in_scores(hall):
    game = await hall.table(ADA, BEN)
    for _ in range(4):
        await hall.play_round(game, ADA)
        await hall.play_round(game, BEN, well=True)
    for _ in range(2):
        await hall.play_round(game, ADA)
        await hall.wait(DAY)
    await hall.play_out(game, ADA)
    record = record_of(await hall.games.load(game))
    assert record.score(1).total > record.score(0).total
    assert (await ratings(hall))["Ada"][:2] == (1, 1)


async def test_games_with_hints_alone_or_ended_early_are_not_rated(hall):
    await hall.play_out(await hall.table(ADA, BEN, hints=True), ADA, BEN)
    await hall.play_out(await hall.table(ADA), ADA)
    await leaving.end(hall.games, MODERATOR, await hall.table(ADA, BEN))
    assert await ratings(hall) == {}
    (tally,), latest = await standings.stats(hall.games, ADA, ADA.user_id)
    assert tally.games == len(latest) == 2 and tally.mean == sum(result.total for result in latest) / 2


async def test_forgetting_someone_keeps_shared_games_whole(hall):
    game = await hall.table(ADA, BEN)
    await hall.play_out(game, ADA, BEN)
    open_game, before = await hall.table(ADA, BEN), record_of(await hall.games.load(game))
    await preferences.forget(hall.games, ADA)
    assert record_of(await hall.games.load(game)) == replace(before, names=("Former player", "Ben"))
    assert list(await ratings(hall)) == ["Ben"]
    assert await standings.stats(hall.games, BEN, ADA.user_id) == ([], [])
    assert (await hall.games.load(open_game)).host_id == BEN.user_id


async def test_a_whole_turn_that_lacks_only_done_is_no_miss(hall):
    game = await hall.table(ADA, BEN)
    drafts = []
    for _ in range(3):
        drafts.append(write_moves((await hall.draft(ADA, game)).turn.moves))
        await hall.wait(DAY)
    ada, ben = (await hall.games.load(game)).seats
    assert (ada.turns, ada.stand_ins, ada.away) == (tuple(drafts), (), False) and ben.away


async def test_a_pause_outlasts_everyone_going_away(hall):
    game = await hall.table(ADA, BEN)
    for _ in range(2):
        await hall.play_round(game, ADA)
        await hall.wait(DAY)
    await clock_controls.pause(hall.games, ADA, game)
    await leaving.leave(hall.games, ADA, game)
    assert (await turns.look(hall.games, BEN, game)).game.deadline is None
    assert (await clock_controls.resume(hall.games, BEN, game)).deadline == hall.now + DAY


async def test_being_forgotten_gives_no_second_attempt_at_the_daily(hall):
    await daily.attempt(hall.games, ADA)
    await preferences.forget(hall.games, ADA)
    await hall.games.tidy_up(0)
    with pytest.raises(Refused, match="had your attempt"):
        await daily.attempt(hall.games, ADA)
    assert await daily.attempt(hall.games, BEN)
    hall.now += DAY
    await hall.games.tidy_up(0)
    async with hall.games.store.read() as transaction:
        assert not await transaction.dailies.is_spent(hall.now // DAY - 1, ADA.user_id)
    assert await daily.attempt(hall.games, ADA)
