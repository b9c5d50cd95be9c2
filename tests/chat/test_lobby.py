"""Lobbies, several games at once, leaving and ending."""

import discord
import pytest

from tests.support.limits import check_command
from tests.support.pseudo_language import in_pseudo_language


@in_pseudo_language
async def test_a_lobby_gathers_people_and_computers(server):
    ada, ben, cy = map(server.player, ("Ada", "Ben", "Cy"))
    await ada.say("new", seats=3, pace="1d 12h", variant="lava")
    lobby = server.post("Players")
    assert lobby.labels == ["Join", "Leave", "Add computer", "Edit", "Start"]
    assert "Lava" in lobby.text and "1 day 12 hours a round" in lobby.text
    join = lobby.id_of("Join")
    await ben.tap("Join", lobby)
    assert "already have a seat" in (await ben.tap("Join", lobby)).text
    for label in ("Start", "Add computer"):
        assert "Only the host" in (await ben.tap(label, lobby)).text
    await ada.tap("Add computer", lobby)
    easy = ada.last.id_of("Easy")
    await ada.press(easy)
    assert "3 of 3" in lobby.text and "Easy computer" in lobby.text
    assert "seats of game 1 are taken" in (await cy.press(join, lobby)).text
    await ben.tap("Leave", lobby)
    await ada.press(easy)
    assert "2 of 3" in lobby.text and "Ben" not in lobby.text
    await ada.tap("Start", lobby)
    assert "began with Ada and Easy computer" in lobby.text
    assert "round 1 of 6" in (await cy.press(join, lobby)).text, "a moment late is not too late"


async def test_hosting_passes_on_and_an_empty_lobby_closes(server):
    ada, ben = server.player("Ada"), server.player("Ben")
    await ada.say("new")
    await ben.say("join")
    await ada.say("leave")
    assert "Ben (host)" in server.post("Players").text
    await ben.tap("Leave", server.post("Players"))
    assert "was closed" in server.post("Game 1").text


async def test_a_lobby_that_never_starts_expires(server):
    ada = server.player("Ada")
    await ada.say("new")
    await server.wait(days=3)
    assert "expired" in server.post("Game 1").text
    assert "no open games" in (await ada.say("games")).text


async def test_a_game_in_a_thread_of_its_own(server):
    ada = server.player("Ada")
    await ada.say("new", thread=True)
    (thread,) = server.channel.threads
    assert thread.mention in ada.last.text and not server.posts(containing="Players")
    await ada.inside(thread).tap("Start", server.post("Players", thread))
    assert server.post("Round 1 of 7", thread)


@pytest.mark.parametrize(
    ("denied", "options", "named"),
    [
        ("attach_files", {}, "Attach Files"),
        ("create_public_threads", {"thread": True}, "Create Public Threads"),
    ],
)
async def test_a_missing_permission_is_named(server, denied, options, named):
    overwrites = {server.bot.user: discord.PermissionOverwrite(**{denied: False})}
    ada = server.player("Ada", channel=server.guild.create_text_channel("strict", overwrites=overwrites))
    assert f"I need the {named} permission" in (await ada.say("new", **options)).text
    assert "no open games" in (await ada.say("games")).text


async def test_names_stay_text(server):
    await server.table("@everyone", "**x**", "[a](https://b.c)", "<@1> `山田🚂`")
    for post in server.posts():
        assert "@everyone" not in post.text and "**x**" not in post.text and "://" not in post.text
        assert "\\*\\*x\\*\\*" in post.text and "\\<@\u200b1\\> \\`山田🚂\\`" in post.text
    sent = [r.json for r in server.env.http_requests if r.method == "POST" and r.path.endswith("/messages")]
    assert all(message["allowed_mentions"]["parse"] == [] for message in sent)


async def test_a_command_means_the_game_last_opened_and_says_which(server):
    ada = server.player("Ada")
    await ada.say("solo")
    await ada.say("solo", variant="lava")
    assert "Game 2" in (await ada.say("board")).text
    await ada.tap("Open my board", server.post("Game 1"))
    assert "Game 1" in (await ada.say("undo")).text
    assert "Game 2" in (await ada.say("board", game=2)).text
    assert list((await ada.suggestions("board", "game")).values()) == [2, 1]
    assert (await ada.say("games")).text.count("your turn") == 2
    elsewhere = ada.inside(server.guild.create_text_channel("other"))
    assert "no game in this channel" in (await elsewhere.say("board")).text
    assert "Game 1" in (await elsewhere.say("board", game=1)).text


NEEDS_A_GAME = ["board", "undo", "done", "status", "leave", "end", "export", "review", "replay", "join"]


@in_pseudo_language
async def test_with_no_game_every_command_says_something_useful(server):
    ada = server.player("Ada")
    for command in [*NEEDS_A_GAME, "host start", "host edit", "games", "help"]:
        answer = await ada.say(command)
        assert answer.private, command
        assert answer.labels, command
    for command in ("stats", "history"):
        assert "Play solo" in (await ada.say(command)).labels
    assert "None yet" in (await ada.say("leaderboard")).text
    assert "no game 7" in (await ada.say("status", game=7)).text
    assert "Solo" in (await ada.in_dm().say("new")).labels


