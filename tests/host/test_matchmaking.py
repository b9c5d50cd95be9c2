"""Finding an opponent, on a real database and from two processes."""

import asyncio
from dataclasses import replace

import pytest

from bot.host import preferences
from bot.host.lobby import limits, matchmaking, opening
from bot.model.errors import AlreadyWaiting, Refused
from bot.model.numbers import DAY, HOUR, MINUTE
from bot.model.options import Options, Start
from tests.support.harness import ADA, BEN, CY, GUILD

DUEL = Options(seats=2, start=Start(when_full=True))


def find(games, actor):
    return matchmaking.find_opponent(games, actor, lambda game: True, lambda: None)


@pytest.mark.parametrize("count", [2, 3, 8])
async def test_people_who_ask_at_once_are_paired_off(harness, count):
    hosts = (harness.games, harness.another_process())
    people = [replace(ADA, user_id=ADA.user_id + number) for number in range(count)]
    found = await asyncio.gather(*(find(hosts[n % 2].afresh(), each) for n, each in enumerate(people)))
    games = [await harness.games.load(id) for id in {game.id for game in found}]
    assert sorted(seat.user_id for game in games for seat in game.seats) == [each.user_id for each in people]
    assert sum(game.round for game in games) == count // 2


async def test_one_person_who_asks_twice_at_once_opens_one_duel(harness):
    hosts = (harness.games, harness.another_process())
    outcomes = await asyncio.gather(*(find(games, ADA) for games in hosts), return_exceptions=True)
    assert sorted(isinstance(outcome, AlreadyWaiting) for outcome in outcomes) == [False, True]


async def test_the_longest_waiting_duel_is_taken(harness):
    first = await opening.open_lobby(harness.games, ADA, DUEL)
    await opening.open_lobby(harness.games, BEN, DUEL)
    assert (await find(harness.games, CY)).id == first.id


@pytest.mark.parametrize("change", [{"seats": 3}, {"invite": True}, {"start": Start()}])
async def test_a_lobby_that_is_no_open_duel_is_left_alone(harness, change):
    lobby = await opening.open_lobby(harness.games, ADA, replace(DUEL, **change))
    assert (await find(harness.games, BEN)).id != lobby.id


async def test_nobody_is_seated_at_a_table_that_they_were_removed_from(harness):
    lobby = await opening.open_lobby(harness.games, ADA, DUEL)
    async with harness.games.write() as transaction:
        await transaction.removals.note(lobby.id, BEN.user_id)
    assert (await find(harness.games, BEN)).id != lobby.id


async def test_the_limit_on_open_games_holds(harness, monkeypatch):
    monkeypatch.setattr(limits, "GAMES_A_PERSON", 1)
    await find(harness.games, ADA)
    await opening.start_solo(harness.games, BEN, Options(), None)
    with pytest.raises(Refused, match="which is the limit"):
        await find(harness.games, BEN)


@pytest.mark.parametrize(("pace", "life"), [(5 * MINUTE, HOUR), (DAY, 3 * DAY)])
async def test_a_fast_duel_does_not_wait_until_its_host_has_gone(harness, pace, life):
    await preferences.change_server(harness.games, GUILD, lambda server: setattr(server, "pace", pace))
    waiting = await find(harness.games, ADA)
    assert waiting.pace == pace
    assert waiting.deadline == harness.now + life
    harness.now += life
    assert (await find(harness.games, BEN)).id != waiting.id
