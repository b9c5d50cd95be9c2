"""Holidays, giving time and quiet hours, as players meet them."""

import pytest

from tests.support.pseudo_language import in_pseudo_language


def now(server):
    return int(server.env.now().timestamp())


async def test_a_holiday_is_seen_by_opponents_survives_a_restart_and_ends_with_a_move(server):
    ada, ben = await server.table("Ada", "Ben")
    for game, pace in ((2, "8h"), (3, "1h")):
        await ada.say("new", pace=pace)
        await ben.say("join", game=game)
        await ada.say("host start", game=game)
    await ben.say("notify", where="dm")
    for typed, why in (("2020-01-01", "in the past"), ("soon", "not a date"), ("31 days", "30 days")):
        assert why in (await ben.say("notify", away=typed)).text
    until = now(server) + 5 * 86400
    told = (await ben.say("notify", away=(await ben.suggestions("notify", "away", "5"))["5 days"])).text
    assert "Waiting for you: Game 1, Game 2." in told and "without you: Game 3." in told
    assert "25 days left" in told
    post = server.post("Game 1 · Base game · Round 1")
    assert f"Ben is on holiday until <t:{until}:f>" in post.text
    for seen in (post, await ada.say("board", game=1), await ada.say("games")):
        assert f"closes <t:{until + 86400}:R>" in seen.text
    await ben.confirm("leave", "Leave the game", game=3)
    await server.restart()
    await server.wait(days=3)
    assert not server.sent_to(ben.user.dm_channel) and not server.posts(containing="still waiting")

    await ben.type_turn(1)
    await server.wait(seconds=30)
    assert not server.posts(containing="on holiday")
    for game in (1, 2):
        assert server.post(f"**Game {game}:** A holiday ended early").message.raw_mentions == [ada.id]
    assert "none. You have 27 days left" in (await ben.say("notify")).text


@in_pseudo_language
async def test_a_holiday_takes_back_a_reminder_and_keeps_a_seat_until_its_button_ends_it(server):
    ada, ben = await server.table("Ada", "Ben")
    await ada.type_turn()
    await server.wait(days=1)
    await server.wait(hours=18)
    answer = await ben.say("notify", away="a week")
    await server.wait(seconds=30)
    assert not server.posts(containing="still waiting")
    assert "**Holiday:** none." in (await ben.tap("End my holiday", answer)).text
    assert (await server.game()).deadline == now(server) + 86400


async def test_holidays_are_limited_like_posts_can_always_be_ended_and_are_forgotten(server):
    _, ben, _ = await server.table("Ada", "Ben", "Cy")
    answers = [(await ben.say("notify", away="2d")).text for _ in range(9)]
    assert ["limit" in text for text in answers] == [False] * 8 + [True]
    assert "**Holiday:** none." in (await ben.say("notify", away="off")).text
    await server.wait(minutes=11)
    await ben.say("notify", away="2d")
    await ben.confirm("forget-me", "Forget me")
    await server.tick()
    assert (await server.game()).deadline and not server.posts(containing="on holiday")
    assert not server.sql(
        "SELECT 1 FROM people WHERE user_id = ? UNION SELECT 1 FROM seats WHERE holiday_until", ben.id
    )


@pytest.mark.parametrize("where", ["channel", "dm"])
async def test_a_round_in_the_night_is_kept_open_and_its_player_is_told_once_in_the_morning(server, where):
    ada, ben = server.player("Ada"), server.player("Ben")
    await ben.say("notify", where=where, quiet="23:00-09:00", timezone="UTC")
    await ada.say("new", pace="8h")
    await ben.say("join")
    await ada.say("host start")
    post, closes = server.post("Round 1 of"), now(server) + 10 * 3600
    assert f"<t:{closes}:R>" in post.text
    for hours in (8, 1):
        await server.wait(hours=hours)
    assert len(server.pings(ben) + server.sent_to(ben.user.dm_channel)) == 1
    await ada.play_round(ben)
    assert not (await server.game()).seat_of(ben.id).stand_ins


async def test_someone_who_walks_in_on_round_1_is_waited_for_and_a_latecomer_has_no_say_in_the_clock(server):
    ada, ben = await server.table("Ada", "Ben")
    cy, di = server.player("Cy"), server.player("Di")
    await cy.say("notify", away="3d")
    await cy.say("join", game=1)
    assert "Cy is on holiday" in server.post("Round 1 of").text
    await ada.play_round(ben, cy)
    await di.say("join", game=1)
    await di.tap("Catch up")
    assert "without you: Game 1" in (await di.say("notify", away="3d")).text
    assert (await di.say("status")).labels == ["Open my board", "Leave"]
    assert "late" in (await di.press("rail:extend:1:0")).text
    assert (await server.game()).deadline == now(server) + 86400
