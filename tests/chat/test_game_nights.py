"""Editing a lobby, starting by itself, pinging a role, and finding a table."""

import discord
import pytest

from tests.support.forms import edit, open_form, pick, prefilled, submit
from tests.support.pseudo_language import in_pseudo_language


async def gathered(server, *names, **options):
    host, *guests = players = [*map(server.player, names)]
    await host.say("new", **options)
    lobby = server.post("Players")
    for guest in guests:
        await guest.tap("Join", lobby)
    return lobby, *players


async def test_a_lobby_is_edited_in_place_and_a_slip_loses_nothing_else(server):
    lobby, ada, ben = await gathered(server, "Ada", "Ben", seats=2)
    cy = server.player("Cy")
    assert "host can add more" in (await cy.say("join")).text
    form = await open_form(ada, "Title, variant, seats, pace, start…", await ada.tap("Edit", lobby))
    assert prefilled(form) == {
        "title": "",
        "seats": "2",
        "variant": ["base"],
        "pace": "24 hours",
        "start": "",
    }
    await server.restart()
    answer = await submit(
        ada, form, title="**Eve** @everyone", seats=" 7", pace="2 d", start="1 Jan 2020 8pm UTC"
    )
    assert "in the past" in answer.text and "The rest is saved" in answer.text
    assert (
        "2 of 7" in lobby.text and "2 days a round" in lobby.text and "\\*\\*Eve\\*\\* @\u200b" in lobby.text
    )
    await ben.tap("I am still in", server.post("Are you still in?"))
    await cy.tap("Join", lobby)
    for seats, why in (("2", "3 seats are taken"), ("31", "from 1 to 30"), ("²x", "from 1 to 30")):
        assert why in (await edit(ada, seats=seats)).text
    assert "round 1 of 7" in (await ada.tap("Start", lobby)).text


async def test_a_form_opens_even_while_answers_are_being_deferred(server):
    _, ada = await gathered(server, "Ada")
    editor = await ada.say("host edit")
    server.bot.services.defer_until = float("inf")
    assert "1 of 9" in (await submit(ada, await open_form(ada, editor.labels[0]), seats="9")).text


@in_pseudo_language
async def test_nobody_plays_a_changed_game_without_accepting_it(server):
    lobby, ada, ben, cy = await gathered(server, "Ada", "Ben", "Cy")
    assert "I have asked Ben and Cy" in (await edit(ada, variant="lava")).text
    first = server.post("Are you still in?")
    stale = first.id_of("I am still in")
    assert first.message.raw_mentions == [ben.id, cy.id] and "Lava" in first.text
    await edit(ada, pace="3m")
    again = await ben.press(stale, first)
    assert "changed again" in again.text and "3 minutes a round" in again.text
    assert "Ben and Cy have yet to accept" in (await ada.tap("Start", lobby)).text
    await ben.tap("I am still in")
    assert lobby.text.count("yet to accept") == 1
    await server.restart()
    await ada.tap("Start", lobby)
    await ada.tap("Start without them")
    assert [seat.name for seat in (await server.game()).seats] == ["Ada", "Ben"]
    assert "round 1 of 6" in (await cy.tap("Join", server.post("started without you"))).text


async def test_a_change_that_is_taken_back_needs_no_answer_and_changes_are_limited(server):
    lobby, ada, _ben = await gathered(server, "Ada", "Ben")
    for _ in range(8):
        await edit(ada, variant="lava")
        await edit(ada, variant="base")
    assert "requests that ping others" in (await edit(ada, pace="5m")).text
    assert "round 1 of 7" in (await ada.tap("Start", lobby)).text


async def test_a_lobby_starts_when_full_once_all_have_accepted(server):
    lobby, ada, ben = await gathered(server, "Ada", "Ben", seats=3, start="when full")
    await edit(ada, pace="1h")
    await server.player("Cy").tap("Join", lobby)
    assert not (await server.game()).round
    assert "round 1 of 7" in (await ben.tap("I am still in", server.post("Are you still in?"))).text
    await ada.say("new", seats=2, start="Full")
    assert "Game 2 has started" in (await ada.say("host computer", level="easy")).text


