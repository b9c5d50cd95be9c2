"""The daily game."""

import pytest

from rules import read_record
from tests.support.forms import open_form, pick, submit
from tests.support.pseudo_language import in_pseudo_language


async def play_daily(server, player):
    await player.say("daily")
    (game,) = server.sql("SELECT max(game_id) FROM seats WHERE user_id = ?", player.id)[0]
    await player.play_out(game=game)
    return game, read_record((await player.say("export", game=game)).files[0])


async def test_everyone_has_the_same_dice_and_sees_nobody_elses(server):
    ada, ben = server.player("Ada"), server.player("Ben", manage_guild=True)
    game, adas = await play_daily(server, ada)
    assert not server.posts()
    for command in ("status", "export", "replay", "review", "board"):
        answer = await ben.say(command, game=game)
        assert "There is no game" in answer.text and not answer.files
    assert not await ben.suggestions("status", "game")

    assert "Hint" not in (await ben.say("daily")).labels
    assert "no hints" in (await ben.press("rail:hint:2:1:0")).text
    await ben.type_turn(2)
    assert len(read_record((await ben.say("export")).files[0]).rolls) == 1
    _, bens = await play_daily(server, ben)
    assert bens.rolls == adas.rolls


async def test_one_attempt_even_from_two_servers(server):
    ada = server.player("Ada")
    abroad = server.elsewhere("Ada abroad", user=ada.user)
    await ada.say("daily")
    await ada.type_turn()
    assert "round 2 of 7" in (await abroad.say("daily")).text
    await abroad.play_out()
    assert "You scored" in (await ada.say("daily")).text
    assert server.sql("SELECT count(*) FROM games") == [(1,)]
    assert "Ada" in (await ada.say("leaderboard")).text.split("Today's daily")[1]
    assert "Ada abroad" in (await abroad.say("leaderboard")).text


@pytest.mark.slow
async def test_an_attempt_begun_before_midnight_can_be_finished_and_a_streak_grows(server):
    ada = server.player("Ada")
    await server.wait(hours=23, minutes=55)
    await ada.say("daily")
    await ada.type_turn()
    await server.wait(minutes=10)
    _, yesterday = await play_daily(server, ada)
    game, today = await play_daily(server, ada)
    assert game == 2 and today.rolls != yesterday.rolls
    assert "1st of 1 so far · 2-day streak" in (await ada.say("daily")).text
    await server.wait(days=2)
    await play_daily(server, ada)
    assert "1-day streak" in (await ada.say("daily")).text


@in_pseudo_language
async def test_the_shared_card_spoils_nothing(server):
    ada = server.player("Ada")
    _, record = await play_daily(server, ada)
    await ada.say("daily")
    await ada.tap("Share my card")
    (card,) = server.posts()
    assert str(record.score(0).total) in card.alts[0] and card.labels == ["Play today's daily"]
    assert not any(word in card.text + card.alts[0] for word in ("highway", "railway", "station"))


@pytest.mark.slow
async def test_one_post_a_day_has_yesterdays_podium_once_it_can_spoil_nobody(server):
    ada, ben, cy = server.player("Ada", manage_guild=True), server.player("Ben"), server.player("Cy")
    await ada.say("rail-admin daily", channel=server.channel)
    await server.wait(minutes=1)
    assert "Nobody" not in server.post("1 Jan 2026").text
    totals = [(await play_daily(server, player))[1].score(0).total for player in (ada, ben)]
    await play_daily(server, server.elsewhere("Eve"))
    await cy.say("daily")
    await server.wait(days=1)
    assert not server.posts(containing="2 Jan 2026"), "Cy may still be playing"
    await server.wait(hours=1)
    await server.restart()
    await server.wait(hours=1)
    post = server.post("2 Jan 2026")
    assert f"**{max(totals)}**" in post.text.split("🥈")[0] and "Eve" not in post.text and post.files
    assert "round 1 of 7" in (await ben.tap("Play today's daily", post)).text
    await cy.play_out(game=4)
    assert "too late to rank" in cy.last.text and "Daily of 1 Jan 2026" in cy.last.text
    assert "Share my card" not in cy.last.labels


async def test_its_dice_are_offered_again_only_once_they_are_free(server):
    ada = server.player("Ada")
    game, _record = await play_daily(server, ada)
    await server.wait(hours=24, minutes=59)
    result = await ada.say("board", game=game)
    assert "Play these dice again" not in result.labels
    assert "Challenge on these dice" not in result.labels
    assert "Past dailies" in result.labels
    await server.wait(minutes=1)
    await ada.say("board", game=game)
    assert "practice" in (await ada.tap("Play these dice again")).text


async def test_past_dailies_are_reached_by_buttons(server):
    ada = server.player("Ada")
    await server.wait(hours=2)
    await ada.say("daily", day="1 May 1999")
    menu = await ada.tap("Past dailies")
    assert "31 Dec 2025" in (await pick(ada, "Choose a day", "2025-12-31")).text
    await submit(ada, await open_form(ada, "An earlier day", menu), day=" 3 march ")
    assert "3 Mar 2025" in ada.last.text
    await submit(ada, await open_form(ada, "An earlier day", menu), day="1/2")
    await ada.tap("Sat, Feb 1")
    assert "1 Feb 2025" in ada.followups[0].text
    await submit(ada, await open_form(ada, "An earlier day", menu), day="")
    assert "cannot read that day" in ada.last.text
