"""Nobody gains from a host's control."""

import pytest

HOUR, DAY = 3600, 86400


def left(server, game):
    return game.deadline - server.env.now().timestamp()


async def test_a_shorter_pace_waits_for_everyone_and_a_longer_one_for_nobody(server):
    ada, ben, cy = await server.table("Ada", "Ben", "Cy")
    assert "I have asked Ben and Cy" in (await ada.say("host pace", pace="1m")).text
    asked = server.post("asks to shorten")
    assert asked.message.raw_mentions == [ben.id, cy.id]
    assert "other players who must agree" in (await ada.tap("Agree", asked)).text
    assert "no seat" in (await server.player("Di").tap("Agree", asked)).text
    for _ in range(2):
        assert "Waiting for Cy" in (await ben.tap("Agree", asked)).text
    await server.restart()
    assert (await server.game()).pace == DAY
    await cy.tap("Agree", asked)
    assert left(server, await server.game()) == 60
    await server.wait(seconds=5)
    assert not server.posts(containing="asks to") and server.post("Ada set the pace to 1 minute")
    await ada.say("host pace", pace="none")
    assert (await server.game()).deadline is None
    assert "I have asked" in (await ada.say("host pace", pace="14 days")).text, (
        "any clock is shorter than none"
    )


async def test_a_longer_pace_never_takes_back_time_that_was_given(server):
    ada, _ = await server.table("Ada", "Ben")
    await ada.say("host extend", time="3 days")
    await ada.say("host pace", pace="25 hours")
    assert left(server, await server.game()) == 4 * DAY


async def test_a_losing_host_cannot_end_the_game_alone_nor_nag(server):
    ada, ben = await server.table("Ada", "Ben")
    assert "agreement of Ben" in (await ada.say("end")).text
    end = ada.last.id_of("End the game")
    await ada.press(end)
    assert "have yet to answer" in (await ada.press(end)).text
    first = server.post("asks to end")
    agree = first.id_of("Agree")
    await ben.tap("Decline", first)
    assert server.post("Ben declined Ada's request to end") and "was declined" in (await ada.press(end)).text

    await ada.play_round(ben)
    await ada.press(end)
    assert "no longer open" in (await ben.press(agree, first)).text and (await server.game()).open
    await ben.say("status")
    await ben.tap("Agree")
    assert "Ada ended the game early" in server.post("Round 2 of").text and not (await server.game()).open
    assert "not finished a game" in (await ada.say("stats")).text


@pytest.mark.parametrize("change", ["round closes", "someone leaves"])
async def test_agreement_lapses_when_the_table_changes(server, change):
    ada, ben, cy = await server.table("Ada", "Ben", "Cy")
    await ada.confirm("end", "End the game")
    asked = server.post("asks to end")
    agree = asked.id_of("Agree")
    await ben.press(agree, asked)
    await (ada.play_round(ben, cy) if change == "round closes" else ben.confirm("leave", "Leave the game"))
    assert "no longer open" in (await cy.press(agree, asked)).text
    await server.wait(seconds=5)
    assert (await server.game()).open and not server.posts(containing="asks to")


async def test_a_moderator_decides_alone_only_without_a_seat(server):
    mo, ben = server.player("Mo", manage_guild=True), server.player("Ben")
    await ben.say("new")
    await mo.say("join")
    await ben.say("host start")
    assert "I have asked Ben" in (await mo.confirm("end", "End the game")).text
    await mo.confirm("leave", "Leave the game")
    assert "You had a seat" in (await mo.confirm("end", "End the game")).text
    await server.player("Jo", manage_messages=True).say("host pace", pace="1h")
    assert (await server.game()).pace == HOUR


async def test_two_losers_cannot_vote_the_leader_out(server):
    ada, ben, _ = await server.table("Ada", "Ben", "Cy")
    assert "Remove **Cy** from **Game 1" in (await ada.say("host remove", player="cy")).text
    assert not server.posts(containing="asks to")
    await ada.tap("Remove")
    await ben.tap("Agree", server.post("asks to remove Cy"))
    assert len((await server.game()).people) == 3


