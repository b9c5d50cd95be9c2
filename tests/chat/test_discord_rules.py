"""What Discord's documents ask of threads, commands and people's text."""

import re

import discord
import pytest

from bot.chat.text import plain


def requests(server, method, ending):
    return [r.json for r in server.env.http_requests if r.method == method and r.path.endswith(ending)]


async def open_a_cup(server, name):
    """Returns its organiser and its post."""
    olga = server.player("Olga", manage_events=True)
    await olga.say("rail-cup new", name=name, pace="1h")
    post = server.posts()[-1]
    for player in ("Ada", "Ben"):
        await server.player(player).tap("Join", post)
    return olga, post


def refuse_threads(server):
    """The simulator cannot make an announcement thread."""
    server.env.inject_error("POST", "/channels/*/threads", status=400, code=160006, times=None)


@pytest.mark.parametrize(("kind", "thread_type"), [("text", 11), ("news", 10)])
async def test_a_table_asks_for_its_channels_type_of_thread(server, kind, thread_type):
    refuse_threads(server)
    channel = getattr(server.guild, f"create_{kind}_channel")("games")
    await server.player("Cy", channel=channel).say("new", thread=True)
    assert [body["type"] for body in requests(server, "POST", "/threads")] == [thread_type]


async def test_so_does_a_cup_whose_channel_has_become_an_announcement_channel(server):
    refuse_threads(server)
    olga, post = await open_a_cup(server, "Winter")
    server.bot.get_channel(server.channel.id)._type = discord.ChannelType.news.value
    await olga.tap("Start", post)
    assert [body["type"] for body in requests(server, "POST", "/threads")] == [10]


async def test_a_card_in_an_archived_thread_is_kept_current(server):
    parent = server.bot.get_channel(server.channel.id)
    await server.within(parent.create_thread(name="cards", type=discord.ChannelType.public_thread))
    (thread,) = server.channel.threads
    ada, eve = server.player("Ada", channel=thread), server.elsewhere("Eve")
    await ada.say("solo", variant="meteor")
    await ada.play_out()
    card = await ada.tap("Challenge on these dice", server.post("Results", thread))
    server.env.inject_error("PATCH", f"/channels/{thread.id}/messages/{card.id}", status=400, code=50083)
    await eve.say("solo", dice=re.search(r"dice:(\w{5}-\w{5})", card.text)[1])
    await eve.play_out(game=2)
    assert "Eve" in card.text
    assert requests(server, "PATCH", f"/channels/{thread.id}") == [{"archived": False}]


async def test_only_rail_itself_is_offered_outside_a_server(server):
    (commands,) = requests(server, "PUT", "/commands")
    contexts = {command["name"]: command["contexts"] for command in commands}
    assert contexts.pop("rail") == contexts.pop("railroad") == [0, 1]
    assert {"rail-admin", "rail-cup"} <= contexts.keys()
    assert contexts == {name: [0] for name in contexts}


@pytest.mark.parametrize(
    "link",
    [
        "discord.gg/x",
        "discord.com/invite/x",
        "DiscordApp.com/invite/x",
        "ptb.discord.com/invite/x",
        "discord.com:443/invite/x",
        "discord.com./invite/x",
        "discord.com\\invite/x",
        "discord.gift/x",
        "discord.new/x",
        "https://example.com",
    ],
)
def test_a_link_is_broken_but_reads_the_same(link):
    shown = plain(f"see {link}")
    assert not re.search(r"discord(app)?\.\w|://", shown, re.IGNORECASE)
    assert shown.replace("\u200b", "").replace("\\\\", "\\") == f"see {link}"


@pytest.mark.parametrize("text", ["J. R. R.", "AC/DC", "v1.2", "Mr.T and/or me"])
def test_other_text_is_left_alone(text):
    assert plain(text) == text


async def test_an_invite_in_a_name_or_title_is_a_link_in_no_message_or_thread_name(server):
    invite = "discord.com/invite/x"
    olga, post = await open_a_cup(server, invite)
    await olga.tap("Start", post)
    await olga.say("rail-cup start")
    await server.player("Cy").say("new", thread=True, title=invite)
    await server.player(invite).say("new", thread=True)
    await server.table(invite, "Di", title=invite)
    posts = [post for channel in (server.channel, *server.channel.threads) for post in server.posts(channel)]
    shown = [olga.last.text, *(post.text for post in posts), *(t.name for t in server.channel.threads)]
    assert [text for text in shown if invite in text] == []
    assert len([text for text in shown if invite in text.replace("\u200b", "")]) >= 6
