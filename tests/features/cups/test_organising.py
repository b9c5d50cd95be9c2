"""Signing up, the organiser's controls, and what goes wrong around a cup."""

import pytest

from bot.features.cups.values import Out, Phase
from tests.support.cup_buttons import tap_in_cup, withdraw
from tests.support.cup_club import Club
from tests.support.pseudo_language import PSEUDO


@pytest.fixture
def language():
    """So that these also find any sentence that is not marked for translation."""
    return PSEUDO


async def test_signing_up_and_who_may_organise(server):
    club = Club(server, 2)
    (ada, ben), olga = club.players, club.organiser
    assert "Cups" in (await olga.say("rail-cup join")).labels
    await ada.say("railroad")
    assert "for organisers" in (await ada.press("rail:cup-new")).text
    for options, why in (
        ({"name": " "}, "Give the cup a name"),
        ({"start": "when full"}, "starts at a time"),
    ):
        assert why in (await olga.say("rail-cup new", **{"name": "Cup"} | options)).text
    assert not server.posts()

    await club.open(start="in 2h")
    assert "2 players" in club.post.text and "Ada, Ben" in club.post.text
    assert "already in" in (await tap_in_cup(ada, "Join")).text
    assert "for organisers" in (await ada.tap("Start", club.post)).text
    for verb in ("next-stage", "pause", "resume", "ask-cancel", "cancel", "move", "ask-pace", "correct"):
        assert "for organisers" in (await ada.press(f"rail:cup-{verb}:1")).text
    stranger = server.elsewhere("Sam", manage_events=True)
    for command in ("join", "standings", "export", "cancel"):
        assert "no cup 1" in (await stranger.say(f"rail-cup {command}", cup=1)).text
    await ben.tap("Leave", club.post)
    assert "at least 2" in (await olga.say("rail-cup start")).text

    await tap_in_cup(ben, "Join")
    await olga.say("rail-cup extend", time="1h")
    await server.wait(hours=2, minutes=59)
    assert "Sign-ups are open" in club.post.text
    await server.wait(minutes=1)
    assert "round 1" in club.post.text
    assert server.pings(ada, club.thread_of(await server.game()))
    assert "sign-ups are closed" in (await olga.say("rail-cup join")).text
    assert "You are playing game 1" in (await ada.tap("My place", club.post)).text


async def test_a_cup_that_nobody_joins_is_called_off_and_a_server_has_only_five(server):
    olga = Club(server, 0).organiser
    for number in range(6):
        await olga.say("rail-cup new", name=f"@Ada *{number}*", start="in 1h")
    assert "which is the limit" in olga.last.text
    assert "could mean cup 5 or cup 4" in (await olga.say("rail-cup join")).text
    await olga.say("rail-cup join", cup=2)
    assert "You have left" in (await olga.say("rail-cup leave")).text and "*1" in olga.last.text
    await server.wait(hours=1)
    assert len(server.posts(containing="called off")) == 5 and "@Ada" not in server.posts()[0].text


async def test_a_knockout_is_seeded_by_rating(server):
    club = Club(server, 3)
    for player, mu in zip(club.players[1:], (20, 40), strict=True):
        row = server.guild.id, player.id, mu
        server.sql(
            "INSERT INTO members (guild_id, user_id, name, mu, sigma, games, wins) "
            "VALUES (?, ?, '', ?, 8, 9, 1)",
            *row,
        )
    await club.start(format="knockout")
    assert [entrant.name for entrant in (await club.cup()).starters] == ["Cy", "Ada", "Ben"]
    assert "**Cy** · bye" in club.post.text and "Ada v Ben" in club.post.text