async def test_a_lobby_starts_at_its_time_whatever_restarts_come_between(server):
    lobby, ada, ben = await gathered(server, "Ada", "Ben", start="in 5 days", pace="5m")
    assert f"<t:{(await server.game()).options.start.at}:f>" in lobby.text
    assert "must first ask Ben" in (await ada.tap("Start", lobby)).text
    await server.wait(days=4, hours=23, minutes=59)
    await server.restart(seconds=40)
    await server.tick()
    assert not (await server.game()).round
    await server.wait(seconds=20)
    assert server.post("Round 1 of 7").message.raw_mentions == [ada.id, ben.id]


async def test_starting_sooner_asks_the_guests(server):
    lobby, ada, ben = await gathered(server, "Ada", "Ben", start="2 hours")
    await ada.tap("Ask them", await ada.tap("Start", lobby))
    await ben.tap("I am still in", server.post("Are you still in?"))
    assert "round 1 of 7" in (await ada.tap("Start", lobby)).text


@pytest.mark.parametrize(
    ("guests", "outage", "why"), [((), 0, "Nobody was ready"), (("Ben",), 3, "I was down")]
)
async def test_a_start_that_cannot_be_kept_is_left_to_the_host(server, guests, outage, why):
    lobby, ada, *_ = await gathered(server, "Ada", *guests, start="in 1h", pace="5m")
    await server.tick()
    await server.restart(hours=outage)
    await server.wait(hours=1)
    assert server.post(why).message.raw_mentions == [ada.id] and "The host presses Start" in lobby.text
    assert len(server.posts(containing="Are you still in?")) == len(guests)


async def test_a_time_of_day_is_in_the_hosts_zone(server):
    ada = server.player("Ada")
    assert "your time zone" in (await ada.say("new", start="8pm", thread=True)).text
    assert "in the past" in (await ada.say("new", start="2020-01-01 20:00 UTC")).text
    assert not server.channel.threads and not server.posts()
    await ada.say("notify", timezone="Tokyo")
    (suggested, *_) = await ada.suggestions("new", "start", "tomorrow 8pm")
    assert suggested.endswith("20:00 Asia/Tokyo")
    await ada.say("new", start=suggested)
    assert (await server.game()).options.start.at % 86400 == 11 * 3600


async def test_only_an_allowed_role_is_pinged_and_not_often(server):
    ada, mo = server.player("Ada"), server.player("Mo", manage_guild=True)
    club, quiet = server.guild.create_role("Club", mentionable=True), server.guild.create_role("Quiet")
    assert "does not let a lobby ping" in (await ada.say("new", ping=club, thread=True)).text
    assert (
        "never ping everyone"
        in (await mo.say("rail-admin roles", action="add", role=server.guild.default_role)).text
    )
    assert "Name the role" in (await mo.say("rail-admin roles", action="add")).text
    assert club.mention in (await mo.say("rail-admin roles", action="add", role=club)).text
    assert "does not let a lobby ping" in (await ada.say("new", ping=quiet)).text
    await ada.say("new", ping=club)
    assert "You have a seat" in (await mo.tap("Join", server.post(club.mention))).text
    await server.restart()
    assert "Try again in 30 minutes" in (await mo.say("new", ping=club)).text
    await server.wait(minutes=30)
    await mo.tap("Edit", await mo.say("new"))
    assert not (await pick(mo, "Ping a role", str(club.id))).selects[1:]
    sent = [r.json for r in server.env.http_requests if r.method == "POST" and r.path.endswith("/messages")]
    pinged = [message["allowed_mentions"].get("roles") for message in sent]
    assert [*filter(None, pinged)] == [[club.id]] * 2 and not server.channel.threads
    await mo.say("rail-admin roles", action="remove", role=club)
    await server.wait(minutes=30)
    assert "does not let a lobby ping" in (await ada.say("new", ping=club)).text


