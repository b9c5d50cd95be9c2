"""Discord and the database failing, and nothing being lost."""

import sqlite3

import pytest
from sqlalchemy import event


def sends(server):
    path = f"/channels/{server.channel.id}/messages"
    return [r for r in server.env.http_requests if (r.method, r.path) == ("POST", path)]


def fail_sends(server, **how):
    server.env.inject_error("POST", f"/channels/{server.channel.id}/messages", **how)


async def test_a_failed_post_is_retried_with_the_same_nonce_even_after_a_restart(server):
    ada, ben = await server.table("Ada", "Ben")
    fail_sends(server, status=503, times=2)
    await ada.play_round(ben)
    rolls = (await server.game()).rolls
    await server.tick()
    assert len(sends(server)) == 3, "it backs off"
    await server.wait(seconds=2)
    await server.restart()
    assert not server.posts(containing="Round 2 of")
    await server.wait(seconds=5)
    assert server.post("Round 2 of") and (await server.game()).rolls == rolls
    assert len({request.json["nonce"] for request in sends(server)[2:]}) == 1


async def test_a_post_that_was_sent_but_never_noted_is_not_sent_twice(server):
    await server.table("Ada", "Ben")
    now = server.env.now().timestamp()
    server.sql("UPDATE posts SET message_id = NULL, tried_at = ?, due_at = ? WHERE message_id", now, now)
    await server.restart(hours=2)
    await server.tick()
    assert len(server.posts()) == 2
    assert server.sql("SELECT message_id FROM posts") == [(server.post("Round 1 of").id,)]


async def test_a_deleted_post_is_posted_again(server):
    ada, _ = await server.table("Ada", "Ben")
    first = server.post("Round 1 of")
    await server.player("Mo", manage_messages=True).member.delete(first.message)
    await ada.say("status")
    again = server.post("Round 1 of")
    assert again.id != first.id and again.files


@pytest.mark.parametrize(
    ("status", "code", "told"),
    [(403, 50013, "I lack"), (403, 160005, "thread is locked"), (404, 10003, "channel is gone")],
)
async def test_a_lost_channel_keeps_the_game_and_is_not_tried_for_ever(server, status, code, told):
    ada, ben = await server.table("Ada", "Ben")
    server.env.inject_error("*", f"/channels/{server.channel.id}/*", status=status, code=code, times=None)
    await ada.play_round(ben)
    for player in (ada, ben):
        assert server.post(told, player.user.dm_channel)
    tried = len(sends(server))
    for _ in range(3):
        await server.wait(days=2)
    assert len(sends(server)) == tried and (await server.game()).round == 2
    assert told in (await ada.say("board")).text

    server.env.backend.faults.clear()
    await ada.say("status")
    assert server.post("Round 2 of") and (await server.game()).deadline


async def test_any_player_moves_a_game_whose_channel_was_deleted(server):
    ada, ben = await server.table("Ada", "Ben")
    await ada.play_round(ben)
    await server.within(server.bot.get_channel(server.channel.id).delete())
    await server.tick()
    assert server.post("/rail status game:1", ada.user.dm_channel)
    new_home = server.guild.create_text_channel("new-home")
    await ben.inside(new_home).at_the_table("Move it here", game=1)
    post = server.post("Round 2 of", new_home)
    assert "round 2 of 7" in (await ben.inside(new_home).tap("Open my board", post)).text
    assert (await server.game()).deadline


async def test_an_archived_thread_is_reopened_for_an_edit(server):
    ada, ben = server.player("Ada"), server.player("Ben")
    await ada.say("new", thread=True)
    (thread,) = server.channel.threads
    server.env.inject_error("PATCH", f"/channels/{thread.id}/messages/*", status=400, code=50083)
    await ben.inside(thread).say("join")
    assert "Ben" in server.post("Players", thread).text
    assert any(
        r.path == f"/channels/{thread.id}" and r.json == {"archived": False} for r in server.env.http_requests
    )


async def test_a_full_disk_is_never_a_false_success(server):
    ada, _ = await server.table("Ada", "Ben")
    move = (await ada.plan())[0]

    def no_room(connection):
        raise sqlite3.OperationalError("database or disk is full")

    event.listen(server.games.store.writer.sync_engine, "commit", no_room)
    assert "not saved" in (await ada.say("draw", moves=str(move))).text
    assert "not saved" in (await ada.press(f"rail:move:1:1:0:{move}")).text
    await server.tick()
    event.remove(server.games.store.writer.sync_engine, "commit", no_room)
    assert not (await ada.turn()).moves
    await ada.say("draw", moves=str(move))
    assert (await ada.turn()).moves == (move,)


@pytest.mark.slow
async def test_forget_me_leaves_no_trace_and_others_games_whole(server):
    ada, ben = await server.table("Zanzibar", "Ben")
    await ada.play_out(ben)
    await ada.tap("Rematch", server.post("Results"))
    await ben.say("join")
    await ada.say("host start")
    await ada.say("notify", where="dm", quiet="22-7", timezone="Tokyo")
    await ada.say("daily")
    await ada.play_out(game=3)
    await ada.say("tutorial")
    record = (await ben.say("export", game=1)).files[0]

    await ada.say("forget-me")
    await ada.tap("Forget me")
    tables = [name for (name,) in server.sql("SELECT name FROM sqlite_master WHERE type = 'table'")]
    everything = str([server.sql(f"SELECT * FROM {table}") for table in tables])
    assert not any(trace in everything for trace in ("Zanzibar", str(ada.id), "Tokyo"))
    assert (await ben.say("export", game=1)).files[0] == record.replace(b"Zanzibar", b"Former player")
    assert "Zanzibar" not in (await ben.say("leaderboard")).text
    await ben.play_out(game=2)
    assert len(server.posts(containing="Results")) == 2


async def test_a_lobby_whose_post_is_refused_is_not_announced_as_open(server):
    ada = server.player("Ada")
    fail_sends(server, status=403, code=50001, times=None)
    for command in ("new", "status"):
        answer = await ada.say(command)
        assert "I cannot send the posts of game 1" in answer.text and "is open" not in answer.text
    server.env.backend.faults.clear()
    assert "⚠️" not in (await ada.say("status")).text and server.post("Players")


async def test_a_games_start_and_end_are_logged_with_no_name(server, caplog):
    caplog.set_level("INFO", "bot.host")
    ada = server.player("Ada")
    await ada.say("solo")
    await ada.confirm("end", "End the game")
    assert caplog.messages == ["Game 1 started: solo, base, for 1.", "Game 1 ended in round 1."]
