"""A command acts on the game that its sender means."""

import pytest


@pytest.fixture
async def two_games(club):
    """Game 1 is in play, and Ada has just opened a lobby that Ben has joined."""
    ada, ben = await club.table("Ada", "Ben")
    await ada.say("new")
    await ben.say("join")
    return ada, ben


async def test_pace_and_removal_mean_the_lobby_just_opened(club, two_games):
    ada, _ = two_games
    assert "game 2 now has 1 minute" in (await ada.say("host pace", pace="1m")).text
    assert "from **Game 2" in (await ada.say("host remove", player="Ben")).text
    assert "Game 1 instead" in ada.last.labels
    await ada.tap("Remove")
    assert "Nobody in game 2" in (await ada.say("host remove", player="Ben")).text
    first = await club.game(1)
    assert (first.pace, len(first.people)) == (86400, 2)


async def test_a_lobbys_host_is_not_refused_for_another_game_in_the_channel(club):
    await club.table("Ada", "Ben")
    cy = club.player("Cy")
    await cy.say("new")
    assert "game 2 now has 5 minutes" in (await cy.say("host pace", pace="5m")).text
    assert "Game 2 has not started" in (await cy.say("host pause")).text


@pytest.mark.parametrize(("command", "label"), [("end", "End the game"), ("leave", "Leave the game")])
async def test_what_cannot_be_undone_asks_which_game(club, two_games, command, label):
    ada, _ = two_games
    assert "**Game 2" in (await ada.say(command)).text
    assert "**Game 1" in (await ada.tap("Game 1 instead")).text and label in ada.last.labels
    assert "Game 2 instead" not in (await ada.say(command, game=1)).labels
    assert [len((await club.game(id)).people) for id in (1, 2)] == [2, 2]


async def test_a_moderator_who_has_opened_neither_game_is_asked(club, two_games):
    mo = club.player("Mo", manage_messages=True)
    assert "could mean game 2 or game 1" in (await mo.say("host pace", pace="1m")).text
    assert "Game 1 is paused" in (await mo.say("host pause")).text


async def test_join_finds_a_lobby_in_a_thread_and_its_host_can_start_it_from_the_channel(club):
    ada, ben = club.player("Ada"), club.player("Ben")
    await ada.say("new", thread=True)
    (thread,) = club.channel.threads
    assert f"a seat in game 1, in {thread.mention}" in (await ben.say("join")).text
    await ada.say("host start")
    assert "Ben" in club.post("Round 1 of", thread).text


async def test_join_does_not_find_a_lobby_in_a_private_thread(club):
    thread = await club.within(club.bot.get_channel(club.channel.id).create_thread(name="secret"))
    ada = club.player("Ada", manage_threads=True)
    await ada.inside(next(t for t in club.channel.threads if t.id == thread.id)).say("new")
    assert (await club.game()).channel_id == thread.id
    ben = club.player("Ben")
    assert "No lobby is open" in (await ben.say("join")).text
    assert "There is no game 1" in (await ben.say("join", game=1)).text