@pytest.mark.slow
async def test_pausing_extending_and_cancelling_reach_every_table(server):
    club = await Club(server).start()
    olga, deadline = club.organiser, (await server.game()).deadline
    await olga.say("rail-cup extend", time="2h")
    assert {game.deadline for game in await club.tables()} == {deadline + 7200}
    await olga.say("rail-cup pause")
    await server.wait(days=2)
    await olga.say("rail-cup resume")
    await server.wait(hours=2, minutes=59)
    await olga.say("rail-cup pause")
    await server.wait(hours=2)
    await olga.say("rail-cup resume")
    assert {game.deadline - server.env.now().timestamp() // 1 for game in await club.tables()} == {3600}
    await olga.say("rail-cup pause")
    await club.finish_turns(*club.players)
    await server.wait(days=20)
    assert "paused" in club.post.text and {game.round for game in await club.tables()} == {1}
    await olga.say("rail-cup resume")
    assert {game.round for game in await club.tables()} == {2}
    await olga.confirm("rail-cup cancel", "Call it off")
    assert "cancelled" in club.post.text and not any(game.open for game in await club.tables())


@pytest.mark.slow
async def test_withdrawing_missing_a_game_and_being_forgotten(server):
    club = await Club(server, 5).start(stages=2)
    ada, ben, cy, di, ed = club.players  # Ada plays Cy, Ben plays Di, and Ed has the bye.
    assert "without a game" in (await ed.tap("Open my board", club.post)).text
    await withdraw(cy)
    assert "have withdrawn" in (await tap_in_cup(cy, "Join")).text
    await club.play_stage(ben)
    assert "Ada **2** · beat Cy" in club.post.text and "Di **0** · absent" in club.post.text
    await tap_in_cup(di, "Standings")
    assert "back in" in (await di.tap("Come back")).text
    await club.organiser.say("rail-cup start")
    assert sorted(len(game.seats) for game in await club.tables()) == [2, 2]

    for player in (ben, cy):
        await player.confirm("forget-me", "Forget me")
    await club.let_posts_catch_up()
    assert "Ben" not in club.post.text + club.post.alts[0] and "Former player" in club.post.text
    for (table,) in server.sql("SELECT name FROM sqlite_master WHERE type = 'table'"):
        kept = str(server.sql(f"SELECT * FROM {table}"))
        assert not any(trace in kept for trace in ("'Ben'", "'Cy'", str(ben.id), str(cy.id))), table
    await club.play_stage(ada, di, ed)
    assert (await club.cup()).champion


@pytest.mark.slow
async def test_rulings_and_the_champion_s_role(server):
    guild, above = server.guild, server.guild.create_role("Admins")  # Each new role is the lowest.
    club = Club(server, 2, manage_roles=True)
    (ada, ben), olga, helper = club.players, club.organiser, server.player("Hal", manage_events=True)
    role = guild.create_role("Champion")

    def holders():
        members = server.env.backend.get_guild(guild.id).members
        return [player for player in club.players if role.id in members[player.id].role_ids]

    for person, wanted in ((helper, role), (olga, above)):
        assert "could give yourself" in (await person.say("rail-cup new", name="Cup", role=wanted)).text
    await club.start(format="knockout", role=role)
    assert "has to be over first" in (await olga.say("rail-cup correct", player="ben", result="win")).text
    await club.play_stage(ada)
    assert holders() == [ada] and "They now have" in server.post("👑").text

    assert "could give that role" in (await helper.say("rail-cup correct", player="Ben", result="win")).text
    assert "no draws" in (await olga.say("rail-cup correct", player="Ben", result="draw")).text
    await olga.say("rail-cup correct", player=f"<@{ben.id}>", score=99)
    assert holders() == [ben] and "**Ben** wins" in server.post("👑").text
    assert "An organiser corrected 1 result" in club.post.text

    await server.within(server.bot.http.edit_role(guild.id, role.id, permissions="2"))
    await olga.confirm("rail-cup disqualify", "Disqualify", player="Ben")
    assert not holders() and "**Ada** wins" in server.post("👑").text
    assert "an organiser will have to" in server.post("👑").text


@pytest.mark.slow
async def test_an_organiser_who_plays_makes_no_rulings(server):
    club = Club(server, 3)
    club.players.append(olga := club.organiser)
    await club.start(format="knockout")
    for command, options in (("disqualify", {}), ("correct", {"result": "loss"})):
        assert (
            "an organiser who is not" in (await olga.say(f"rail-cup {command}", player="Ada", **options)).text
        )
    referee = server.player("Ria", manage_events=True)
    await referee.confirm("rail-cup disqualify", "Disqualify", player="Ada")
    assert (await club.cup()).entrants[1].out == Out.DISQUALIFIED and (await server.game()).seats[0].removed
    await club.play_stage(club.players[1])
    await referee.say("rail-cup correct", player="Cy", result="win")
    await server.wait(minutes=30)
    assert "Olga v Cy" in club.post.text
    assert "results stand" in (await referee.say("rail-cup correct", player="Ben", result="win")).text


@pytest.mark.slow
async def test_a_lost_thread_or_channel_stalls_nothing(server):
    club = await Club(server).start()
    await server.within(server.bot.http.delete_channel((await server.game()).channel_id))
    await server.tick()
    await server.tick()
    assert server.post("Game 1").labels == ["Open my board"] and not (await server.game()).trouble

    await server.within(server.bot.http.delete_channel(server.channel.id))
    await server.tick()
    await server.wait(hours=1)
    await server.tick()
    assert {game.round for game in await club.tables()} == {2} and (await server.game()).trouble
    new = server.guild.create_text_channel("cups")
    assert "in this channel" in (await club.organiser.inside(new).say("rail-cup move")).text
    assert "round 2" in server.post("🏆", new).text and server.posts(new, "Game 1")
    assert len({game.deadline for game in await club.tables()}) == 1


async def test_a_move_abandons_no_post_and_a_table_follows_once_its_channel_is_lost(server):
    club = await Club(server).open()
    server.env.inject_error("POST", "/channels/*/threads", status=403, code=50013)
    await club.organiser.say("rail-cup start")
    new = server.guild.create_text_channel("cups")
    await club.organiser.inside(new).say("rail-cup move")
    await club.finish_turns(*club.players)
    await server.wait(seconds=30)
    drawing = [post.text for channel in (server.channel, new) for post in server.posts(channel, "Drawing")]
    assert ["Round 2 of" in text for text in drawing] == [True, True]

    await server.within(server.bot.http.delete_channel(server.channel.id))
    await server.tick()
    await server.tick()
    assert len(server.posts(new, "Round 2 of")) == 2


async def test_with_no_threads_the_tables_share_the_channel_and_a_deleted_post_comes_back(server):
    club = await Club(server).open()
    server.env.inject_error("POST", "/channels/*/threads", status=403, code=50013)
    await club.organiser.say("rail-cup start")
    assert len(server.posts(containing="Round 1")) == 2
    await server.player("Mo", manage_messages=True).member.delete(club.post.message)
    await tap_in_cup(club.players[0], "Standings")
    await server.wait(seconds=30)
    assert "round 1" in club.post.text


@pytest.mark.slow
async def test_damage_stops_one_table_or_one_cup_and_no_more(server):
    club = await Club(server).start(stages=1)
    _ada, ben, _cy, di = club.players
    server.sql("UPDATE games SET rolls = 'junk' WHERE id = 1")
    await club.play_stage(ben, di)
    assert (await club.cup()).phase == Phase.FINISHED and (await club.cup()).champion in (2, 4)

    await club.organiser.say("rail-cup new", name="Winter 2", start="in 1h")
    server.sql("UPDATE cups SET format = 'junk' WHERE id = 2")
    await server.wait(hours=1)
    assert "cannot be loaded" in (await tap_in_cup(ben, "Join", cup=2)).text
    assert "is cancelled" in (await club.organiser.confirm("rail-cup cancel", "Call it off")).text


async def test_being_forgotten_does_not_undo_a_disqualification(server):
    club = await Club(server, 3).open()
    (ada, ben, _cy), olga = club.players, club.organiser
    await olga.confirm("rail-cup disqualify", "Disqualify", player="Ada")
    for player in (ada, ben):
        await player.confirm("forget-me", "Forget me")
    assert str(ada.id) not in str(server.sql("SELECT * FROM cup_entrants"))
    assert "were disqualified" in (await ada.tap("Join", club.post)).text
    assert "You are in" in (await ben.tap("Join", club.post)).text

    await olga.say("rail-cup new", name="Winter 2")
    assert "You are in" in (await tap_in_cup(ada, "Join", cup=2)).text
    await olga.say("rail-cup start", cup=1)
    assert server.sql("SELECT * FROM marks") == []
    assert "sign-ups are closed" in (await tap_in_cup(ada, "Join", cup=1)).text


@pytest.mark.slow
async def test_a_champion_who_is_forgotten_can_still_be_disqualified(server):
    club = await Club(server, 2).start()
    (ada, ben), olga = club.players, club.organiser
    ada.plays_well = True
    await club.play_stage(ada, ben)
    await ada.confirm("forget-me", "Forget me")
    offered = await olga.member.autocomplete(olga.channel, "rail-cup disqualify", "player", "")
    (key,) = {choice["value"] for choice in offered} - {str(ben.id)}
    done = await olga.confirm("rail-cup disqualify", "Disqualify", player=key)
    assert "**Ben** is the champion" in done.text


@pytest.mark.slow
async def test_a_deposed_champion_keeps_a_role_won_in_another_cup(server):
    club = Club(server, 2, manage_roles=True)
    (ada, _ben), olga, role = club.players, club.organiser, server.guild.create_role("Champion")
    await club.start(role=role)
    await club.play_stage(ada)
    await olga.say("rail-cup new", name="Winter 2", pace="1h", variant="lava", role=role)
    for player in club.players:
        await tap_in_cup(player, "Join", cup=2)
    await olga.say("rail-cup start", cup=2)
    club.cup_id = 2
    await club.play_stage(ada)
    await olga.say("rail-cup correct", cup=2, player="Ben", result="win")
    members = server.env.backend.get_guild(server.guild.id).members
    assert [role.id in members[player.id].role_ids for player in club.players] == [True, True]
