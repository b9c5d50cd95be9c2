"""Ratings in results and stats, and the leaderboard's pages, names and departures."""

import asyncio
import re

import pytest

from bot.features.seasons.commands import members
from bot.features.seasons.queries.standings import Standings
from bot.model.results import Member
from tests.support.pseudo_language import PSEUDO


@pytest.fixture
def language():
    return PSEUDO


async def crowd(server, count):
    """P01 has the best rating, 100 points above P02's, and so on. Each has a best score of 50."""
    players = [server.player(f"P{n:02}") for n in range(1, count + 1)]
    async with server.games.store.write() as transaction:
        for index, player in enumerate(players):
            member = Member(server.guild.id, player.id, "P00", 100 - 2.5 * index, 1, 4, 1)
            await transaction.queries(Standings).lock_member(member)
            await transaction.queries(Standings).note_score(server.guild.id, player.id, "base", 50)
    return players


def ratings_in(seen):
    return re.findall(r"^(\S+) (.+?) · \*\*\d+\*\* · 1 win", seen.text, re.MULTILINE)


def look_ups(server):
    return sum("/members/" in request.path for request in server.env.http_requests)


async def test_it_pages_privately_and_always_shows_your_own_row(server):
    players = await crowd(server, 23)
    me = players[21]
    posted = await me.say("leaderboard")
    assert not posted.private and "you" not in posted.text
    assert ratings_in(posted)[-2:] == [("10th", "P10"), ("22nd", "P22")]
    assert posted.text.count("🥇") == 1 + 5 + 1  # Equal best scores share their place.

    await server.restart()
    page = await me.tap("More ratings", posted)
    assert page.private and "Ratings · page 2 of 3" in page.text and ratings_in(page)[0] == ("11th", "P11")
    assert (await me.tap("My page")).id == page.id and "22nd P22 · **2780** · 1 win in 4 ◀ you" in page.text
    assert page.labels == ["Previous", "All lists"] and len(ratings_in(page)) == 3
    assert "page 3 of 3" in (await me.press("rail:leaders:ratings:99")).text
    assert "page 1 of 3" in (await me.press("rail:leaders:ratings:-5")).text
    assert "🥇 P11" in (await me.press("rail:leaders:base:1")).text
    assert "no such leaderboard" in (await me.press("rail:leaders:chess:0")).text

    assert ratings_in(await players[0].tap("More ratings", posted))[:2] == [("🥇", "P01"), ("11th", "P11")]
    assert "You have no rating here yet" in (await server.player("New").tap("My places", posted)).text
    assert (await me.say("leaderboard", private=True)).private and len(server.posts()) == 1


async def test_it_uses_todays_names_and_drops_those_who_have_left_until_they_return(server):
    first, second, third, *others = await crowd(server, 12)
    await third.say("leaderboard", private=True)
    asked = look_ups(server)
    assert asked == 11 and "P00" not in third.last.text
    await third.tap("More ratings")
    assert look_ups(server) == asked

    server.guild.remove_member(first.member)
    server.env.backend.get_guild(server.guild.id).members[second.id].nick = "**@123**"
    await server.wait(minutes=11)
    shown = ratings_in(await third.say("leaderboard"))
    assert shown[:2] == [("🥇", "\\*\\*@\u200b123\\*\\*"), ("🥈", "P03")] and shown[-1] == (
        "10th",
        "P11",
    )
    assert "P01" not in third.last.text

    server.player("P99", user=first.user)
    await server.wait(days=2)
    await others[0].say("leaderboard")
    assert ratings_in(await others[0].say("leaderboard"))[0] == ("🥇", "P99")


async def test_when_discord_will_not_say_nobody_is_dropped_and_it_is_not_asked_on_and_on(server):
    me, *_ = await crowd(server, 12)
    server.env.inject_error("GET", "/guilds/*/members/*", status=403, code=50001, times=100)
    assert ratings_in(await me.say("leaderboard"))[:2] == [("🥇", "P01"), ("🥈", "P00")]
    assert look_ups(server) == members.AT_ONCE + 1


@pytest.mark.slow
async def test_slow_look_ups_are_announced_where_the_answer_will_be(server, monkeypatch):
    me, _ = await crowd(server, 2)
    look_up = members._look_up

    async def slowly(*arguments):
        await asyncio.sleep(2)
        return await look_up(*arguments)

    monkeypatch.setattr(members, "_look_up", slowly)
    posted = await me.say("leaderboard")
    assert not posted.private and not me.followups and ratings_in(posted)[1] == ("🥈", "P02")


async def test_paging_is_limited_like_other_heavy_work(server):
    me, _ = await crowd(server, 2)
    await me.say("leaderboard", private=True)
    for _ in range(30):
        await me.press("rail:leaders:ratings:0")
    assert "limit is 30" in me.last.text


@pytest.mark.slow
async def test_results_and_stats_show_each_rating_until_its_owner_is_forgotten(server):
    ada, ben = await server.table("Ada", "Ben", variant="meteor")
    await ada.play_rounds(3, ben)
    await ben.confirm("leave", "Leave the game")
    await ada.play_out()
    # One win between newcomers, by Plackett-Luce: a skill of 27.64 or 22.36, each give or take 8.07.
    won, lost = "rating 1138 (+138)", "rating 927 (−73)"
    results = server.post("Results")
    assert re.search(f"Ada.*{re.escape(won)}(?s:.*)Ben.*{re.escape(lost)}", results.text)
    await server.restart()
    assert won in (await ada.say("board", game=1)).text
    assert "Rating **927**, 2nd of 2" in (await ada.say("stats", player=ben.member)).text
    assert "Each server has its own ratings" in (await ada.in_dm().say("stats")).text

    await ben.confirm("forget-me", "Forget me")
    assert server.sql("SELECT rating FROM results ORDER BY seat") == [(1138,), (None,)]
    assert "Rating **1138**, 1st of 1" in (await ada.say("stats")).text
    assert "Ben" not in (await ada.tap("Leaderboard")).text
    assert server.sql("SELECT user_id FROM members") == [(ada.id,)]
