"""Games across virtual days."""

from datetime import UTC, datetime

import pytest

from tests.support.pseudo_language import in_pseudo_language

HOUR, DAY = 3600, 86400


async def test_one_ping_and_one_reminder_only_for_those_not_done(server):
    ada, ben, cy = await server.table("Ada", "Ben", "Cy")
    deadline = (await server.game()).deadline
    assert (
        deadline == server.env.now().timestamp() + DAY
        and f"<t:{deadline}:R>" in server.post("Round 1 of").text
    )
    await ben.type_turn()
    for _ in range(5):
        await server.wait(hours=4.5)
    assert [len(server.pings(player)) for player in (ada, ben, cy)] == [1, 1, 2]
    assert "still waiting for you" in server.pings(cy)[1]


@pytest.mark.slow
async def test_a_game_with_an_absent_player_still_finishes(server):
    server.load_dice("H.H. HH.. RRR. HRHRo")
    ada, ben = await server.table("Ada", "Ben")
    await ben.say("draw", moves="B1 H.H.")
    await ada.type_turn()
    await server.wait(days=1)
    assert "The computer finished round 1 for Ben" in server.post("Round 2 of").text
    for round in (3, 4):
        await ada.type_turn()
        await server.wait(days=1)
        assert ("away" in server.post(f"Round {round} of").text) == (round == 4)
    pinged = len(server.pings(ben))
    await ada.type_turn()
    assert (await server.game()).round == 5 and len(server.pings(ben)) == pinged
    await ben.say("board")
    await ada.type_turn()
    assert (await server.game()).round == 5
    seat = (await server.game()).seat_of(ben.id)
    assert seat.turns[0].startswith("B1 H.H., ") and (await ben.turn()).board.specials == ()
    await ben.type_turn()
    await ada.play_out(ben)
    assert server.post("Results")


async def test_moves_typed_after_the_deadline_do_not_land_in_the_next_round(server):
    server.load_dice(*["H.H. H.H. H.H. HRHRo"] * 2)
    ada, ben = await server.table("Ada", "Ben", pace="3m")
    await server.wait(minutes=3)
    await server.wait(minutes=2.5)
    assert "Round 1 closed before you were done" in (await ada.say("done")).text
    free = next(move for move in (await ben.turn()).legal_moves() if move.kind == "die")
    assert "Round 1 closed before you were done" in (await ben.say("draw", moves=str(free))).text
    assert not (await ben.turn()).moves
    await ben.say("draw", moves=str(free))
    assert (await ben.turn()).moves == (free,)


async def test_a_deserted_game_sleeps_until_a_player_wakes_it(server):
    _, ben = await server.table("Ada", "Ben")
    for _ in range(6):
        await server.wait(days=1)
    post = server.post("Round 2 of")  # Ada opened her board in round 1.
    assert (await server.game()).round == 2 and "asleep" in post.text
    await ben.tap("Wake the game", post)
    assert "Ben came back" in post.text
    assert (await server.game()).deadline == server.env.now().timestamp() + DAY


async def test_a_ping_waits_out_quiet_hours_across_a_change_of_the_clocks(server):
    ada, ben = server.player("Ada"), server.player("Ben")
    assert "Europe/London" in (await ben.suggestions("notify", "timezone", "lond")).values()
    assert "need your time zone" in (await ben.say("notify", quiet="10pm-7am")).text
    assert "22:00 to 07:00" in (await ben.say("notify", quiet="10pm-7am", timezone="london")).text
    await server.wait(seconds=(datetime(2026, 3, 28, 23, tzinfo=UTC) - server.env.now()).total_seconds())
    await ada.say("new")
    await ben.say("join")
    await ada.say("host start")
    await server.wait(hours=6, minutes=59)  # 06:59 by London's summer time.
    assert not server.pings(ben)
    await server.wait(minutes=1)
    assert len(server.pings(ben)) == 1


async def test_a_delayed_ping_is_dropped_once_it_no_longer_applies(server):
    ada, ben = server.player("Ada"), server.player("Ben")
    await ben.say("notify", quiet="0-8", timezone="UTC")
    await ada.say("new")
    await ben.say("join")
    await ada.say("host start")
    await ben.type_turn()
    await server.wait(hours=9)
    assert not server.pings(ben)


@in_pseudo_language
async def test_pings_go_by_dm_fall_back_to_the_channel_or_are_off(server):
    ada, ben, cy = await server.table("Ada", "Ben", "Cy")
    await ben.say("notify", where="dm")
    await cy.say("notify", where="off")
    await ben.play_round(cy, ada)
    direct = server.post("1 game waits for you", ben.user.dm_channel)
    assert len(server.pings(ben)) == len(server.pings(cy)) == 1
    assert "round 2 of 7" in (await ben.in_dm().tap("Ada · Game 1", direct)).text
    server.env.inject_error("POST", f"/channels/{direct.channel_id}/messages", status=403, code=50007)
    await ben.play_round(cy, ada)
    assert "could not send you a direct message" in server.pings(ben)[-1]


async def test_a_moderator_removes_a_player_by_command(server):
    ada, ben, _ = await server.table("Ada", "Ben", "Cy")
    await ada.play_round(ben)
    mo = server.player("Mo", manage_messages=True)
    assert "Nobody in game 1" in (await mo.say("host remove", player="Zed")).text
    (cy,) = await mo.suggestions("host remove", "player", "c")
    await mo.confirm("host remove", "Remove", player=cy)
    assert "Cy was removed" in server.post("Round 2 of").text


async def test_a_moderator_can_remove_the_last_player(server):
    await server.table("Ada")
    mo = server.player("Mo", manage_messages=True)
    await mo.confirm("host remove", "Remove", player="Ada")
    assert "Everyone has left" in (await mo.say("status", game=1)).text


async def test_a_three_day_outage_times_nobody_out(server):
    await server.table("Ada", "Ben")
    await server.wait(hours=10)
    deadline = (await server.game()).deadline
    await server.restart(days=3)
    await server.tick()
    game = await server.game()
    assert (game.round, game.deadline) == (1, deadline + 3 * DAY)
    assert f"<t:{game.deadline}:R>" in server.post("Round 1 of").text
    await server.wait(hours=14)
    assert (await server.game()).round == 2


async def test_a_solo_game_has_no_clock(server):
    await server.player("Ada").say("solo")
    await server.wait(days=60)
    assert (await server.game()).round == 1 and len(server.posts()) == 1


async def test_a_deadline_gives_way_while_taps_are_queueing(server, monkeypatch):
    await server.table("Ada", "Ben")
    await server.env.advance_time(DAY)
    rounds = []

    async def giving_way(seconds):
        rounds.append((await server.game()).round)

    monkeypatch.setattr(server.bot.services.boards, "give_way", giving_way)
    await server.tick()
    assert rounds == [1] and (await server.game()).round == 2
