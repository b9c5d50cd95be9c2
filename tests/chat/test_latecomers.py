"""Joining a game that has started."""

import pytest

from rules import read_record


async def latecomer(server, name="Cy"):
    player = server.player(name)
    assert "You can catch up" in (await player.say("join")).text
    assert "round 1 of" in (await player.tap("Catch up")).text
    return player


@pytest.mark.slow
async def test_someone_who_joins_in_round_1_plays_like_the_rest(server):
    ada, ben = await server.table("Ada", "Ben", variant="lava", pace="8m", seats=3)
    cy = server.player("Cy")
    assert "round 1 of 6" in (await cy.tap("Join", server.post("Round 1 of 6"))).text
    assert "Join" not in server.post("Round 1 of").labels
    assert "Cy joined in round 1" in server.post("Round 1 of").text
    assert not server.pings(ada)
    await ada.play_round(ben)
    assert (await server.game()).round == 1
    await cy.play_round()
    await ada.play_out(ben, cy)
    assert all(result.rated and result.ranked for result in (await server.game()).results)


@pytest.mark.slow
@pytest.mark.parametrize("variant", ["base", "meteor"])
async def test_a_latecomer_catches_up_holds_up_nobody_and_gains_nothing(server, variant):
    ada, ben = await server.table("Ada", "Ben", variant=variant)
    await ada.play_rounds(2, ben)
    assert "Join" in (await server.player("Di").say("board", game=1)).labels
    cy = await latecomer(server)
    cy.plays_well = True
    panel = cy.last
    await ada.play_round(ben)
    assert "Catching up: Cy" in server.post("Round 4 of").text
    await server.restart()
    cy.last = panel
    assert "round 2 of" in (await cy.tap_turn()).text and "catching up" in cy.last.text
    assert len(read_record((await ada.say("export")).files[0]).names) == 3
    await cy.play_rounds(3)
    await ada.play_round(ben)
    await ada.play_round(ben)
    assert (await server.game()).round == 5, "once level, they are waited for"
    await cy.play_round()
    await ada.play_out(ben, cy)

    first, second, late = sorted((await server.game()).results, key=lambda result: result.place)
    assert late.user_id == cy.id and late.total > first.total
    assert first.won and first.rated and second.rated
    assert not (late.won or late.rated or late.ranked or late.whole)
    assert cy.id not in [row[0] for row in server.sql("SELECT user_id FROM bests")]
    _ranked, guest = server.post("Results").text.split("2nd: ")
    assert f"\n\nCy · **{late.total}** · joined late" in guest
    assert "guest" in (await cy.say("history")).text
    assert " of 2" not in cy.last.text
    assert read_record((await cy.say("export")).files[0]).score(2).total == late.total


async def test_a_latecomer_is_nobody_to_beat_and_is_finished_for_if_the_table_ends_first(server):
    (ada,) = await server.table("Ada", variant="lava")
    await ada.play_round()
    cy, di = await latecomer(server), await latecomer(server, "Di")
    await cy.play_round(di)
    await ada.play_rounds(3)
    await di.confirm("leave", "Leave the game")
    await ada.play_round()
    assert "already started" in (await server.player("Eve").say("join", game=1)).text
    await ada.play_round()
    game = await server.game()
    assert not any(result.won for result in game.results)
    assert game.seat_of(cy.id).stand_ins == (2, 3, 4, 5, 6)
    assert read_record((await cy.say("export")).files[0]).names == ("Ada", "Cy", "Di")


async def test_a_latecomer_cannot_save_a_friend_from_a_loss(server):
    ada, ben = await server.table("Ada", "Ben")
    await ada.play_rounds(3, ben)
    cy = await latecomer(server)
    await cy.play_rounds(4)
    await ben.confirm("leave", "Leave the game")
    await ada.confirm("end", "End the game")
    assert [result.user_id for result in (await server.game()).results if result.won] == [ada.id]


async def test_a_lobby_can_bar_latecomers(server):
    await server.table("Ada", "Ben", latecomers=False)
    assert "Join" not in server.post("Round 1 of").labels
    assert "already started" in (await server.player("Cy").say("join", game=1)).text


async def test_a_seventh_who_walks_in_cannot_cancel_a_holiday(server):
    _ada, ben, *_ = await server.table("Ada", "Ben", "Cy", "Di", "Ed", "Flo", seats=7)
    await ben.say("notify", away="3 days")
    await server.player("Gus").say("join")
    game = await server.game()
    assert len(game.seats) == 7 and game.deadline == server.env.now().timestamp() + 4 * 86400
