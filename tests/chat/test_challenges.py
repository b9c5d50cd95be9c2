"""Challenges, invitations and rematches."""

import discord
import pytest

from tests.support.forms import challenge_from_menu, pick
from tests.support.pseudo_language import in_pseudo_language


@pytest.fixture
def trio(server):
    return map(server.player, ("Ada", "Ben", "Cy"))


async def test_a_challenge_starts_when_its_opponent_accepts(server, trio):
    ada, ben, cy = trio
    server.restart_after_every_action = True
    assert "You have challenged" in (await ada.say("new", opponent=ben.member, variant="lava")).text
    (card,) = server.mentioning(ben)
    assert card.labels == ["Accept", "Decline", "Withdraw"] and "Lava" in card.text
    for label in ("Accept", "Decline"):
        assert "for someone else" in (await cy.tap(label, card)).text
        assert "You sent this challenge" in (await ada.tap(label, card)).text
    assert "for someone else" in (await cy.say("join")).text
    for command, options in (
        ("start", {}),
        ("computer", {"level": "easy"}),
        ("edit", {}),
    ):
        assert "is a challenge" in (await ada.say(f"host {command}", **options)).text
    accept = card.id_of("Accept")
    assert "round 1 of 6" in (await ben.tap("Accept", card)).text
    assert [seat.name for seat in (await server.game()).seats] == ["Ada", "Ben"]
    assert server.mentioning(ada) and "Accept" not in card.labels
    assert "already started" in (await cy.press(accept, card)).text


async def test_a_challenge_from_the_menu_can_be_accepted_by_direct_message(server, trio):
    ada, ben, _ = trio
    await ben.say("notify", where="dm")
    await challenge_from_menu(ada, ben)
    (call,) = server.posts(ben.user.dm_channel)
    assert "Ada challenges you" in call.text and "24 hours a round" in call.text
    assert "round 1 of 7" in (await ben.in_dm().tap("Accept", call)).text
    await server.wait(seconds=10)
    assert not server.posts(ben.user.dm_channel, "challenges you")


async def test_those_who_cannot_be_challenged(server, trio):
    ada, ben, cy = trio
    robot = server.env.create_user("robot", bot=True)
    shut = {ben.user: discord.PermissionOverwrite(view_channel=False)}
    hidden = ada.inside(server.guild.create_text_channel("hidden", overwrites=shut))
    assert "cannot challenge yourself" in (await challenge_from_menu(ada, ada)).text
    assert "A bot cannot" in (await ada.say("new", opponent=server.guild.add_member(robot))).text
    assert "cannot see this channel" in (await hidden.say("new", opponent=ben.member, thread=True)).text
    assert "cannot see this channel" in (await ada.say("new", opponent=server.elsewhere("Eve").user)).text
    assert "is for two" in (await ada.say("new", opponent=ben.member, seats=4)).text
    assert "refused" in (await cy.say("notify", challenges=False)).text
    assert "Cy takes no challenges" in (await ada.say("new", opponent=cy.member, thread=True)).text
    assert not server.sql("SELECT * FROM games") and not server.channel.threads
    await ada.say("new", opponent=ben.member)
    assert "yet to answer" in (await challenge_from_menu(ada, ben)).text
    assert (await challenge_from_menu(ben, ada)).id_of("Accept") == "rail:enter:1"


async def test_someone_who_declines_is_left_alone_for_a_day(server, trio):
    ada, ben, cy = trio
    await ada.say("new", opponent=ben.member)
    (card,) = server.mentioning(ben)
    await ben.tap("Decline", card)
    assert "challenge was declined" in card.text and "declined" in server.mentioning(ada)[0].text
    await server.restart()
    await server.wait(hours=23)
    for asker in (ada, cy):
        assert "not asked again" in (await challenge_from_menu(asker, ben)).text
    await cy.say("new", invite=True)
    assert "not pinged" in (await pick(cy, "Invite people", ben)).text and len(server.pings(ben)) == 1
    await cy.confirm("end", "End the game")
    await server.wait(hours=1)
    await challenge_from_menu(ada, ben)
    await ben.tap("Decline", *server.mentioning(ben))
    await ben.tap("Refuse all challenges")
    await server.wait(days=2)
    assert "takes no challenges" in (await challenge_from_menu(ada, ben)).text
    await ben.tap("Allow challenges now", await ben.say("notify"))
    assert "You have challenged" in (await challenge_from_menu(ada, ben)).text


