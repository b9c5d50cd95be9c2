"""The tables of a stage have the same dice, so none may show anything before all are that far."""

import asyncio
from dataclasses import replace

import pytest

from bot.features.cups.logic import entries, organising, progress
from bot.features.cups.queries import CupQueries
from bot.features.cups.values import Cup, Format, Phase
from bot.host.play import turns
from bot.model.errors import Refused
from bot.model.numbers import HOUR
from tests.support.cup_buttons import tap_in_cup
from tests.support.cup_club import Club
from tests.support.harness import ADA, CHANNEL, GUILD


@pytest.mark.slow
async def test_a_table_that_is_done_or_deserted_shows_nothing_until_the_others_are(server):
    club = await Club(server).start()
    ada, ben, cy, di = club.players  # Ada plays Cy, and Ben plays Di.
    await club.finish_turns(*club.players)
    await ada.tap("Open my board", club.post)
    assert "when every table" not in (await ada.tap_turn()).text
    assert "when every table of the cup is done" in (await cy.type_turn()).text

    async def nothing_shows():
        game = await server.game(1)
        assert game.open and len(game.rolls) == 2 and not game.deal and not game.results
        assert {len(seat.turns) for seat in game.seats} == {1}
        assert "1 round" in (await ben.say("export", game=1)).text
        for command in ("review", "replay"):
            assert "still going" in (await ben.say(command, game=1)).text
        assert len((await tap_in_cup(ben, "Export")).files) == 2  # The standings, in both forms.

    await nothing_shows()
    for player in (ada, cy):
        await player.confirm("leave", "Leave the game", game=1)
    await nothing_shows()

    await club.finish_turns(ben, di)
    assert "closes" not in server.post("Round 2", club.thread_of(await server.game(1))).text
    assert [len(game.rolls) for game in await club.tables()] == [2, 3] and (await server.game(1)).open
    await club.play_stage(ben, di)
    assert not any(game.open for game in await club.tables())
    assert "Ada **0** · forfeited" in club.post.text
    results = server.post("Results", club.thread_of(await server.game(2)))
    assert results.labels == ["Cup standings", "Review", "Replay", "My board"]


async def test_a_waiting_panel_moves_on_when_the_last_table_is_done(server):
    club = await Club(server).start()
    ada, *others = club.players
    await ada.say("board")
    panel = await ada.tap_turn()
    await club.finish_turns(*others)
    assert "round 2 of 6" in panel.text


async def test_nobody_at_a_table_can_move_its_clock(server):
    club = Club(server, 2)
    (ada, ben), moderator = club.players, server.player("Mo", manage_guild=True)
    await ben.say("notify", quiet="00:00-23:00", timezone="London")
    await ada.say("notify", away="5 days")
    await club.start(pace="8h")
    before = await server.game()
    assert before.deadline == before.clock.opened_at + 8 * HOUR
    assert server.post("Round 1", club.thread_of(before)).labels == ["Open my board"]
    for person in (ada, moderator):
        assert not {"More time", "Pause", "Pace", "End"} & {*(await person.say("status", game=1)).labels}
        for id in ("end:1", "extend:1:0", "pause-for:1:60", "pace-of:1:60", f"remove:1:{ben.id}"):
            assert "a cup's table" in (await person.press(f"rail:{id}")).text, id
    assert (await server.game()).deadline == before.deadline


async def started(harness, players, format=Format.SWISS):
    actors = [replace(ADA, user_id=ADA.user_id + n, name=f"P{n}", organises=True) for n in range(players)]
    await organising.create(harness.games, actors[0], Cup(GUILD, CHANNEL, "Cup", format, "lava", HOUR))
    for actor in actors:
        await entries.join(harness.games, actor, 1)
    await organising.start(harness.games, actors[0], 1)
    return actors


async def stored(harness):
    async with harness.games.read() as transaction:
        cup = await transaction.queries(CupQueries).get(1)
        return cup, [await transaction.games.get(match.game_id) for match in cup.matches if match.game_id]


@pytest.mark.slow
async def test_between_any_two_steps_all_tables_are_level_even_with_two_processes(harness):
    _first, _second, ada, *_others = await started(harness, 6, Format.KNOCKOUT)
    other, refused = harness.another_process(), 0
    while (seen := await stored(harness))[0].open:
        cup, tables = seen[0], [game for game in seen[1] if game.open]
        assert len({(game.rolls, game.closing, game.deadline) for game in tables}) <= 1
        assert len({len(seat.turns) for game in tables for seat in game.seats}) <= 1
        mine = next((game for game in tables if game.seat_of(ada.user_id)), None)
        if mine and mine.closing:
            with pytest.raises(Refused, match="has closed"):
                await turns.act(harness.games, ada, mine.id, None, turns.undo)
            refused += 1
        elif mine and not mine.seat_of(ada.user_id).done:
            await harness.play_round(mine.id, ada)
        if cup.phase in (Phase.PLAYING, Phase.BREAK):
            await harness.wait(HOUR)
        await asyncio.gather(progress.step(harness.games, 1), progress.step(other, 1))
    cup, tables = seen
    assert cup.champion == 3 and refused and [len(cup.matches_of(stage)) for stage in (1, 2, 3)] == [4, 2, 1]
    assert [game.id for game in tables] == [1, 2, 3, 4]


async def test_an_outage_costs_no_table_its_round(harness):
    await started(harness, 4)
    while (await stored(harness))[0].phase != Phase.PLAYING:
        await progress.step(harness.games, 1)
    await harness.tick()
    harness.now += 5 * HOUR
    await progress.step(harness.games, 1)  # As a tap would cause, before the clock has ticked.
    await harness.tick(harness.new_clock())
    cup, tables = await stored(harness)
    assert cup.phase == Phase.PLAYING and {game.deadline for game in tables} == {harness.now + HOUR}
