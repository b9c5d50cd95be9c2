"""One person cannot fill a channel, or ping others without end."""

import pytest

from bot.features.deals.logic import daily
from bot.host.actor import Actor
from bot.host.lobby import limits


async def test_public_posts_are_limited_for_one_person_and_for_a_while(server):
    ada, ben = await server.table("Ada", "Ben")
    before = len(server.posts())
    for _ in range(10):
        await ada.say("leaderboard")
    assert len(server.posts()) == before + 8
    assert ada.last.private and "limit is 8 public posts in 10 minutes" in ada.last.text
    assert (await ada.say("leaderboard")).private and "Ratings" in ada.last.text
    assert not (await ben.say("leaderboard")).private
    await ada.play_round(ben)
    assert (await server.game()).round == 2, "a turn is never limited"
    await server.wait(minutes=11)
    assert not (await ada.say("leaderboard")).private


async def test_a_refused_request_costs_nothing(server):
    _, ben = await server.table("Ada", "Ben")
    await ben.at_the_table("Pause", "1 hour")
    for _ in range(10):
        assert "waiting for answers" in (await ben.press("rail:pace-of:1:60")).text
    await ben.tap("Withdraw")
    assert "Ben asks for" in (await ben.press("rail:pace-of:1:60")).text


async def test_opening_and_leaving_makes_few_threads_and_few_lobbies(server):
    ada = server.player("Ada")
    for thread in [True] * 7 + [False] * 7:
        await ada.say("new", thread=thread)
        await ada.say("leave")
    assert len(server.channel.threads) == 5 and len(server.posts(containing="was closed")) == 5
    assert "limit is 10 new games" in (await ada.say("solo")).text


@pytest.mark.slow
async def test_each_rematch_pings_up_to_the_limit_on_pings(server):
    ada, ben = await server.table("Ada", "Ben", variant="meteor", pace="5m")
    await ada.play_out(ben)
    before = len(server.pings(ben))
    for _ in range(10):
        await ada.tap("Rematch", server.post("Results"))
        await ada.say("leave")
    assert len(server.pings(ben)) == before + 8


async def test_requests_for_agreement_are_limited(server):
    ada, _ = await server.table("Ada", "Ben")
    for _ in range(8):
        await ada.at_the_table("Pace", "5 minutes", "Withdraw")
    assert "ping others" in (await ada.at_the_table("Pace", "5 minutes")).text
    assert sum("Do you agree?" in text for text in server.sent_to(server.channel)) == 8
    await server.wait(seconds=5)
    assert len(server.posts()) == 2


async def test_heavy_work_is_limited_and_the_board_is_not(server):
    ada = server.player("Ada")
    await ada.say("solo")
    for _ in range(31):
        await ada.say("stats")
    assert "limit is 30" in ada.last.text and (await ada.say("board")).files


@pytest.mark.slow
async def test_a_card_is_shared_once_in_a_channel_and_only_where_games_are_allowed(server):
    ada = server.player("Ada", manage_guild=True)
    await ada.say("daily")
    await ada.play_out()
    share = ada.last.id_of("Share my card")
    await ada.press(share)
    await server.restart()
    assert "already shared" in (await ada.press(share)).text and len(server.posts()) == 1

    await ada.say("rail-admin channels", action="add")
    other = ada.inside(server.guild.create_text_channel("other"))
    await other.say("daily")
    assert "keeps its games to" in (await other.tap("Share my card")).text
    assert (await other.say("leaderboard")).private and not server.posts(other.channel)


async def test_idle_games_stop_counting_towards_the_limits_and_stay_playable(server, monkeypatch):
    monkeypatch.setattr(limits, "GAMES_A_PERSON", 2)
    monkeypatch.setattr(limits, "GAMES_A_SERVER", 1)
    ada, ben = server.player("Ada"), server.player("Ben")
    await ada.say("solo")
    await ada.say("daily")
    assert "which is the limit" in (await ben.say("solo")).text
    assert "which is the limit" in (await ada.in_dm().say("solo")).text
    await server.wait(days=3, hours=1)
    assert "Game 3" in (await ben.say("solo")).text and "Game 4" in (await ada.in_dm().say("solo")).text
    assert "round 2 of 7" in (await ada.type_turn(1)).text
    assert "which is the limit" in (await ada.in_dm().say("solo")).text, "a game counts again once played"


async def test_a_long_list_of_idle_games_keeps_within_discords_limits(server):
    ada = server.player("Ada")
    await server.wait(hours=2)
    for _ in range(55):
        await server.within(
            daily.attempt(server.games.afresh(), Actor(ada.id, "Ada", server.channel.id, server.guild.id))
        )
        await server.env.advance_time(86400)
    assert "5 idle games not listed" in (await ada.say("games")).text and "Game 55" in ada.last.text