async def test_a_computer_that_leads_cannot_be_removed_alone(server):
    ada, ben = server.player("Ada"), server.player("Ben")
    await ada.say("new")
    await ben.say("join")
    await ada.say("host computer", level="easy")
    await ada.say("host start")
    assert "I have asked Ben" in (await ada.confirm("host remove", "Remove", player="easy computer")).text


async def test_someone_who_missed_the_last_round_is_removed_at_once_unless_they_are_back(server):
    ada, ben, cy = await server.table("Ada", "Ben", "Cy", variant="meteor")
    await ada.type_turn()
    await server.wait(days=1)
    await ben.say("board")
    assert "I have asked" in (await ada.confirm("host remove", "Remove", player="Ben")).text
    assert "You removed Cy from game 1" in (await ada.confirm("host remove", "Remove", player="Cy")).text
    assert server.post("**Game 1:** Ada removed Cy").message.raw_mentions == [cy.id]
    assert "(removed)" in server.post("Round 2 of").text
    for command in ("board", "done", "leave"):
        assert "You were removed from game 1" in (await cy.say(command, game=1)).text
    await ada.play_out(ben)
    results = server.post("Results")
    assert "removed, so forfeits" in results.text and "left" not in results.text
    assert "removed" in (await cy.say("history")).text

    assert "You were removed" in (await cy.tap("Rematch", results)).text
    await ada.tap("Rematch", results)
    assert server.post("Game 2 ·").message.raw_mentions == [ben.id]
    assert "You were removed" in (await cy.say("join")).text


async def test_removal_from_a_lobby_holds_and_its_button_means_one_person(server):
    ada, ben, cy = map(server.player, ("Ada", "Ben", "Cy"))
    await ada.say("new")
    await ben.say("join")
    await ada.say("host remove", player="Ben")
    remove = ada.last.id_of("Remove")
    await ada.press(remove)
    await cy.say("join")
    assert "no longer in game 1" in (await ada.press(remove)).text
    assert "You were removed" in (await ben.tap("Join", server.post("Players"))).text
    assert [seat.name for seat in (await server.game()).seats] == ["Ada", "Cy"]


async def test_a_pause_cannot_be_used_to_catch_someone_out(server):
    ada, ben = await server.table("Ada", "Ben")
    await server.wait(hours=23, minutes=59)
    await ada.say("host pause")
    await server.wait(days=2)
    before = len(server.pings(ben))
    await ada.say("host resume")
    await server.tick()
    assert left(server, await server.game()) == 6 * HOUR and len(server.pings(ben)) == before + 1


@pytest.mark.parametrize("stalling", [("pace", {"pace": "none"}), ("pause", {}), ("extend", {"time": "14d"})])
async def test_any_player_can_put_a_last_clock_on_a_stalled_round(server, stalling):
    ada, ben = await server.table("Ada", "Ben")
    await ada.say(f"host {stalling[0]}", **stalling[1])
    await ben.type_turn()
    await server.wait(days=6, hours=23)
    assert "has not stalled" in (await ben.say("host clock")).text
    await server.wait(hours=1)
    assert "Start a 3-day clock" in server.post("Round 1 of").labels
    assert "Start a 3-day clock" in (await ben.say("board")).labels
    assert "no seat" in (await server.player("Cy").say("host clock")).text
    await ben.tap("Start a 3-day clock", server.post("has been open for 7 days"))
    assert server.post("**Game 1:** Ben started this round's last clock").message.raw_mentions == [ada.id]

    assert "last clock" in (await ada.say("host pause")).text
    assert "last clock" in (await ada.say("host extend", time="1d")).text
    await ada.say("host pace", pace="none")
    assert left(server, await server.game()) == 3 * DAY
    await server.wait(days=3)
    game = await server.game()
    assert (game.round, game.deadline) == (2, None)


