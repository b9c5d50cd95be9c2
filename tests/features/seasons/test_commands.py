"""Seasons, rulings, bars and the log, as moderators and players meet them."""

import pytest

from bot.features.seasons.logic import bars, seasons
from bot.host.actor import Actor
from bot.host.lobby import opening
from bot.model.errors import Barred
from bot.model.game import Status
from tests.support.cup_buttons import tap_in_cup
from tests.support.pseudo_language import PSEUDO


@pytest.fixture
def language():
    return PSEUDO


async def duel(server, winner, loser):
    """Rated, and won by forfeit. Gives its number."""
    await winner.say("new")
    post = server.posts()[-1]
    await loser.tap("Join", post)
    await winner.tap("Start", post)
    ((game,),) = server.sql("SELECT max(id) FROM games")
    await winner.play_rounds(3, loser, game=game)
    await loser.confirm("leave", "Leave the game", game=game)
    await winner.confirm("leave", "Leave the game", game=game)
    return game


async def board(player, **options):
    return (await player.say("leaderboard", private=True, **options)).text


@pytest.mark.slow
async def test_a_season_closes_by_hand_and_a_void_reaches_back_into_it(server):
    ada, ben, mo = server.player("Ada"), *(server.player(name, manage_guild=True) for name in ("Ben", "Mo"))
    assert (await mo.say("rail-admin season")).labels == ["Home"]
    await duel(server, ada, ben)
    asked = await mo.say("rail-admin season")
    close = asked.id_of("Close the season")
    assert "Manage Server" in (await ada.press(close, await ada.say("help"))).text
    await mo.tap("Close the season", asked)
    assert "not the one in play" in (await mo.press(close)).text
    podium = server.post("Season 1 is over")
    assert "🥇 Ada · **1138** · 1 win in 1" in podium.text and "🥈 Ben" in podium.text
    assert "Ratings · Season 2**\nNone yet" in await board(ada)
    assert "🥇 Ada" in (await ada.tap("Last season")).text
    assert "1 game, 1 win" in (await ada.say("stats")).text
    assert await ada.suggestions("leaderboard", "season") == {"Season 2": 2, "Season 1": 1}
    assert "only in season 2" in await board(ada, season=3)
    assert "🥈 Ben" in (await ada.say("leaderboard", season=1)).text and not ada.last.private

    assert "for a moderator who did not" in (await ben.say("rail-admin void", game=1)).text
    stranger = server.elsewhere("Eve", manage_guild=True)
    for command in ("void", "strike", "restore"):
        assert "no finished game 1" in (await stranger.say(f"rail-admin {command}", game=1)).text
    assert "not finished a game" in (await stranger.say("rail-admin games", player=ada.user)).text

    assert "voided game 1" in (await mo.say("rail-admin void", game=1, reason="**Ada** @123")).text
    assert "already void" in (await mo.say("rail-admin void", game=1)).text
    assert "Nobody has a rating" in (await ada.tap("The whole table", podium)).text
    assert "not finished a game" in (await ada.say("stats")).text
    assert "**void**" in (await ada.say("history")).text and "voided" in (await ada.tap("Game 1")).text
    assert "**void**" in (await mo.say("rail-admin games", player=ada.user)).text
    await mo.say("rail-admin restore", game=1)
    assert "🥇 Ada · **1138**" in await board(ben, season=1)

    log = await mo.say("rail-admin log")
    assert log.private and r"\*\*Ada\*\*" in log.text
    assert log.text.index("restored game 1") < log.text.index("voided") < log.text.index("closed season 1")
    assert "No moderator has done" in (await stranger.say("rail-admin log")).text
    for person in (ada, mo):
        await person.confirm("forget-me", "Forget me")
    assert "Former player voided" in (await ben.say("rail-admin log")).text and "Ada" not in ben.last.text
    assert "Ada" not in await board(ben, season=1)
    tables = [name for (name,) in server.sql("SELECT name FROM sqlite_master WHERE type = 'table'")]
    stored = repr([server.sql(f"SELECT * FROM {name}") for name in tables])
    assert str(ada.id) not in stored and str(mo.id) not in stored


