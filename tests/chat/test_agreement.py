"""A table in play has no host: every player has the same controls, and the weighty ones take everyone."""

import pytest

from tests.support.forms import open_form, pick, submit
from tests.support.pseudo_language import in_pseudo_language

HOUR, DAY = 3600, 86400
CONTROLS = ["More time", "Pause", "Pace", "End"]


async def left(server, game=1):
    return (await server.game(game)).deadline - server.env.now().timestamp()


async def test_every_player_has_the_same_buttons_and_a_moderator_can_remove(server):
    ada, ben = await server.table("Ada", "Ben")
    post = server.post("Round 1 of")
    assert (await server.game()).host_id is None
    for player in (ada, ben):
        assert (await player.say("status")).labels == ["Open my board", *CONTROLS, "Leave"]
        assert (await player.tap("Table", post)).labels == ["Open my board", *CONTROLS, "Leave"]
        assert player.last.private
    mo = server.player("Mo", manage_messages=True)
    assert (await mo.say("status")).labels == [*CONTROLS, "Remove"]
    assert not {*(await server.player("Cy").say("status")).labels} & {*CONTROLS, "Leave", "Remove"}


@pytest.mark.slow
@pytest.mark.parametrize(("label", "pace"), [("3 minutes", 180), ("3 days", 3 * DAY)])
@in_pseudo_language
async def test_any_pace_waits_for_everyone(server, label, pace):
    ada, ben, cy = await server.table("Ada", "Ben", "Cy")
    assert "Waiting for Ada and Cy" in (await ben.at_the_table("Pace", label)).text
    asked = server.post(f"Ben asks for {label} a round")
    assert asked.message.raw_mentions == [ada.id, cy.id]
    assert "other players who must agree" in (await ben.tap("Agree", asked)).text
    assert "no seat" in (await server.player("Di").tap("Agree", asked)).text
    for _ in range(2):
        assert "Waiting for Cy" in (await ada.tap("Agree", asked)).text
    await server.restart()
    assert (await server.game()).pace == DAY
    await cy.tap("Agree", asked)
    assert await left(server) == pace
    await server.wait(seconds=5)
    assert not server.posts(containing="asks for")
    assert server.post("**Game 1:** The pace was set").message.raw_mentions == [ada.id, ben.id]


async def test_a_typed_pause_lasts_through_rounds_until_a_pace_cuts_it_short(server):
    ada, ben = await server.table("Ada", "Ben", pace="5m")
    await ada.at_the_table("Pause")
    await submit(ada, await open_form(ada, "Until…"), until="2 days")
    await ben.at_the_table("Agree")
    assert await left(server) == 2 * DAY + 300
    await ada.play_round(ben)
    assert await left(server) == 2 * DAY + 300
    await ben.at_the_table("Pace")
    await submit(ben, await open_form(ben, "Other…"), pace="7m")
    await ada.at_the_table("Agree")
    assert await left(server) == 420


async def test_more_time_adds_the_pace_three_times_and_a_doubled_tap_once(server):
    ada, ben = await server.table("Ada", "Ben", pace="1h")
    first = (await ben.say("status")).id_of("More time")
    await ben.press(first)
    assert "added nothing" in (await ben.press(first)).text
    for _ in range(2):
        await ben.tap("More time")
    assert "More time" not in ben.last.labels
    assert "used all your More time" in (await ben.press("rail:extend:1:3")).text
    assert await left(server) == 4 * HOUR
    assert "Ben gave the round 3 hours more" in server.post("Round 1 of").text
    await ada.at_the_table("More time")
    assert await left(server) == 5 * HOUR


async def test_someone_who_was_declined_proposes_nothing_more_in_that_round(server):
    ada, ben = await server.table("Ada", "Ben")
    assert "agreement of Ben" in (await ada.say("end")).text
    end = ada.last.id_of("End the game")
    await ada.press(end)
    assert "waiting for answers" in (await ada.press(end)).text
    first = server.post("asks to end")
    agree = first.id_of("Agree")
    await ben.tap("Decline", first)
    assert server.post("Ben declined Ada's request")
    await ben.at_the_table("Pause", "1 hour", "Withdraw")
    assert "was declined" in (await ada.press(end)).text
    assert "was declined" in (await ada.at_the_table("Pause", "1 hour")).text

    await ada.play_round(ben)
    await ada.press(end)
    assert "no longer open" in (await ben.press(agree, first)).text
    await ben.at_the_table("Agree")
    assert "The game was ended early" in server.post("Round 2 of").text
    assert "not finished a game" in (await ada.say("stats")).text


@pytest.mark.parametrize("change", ["round closes", "its maker leaves"])
async def test_a_proposal_lapses(server, change):
    ada, ben, cy = await server.table("Ada", "Ben", "Cy")
    await ada.confirm("end", "End the game")
    asked = server.post("asks to end")
    agree = asked.id_of("Agree")
    await ben.press(agree, asked)
    await (
        ada.play_round(ben, cy) if change == "round closes" else ada.at_the_table("Leave", "Leave the game")
    )
    assert "no longer open" in (await cy.press(agree, asked)).text
    await server.wait(seconds=5)
    assert (await server.game()).open
    assert not server.posts(containing="asks to")