async def test_hosting_passes_on_from_someone_who_is_away(server):
    _, ben = await server.table("Ada", "Ben")
    for _ in range(3):
        await ben.type_turn()
        await server.wait(days=1)
    assert server.post("Ben is now the host")
    assert "is ended" in (await ben.confirm("end", "End the game")).text


@pytest.mark.parametrize("started", [False, True])
async def test_hosting_passes_on_from_someone_who_has_left_the_server(server, started):
    ada, ben = server.player("Ada"), server.player("Ben")
    await ada.say("new", pace="none")
    await ben.say("join")
    if started:
        await ada.say("host start")
    assert "Only the host" in (await ben.say("host pace", pace="none")).text
    server.guild.remove_member(ada.member)
    assert "now has no clock" in (await ben.say("host pace", pace="none")).text
    assert (await server.game()).host_id == ben.id


async def test_resuming_a_live_game_days_later_gives_the_others_time_to_come_back(server):
    ada, ben = await server.table("Ada", "Ben", pace="5m")
    await ada.play_rounds(4, ben)
    await ada.say("host pause")
    await server.wait(days=2)
    await ada.say("host resume")
    assert server.post("**Game 1:** Ada resumed").message.raw_mentions == [ben.id]
    await ada.type_turn()
    await server.wait(minutes=5)
    await ada.type_turn()
    await server.wait(hours=8)
    assert (await server.game()).round == 6
    assert "I have asked Ben" in (await ada.confirm("host remove", "Remove", player="Ben")).text
    await ben.type_turn()
    assert left(server, await server.game()) == 8 * HOUR - 300, "now it is Ada who may be asleep"


async def test_extending_a_live_round_into_the_night_catches_nobody_out(server):
    ada, ben = await server.table("Ada", "Ben", pace="5m")
    await ada.say("host extend", time="10h")
    await ben.type_turn()
    await server.wait(hours=10, minutes=5)
    await ada.type_turn()
    assert left(server, await server.game()) == 10 * HOUR
    await ben.type_turn()
    assert left(server, await server.game()) == 300


async def test_being_first_to_wake_a_game_wins_nothing(server):
    ada, ben = await server.table("Ada", "Ben")
    await ada.play_rounds(4, ben)
    for _ in range(2):
        await server.wait(days=1)
    await ben.say("board")
    assert server.post("**Game 1:** Ben came back").message.raw_mentions == [ada.id]
    assert "I have asked Ada" in (await ben.confirm("end", "End the game")).text
    assert "I have asked Ada" in (await ben.confirm("host remove", "Remove", player="Ada")).text


@pytest.mark.parametrize("sign", ["a stale tap", "declining"])
async def test_any_sign_of_a_player_means_that_they_are_back(server, sign):
    ada, ben = await server.table("Ada", "Ben")
    old = (await ben.say("board")).id_of("B1")
    for _ in range(2):
        await ada.type_turn()
        await server.wait(days=1)
    await ada.confirm("end", "End the game")
    await (ben.press(old) if sign == "a stale tap" else ben.tap("Decline", server.post("asks to end")))
    assert "I have asked Ben" in (await ada.confirm("host remove", "Remove", player="Ben")).text


async def test_the_last_person_cannot_remove_the_computer_that_is_beating_them(server):
    ada, ben = server.player("Ada"), server.player("Ben")
    await ada.say("new")
    await ben.say("join")
    await ada.say("host computer", level="easy")
    await ada.say("host start")
    await ben.confirm("leave", "Leave the game")
    assert "keeps its seat" in (await ada.confirm("host remove", "Remove", player="easy computer")).text


async def test_a_losing_moderator_gains_nothing_by_being_forgotten(server):
    mo, ben = server.player("Mo", manage_guild=True), server.player("Ben")
    await mo.say("new")
    await ben.say("join")
    await mo.say("host start")
    await mo.play_rounds(3, ben)
    await mo.confirm("forget-me", "Forget me")
    await mo.confirm("host remove", "Remove", player="Ben")
    assert "1 win in 1" in (await ben.say("leaderboard")).text
