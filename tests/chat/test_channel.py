"""What a game leaves in its channel: few posts, and none that has stopped being true."""

import pytest

from bot.chat.posts.edit_cap import EDITS, WINDOW


def edits(server):
    path = f"/channels/{server.channel.id}/messages/"
    return [r.json for r in server.env.http_requests if r.method == "PATCH" and r.path.startswith(path)]


async def eventful_game(server):
    """Three players, with a reminder in each of three rounds and most of what a table can do."""
    ada, ben, cy = await server.table("Ada", "Ben", "Cy", pace="8h")
    for _ in range(3):
        await ada.play_round(ben)
        await server.wait(hours=6)
        await cy.type_turn()
    for change in (("Pause", "1 hour"), ("Pace", "24 hours")):
        await ada.at_the_table(*change)
        for player in (ben, cy):
            await player.at_the_table("Agree")
    await ada.at_the_table("More time")
    await ada.confirm("end", "End the game")
    await ben.tap("Decline", server.post("asks to end"))
    await ada.play_round(ben)
    await cy.confirm("leave", "Leave the game")
    await ada.play_out(ben)
    for _ in range(2):
        await server.wait(minutes=1)


@pytest.mark.slow
async def test_an_eventful_game_leaves_a_line_for_its_lobby_and_each_round_and_its_results(server):
    await eventful_game(server)
    lobby, *rounds, results = server.posts()
    assert lobby.text == "-# Game 1 · Base game · The game began with Ada, Ben and Cy." and not lobby.buttons
    assert [post.text.split(" · ")[1] for post in rounds] == [f"Round {n} of 7" for n in range(1, 8)]
    assert [post.text.split("\n")[1:] for post in rounds if "\n" in post.text] == [
        ["-# The pace was set to 24 hours a round."],
        ["-# Cy has left."],
    ]
    for post in (lobby, *rounds):
        assert not (post.files or post.message.embeds or post.message.raw_mentions or "<t:" in post.text)
    assert (
        f"Ada **{(await server.game()).results[0].total}**" in rounds[-1].text and "Results" in results.text
    )
    assert sum(bool(edit.get("attachments")) for edit in edits(server)) == 0
    assert not server.sql("SELECT * FROM posts")
    await server.restart()
    boards = await server.player("Di").tap("Boards", rounds[2])
    assert boards.private and boards.files and "after round 3" in boards.text


async def test_notices_are_folded_into_the_rounds_post_and_say_who(server):
    ada, _, cy = await server.table("Ada", "Ben", "Cy")
    post, mo = server.post("Round 1 of"), server.player("Mo", manage_messages=True)
    await mo.at_the_table("Pace", "1 hour")
    for _ in range(2):
        await ada.at_the_table("More time")
    await server.restart()
    await cy.confirm("leave", "Leave the game")
    told = [line.removeprefix("-# ") for line in post.text.split("\n") if line.startswith("-# ")]
    assert told == ["The pace was set to 1 hour a round.", "Ada gave the round 2 hours more.", "Cy has left."]
    assert "Cy (left)" in post.text


async def test_an_edit_uploads_a_picture_only_when_the_picture_changes(server):
    ada, _, cy = await server.table("Ada", "Ben", "Cy")
    post = server.post("Round 1 of")
    (before,) = post.message.attachments
    await ada.type_turn()
    assert "Done: Ada" in post.text and post.message.attachments[0].id == before.id
    assert "embeds" not in edits(server)[-1] and "attachments" not in edits(server)[-1]
    await cy.confirm("forget-me", "Forget me")
    assert post.message.attachments[0].id != before.id and "Cy" not in post.text


async def test_a_reminder_follows_who_is_left_and_goes_with_the_last_of_them(server):
    ada, ben, cy = await server.table("Ada", "Ben", "Cy")
    await server.wait(hours=18)
    reminder = server.post("still waiting")
    await ben.type_turn()
    assert reminder.message.raw_mentions == [ada.id, cy.id]
    await server.restart()
    await server.tick()
    await server.restart(minutes=10)
    await server.tick()
    await server.wait(seconds=30)
    assert f"<t:{(await server.game()).deadline}:R>" in reminder.text
    assert server.post("Round 1 of 7").message.raw_mentions == [cy.id]
    await ada.play_round(cy)
    await server.wait(seconds=5)
    assert not server.posts(containing="still waiting")