async def test_someone_who_is_away_need_not_agree_unless_they_are_back(server):
    ada, ben = await server.table("Ada", "Ben", pace="1h")
    for _ in range(2):
        await ada.type_turn()
        await server.wait(hours=1)
    await ada.at_the_table("Pace", "8 hours")
    assert (await server.game()).pace == 8 * HOUR
    await ben.say("board")
    assert "I have asked Ben" in (await ada.confirm("end", "End the game")).text


async def test_a_moderator_decides_alone_only_if_they_never_had_a_seat(server):
    mo, ben, cy = server.player("Mo", manage_guild=True), server.player("Ben"), server.player("Cy")
    await mo.say("new")
    for player in (ben, cy):
        await player.say("join")
    await mo.say("host start")
    assert "I have asked Ben and Cy" in (await mo.confirm("end", "End the game")).text
    assert "only a moderator with no seat" in (await mo.say("host remove", player="Ben")).text
    await mo.confirm("leave", "Leave the game")
    assert "You have left" in (await mo.say("end")).text
    await mo.confirm("forget-me", "Forget me")
    for id in ("rail:end:1", f"rail:remove:1:{ben.id}", "rail:pace-of:1:60"):
        assert "You have no seat" in (await mo.press(id)).text
    await server.player("Jo", manage_messages=True).at_the_table("Pace", "1 hour")
    assert (await server.game()).pace == HOUR


async def test_no_player_can_remove_another_or_change_the_terms(server):
    ada, ben = await server.table("Ada", "Ben")
    assert "only a moderator with no seat" in (await ada.press(f"rail:remove:1:{ben.id}")).text
    for id in ("rail:edit-table:1", "rail:switch:1:latecomers:0", "rail:level:1:easy:3"):
        assert "already started" in (await ada.press(id)).text


@pytest.mark.slow
@in_pseudo_language
async def test_someone_whom_a_moderator_removes_is_told_and_is_in_no_result(server):
    ada, ben, cy = await server.table("Ada", "Ben", "Cy", variant="meteor")
    await ada.play_rounds(3, ben, cy)
    mo = server.player("Mo", manage_messages=True)
    await mo.at_the_table("Remove")
    await pick(mo, "Who", str(cy.id))
    assert "You removed Cy from game 1" in (await mo.tap("Remove")).text
    assert server.post("**Game 1:** Cy was removed").message.raw_mentions == [cy.id]
    for command in ("board", "done", "leave"):
        assert "You were removed from game 1" in (await cy.say(command, game=1)).text
    await ada.play_out(ben)
    results = server.post("Results")
    assert "Cy" not in results.text
    assert [result.players for result in (await server.game()).results] == [2, 2]

    assert "You were removed" in (await cy.tap("Rematch", results)).text
    await ada.tap("Rematch", results)
    assert server.post("Game 2 ·").message.raw_mentions == [ben.id]
    assert "You were removed" in (await cy.say("join")).text


async def test_removal_from_a_lobby_is_told_and_its_button_means_one_person(server):
    ada, ben, cy = map(server.player, ("Ada", "Ben", "Cy"))
    await ada.say("new")
    await ben.say("join")
    await ada.say("host remove", player="Ben")
    remove = ada.last.id_of("Remove")
    await ada.press(remove)
    assert server.post("You were removed from its lobby").message.raw_mentions == [ben.id]
    await cy.say("join")
    assert "no longer in game 1" in (await ada.press(remove)).text
    assert "You were removed" in (await ben.tap("Join", server.post("Players"))).text
    assert [seat.name for seat in (await server.game()).seats] == ["Ada", "Cy"]


async def test_being_first_to_wake_a_game_wins_nothing(server):
    ada, ben = await server.table("Ada", "Ben", pace="5m")
    await ada.play_rounds(4, ben)
    await server.wait(days=3)
    game = await server.game()
    assert (game.round, game.asleep, [seat.missed for seat in game.seats]) == (5, True, [0, 0])
    await ben.tap("Wake the game", server.post("Round 5 of"))
    assert server.post("**Game 1:** Ben came back").message.raw_mentions == [ada.id]
    assert (await left(server), (await server.game()).pace) == (DAY, DAY)
    assert "I have asked Ada" in (await ben.confirm("end", "End the game")).text


@pytest.mark.parametrize(
    "id", ["rail:clock:1", "rail:more-time:1", "rail:give-time:1:5:600", "rail:admit:1:1"]
)
async def test_a_retired_button_says_so_and_shows_its_table(server, id):
    _, ben = await server.table("Ada", "Ben")
    answer = await ben.press(id, server.post("Round 1 of"))
    assert "has been retired" in answer.text
    assert answer.labels == ["Open my board", *CONTROLS, "Leave"]
    assert await left(server) == DAY