async def test_a_season_closes_on_its_date_once_and_an_empty_one_runs_on(server):
    ada, ben, mo = server.player("Ada"), server.player("Ben"), server.player("Mo", manage_guild=True)
    news = server.guild.create_text_channel("news")
    await duel(server, ada, ben)
    assert "goes with the every option" in (await mo.say("rail-admin season", channel=news)).text
    ends = seasons.month_start(int(server.env.now().timestamp()), 2)
    assert f"<t:{ends}:f>" in (await mo.say("rail-admin season", every=2, channel=news)).text
    await server.wait(seconds=ends - int(server.env.now().timestamp()) - 5)
    assert not server.posts(news)
    await server.restart(days=200)
    for _ in range(2):
        await server.tick()
    await server.wait(days=70)
    assert "🥇 Ada" in server.post("is over", news).text
    assert "Season 2" in (await mo.say("rail-admin season", every=0)).text and "runs until" in mo.last.text
    assert "Season 1 closed on its date" in (await mo.say("rail-admin log")).text


@pytest.mark.slow
@pytest.mark.parametrize("closed", ["by hand", "on its date"])
@pytest.mark.parametrize("winner_is", ["barred", "gone"])
async def test_a_podium_has_only_those_whom_the_leaderboard_listed(server, winner_is, closed):
    ada, ben, mo = server.player("Ada"), server.player("Ben"), server.player("Mo", manage_guild=True)
    await duel(server, ada, ben)
    if winner_is == "barred":
        await mo.say("rail-admin bar", player=ada.user)
    else:
        server.guild.remove_member(ada.member)
    await server.wait(hours=1)
    if closed == "by hand":
        assert "Ada" not in (await mo.say("rail-admin season")).text
        await mo.tap("Close the season")
    else:
        await mo.say("rail-admin season", every=1)
        await server.wait(days=32)
    podium = server.post("Season 1 is over")
    assert "🥇 Ben" in podium.text
    assert "Ada" not in podium.text
    for command in ("void", "restore"):
        await mo.say(f"rail-admin {command}", game=1)
    assert "🥇 Ben" in (await ben.tap("The whole table", podium)).text


async def test_a_past_table_keeps_those_barred_since_and_takes_back_those_let_in_again(server):
    ada, ben, mo = server.player("Ada"), server.player("Ben"), server.player("Mo", manage_guild=True)
    await duel(server, ada, ben)
    await mo.say("rail-admin bar", player=ada.user)
    await mo.confirm("rail-admin season", "Close the season")
    await mo.say("rail-admin bar", player=ben.user)
    assert "🥇 Ben" in await board(mo, season=1)
    await mo.say("rail-admin unbar", player=ada.user)
    assert "🥇 Ada" in await board(mo, season=1)
    await ada.confirm("forget-me", "Forget me")
    assert server.sql("SELECT * FROM unlisted") == []


async def test_a_moderator_is_told_before_voiding_their_own_win(server):
    ada, mo = server.player("Ada"), server.player("Mo", manage_guild=True)
    await duel(server, mo, ada)
    reason = r"**Ada** \\ @123 <#1> " + "1" * 79
    asked = await mo.say("rail-admin void", game=1, reason=reason)
    assert "you cannot restore it" in asked.text
    assert server.sql("SELECT count(*) FROM results WHERE voided") == [(0,)]
    assert "Manage Server" in (await ada.press(asked.id_of("Void it"), await ada.say("help"))).text
    assert "voided game 1" in (await mo.tap("Void it", asked)).text
    assert server.sql("SELECT reason FROM moderation_log") == [(reason,)]


def test_seasons_end_as_a_month_begins():
    last_of_november = 1_701_388_799
    assert seasons.month_start(last_of_november, 1) == last_of_november + 1
    assert seasons.month_start(last_of_november, 3) == last_of_november + 1 + 62 * 86400


