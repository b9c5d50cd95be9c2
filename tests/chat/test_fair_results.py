"""What counts as a game, a place, a win and a best score, wherever it is shown."""

import pytest

from bot.ai.thinker import Thought
from bot.model.levels import Level
from rules import read_record
from tests.support.pseudo_language import in_pseudo_language


async def shown(player):
    return [(await player.say(command)).text for command in ("stats", "history", "leaderboard")]


async def test_an_opponent_who_leaves_at_once_gives_no_rating(server):
    ada, ben = await server.table("Ada", "Ben", variant="meteor")
    await ada.play_rounds(2, ben)
    assert "loss" not in (await ben.say("leave")).text
    await ben.tap("Leave the game")
    await ada.play_out()
    assert "Not rated" in server.post("Results").text
    stats, _, leaderboard = await shown(ada)
    assert "1 game, 1 win" in stats and "**Ratings**\nNone yet" in leaderboard
    assert "No mean yet" in (await ben.say("stats")).text


async def test_a_rated_game_that_is_cut_short_by_a_forfeit_is_one_game_everywhere(server):
    ada, ben = await server.table("Ada", "Ben")
    await ada.play_rounds(3, ben)
    await ben.confirm("leave", "Leave the game")
    assert "still rated as losing" in (await ada.say("end")).text
    await ada.tap("End the game")
    assert "**Ada** wins by forfeit" in server.post("Results").text
    stats, history, leaderboard = await shown(ada)
    assert "1 game, 1 win" in stats and "1st of 2 · won · rated" in history
    assert "1 win in 1" in leaderboard and "0 wins in 1" in leaderboard
    assert "No mean yet" in stats and "best" not in stats and "**Best scores**\nNone yet" in leaderboard
    assert "2nd of 2 · left · rated" in (await ben.say("history")).text


async def test_being_forgotten_does_not_take_the_win_from_an_opponent(server):
    ada, ben = await server.table("Ada", "Ben")
    await ada.play_rounds(3, ben)
    await ben.confirm("forget-me", "Forget me")
    await ada.confirm("end", "End the game")
    assert "1 win in 1" in (await ada.say("leaderboard")).text


@pytest.mark.slow
async def test_whoever_drew_or_looked_is_not_away(server):
    ada, ben, cy = await server.table("Ada", "Ben", "Cy")
    ben.plays_well = True
    await ada.play_rounds(5, ben, cy)
    for _ in range(2):
        await ada.type_turn()
        await ben.say("board")
        await ben.say("draw", moves=", ".join(map(str, (await ben.plan())[:2])))
        await cy.say("board")
        await server.wait(days=1)
    results = server.post("Results").text
    assert "**Ben** wins" in results and "away" not in results and results.count("stand-in for 2 rounds") == 2
    assert "Ben" not in (await ada.say("leaderboard")).text.split("Best scores")[1]


async def test_playing_under_half_the_rounds_is_a_forfeit_whatever_the_stand_in_scores(server):
    ada, ben = await server.table("Ada", "Ben")
    for _ in range(2):
        await ada.type_turn()
        await server.wait(days=1)
    await ada.play_rounds(4)
    await ben.play_round(ada)
    record = read_record((await ada.say("export")).files[0])
    assert record.score(1).total > record.score(0).total
    results = server.post("Results").text
    assert (
        "**Ada** wins" in results
        and "played only 1 of 7 rounds, so forfeits · stand-in for 6 rounds" in results
    )
    stats, history, leaderboard = await shown(ben)
    assert "0 wins" in stats and "No mean yet" in stats and "2nd of 2 · forfeit" in history
    assert "Ben" not in leaderboard


async def test_when_a_computer_wins_no_person_does(server):
    ada, ben = server.player("Ada"), server.player("Ben")
    await ada.say("new", variant="meteor")
    await ben.say("join")
    await ada.say("host computer", level="easy")
    await ada.say("host start")
    await ada.play_out(ben)
    assert "**Easy computer** wins" in server.post("Results").text
    stats, _, leaderboard = await shown(ada)
    assert "1 game, 0 wins" in stats and leaderboard.count("0 wins in 1") == 2


@in_pseudo_language
async def test_when_easy_stands_in_for_the_expert_it_is_said_and_the_hint_is_free(server):
    ada = server.player("Ada")
    await ada.say("solo", opponent="expert", variant="meteor")
    assert "this hint is the easy computer's" in (await ada.tap("Hint")).text
    await ada.tap("Draw this for me")
    assert "easy computer stood in for Expert computer in round 1" in (await ada.tap("Done")).text
    await ada.play_out()
    results = server.post("Results").text
    assert "easy stood in for 6 rounds" in results and "hint" not in results


async def test_an_empty_hint_is_not_counted_and_a_real_one_only_once(server):
    ada, think = server.player("Ada"), server.bot.services.thinker.finish_turn

    async def expert(turn, level, longest, **_):
        return Thought((await think(turn, Level.EASY, longest)).turn, level)

    server.bot.services.thinker.finish_turn = expert
    await ada.say("solo")
    hint = ada.last.id_of("Hint")
    for _ in range(2):
        await ada.press(hint)
    await ada.tap("Draw this for me")
    for _ in range(3):
        assert "would draw nothing more" in (await ada.tap("Hint")).text
    assert (await server.game()).seats[0].hints == 1


@pytest.mark.slow
async def test_a_name_that_runs_right_to_left_is_isolated_wherever_it_is_written(server):
    dana, ben = await server.table("דנה", "Ben", variant="meteor")
    await dana.confirm("end", "End the game")
    await dana.play_out(ben)
    answers = [await dana.say(command) for command in ("stats", "leaderboard", "replay", "status")]
    written = [text for seen in (*server.posts(), *answers) for text in (seen.text, *seen.alts)]
    written += await ben.suggestions("export", "game")
    assert sum("דנה" in text for text in written) > 10
    assert not any("דנה" in text.replace("\u2068דנה\u2069", "") for text in written)


@pytest.mark.parametrize("rounds", [3, 5])
async def test_leaving_is_a_loss_even_if_the_one_who_is_left_stops_playing(server, rounds):
    ada, ben = await server.table("Ada", "Ben")
    await ada.play_rounds(rounds, ben)
    await ada.confirm("leave", "Leave the game")
    assert "Whoever is left wins" in server.post("Ada has left").text
    for _ in range(2):
        await server.wait(days=1)
    await ben.at_the_table("End", "End the game")
    assert "**Ben** wins" in server.post("Results").text
    assert "🥇 Ben" in (await ben.say("leaderboard")).text and "1 win in 1" in ben.last.text


async def test_someone_who_never_played_is_nobody_to_beat(server):
    ada, _ = await server.table("Ada", "Ben", pace="1m", variant="meteor")
    for _ in range(2):
        await ada.type_turn()
        await server.wait(minutes=1)
    await ada.play_out()
    assert "Nobody wins" in server.post("Results").text and "0 wins" in (await ada.say("stats")).text