async def test_a_challenge_is_withdrawn_expires_and_is_no_way_to_flood(server, trio):
    ada, ben, _ = trio
    await ada.say("new", opponent=ben.member, pace="5m")
    (card,) = server.mentioning(ben)
    await server.wait(minutes=61)
    assert "challenge expired" in card.text
    for _ in range(8):
        await challenge_from_menu(ada, ben)
        (card,) = server.mentioning(ben)
        await ada.tap("Withdraw", card)
    assert "challenge was withdrawn" in card.text
    assert "requests that ping others" in (await challenge_from_menu(ada, ben)).text


@in_pseudo_language
async def test_a_lobby_by_invitation(server, trio):
    ada, ben, cy = trio
    di, robot = server.player("Di"), server.guild.add_member(server.env.create_user("robot", bot=True))
    await ada.say("new")
    lobby = server.post("Players")
    assert "Only the host" in (await ben.tap("Edit", lobby)).text
    await ada.tap("Edit", lobby)
    await server.restart()
    assert "Not invited" in (await pick(ada, "Invite people", ben, di, robot)).text
    assert "By invitation only" in lobby.text and f"<@{ben.id}> and <@{di.id}>" in lobby.text
    assert "by invitation only" in (await cy.tap("Join", lobby)).text
    invitation = server.post("Ada invites you")
    await di.tap("Decline", invitation)
    await ben.tap("Join", invitation)
    assert "2 of 6" in lobby.text and "Invited" not in lobby.text
    await ben.tap("Leave", lobby)
    await ada.tap("Edit", lobby)
    await pick(ada, "Invite people")
    assert "by invitation only" in (await ben.tap("Join", lobby)).text
    await ada.tap("Open it to all")
    await cy.tap("Join", lobby)
    await ada.confirm("host remove", "Remove", player="Cy")
    assert (
        "cannot be invited back" in (await pick(ada, "Invite people", cy, on=await ada.say("host edit"))).text
    )


async def test_inviting_someone_again_and_again_is_limited(server, trio):
    ada, ben, _ = trio
    editor = await ada.say("new", invite=True)
    for _ in range(8):
        await pick(ada, "Invite people", ben, on=editor)
        await pick(ada, "Invite people", on=editor)
    assert "requests that ping others" in (await pick(ada, "Invite people", ben, on=editor)).text


@pytest.mark.slow
async def test_a_rematch_is_for_the_same_people_until_it_is_opened(server):
    ada, ben, di = await server.table("Ada", "Ben", "Di", variant="lava", title="Fridays")
    cy = server.player("Cy")
    await ada.play_out(ben, di)
    await ada.tap("Rematch", server.post("Results"))
    lobby = server.post("Players")
    assert "Fridays" in lobby.text and lobby.message.raw_mentions == [ben.id, di.id]
    assert "by invitation only" in (await cy.tap("Join", lobby)).text
    await di.press("rail:turn-down:2", lobby)
    assert f"declined by <@{di.id}>" in server.mentioning(ada)[-1].text
    await ben.tap("Join", lobby)
    await ada.tap("Open it to all", await ada.tap("Edit", lobby))
    await cy.tap("Join", lobby)
    assert "3 of 6" in lobby.text


async def test_being_forgotten_leaves_no_invitation_challenge_or_title(server, trio):
    ada, ben, cy = trio
    await ada.say("new", opponent=ben.member)
    await cy.say("new", invite=True)
    await pick(cy, "Invite people", ben)
    await ben.say("new", title="Chez Ben")
    await ada.say("join", game=3)
    await ben.say("notify", challenges=False)
    await ben.confirm("forget-me", "Forget me")
    await server.wait(minutes=10)
    for (table,) in server.sql("SELECT name FROM sqlite_master WHERE type = 'table'"):
        kept = str(server.sql(f"SELECT * FROM {table}"))
        assert str(ben.id) not in kept and "Ben" not in kept, table
    assert [(await server.game(id)).open for id in (1, 2, 3)] == [False, True, True]
    assert not server.posts(containing="Ben") and not server.posts(containing=str(ben.id))


async def test_a_rematch_of_two_is_accepted_or_declined_and_takes_no_third(server):
    ada, ben = await server.table("Ada", "Ben", variant="meteor")
    await ada.play_out(ben)
    await ada.tap("Rematch", server.post("Results"))
    card = server.post("challenges")
    assert card.labels == ["Accept", "Decline", "Withdraw"]
    assert "round 1 of 6" in (await ben.tap("Accept", card)).text
    assert "already started" in (await ada.press("rail:switch:2:latecomers:1")).text
    assert "already started" in (await server.player("Cy").say("join", game=2)).text
