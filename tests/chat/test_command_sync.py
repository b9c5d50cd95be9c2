"""Registering the commands, and trying again."""

import discord

from tests.support.discord_side import syncs


async def test_a_failed_sync_is_tried_again_ever_more_rarely_until_it_works(server):
    server.env.inject_error("PUT", "/applications/*/commands", status=503, code=0, times=2)
    await server.restart()
    tries = [len(syncs(server))]
    for seconds in (1, 5, 5, 5, 7200):
        await server.wait(seconds=seconds)
        tries.append(len(syncs(server)))
    assert tries == [2, 2, 3, 3, 4, 4]


async def test_a_forum_can_be_chosen_for_games_but_a_media_channel_is_not_offered(server):
    (admin,) = (command for command in syncs(server)[0] if command["name"] == "rail-admin")
    offered = {
        kind for sub in admin["options"] for o in sub["options"] for kind in o.get("channel_types", ())
    }
    assert discord.ChannelType.forum.value in offered and discord.ChannelType.media.value not in offered
    forum = server.guild.create_forum_channel("games")
    answer = await server.player("Ada", manage_guild=True).say(
        "rail-admin channels", action="add", channel=forum
    )
    assert f"<#{forum.id}>" in answer.text
