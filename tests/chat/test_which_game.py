"""A command acts on the game that its sender means."""

import pytest


@pytest.fixture
async def two_games(server):
    """Game 1 is in play, and Ada has just opened a lobby that Ben has joined."""
    ada, ben = await server.table("Ada", "Ben")
    await ada.say("new")
    await ben.say("join")
    return ada, ben


async def test_editing_and_removal_mean_the_lobby_just_opened(server, two_games):
    ada, _ = two_games
    assert "Game 2 ·" in (await ada.say("host edit")).text
    assert "from **Game 2" in (await ada.say("host remove", player="Ben")).text
    await ada.tap("Remove")
    assert "Nobody in game 2" in (await ada.say("host remove", player="Ben")).text
    first = await server.game(1)
    assert (first.pace, len(first.people)) == (86400, 2)


async def test_a_lobbys_host_is_not_refused_for_another_game_in_the_channel(server):
    await server.table("Ada", "Ben")
    cy = server.player("Cy")
    await cy.say("new")
    assert "Game 2 ·" in (await cy.say("host edit")).text


@pytest.mark.parametrize(("command", "label"), [("end", "End the game"), ("leave", "Leave the game")])
async def test_what_cannot_be_undone_asks_which_game(server, two_games, command, label):
    ada, _ = two_games
    assert "**Game 2" in (await ada.say(command)).text
    assert "**Game 1" in (await ada.tap("Game 1 instead")).text and label in ada.last.labels
    assert "Game 2 instead" not in (await ada.say(command, game=1)).labels
    assert [len((await server.game(id)).people) for id in (1, 2)] == [2, 2]


async def test_each_control_acts_on_the_game_that_its_screen_names(server, two_games):
    ada, _ = two_games
    await ada.say("host start")
    mo = server.player("Mo", manage_messages=True)
    assert "Game 2 ·" in (await mo.say("status")).text
    assert "Game 1 ·" in (await mo.tap("Game 1")).text
    await mo.tap("Pace")
    await mo.tap("1 hour")
    assert [(await server.game(id)).pace for id in (1, 2)] == [3600, 86400]


async def test_join_finds_a_lobby_in_a_thread_and_its_host_can_start_it_from_the_channel(server):
    ada, ben = server.player("Ada"), server.player("Ben")
    await ada.say("new", thread=True)
    (thread,) = server.channel.threads
    assert f"a seat in game 1, in {thread.mention}" in (await ben.say("join")).text
    await ada.say("host start")
    assert "Ben" in server.post("Round 1 of", thread).text


async def test_join_does_not_find_a_lobby_in_a_private_thread(server):
    thread = await server.within(server.bot.get_channel(server.channel.id).create_thread(name="secret"))
    ada = server.player("Ada", manage_threads=True)
    await ada.inside(next(t for t in server.channel.threads if t.id == thread.id)).say("new")
    assert (await server.game()).channel_id == thread.id
    ben = server.player("Ben")
    assert "No lobby that you can join" in (await ben.say("join")).text
    assert "There is no game 1" in (await ben.say("join", game=1)).text


async def test_join_suggests_lobbies_first_and_a_moderator_finds_a_game_in_a_thread(server):
    ada, mo = server.player("Ada"), server.player("Mo", manage_messages=True)
    await ada.say("new", thread=True)
    assert "**Game 1" in (await mo.say("end")).text
    await server.table("Cy", "Di")
    assert "**Game 2" in (await mo.say("end")).text
    assert list((await mo.suggestions("join", "game")).values()) == [1, 2]


async def test_the_second_of_two_long_names_can_be_removed_by_its_suggestion(server):
    await server.table("Cy", *["Alexander the Great of the North"] * 2)
    ada = server.player("Ada", manage_messages=True)
    *_, label = await ada.suggestions("host remove", "player")
    assert "Remove **Alexander the Great of the (2)**" in (await ada.say("host remove", player=label)).text