async def test_another_servers_game_cannot_be_seen_or_ended(server):
    await server.table("Ada", "Ben")
    outsider = server.elsewhere("Eve", manage_guild=True)
    for command in ("status", "export", "end", "join", "host edit"):
        assert "There is no game 1" in (await outsider.say(command, game=1)).text


async def test_ending_is_confirmed_and_a_moderator_needs_no_agreement(server):
    ada, ben = await server.table("Ada", "Ben")
    assert "agreement of Ada" in (await ben.say("end")).text
    await ada.say("end")
    await ada.tap("Cancel")
    assert (await server.game()).open
    moderator = server.player("Mo", manage_messages=True)
    await moderator.say("end")
    await moderator.tap("End the game")
    assert "A moderator ended the game early" in server.post("Round 1 of").text
    assert "is over" in (await ben.say("undo")).text
    assert "export" not in server.post("**Game 1:**").text, "no round has closed"


@pytest.mark.slow
async def test_the_round_goes_on_without_someone_who_leaves(server):
    ada, ben, cy = await server.table("Ada", "Ben", "Cy")
    await ada.play_rounds(3, ben, cy)
    await ben.play_round(cy)
    assert "counts as a loss" in (await ada.say("leave")).text
    await ada.tap("Leave the game")
    assert "Ada has left." in server.post("Round 5 of 7").text
    assert "You have left" in (await ada.say("board", game=1)).text
    await ben.play_out(cy)
    assert "3rd: Ada" in server.post("Results").text
    assert b"1: resign" in (await ada.say("export")).files[0]


async def test_a_damaged_game_stops_no_other_and_can_be_ended(server):
    ada, ben = await server.table("Ada", "Ben", pace="1h")
    await server.table("Cy", "Di", pace="1h")
    server.sql("UPDATE seats SET draft = 'D4 HHHH' WHERE game_id = 1")
    assert "Game 1 cannot be loaded" in (await ben.say("board")).text
    await server.wait(hours=1)
    assert (await server.game(2)).round == 2
    await ada.say("end")
    await ada.tap("End the game")
    assert not (await server.game()).open


@in_pseudo_language
async def test_a_server_sets_its_pace_and_channels(server):
    admin = server.player("Ada", manage_guild=True)
    other = admin.inside(server.guild.create_text_channel("other"))
    assert "8 hours" in (await admin.say("rail-admin pace", pace="8H")).text
    assert "not a length of time" in (await admin.say("rail-admin pace", pace="soon")).text
    await admin.say("rail-admin channels", action="add")
    assert server.channel.mention in (await other.say("new")).text
    await admin.say("new")
    assert "8 hours a round" in server.post("Players").text
    await admin.say("rail-admin channels", action="any")
    assert "is open" in (await other.say("new")).text
    assert not any(
        "rail-admin" in name for name in server.player("Ben").member.available_commands(server.channel)
    )


async def test_the_commands_keep_to_discords_limits(server):
    commands = [command.to_dict(server.bot.tree) for command in server.bot.tree.get_commands()]
    assert [command["name"] for command in commands] == [
        "railroad",
        "rail",
        "rail-admin",
        "rail-cup",
        "Challenge to Railroad Ink",
    ]
    assert all(check_command(command) <= 8000 for command in commands)


@in_pseudo_language
async def test_help_and_the_rules_of_each_variant(server):
    ada = server.player("Ada")
    await ada.say("help")
    assert "Rules: Base game" in (await ada.tap("Rules")).text
    assert "The rim, exits included, closes lava." in (await ada.tap("Lava")).text
    assert "Nobody is made to draw on a crater" in (await ada.say("rules", variant="meteor")).text


async def test_a_command_passes_over_games_that_it_cannot_apply_to(server):
    ada, ben = await server.table("Ada", "Ben")
    await server.player("Cy").say("solo")
    await ada.say("daily")
    assert "Game 1 has already started" in (await ada.say("host edit")).text
    await ada.say("new")
    await ben.say("join")
    for command in ("board", "done"):
        assert "Game 1 · round" in (await ben.say(command)).text
    await ada.say("board", game=1)
    assert "Game 4 · round" in (await ada.say("host start")).text


async def test_two_people_of_one_name_are_told_apart(server):
    await server.table("Ada", "Ada")
    assert "Ada (2)" in server.post("Round 1 of").text


async def test_help_leads_to_the_privacy_policy(server, monkeypatch):
    ada = server.player("Ada")
    await ada.say("help")
    assert "/rail forget-me" in (await ada.tap("Privacy")).text
    monkeypatch.setenv("PRIVACY_URL", "https://example.org/privacy")
    await server.restart()
    assert "<https://example.org/privacy>" in (await ada.say("help")).text
    assert "<https://example.org/privacy>" in (await ada.tap("Privacy")).text


async def test_join_shows_in_the_lobby_or_else_is_confirmed_privately(server):
    await server.player("Ada").say("new")
    lobby, ben, cy = server.post("Players"), server.player("Ben"), server.player("Cy")
    await server.wait(hours=2)  # Edits of so old a post are gathered.
    assert not (await ben.tap("Join", lobby)).private and "Ben" in lobby.text
    assert "You have a seat" in (await cy.tap("Join", lobby)).text and "Cy" not in lobby.text
    await server.wait(seconds=30)
    assert "Cy" in lobby.text