@pytest.mark.slow
async def test_a_daily_is_struck_in_one_server_alone(server):
    ada, mo = server.player("Ada"), server.player("Mo", manage_guild=True)
    abroad = server.elsewhere("Ada", user=ada.user, manage_guild=True)
    await ada.say("daily")
    await abroad.say("daily")
    await ada.play_out()
    assert (await board(ada)).count("🥇 Ada") == 3

    assert "struck the score" in (await mo.say("rail-admin void", game=1)).text
    assert "already struck" in (await mo.say("rail-admin strike", game=1, player=ada.user)).text
    await ada.say("daily")
    assert "Ada" not in await board(ada) and "🥇 Ada" in await board(abroad)
    assert "No mean yet" in (await ada.say("stats")).text
    assert "struck" not in (await abroad.say("rail-admin games", player=ada.user)).text
    await mo.say("rail-admin restore", game=1)

    assert "you cannot restore it" in (await abroad.say("rail-admin strike", game=1)).text
    await abroad.tap("Strike it")
    assert "for a moderator who did not" in (await abroad.say("rail-admin restore", game=1)).text
    assert "Ada" not in await board(abroad) and (await board(ada)).count("🥇 Ada") == 3


@pytest.mark.slow
async def test_a_bar_takes_someone_out_of_everything_in_one_server(server):
    ada, ben, cy = await server.table("Ada", "Ben", "Cy")
    mo, abroad = (
        server.player("Mo", manage_guild=True, manage_events=True),
        server.elsewhere("Ada", user=ada.user),
    )
    await ada.say("solo")
    await ada.say("new")
    await ben.say("new", opponent=ada.member)
    await abroad.say("solo")
    await cy.say("new")
    for cup in (1, 2):
        await mo.say("rail-cup new", name=str(cup))
        for player in (ada, ben):
            await tap_in_cup(player, "Join", cup=cup)
    await mo.say("rail-cup start", cup=1)

    assert "barred" in (await mo.say("rail-admin bar", player=ada.user, reason="Cheating")).text
    await server.tick()
    assert "already barred" in (await mo.say("rail-admin bar", player=ada.user)).text
    statuses = [(await server.game(id)).status for id in range(1, 6)]
    assert statuses == [Status.PLAYING, Status.ENDED, Status.ENDED, Status.ENDED, Status.PLAYING]
    assert (await server.game(1)).seat_of(ada.id).removed and (await server.game(7)).seat_of(ada.id).left
    assert server.sql("SELECT cup_id, out FROM cup_entrants WHERE user_id = ?", ada.id) == [
        (1, "disqualified")
    ]
    assert "takes no challenges" in (await cy.say("new", opponent=ada.member)).text

    await ada.confirm("forget-me", "Forget me")
    await server.restart()
    for command in ("daily", "solo", "leaderboard", "railroad"):
        assert "have barred you" in (await ada.say(command)).text
    assert "barred" not in (await abroad.say("daily")).text
    with pytest.raises(Barred):  # As when another process has yet to hear of it.
        await opening.join(server.games.afresh(), Actor(ada.id, "Ada", server.channel.id, server.guild.id), 6)
    assert f"**Barred:** <@{ada.id}>" in (await mo.say("rail-admin log")).text
    await mo.say("rail-admin unbar", player=ada.user)
    await ada.say("join", game=6)
    assert (await server.game(6)).seat_of(ada.id)


async def test_a_bar_is_no_way_out_of_losing_and_survives_a_crash(server):
    ada, mo = server.player("Ada"), server.player("Mo", manage_guild=True)
    admin = server.player("Al", manage_guild=True)
    await duel(server, ada, mo)
    await ada.say("new")
    await mo.say("join", game=2)
    await ada.say("host start", game=2)
    assert "playing against them" in (await mo.say("rail-admin bar", player=ada.user)).text
    assert "cannot bar yourself" in (await mo.say("rail-admin bar", player=mo.user)).text
    assert "cannot be barred" in (await mo.say("rail-admin bar", player=admin.member)).text
    assert "Ada" in await board(mo)

    actor = Actor(admin.id, "Al", server.channel.id, server.guild.id, moderates_server=True)
    await server.within(bars.bar(server.games.afresh(), actor, ada.id))
    await server.restart()
    await server.tick()
    assert (await server.game(2)).seat_of(ada.id).left and "Ada" not in await board(mo)
