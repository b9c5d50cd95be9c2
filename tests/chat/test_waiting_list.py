"""One direct message lists the games that wait for someone."""

import pytest


@pytest.fixture
async def tables(server):
    """Ada, who is pinged by direct message, has a game with each of the others."""
    ada, *hosts = map(server.player, ("Ada", "Ben", "Cy", "Di"))
    await ada.say("notify", where="dm")
    for game, (host, pace) in enumerate(zip(hosts, ("2d", "1d", "3d"), strict=True), 1):
        await host.say("new", pace=pace, variant="meteor")
        await ada.say("join", game=game)
        await host.say("host start")
    return ada, *hosts


def inbox(server, player):
    return server.posts(player.user.dm_channel)


async def test_it_lists_opponents_by_deadline_with_a_button_each_as_the_command_does(server, tables):
    ada = tables[0]
    (listed,) = inbox(server, ada)
    assert listed.labels == ["Cy · Game 2", "Ben · Game 1", "Di · Game 3"]
    assert listed.text.startswith("**3 games wait for you**")
    assert f"**Cy** · your turn · closes <t:{(await server.game(2)).deadline}:R>" in listed.text
    assert len(server.sent_to(ada.user.dm_channel)) == 1 and not server.pings(ada)
    asked = await ada.say("games")
    assert asked.labels == [*listed.labels, "Home"]
    assert listed.message.embeds[0].description in asked.text
    assert "Game 2" in (await ada.in_dm().tap("Cy · Game 2", listed)).text


async def test_it_is_replaced_for_a_new_turn_shrinks_as_they_play_and_then_goes(server, tables):
    ada, ben, *_ = tables
    (first,) = inbox(server, ada)
    await ada.type_turn(1)
    assert first.labels == ["Cy · Game 2", "Di · Game 3"]
    await server.restart(minutes=20)
    await server.tick()
    await ben.type_turn(1)
    (second,) = inbox(server, ada)
    assert second.id != first.id and len(second.labels) == 3
    await server.wait(hours=18)
    assert [post.id > second.id for post in inbox(server, ada)] == [True], "the reminder"
    for game in (1, 2, 3):
        await ada.type_turn(game)
    await server.wait(seconds=5)
    assert not inbox(server, ada) and not server.sql("SELECT * FROM posts WHERE owner = 'person'")


async def test_a_live_round_pings_however_soon_after_the_last(server, tables):
    ada, ben, *_ = tables
    await ben.say("new", pace="5m")
    await ada.say("join", game=4)
    await ben.say("host start", game=4)
    assert len(server.sent_to(ada.user.dm_channel)) == 2 and len(inbox(server, ada)) == 1


async def test_a_refused_list_leaves_a_ping_in_the_channel_of_the_game_that_called(server, tables):
    ada, ben, *_ = tables
    await ada.type_turn(1)
    await server.wait(hours=1)
    server.env.inject_error("POST", f"/channels/{ada.user.dm_channel.id}/messages", status=403, code=50007)
    await ben.type_turn(1)
    (ping,) = server.pings(ada)
    assert "Round 2 of game 1 is open" in ping and "could not send you a direct message" in ping


async def test_a_list_that_was_sent_but_never_noted_is_not_sent_twice(server, tables):
    now = server.env.now().timestamp()
    server.sql(
        "UPDATE posts SET message_id = NULL, tried_at = ?, due_at = ? WHERE owner = 'person'", now, now
    )
    await server.restart(hours=1)
    await server.tick()
    assert len(inbox(server, tables[0])) == 1 and len(server.sent_to(tables[0].user.dm_channel)) == 1


@pytest.mark.parametrize("how", ["notify", "forget-me"])
async def test_it_goes_when_they_no_longer_want_it(server, tables, how):
    ada = tables[0]
    await (ada.say(how, where="off") if how == "notify" else ada.confirm(how, "Forget me"))
    await server.wait(seconds=5)
    assert not inbox(server, ada) and str(ada.id) not in str(server.sql("SELECT * FROM posts"))
