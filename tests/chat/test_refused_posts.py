"""Saying what is really wrong where the bot cannot post: beforehand if it can be known, or afterwards."""

import discord
import pytest

from tests.support.discord_side import deny, forget_server


def refuse_posts(server, channel, code):
    server.env.inject_error("POST", f"/channels/{channel.id}/messages", status=403, code=code, times=None)


async def trouble_after_a_round(server, channel, code, meanwhile=None):
    ada, ben = (server.player(name, channel=channel, administrator=True) for name in ("Ada", "Ben"))
    await ada.say("new")
    await ben.say("join")
    await ada.say("host start")
    refuse_posts(server, channel, code)
    if meanwhile:
        await meanwhile()
    await ada.play_round(ben)
    ((trouble,),) = server.sql("SELECT trouble FROM games")
    assert server.post("I cannot send the posts", ada.user.dm_channel)
    return trouble


async def private_thread(server):
    parent = server.bot.get_channel(server.channel.id)
    await server.within(parent.create_thread(name="secret", type=discord.ChannelType.private_thread))
    return server.channel.threads[0]


def leave_thread(server, thread):
    """The simulator tells the bot of every thread, which Discord does not."""
    server.bot.get_guild(server.guild.id)._remove_thread(discord.Object(thread.id))


@pytest.mark.parametrize(
    ("code", "trouble"), [(400001, "uploads_limited"), (50001, "forbidden"), (50013, "forbidden")]
)
async def test_a_refusal_in_a_text_channel(server, code, trouble):
    assert await trouble_after_a_round(server, server.channel, code) == trouble


@pytest.mark.parametrize("cached", [True, False])
async def test_connect_is_taken_away_in_a_voice_channel(server, monkeypatch, cached):
    voice = server.guild.create_voice_channel("lounge")

    async def meanwhile():
        await deny(server, voice, connect=True)
        if not cached:
            forget_server(server, monkeypatch)

    assert await trouble_after_a_round(server, voice, 50001, meanwhile) == "no_connect"


@pytest.mark.parametrize(
    ("listed", "parent_hidden", "trouble"),
    [(True, False, "private_thread"), (True, True, "forbidden"), (False, False, "hidden")],
)
async def test_the_bot_is_put_out_of_a_private_thread(server, listed, parent_hidden, trouble):
    thread = await private_thread(server)

    async def meanwhile():
        if parent_hidden:
            await deny(server, server.channel, view_channel=True)
        server.bot.get_channel(thread.id).me = None
        if not listed:
            leave_thread(server, thread)

    assert await trouble_after_a_round(server, thread, 50001, meanwhile) == trouble


@pytest.mark.parametrize("listed", [False, True])
async def test_a_hidden_channel_is_not_called_a_private_thread(server, listed):
    """Discord leaves a hidden channel out of its list, or sends it with View Channel denied."""

    async def meanwhile():
        await deny(server, server.channel, view_channel=True)
        if not listed:
            server.bot.get_guild(server.guild.id)._remove_channel(server.channel)

    await trouble_after_a_round(server, server.channel, 50001, meanwhile)
    told = [str(r.json) for r in server.env.http_requests if "I cannot send the posts" in str(r.json)]
    assert "View Channel" in told[0]
    assert "private thread" not in told[0]


async def refuse_a_dm(server, status, code, times):
    """Returns the player whose ping for round 2 is refused."""
    ada, ben = await server.table("Ada", "Ben")
    await ada.say("notify", where="dm")
    await ada.type_turn()
    await server.wait(hours=1)
    path = f"/channels/{ada.user.dm_channel.id}/messages"
    server.env.inject_error("POST", path, status=status, code=code, times=times)
    await ben.type_turn()
    return ada


def excuses(server, player):
    return [ping for ping in server.pings(player) if "could not send you a direct message" in ping]


@pytest.mark.parametrize(("status", "code"), [(403, 50007), (403, 50278), (400, 50007)])
async def test_closed_dms_send_the_ping_to_the_channel_at_once(server, caplog, status, code):
    ada = await refuse_a_dm(server, status, code, times=None)
    assert len(excuses(server, ada)) == 1
    assert "was refused" not in caplog.text


@pytest.mark.parametrize("code", [40003, 50035])
async def test_any_other_refusal_of_a_dm_is_logged_and_tried_again(server, caplog, code):
    ada = await refuse_a_dm(server, 400, code, times=1)
    assert f"error code: {code}" in caplog.text
    await server.wait(seconds=5)
    assert server.post("waits for you", ada.user.dm_channel)
    assert not excuses(server, ada)


async def test_a_dm_that_is_always_refused_reaches_the_channel_in_the_end(server):
    ada = await refuse_a_dm(server, 400, 50035, times=None)
    for seconds in (2, 4, 8, 16, 32):
        assert not excuses(server, ada)
        await server.wait(seconds=seconds)
    assert len(excuses(server, ada)) == 1


async def test_the_server_keeps_the_commands_but_not_the_bot(server, monkeypatch):
    async def meanwhile():
        forget_server(server, monkeypatch)
        server.env.inject_error("GET", f"/guilds/{server.guild.id}", status=404, code=10004, times=None)

    assert await trouble_after_a_round(server, server.channel, 50001, meanwhile) == "no_bot"


async def test_no_game_starts_where_it_is_known_that_it_could_not_be_posted(server, monkeypatch):
    voice, thread = server.guild.create_voice_channel("lounge"), await private_thread(server)
    ada = server.player("Ada", administrator=True)
    await deny(server, server.channel, manage_threads=True)
    await deny(server, voice, connect=True)
    leave_thread(server, thread)
    for command in ("new", "solo"):
        assert "the Connect permission" in (await ada.inside(voice).say(command)).text
        assert "private thread" in (await ada.inside(thread).say(command)).text
    forget_server(server, monkeypatch)
    assert "my commands, but not me" in (await ada.say("new")).text
    assert not server.sql("SELECT id FROM games")