async def test_a_reminder_takes_the_place_of_the_mornings_ping(server):
    ada, ben = server.player("Ada"), server.player("Ben")
    await ben.say("notify", quiet="00:00-08:00", timezone="UTC")
    await ada.say("new")
    await ben.say("join")
    await ada.say("host start")
    await server.wait(hours=8)
    assert server.post("of game 1 is open")
    await server.wait(hours=10)
    await server.wait(seconds=5)
    assert server.post("still waiting") and not server.posts(containing="is open")


async def test_alerts_go_when_they_stop_holding_in_the_channel_and_in_direct_messages(server):
    ada, ben = await server.table("Ada", "Ben")
    await ben.say("notify", where="dm")
    for _ in range(4):
        await server.wait(days=1)
    await ben.in_dm().tap("Wake the game", server.post("is asleep", ben.user.dm_channel))
    await server.wait(seconds=30)
    assert not server.posts(containing="asleep")
    assert not server.posts(ben.user.dm_channel, "asleep")
    assert not server.posts(containing="you are away") or (await server.game()).seat_of(ada.id).away


async def test_the_message_about_a_lost_channel_goes_once_that_is_mended(server):
    ada, ben = await server.table("Ada", "Ben")
    server.env.inject_error("*", f"/channels/{server.channel.id}/*", status=403, code=50013, times=None)
    await ada.play_round(ben)
    assert server.post("I lack", ben.user.dm_channel)
    server.env.backend.faults.clear()
    await ada.say("status")
    await server.wait(seconds=5)
    assert not server.posts(ben.user.dm_channel) and not server.post("Round 1 of").files


@pytest.mark.parametrize(("status", "code", "gone"), [(503, 0, True), (403, 50013, False)])
async def test_a_deletion_that_fails_never_stops_the_game(server, status, code, gone):
    ada, ben = await server.table("Ada", "Ben")
    await server.wait(hours=18)
    server.env.inject_error("DELETE", f"/channels/{server.channel.id}/*", status=status, code=code)
    await ada.play_round(ben)
    for _ in range(2):
        await server.wait(seconds=30)
    assert (await server.game()).deadline and (not server.posts(containing="still waiting")) == gone
    assert server.sql("SELECT kind FROM posts") == [("round",)]


async def test_a_ping_that_was_sent_but_never_noted_is_still_cleared(server):
    ada, ben = await server.table("Ada", "Ben")
    await server.wait(hours=18)
    server.sql("UPDATE posts SET message_id = NULL, tried_at = sent_at WHERE kind = 'reminder'")
    server.sql("UPDATE seats SET done = 1 WHERE user_id IN (?, ?)", ada.id, ben.id)
    await ada.say("status")
    await server.wait(seconds=5)
    assert not server.posts(containing="still waiting")


async def test_edits_of_old_posts_keep_within_the_cap_and_hold_up_no_new_post(server):
    ada = server.player("Ada")
    for game in range(1, 6):
        await ada.say("new", pace="2h")
        await ada.say("host start", game=game)
    await server.wait(hours=1, minutes=31)
    await server.wait(minutes=2)
    before = len(edits(server))
    await server.wait(minutes=27)
    assert len(server.posts(containing="Round 2 of 7")) == 5 and len(edits(server)) == before + EDITS
    await server.wait(seconds=WINDOW - 1)
    assert len(edits(server)) == before + EDITS
    await server.wait(seconds=WINDOW)
    assert not any(post.files for post in server.posts(containing="Round 1 of 7"))


async def test_an_edit_that_meets_the_cap_waits_and_is_no_trouble(server):
    ada, _ = await server.table("Ada", "Ben")
    await server.wait(hours=2)
    server.env.inject_error("PATCH", f"/channels/{server.channel.id}/*", status=429, code=30046, times=25)
    await ada.type_turn()
    for _ in range(25):
        await server.wait(minutes=1)
        assert (await server.game()).deadline
    assert "Done: Ada" in server.post("Round 1 of").text


async def test_a_big_tables_edits_are_gathered(server):
    players = await server.table(*"ABCDEFGH", seats=8)
    before = len(edits(server))
    await players[0].play_round(*players[1:5])
    await server.wait(seconds=5)
    assert len(edits(server)) == before + 1 and "Drawing: F, G and H" in server.post("Round 1 of").text