async def test_a_thread_takes_the_title(server):
    ada = server.player("Ada")
    await ada.say("new", thread=True, title="Friday  night")
    (thread,) = server.channel.threads
    assert thread.name == "Friday night"
    await edit(ada, title="Saturday @here")
    assert thread.name == "Saturday @\u200bhere"
    await ada.inside(thread).say("new", title="Another")
    await edit(ada.inside(thread), game=2, title="Not its thread")
    server.env.inject_error("PATCH", f"/channels/{thread.id}", status=403, code=50013)
    await edit(ada, title="Sunday")
    assert "keeps its name" in ada.followups[0].text and server.post("Sunday", thread)
    assert thread.name == "Saturday @\u200bhere"


async def test_join_lists_the_lobbies_that_one_can_see_and_join(server):
    ada, ben, cy = map(server.player, ("Ada", "Ben", "Cy"))
    shut = {ben.user: discord.PermissionOverwrite(view_channel=False)}
    hidden = ada.inside(server.guild.create_text_channel("hidden", overwrites=shut))
    hall = ada.inside(server.guild.create_text_channel("hall"))
    await hidden.say("new")
    await hidden.say("new", thread=True)
    await hall.say("new", invite=True)
    await hall.say("new", seats=1)
    await hall.say("new", opponent=cy.member)
    await server.elsewhere("Eve").say("new")
    assert "No lobby that you can join" in (await ben.say("join")).text
    await hall.say("new", title="Open house")
    await hall.say("new", thread=True)
    listed = await ben.say("join")
    assert listed.labels == ["Join game 8", "Join game 7"] and "Open house" in listed.text
    assert [*(await ben.suggestions("join", "game")).values()] == [8, 7]
    assert "There is no game 1" in (await ben.press("rail:enter:1", listed)).text
    await server.restart()
    assert hall.channel.mention in (await ben.tap("Join game 7", listed)).text
    assert (await cy.say("join")).labels == [f"Join game {id}" for id in (8, 7, 5, 2, 1)]


async def test_the_host_hears_of_joins_but_not_of_each_in_a_crowd(server):
    lobby, ada, ben = await gathered(server, "Ada", "Ben")
    await server.wait(minutes=1)
    assert ["Ben has joined. 2 of 6" in ping.text for ping in server.mentioning(ada)] == [True]
    for _ in range(3):
        await ben.tap("Leave", lobby)
        await ben.tap("Join", lobby)
    await server.player("Cy").tap("Join", lobby)
    await server.restart()
    await server.wait(minutes=5)
    await server.wait(minutes=5)
    assert ["Cy and Ben have joined" in ping.text for ping in server.mentioning(ada)] == [True]
    sent = [r.json for r in server.env.http_requests if r.method == "POST" and r.path.endswith("/messages")]
    assert sum(ada.id in message["allowed_mentions"].get("users", ()) for message in sent) == 2
    await server.player("Di").tap("Join", lobby)
    assert "Di" in server.mentioning(ada)[-1].text


async def test_a_gathering_keeps_its_pings_true_and_clears_them_as_it_starts(server):
    mo, club = server.player("Mo", manage_guild=True), server.guild.create_role("Club", mentionable=True)
    await mo.say("rail-admin roles", action="add", role=club)
    lobby, ada, ben = await gathered(server, "Ada", "Ben", ping=club, title="Fridays")
    await server.wait(minutes=1)
    await edit(ada, title="Sundays", seats="7", variant="lava")
    assert "Sundays" in server.post(club.mention).text and server.post("2 of 7 seats")
    await ben.tap("I am still in", server.post("Are you still in?"))
    await ada.tap("Start", server.post("has joined"))
    await server.wait(seconds=10)
    assert [post.id for post in server.posts()] == [lobby.id, server.post("Round 1 of 6").id]
    assert "Sundays" in lobby.text and not lobby.labels
