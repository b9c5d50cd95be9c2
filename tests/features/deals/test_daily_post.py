"""A server's daily post, and the week's dailies on its leaderboard."""

import re

import pytest

from bot.features.deals.logic import daily, daily_post
from bot.features.seasons.logic import leaderboard, rulings
from bot.features.seasons.values.leaderboards import WEEK
from bot.model.numbers import DAY
from tests.monkey import queries
from tests.support.harness import ADA, BEN, CY, GUILD, MODERATOR
from tests.support.pseudo_language import PSEUDO


@pytest.fixture
def language():
    return PSEUDO


@pytest.fixture
async def admin(server):
    admin = server.player("Mo", manage_guild=True)
    await admin.say("rail-admin daily", channel=server.channel)
    await server.wait(minutes=1)
    return admin


@pytest.fixture
def statements():
    with queries.recording() as recorded:
        yield recorded


async def finish_daily(server, player):
    await player.say("daily")
    ((game,),) = server.sql("SELECT max(game_id) FROM seats WHERE user_id = ?", player.id)
    await player.play_out(game=game)
    return game


@pytest.mark.slow
async def test_it_names_those_who_finish_with_their_streaks_and_spoils_nothing(server, admin, statements):
    ada, ben = server.player("*Ada*"), server.player("Ben")
    (post,) = server.posts()
    assert "played" not in post.text
    await ada.tap("Remind me", post)
    await ben.tap("Play today's daily", post)
    await finish_daily(server, ada)
    assert post.text.endswith("**1 person has played**\n✅ \\*Ada\\* · 1-day streak")
    assert not post.files

    await server.wait(days=1)
    await ben.play_out(game=1)
    assert "2 people have played" in post.text, "Yesterday's still ranks."
    await server.restart(hours=2)
    await server.tick()
    _yesterdays, post = server.posts()
    await finish_daily(server, ada)
    assert "✅ \\*Ada\\* · 2-day streak\n\n**Yesterday's podium**" in post.text
    assert len(post.files) == 1
    assert re.search(
        r"The week's dailies\*\*(?s:.*)Ada.* · 2 dailies", (await ben.tap("Leaderboard", post)).text
    )

    await ada.confirm("forget-me", "Forget me")
    for each in server.posts():
        assert "Ada" not in each.text + "".join(each.alts)
    await server.wait(days=1)
    await server.wait(days=1)
    assert "Nobody" not in server.posts()[-1].text
    assert server.sql("SELECT count(*) FROM posts WHERE owner = 'server'") == [(2,)]
    queries.check_plans(server.games.store.path, statements)


async def test_it_follows_a_daily_from_elsewhere_a_strike_and_a_bar(server, admin):
    ada, (post,) = server.player("Ada"), server.posts()
    game = await finish_daily(server, ada.in_dm())
    assert "Ada" not in post.text
    await ada.say("daily")
    assert "Ada" in post.text
    await admin.say("rail-admin strike", game=game)
    assert "Ada" not in post.text
    await admin.say("rail-admin restore", game=game)
    assert "Ada" in post.text
    await admin.say("rail-admin bar", player=ada.member)
    assert "Ada" not in post.text
    await admin.say("rail-admin unbar", player=ada.member)
    assert "Ada" in post.text


async def test_a_deleted_one_is_not_sent_again(server, admin):
    (post,) = server.posts()
    server.env.backend.delete_message(post.channel_id, post.id)
    await finish_daily(server, server.player("Ada"))
    await server.wait(minutes=5)
    assert not server.posts()


async def test_streaks_and_the_weeks_sums(harness, monkeypatch):
    monkeypatch.setattr(daily_post, "MOST_NAMED", 1)
    games, first, played = harness.games, daily.today(harness.games), {}
    for day, actor in ((0, ADA), (1, ADA), (1, CY), (6, ADA), (7, ADA), (7, BEN)):
        harness.now = (first + day) * DAY
        await harness.play_out(game := await daily.attempt(games, actor), actor)
        played[day, actor.name] = (await games.load(game)).results[0]
    await rulings.strike(games, MODERATOR, played[6, "Ada"].game_id, None)
    await leaderboard.note_names(games, GUILD, {CY.user_id: None})

    week = await leaderboard.one_page(games, ADA, WEEK, 0, of=ADA.user_id)
    assert {row.name: (row.total, row.games) for row in week.rows} == {
        "Ada": (played[1, "Ada"].total + played[7, "Ada"].total, 2),
        "Ben": (played[7, "Ben"].total, 1),
    }
    assert week.rows[0].total >= week.rows[1].total
    post = await daily_post.load(games, GUILD, first + 7)
    assert (post.finishers, post.finished) == ([("Ben", 1)], 2)
    for expected in (2, 2, 0):
        assert await daily.streak(games, ADA.user_id) == expected
        harness.now += DAY
