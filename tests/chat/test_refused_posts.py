"""Saying what is really wrong where the bot cannot post: beforehand if it can be known, or afterwards."""

import discord
import pytest


def refuse_posts(club, channel, code):
    club.env.inject_error("POST", f"/channels/{channel.id}/messages", status=403, code=code, times=None)


async def trouble_after_a_round(club, channel, code, meanwhile=None):
    ada, ben = (club.player(name, channel=channel, administrator=True) for name in ("Ada", "Ben"))
    await ada.say("new")
    await ben.say("join")
    await ada.say("host start")
    refuse_posts(club, channel, code)
    if meanwhile:
        await meanwhile()
    await ada.play_round(ben)
    ((trouble,),) = club.sql("SELECT trouble FROM games")
    assert club.post("I cannot send the posts", ada.user.dm_channel)
    return trouble


def forget_server(club, monkeypatch):
    """As for a server on another process's shard, or one that the bot is not in."""
    monkeypatch.setattr(club.bot, "get_guild", lambda _: None)


async def private_thread(club):
    parent = club.bot.get_channel(club.channel.id)
    await club.within(parent.create_thread(name="secret", type=discord.ChannelType.private_thread))
    return club.channel.threads[0]


def leave_thread(club, thread):
    """The simulator tells the bot of every thread, which Discord does not."""
    club.bot.get_guild(club.guild.id)._remove_thread(discord.Object(thread.id))


async def deny(club, channel, **flags):
    found = club.bot.get_channel(channel.id)
    await club.within(found.set_permissions(found.guild.me, **dict.fromkeys(flags, False)))


@pytest.mark.parametrize(
    ("code", "trouble"), [(400001, "uploads_limited"), (50001, "forbidden"), (50013, "forbidden")]
)
async def test_a_refusal_in_a_text_channel(club, code, trouble):
    assert await trouble_after_a_round(club, club.channel, code) == trouble


@pytest.mark.parametrize("cached", [True, False])
async def test_connect_is_taken_away_in_a_voice_channel(club, monkeypatch, cached):
    voice = club.guild.create_voice_channel("lounge")

    async def meanwhile():
        await deny(club, voice, connect=True)
        if not cached:
            forget_server(club, monkeypatch)

    assert await trouble_after_a_round(club, voice, 50001, meanwhile) == "no_connect"


async def test_the_bot_is_put_out_of_a_private_thread(club):
    thread = await private_thread(club)

    async def meanwhile():
        leave_thread(club, thread)

    assert await trouble_after_a_round(club, thread, 50001, meanwhile) == "private_thread"


async def test_the_server_keeps_the_commands_but_not_the_bot(club, monkeypatch):
    async def meanwhile():
        forget_server(club, monkeypatch)
        club.env.inject_error("GET", f"/guilds/{club.guild.id}", status=404, code=10004, times=None)

    assert await trouble_after_a_round(club, club.channel, 50001, meanwhile) == "no_bot"


async def test_no_game_starts_where_it_is_known_that_it_could_not_be_posted(club, monkeypatch):
    voice, thread = club.guild.create_voice_channel("lounge"), await private_thread(club)
    ada = club.player("Ada", administrator=True)
    await deny(club, club.channel, manage_threads=True)
    await deny(club, voice, connect=True)
    leave_thread(club, thread)
    for command in ("new", "solo"):
        assert "the Connect permission" in (await ada.inside(voice).say(command)).text
        assert "private thread" in (await ada.inside(thread).say(command)).text
    forget_server(club, monkeypatch)
    assert "my commands, but not me" in (await ada.say("new")).text
    assert not club.sql("SELECT id FROM games")
