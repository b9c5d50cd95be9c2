"""Pings follow people's settings and the deadline, and tell them what they would otherwise miss."""

import pytest


async def table_at_night(server, quiet, **options):
    """The simulator's day begins at midnight, UTC."""
    ada, ben = server.player("Ada"), server.player("Ben")
    await ben.say("notify", quiet=quiet, timezone="UTC")
    await ada.say("new", **options)
    await ben.say("join")
    await ada.say("host start")
    return ada, ben


async def test_turning_quiet_hours_off_lets_the_held_ping_go_and_keeps_the_reminder(server):
    _, ben = await table_at_night(server, "00:00-12:00", pace="8h")
    assert not server.pings(ben)
    await ben.say("notify", quiet="off")
    assert len(server.pings(ben)) == 1
    await server.wait(hours=11)  # The round stays open until 13:00, as it was announced.
    assert "still waiting" in server.pings(ben)[1]


@pytest.mark.parametrize("set_late", [False, True])
async def test_a_reminder_that_quiet_hours_would_swallow_comes_before_them_and_once(server, set_late):
    ada, ben = await table_at_night(server, "off" if set_late else "16:00-02:00")
    await server.wait(hours=14)
    if set_late:
        await ben.say("notify", quiet="16:00-02:00")
    await server.tick()
    assert len(server.pings(ben)) == 1
    await server.wait(hours=1)
    assert "still waiting" in server.pings(ben)[1] and not server.pings(ada)
    await ben.say("notify", quiet="off")
    await server.wait(hours=3)
    assert [len(server.pings(player)) for player in (ada, ben)] == [1, 2]


async def test_a_reminder_waits_for_a_morning_that_leaves_time_to_play(server):
    _, ben = await table_at_night(server, "16:00-20:00")
    await server.wait(hours=19)
    assert len(server.pings(ben)) == 1
    await server.wait(hours=6)
    assert len(server.pings(ben)) == 2


async def test_a_later_deadline_takes_back_a_held_reminder_and_plans_another(server):
    ada, ben = await table_at_night(server, "16:00-20:00")
    await server.wait(hours=19)
    await ada.at_the_table("More time")
    await server.wait(hours=19)
    assert len(server.pings(ben)) == 1
    await server.wait(hours=6)
    assert len(server.pings(ben)) == 2


@pytest.mark.slow
@pytest.mark.parametrize(("pace", "told"), [("8h", True), ("none", True), ("5m", False)])
async def test_players_are_told_by_their_own_route_when_a_slow_game_finishes(server, pace, told):
    ada, ben, cy, di = await server.table("Ada", "Ben", "Cy", "Di", pace=pace, variant="meteor")
    await cy.say("notify", where="dm")
    await di.say("notify", where="off")
    await ben.play_out(cy, di, ada)
    assert server.post("Results").message.raw_mentions == ([ben.id] if told else [])
    direct = server.posts(cy.user.dm_channel, "The game is over")
    assert len(direct) == told
    if told:
        ((rating, change),) = server.sql("SELECT rating, rating_change FROM results WHERE user_id = ?", cy.id)
        assert "You came" in direct[0].text and f"rating {rating} (" in direct[0].text
        assert change == rating - 1000
        assert "Results" in (await cy.in_dm().tap("See the results", direct[0])).text


async def test_players_are_told_when_a_slow_game_is_ended(server):
    ada, ben = await server.table("Ada", "Ben")
    await ben.say("notify", where="dm")
    await server.player("Mo", manage_messages=True).confirm("end", "End the game")
    assert server.post("**Game 1:** A moderator ended").message.raw_mentions == [ada.id]
    assert server.post("ended the game early", ben.user.dm_channel)


async def test_a_request_for_agreement_can_be_answered_in_a_direct_message(server):
    ada, ben = await server.table("Ada", "Ben")
    await ben.say("notify", where="dm")
    await ada.confirm("end", "End the game")
    await ben.in_dm().tap("Agree", server.post("asks to end", ben.user.dm_channel))
    assert not (await server.game()).open


async def test_players_are_told_once_that_they_are_away_and_that_the_game_sleeps(server):
    ada, ben = await server.table("Ada", "Ben")
    await ben.say("notify", where="dm")
    for _ in range(2):
        await ada.type_turn()
        await server.wait(days=1)
    await server.wait(days=1)
    (told,) = (text for text in server.sent_to(ben.user.dm_channel) if "you are away" in text)
    assert "Open your board to come back" in told
    assert [post.message.raw_mentions for post in server.posts(containing="Open your board to wake it")] == [
        [ada.id]
    ]
    await ben.in_dm().tap("Wake the game", server.post("is asleep", ben.user.dm_channel))
    assert (await server.game()).deadline
