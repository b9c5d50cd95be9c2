"""Playing where the bot is not, since someone added it to their own account."""

import discord
import pytest
from discord import ChannelType

from tests.support.discord_side import deny, forget_server, syncs
from tests.support.user_installs import UserInstalls


@pytest.fixture
async def installs(server, monkeypatch):
    made = UserInstalls(server, monkeypatch, server.env.create_user("ada", global_name="Ada"))
    await server.restart()
    yield made
    assert not made.faults


def friends(server, installs, kind, **rules):
    guild, channel = installs.chat(kind, **rules)
    ada = server.player("Ada", guild=guild, channel=channel, user=installs.installer)
    return ada, server.player("Ben", guild=guild, channel=channel)


async def test_only_what_the_application_allows_is_registered_and_offered(server, installs):
    def offered():
        return {c["name"]: (c["integration_types"], c["contexts"]) for c in syncs(server)[-1]}

    ada, others = server.player("Ada"), offered()
    assert others.pop("rail") == others.pop("railroad") == ([0, 1], [0, 1, 2])
    assert all(types == [0] for types, _contexts in others.values())
    assert "integration_type=1" in (await ada.say("help")).text
    installs.allowed = False
    await server.restart()
    assert offered()["rail"] == ([0], [0, 1])
    assert "integration_type" not in (await ada.say("help")).text


async def test_a_solo_game_in_a_group_is_private_and_can_be_played_again(server, installs):
    ada, ben = friends(server, installs, ChannelType.group)
    assert (await ada.say("solo", variant="meteor", opponent="easy")).private
    await ada.tap_turn()
    await server.restart()
    await server.wait(days=2)
    await ada.play_out()
    assert "of 2" in ada.last.text
    assert "no game 1" in (await ben.press("rail:past:1", ada.last)).text.lower()
    results = await ada.tap("Show the results")
    assert "Easy" in results.text and results.private
    await ada.tap("Rematch")
    again = await server.game(2)
    assert (again.variant, len(again.seats), again.traits.posted) == ("meteor", 2, False)
    assert not server.posts(ada.channel)

    await ada.confirm("forget-me", "Forget me")
    assert not server.sql("SELECT id FROM games")


async def test_a_friend_with_nothing_installed_takes_up_a_challenge(server, installs):
    ada, ben = friends(server, installs, ChannelType.text)
    await ada.say("solo", variant="meteor")
    await ada.play_out()
    finished = ada.last
    card = await ada.tap("Challenge on these dice")
    assert not card.private and "Ada" in card.text
    await server.restart()
    await ben.tap("Play", card)
    await ben.play_out(game=2)
    assert "Ben" not in card.text
    await ada.tap("Refresh", card)
    assert "Ben" in card.text
    assert server.sql("SELECT DISTINCT guild_id FROM games") == [(None,)]

    muted, _ben = friends(server, installs, ChannelType.text, external_apps=False)
    assert "No challenge has that code" in (await muted.say("solo", dice="AAAAA-AAAAA")).text
    copy = await muted.press(finished.id_of("Challenge on these dice"))
    assert copy.private and "Use External Apps" in copy.text and "/rail solo dice:" in copy.text


async def test_the_daily_in_a_server_without_the_bot_stores_nothing_of_that_server(server, installs):
    ada, _ben = friends(server, installs, ChannelType.text)
    await ada.say("daily")
    await ada.play_out()
    finished = ada.last
    server.sql("UPDATE deals SET expert = 60")
    muted, _ben = friends(server, installs, ChannelType.text, external_apps=False)
    await muted.say("daily")
    assert "Use External Apps" in (await muted.tap("Share my card")).text
    assert not server.posts(muted.channel)
    assert not (await ada.tap("Share my card", finished)).private
    assert "1 game" in (await ada.say("stats")).text
    for command in ("new", "leaderboard"):
        assert "a server that has added me" in (await ada.say(command)).text
    assert server.sql("SELECT guild_id FROM games UNION SELECT guild_id FROM results") == [(None,)]
    assert not server.sql("SELECT guild_id FROM entries UNION SELECT guild_id FROM members")


async def test_the_tutorial_starts_in_a_friends_direct_messages(server, installs):
    ada, _ben = friends(server, installs, ChannelType.private)
    panel = await ada.say("tutorial")
    (step,) = (button for button in panel.buttons if button.style == discord.ButtonStyle.success)
    before = panel.files
    assert (await ada.press(step.custom_id)).files != before and ada.last.private


async def test_solo_is_posted_where_it_can_be_and_is_otherwise_private(server, installs, monkeypatch):
    ada, ben = server.player("Ada", user=installs.installer), server.player("Ben")
    await ada.say("solo")
    await ada.in_dm().say("solo")
    await deny(server, server.channel, attach_files=True)
    await ada.say("solo")
    assert "Attach Files" in (await ben.say("solo")).text
    forget_server(server, monkeypatch)
    await ben.say("solo")
    here = server.guild.id
    assert server.sql("SELECT kind, guild_id FROM games ORDER BY id") == [
        ("solo", here),
        ("private_solo", None),
        ("private_solo", here),
        ("private_solo", here),
    ]
