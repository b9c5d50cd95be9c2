"""Which answers follow a deferral, and who sees them then."""

import asyncio

import discord
import pytest

from bot.chat import reply

SEND, THINK, DEFER, UPDATE = 4, 5, 6, 7


def first_response(server):
    return [r.json for r in server.env.http_requests if r.path.endswith("/callback")][-1]


async def test_a_large_answer_follows_a_deferral_and_a_small_one_does_not(server):
    ada = server.player("Ada")
    await ada.say("solo")
    assert first_response(server)["type"] == SEND
    await ada.play_out()
    replay = await ada.say("replay")
    assert len(replay.files[0]) > reply.LARGE
    assert first_response(server)["type"] == THINK and replay.private


async def test_a_large_answer_goes_where_a_small_one_would(server, monkeypatch):
    monkeypatch.setattr(reply, "LARGE", -1)
    ada = server.player("Ada")
    panel = await ada.say("solo")
    assert panel.private
    assert (
        await ada.press(next(b.custom_id for b in panel.buttons if ":space:" in b.custom_id))
    ).id == panel.id
    assert first_response(server)["type"] == DEFER and "Back" in panel.labels
    leaderboard = await ada.say("leaderboard")
    assert first_response(server)["type"] == THINK and not leaderboard.private and not ada.followups


async def test_a_large_public_answer_that_fails_is_explained_privately(server, monkeypatch):
    monkeypatch.setattr(reply, "LARGE", -1)
    server.env.inject_error("PATCH", "/webhooks/*", status=413, code=40005)
    result = await server.player("Ada").member.slash(server.channel, "rail leaderboard")
    (told,) = result.followups
    assert told.ephemeral and "did not take" in told.content and not server.posts()


async def test_after_an_answer_came_too_late_all_are_deferred_for_a_while(server):
    ada = server.player("Ada")
    server.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await ada.say("help")
    assert (await ada.say("help")).private and first_response(server)["type"] == THINK
    await ada.say("leaderboard")
    assert first_response(server)["type"] == THINK
    assert [post.id for post in server.posts()] == [ada.followups[0].id]
    await server.wait(seconds=reply.WARY_FOR + 1)
    await ada.say("help")
    assert first_response(server)["type"] == SEND


@pytest.mark.parametrize("listed", [True, False])
async def test_saying_that_a_hint_is_coming_never_risks_the_picture(server, monkeypatch, listed):
    ada = server.player("Ada")
    panel = await ada.say("solo")
    before, hint, finish_turn = (
        panel.message.attachments,
        panel.id_of("Hint"),
        server.bot.services.thinker.finish_turn,
    )
    if not listed:  # As Discord is reported to do with a picture that an embed shows.
        panel.stored.attachments, panel.stored.embeds = [], [{"image": {"url": before[0].url}}]

    async def slowly(*args, **kwargs):
        await asyncio.sleep(0.1)
        return await finish_turn(*args, **kwargs)

    monkeypatch.setattr(server.bot.services.thinker, "finish_turn", slowly)
    monkeypatch.setattr(reply, "DEFER_AFTER", 0.01)
    await ada.member.click(
        discord.utils.get(server.channel.history(viewer=ada.member), id=panel.id), custom_id=hint
    )
    first = first_response(server)
    if listed:
        assert first["type"] == UPDATE and "looking at your board" in first["data"]["content"]
        assert [int(kept["id"]) for kept in first["data"]["attachments"]] == [before[0].id]
    else:
        assert first["type"] == DEFER
        assert any("looking at your board" in str(request.json) for request in server.env.http_requests)
    assert panel.files and "Draw this for me" in panel.labels
    assert not any("looking at" in message.content for message in server.channel.history(viewer=ada.member))
