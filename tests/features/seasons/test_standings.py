"""Stats, the leaderboard, history, replays, rematches and big tables."""

from io import BytesIO

import pytest
from PIL import Image

from bot.features.seasons.logic import history
from rules import read_record


@pytest.mark.slow
async def test_a_finished_game_shows_in_stats_ratings_and_its_replay(server):
    ada, ben = await server.table("Ada", "Ben")
    assert "still going" in (await ada.say("replay", game=1)).text
    await ada.play_out(ben)
    record = read_record((await ada.say("export")).files[0])
    winner = max((0, 1), key=lambda seat: (record.score(seat).total, -record.score(seat).errors))
    score = record.score(1)

    stats = await ada.say("stats", player=ben.member)
    assert f"**Ben** in this server: 1 game, {winner} win" in stats.text
    assert not stats.files, "one game makes no chart"
    assert f"best **{score.total}**" in stats.text and f"exits {score.exits:.1f}" in stats.text
    board = await ben.say("leaderboard")
    assert not board.private and f"**Ratings**\n🥇 {record.names[winner]}" in board.text
    assert f"Ben · **{score.total}**" in board.text.split("Best scores: Base game")[1]

    (replay,) = (await ben.tap("Replay", server.post("Results"))).files
    assert len(replay) < 2_000_000 and Image.open(BytesIO(replay)).n_frames > 7

    abroad = server.elsewhere("Ada", user=ada.user)
    assert "Ben" not in (await abroad.say("leaderboard")).text
    for command in ("stats", "history"):
        assert "not finished a game" in (await abroad.say(command)).text
    assert "1 game" in (await ada.in_dm().say("stats")).text


async def test_history_pages_and_opens_a_game(server, monkeypatch):
    monkeypatch.setattr(history, "HISTORY_PAGE", 1)
    ada = server.player("Ada")
    await ada.say("solo")
    await ada.play_out()
    await ada.tap("Rematch", server.post("Results"))
    await ada.play_out(game=2)
    assert (await ada.say("history")).labels == ["Game 2", "Older"]
    assert (await ada.tap("Older")).labels == ["Game 1", "Newer"]
    assert "Game 1 · Base game · Results" in (await ada.tap("Game 1")).text


@pytest.mark.slow
async def test_a_rematch_has_the_same_settings_and_invites_the_same_people(server):
    ada, ben = server.player("Ada"), server.player("Ben")
    await ada.say("new", variant="meteor", pace="5m", seats=4, longest="revisit")
    await ben.say("join")
    await ada.say("host computer", level="easy")
    await ada.say("host start")
    await ada.play_out(ben)
    results = server.post("Results")
    assert "no seat" in (await server.player("Cy").tap("Rematch", results)).text
    await ben.tap("Rematch", results)
    lobby = server.post("Game 2 · Meteor")
    assert lobby.message.raw_mentions == [ada.id]
    assert all(part in lobby.text for part in ("5 minutes a round", "revisit", "Ben (host)", "Easy computer"))
    await ada.tap("Rematch", results)
    assert "3 of 4" in server.post("Game 2 · Meteor").text


@pytest.mark.slow
async def test_a_table_of_thirty_keeps_within_discords_limits(server):
    players = await server.table(*(f"{n:02}" + "*_" * 15 for n in range(30)), seats=30, variant="lava")
    post = server.post("Round 1 of")
    assert len(post.message.raw_mentions) == 29
    # Most are away after two rounds, which keeps this test short.
    for _ in range(2):
        await players[0].type_turn()
        await server.wait(days=1)
    post = server.post("Round 3 of")
    assert all(f"{n:02}\\*" in post.text for n in range(30)) and len(post.files) == 4
    await players[0].play_out()
    results = server.post("Results")
    assert all(f"{n:02}\\*" in results.text for n in range(30))
    assert "of 30" in (await players[29].tap("My board", results)).text
    assert len(read_record((await players[0].say("export")).files[0]).names) == 30


@pytest.mark.slow
async def test_a_tie_goes_to_fewer_errors_or_is_shared(server):
    players = await server.table("Ada", "Ben")
    while (await server.game()).open:
        moves = ", ".join(map(str, await players[0].plan()))
        for player in players:
            await player.say("draw", moves=moves)
            await player.say("done")
    assert "**Ada and Ben** share the win" in server.post("Results").text


async def test_a_rematch_stays_in_its_own_channel(server):
    ada, ben = await server.table("Ada", "Ben", variant="meteor")
    await ada.play_out(ben)
    for away in (ada.in_dm(), server.elsewhere("Ada", user=ada.user)):
        await away.say("status", game=1)
        assert "Press Rematch there" in (await away.tap("Rematch")).text and not server.posts(away.channel)


async def test_removing_the_only_opponent_wins_nothing(server):
    ada, _ = await server.table("Ada", "Ben", variant="meteor")
    await server.player("Mo", manage_messages=True).confirm("host remove", "Remove", player="ben")
    await ada.play_out()
    assert "Nobody wins" in server.post("Results").text
    assert "Ben" not in server.post("Results").text
    assert "1 game, 0 wins" in (await ada.say("stats")).text


async def test_a_game_that_everyone_abandons_gives_nobody_a_win(server):
    ada, ben = await server.table("Ada", "Ben", variant="meteor")
    for _ in range(4):
        await ada.play_round(ben)
    for _ in range(2):
        await server.wait(days=1)
    assert (await server.game()).asleep
    assert "not finished a game" in (await ada.say("stats")).text
