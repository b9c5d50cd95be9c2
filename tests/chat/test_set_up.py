"""A server's welcome, its Set up card, and the home card that a whole channel sees."""

import discord
import pytest

from bot.demo.fixes import announce_joining
from bot.host import preferences
from bot.model.numbers import HOUR
from tests.support.forms import pick


@pytest.fixture(autouse=True)
async def welcomed(server):
    announce_joining(server.env, server.guild.id)
    await server.env.settle()


@pytest.fixture
def admin(server):
    return server.player("Mo", manage_guild=True)


def closed_channel(guild, name, **denied):
    return guild.create_text_channel(
        name, overwrites={guild.default_role: discord.PermissionOverwrite(**denied)}
    )


async def stored(server):
    return await preferences.server(server.games, server.guild.id)


async def test_a_new_server_is_welcomed_once(server):
    await server.restart()
    (welcome,) = server.posts()
    assert welcome.labels == ["Play", "Set up"]
    ada = server.player("Ada")
    assert "Play someone" in (await ada.tap("Play", welcome)).labels
    assert "for admins" in (await ada.tap("Set up", welcome)).text


async def test_the_welcome_keeps_out_of_channels_that_are_not_for_talk(server):
    guild = server.env.create_guild("Neu", preferred_locale="de")
    rules, general = closed_channel(guild, "rules", send_messages=False), guild.create_text_channel("general")
    silent = server.env.create_guild("Silent")
    closed = closed_channel(silent, "all", view_channel=False)
    for each in (guild, silent):
        announce_joining(server.env, each.id)
    await server.env.settle()
    assert not server.posts(rules) + server.posts(closed)
    assert server.posts(general)[0].labels == ["Spielen", "Einrichten"]


async def test_an_admin_sets_everything_from_the_welcome(server, admin):
    games, club = (
        server.guild.create_text_channel("games"),
        server.guild.create_role("Club", mentionable=True),
    )
    await admin.tap("Set up", server.posts()[0])
    await pick(admin, "Channels for games", games, server.channel)
    await pick(admin, "Channel for the daily's post", games)
    await pick(admin, "Time for each round", str(HOUR))
    await pick(admin, "Roles that a lobby may ping", club)
    assert "Français" in (await pick(admin, "Language", "fr")).text
    settings = await stored(server)
    assert settings.channels == (games.id, server.channel.id)
    assert settings.daily_channel_id == games.id
    assert settings.pace == HOUR
    assert [role.id for role in settings.roles] == [club.id]

    await admin.say("rail-admin show")
    for select in ("Channels for games", "Channel for the daily's post", "Roles that a lobby may ping"):
        assert admin.last.select(select).default_values
        await pick(admin, select)
    settings = await stored(server)
    assert (settings.channels, settings.daily_channel_id, settings.roles) == ((), None, ())


async def test_a_pick_that_cannot_work_is_explained_on_the_card(server, admin):
    closed, shy = closed_channel(server.guild, "closed", send_messages=False), server.guild.default_role
    await admin.say("rail-admin show")
    assert "Send Messages" in (await pick(admin, "Channel for the daily's post", closed)).text
    assert "never ping everyone" in (await pick(admin, "Roles that a lobby may ping", shy)).text
    assert "lack the permissions" in (await pick(admin, "Channels for games", closed)).text
    settings = await stored(server)
    assert (settings.daily_channel_id, settings.roles) == (None, ())


async def test_channels_that_the_select_cannot_show_are_kept(server, admin):
    channels = [server.guild.create_text_channel(f"games-{number}") for number in range(27)]
    ids = tuple(channel.id for channel in channels)
    await preferences.change_server(
        server.games, server.guild.id, lambda each: setattr(each, "channels", ids)
    )
    await admin.say("rail-admin show")
    await pick(admin, "Channels for games", channels[0])
    assert (await stored(server)).channels == (ids[0], *ids[25:])


@pytest.mark.parametrize(
    "verb", ["set-up", "set-channels", "set-daily", "set-roles", "set-language", "post-card"]
)
async def test_a_member_cannot_use_an_admins_controls(server, verb):
    ada = server.player("Ada")
    await ada.say("railroad")
    assert "for admins" in (await ada.press(f"rail:{verb}")).text


async def test_the_card_counts_each_of_this_weeks_players_once(server, admin):
    ada, ben = await server.table("Ada", "Ben")
    await ada.say("solo")
    await ben.type_turn()
    await server.player("Cy").say("new")
    await server.elsewhere("Di").say("solo")
    assert "**2 people** played" in (await admin.say("rail-admin show")).text
    await server.wait(days=8)
    assert "**0 people** played" in (await admin.say("rail-admin show")).text


async def test_the_pinned_card_answers_each_person_privately_and_never_changes(server, admin):
    await admin.say("railroad")
    card = await admin.tap("Post this card")
    before, ada = (card.text, card.labels), server.player("Ada")
    assert not card.private
    for label in card.labels:
        assert (await ada.tap(label, card)).private, label
    assert (card.text, card.labels) == before
    assert (await admin.say("rail-admin card")).labels == card.labels


async def mention(server, player):
    await player.member.send(player.channel, f"hello <@{server.bot.user.id}>")
    return len([post for post in server.posts(player.channel) if "Play someone" in post.labels])


async def test_a_mention_brings_the_card_but_cannot_flood(server):
    ada, ben = server.player("Ada"), server.player("Ben")
    await ada.member.send(server.channel, "hello")
    await ada.member.send(server.channel, "thanks", reply_to=server.posts()[0].message)
    assert not [post for post in server.posts() if "Play someone" in post.labels]
    assert await mention(server, ada) == 1
    assert await mention(server, ben) == 1
    channels = [server.guild.create_text_channel(f"chat-{number}") for number in range(9)]
    assert sum([await mention(server, ada.inside(channel)) for channel in channels]) == 7
    await server.wait(minutes=2)
    assert await mention(server, ben) == 2


async def test_a_mention_heeds_bars_and_the_servers_channels(server, admin):
    ada, ben, other = server.player("Ada"), server.player("Ben"), server.guild.create_text_channel("other")
    await admin.say("rail-admin bar", player=ada.member)
    await admin.say("rail-admin channels", action="add")
    assert await mention(server, ada) == 0
    assert await mention(server, ben.inside(other)) == 0


def test_the_bot_asks_for_no_privileged_intent(server):
    assert {name for name, wanted in server.bot.intents if wanted} == {"guilds", "guild_messages"}
