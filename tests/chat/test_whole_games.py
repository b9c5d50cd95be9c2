"""Whole games through the real client."""

import pytest

from rules import read_record
from tests.support.server import Seen

SIX = ("Ada", "Ben", "@everyone", "**x**", "山田🚂", "Fay")


async def check_ending(server, player, players, rounds):
    """The results post, the export and the referee all agree."""
    record = read_record((await player.say("export")).files[0])
    assert len(record.rolls) == rounds and len(record.names) == players
    result: Seen = server.post("Results", player.channel)
    for seat in range(players):
        score = record.score(seat)
        assert f"**{score.total}**" in result.text
        assert f"exits {score.exits} · highway {score.highway} · railway {score.railway}" in result.text
    assert len(result.files) == players
    return record


@pytest.mark.slow
async def test_solo_by_buttons_with_a_restart_after_every_action(server):
    server.restart_after_every_action = True
    ada = server.player("Ada")
    await ada.say("solo")
    for round in range(1, 8):
        assert f"round {round} of 7" in ada.last.text
        await ada.tap_turn()
    assert "You scored" in ada.last.text
    await check_ending(server, ada, 1, 7)
    assert len(server.posts()) == 2


@pytest.mark.slow
async def test_six_players_by_buttons(server):
    players = await server.table(*SIX)
    for round in range(1, 8):
        post = server.post(f"Round {round} of 7")
        for player in players:
            assert (await player.tap("Open my board", post)).private
            await player.tap_turn()
    record = await check_ending(server, players[0], 6, 7)
    assert record.names == SIX
    assert len(server.posts()) == 9


@pytest.mark.slow
async def test_six_players_by_commands(server):
    players = [server.player(name) for name in SIX]
    await players[0].say("new")
    for player in players[1:]:
        await player.say("join")
    await players[0].say("host start")
    await players[0].play_out(*players[1:])
    await check_ending(server, players[5], 6, 7)


@pytest.mark.slow
@pytest.mark.parametrize("variant", ["base", "lava", "meteor"])
async def test_solo_by_suggestions_and_words_alone(server, variant):
    ada = server.player("Ada")
    await ada.say("solo", variant=variant)
    await ada.say("board", text=True)
    server.restart_after_every_action = variant == "base"
    while "is over" not in ada.last.text:
        assert "Dice left" in ada.last.text and "Free exits" in ada.last.text
        if "Done" in ada.last.labels:
            await ada.say("done")
            continue
        space = next(
            value for value in (await ada.suggestions("place", "space")).values() if value != "shield"
        )
        route = next(iter((await ada.suggestions("place", "route", space=space)).values()))
        assert "⚠️" not in (await ada.say("place", space=space, route=route)).text
    await check_ending(server, ada, 1, 7 if variant == "base" else 6)


async def test_solo_in_a_direct_message_against_the_computer(server):
    ada = server.player("Ada").in_dm()
    await ada.say("solo", opponent="easy")
    await ada.play_out()
    record = await check_ending(server, ada, 2, 7)
    assert record.names == ("Ada", "Easy computer")
