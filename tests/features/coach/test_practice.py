"""Try again, Practise, and the reviews that are made in spare time."""

from random import Random

import pytest

from bot.ai import easy
from bot.ai.thinker import Thinker
from bot.chat.feature import Section
from bot.features.coach.feature import FEATURE
from bot.features.coach.logic import reviews
from bot.host.replay import record_of
from rules import VARIANTS, Longest, write_moves
from tests.support.coaching import judged_by_easy, play_puzzle, play_solo, poor_turn, quick_expert, shown_game

pytestmark = pytest.mark.slow


@pytest.fixture
def ada(server):
    server.think_with(quick_expert())
    return server.player("Ada")


async def judged_rounds(server, game):
    """The costliest first."""
    turns = record_of(await server.game(game)).played(0)
    return sorted((judged_by_easy(turn, Longest.CLASSIC) for turn in turns), key=lambda judged: -judged.lost)


async def practise(player):
    await player.say("history")
    return await player.press("rail:practise")


async def test_from_a_lost_game_through_a_puzzle_that_comes_back_to_a_new_best(server, ada):
    first = await play_solo(ada, poor_turn, opponent="easy")
    assert "**Easy computer** wins" in server.post("Results").text
    worst, *_ = await judged_rounds(server, first)
    round, old = worst.played.round, record_of(await server.game(first)).score(0).total

    await ada.tap("Review", server.post("Results"))
    panel = await ada.tap(f"Try round {round} again")
    assert f"Practice · round {round} of 7" in panel.text
    assert "Hint" not in panel.labels
    assert await ada.turn(shown_game(ada)) == worst.played.rewound()
    verdict = await play_puzzle(ada, poor_turn)
    assert f"You still lose **{worst.lost:.1f}**" in verdict.text
    assert "Expert" not in verdict.alts[0], "the answer stays hidden"
    assert "two ways" in (await ada.tap("Expert's turn")).alts[0]
    await ada.tap("Another try")
    verdict = await play_puzzle(ada, easy.finish_turn)
    assert "Solved" in verdict.text
    assert f"You now lose **0.0**, not {worst.lost:.1f}" in verdict.text
    assert "comes back" in verdict.text

    await ada.tap("Next puzzle")
    assert await ada.turn(shown_game(ada)) != worst.played.rewound()
    assert "comes back" not in (await play_puzzle(ada, easy.finish_turn)).text

    await server.restart(days=3)
    server.think_with(quick_expert())
    assert "You missed this one" in (await practise(ada)).text
    assert await ada.turn(shown_game(ada)) == worst.played.rewound()
    await play_puzzle(ada, easy.finish_turn)
    assert server.sql("SELECT count(*) FROM puzzles WHERE due_at IS NOT NULL") == [(0,)]
    assert server.sql("SELECT count(*) FROM games WHERE kind = 'practice'") == [(1,)]
    assert "1 game, 0 wins" in (await ada.say("stats")).text, "practice counts for nothing"

    second = await play_solo(ada, easy.finish_turn)
    new = record_of(await server.game(second)).score(0).total
    assert f"**Personal best:** {new}, up from {old}." in server.posts(containing="Results")[-1].text


@pytest.mark.parametrize("variant", [name for name in VARIANTS if name != "base"])
async def test_the_first_and_last_rounds_of_an_expansion_can_be_tried_again(server, ada, variant):
    game = await play_solo(ada, poor_turn, variant=variant)
    turns = record_of(await server.game(game)).played(0)
    await ada.say("review")
    for turn in (turns[0], turns[-1]):
        await ada.press(f"rail:coach:{game}:1:{turn.round}:both")
        await ada.tap("Try again")
        ((attempt,),) = server.sql("SELECT id FROM games WHERE kind = 'practice'")
        assert await ada.turn(attempt) == turn.rewound()
        assert "Solved" in (await play_puzzle(ada, easy.finish_turn, attempt)).text
    assert "no round 7" in (await ada.press(f"rail:try:{game}:1:7")).text


async def test_someone_with_no_games_gets_a_computers_position_and_keeps_their_draft(server, ada):
    assert "Find the best turn" in (await practise(ada)).text
    game = shown_game(ada)
    turn = await ada.turn(game)
    assert turn.round >= 3
    await ada.tap_moves(easy.finish_turn(turn).moves[:1])
    await practise(ada)
    assert len((await ada.turn(shown_game(ada))).moves) == 1
    ((key,),) = server.sql("SELECT key FROM puzzles")
    assert "Finish your try first" in (await ada.press(f"rail:answer:{key}:both")).text
    ben = server.player("Ben")
    await ben.say("history")
    assert "no longer have" in (await ben.press(f"rail:puzzle:{key}")).text
    assert not server.posts()


async def test_a_try_that_the_expert_could_not_judge_is_judged_later(server, ada):
    await practise(ada)
    await server.bot.services.thinker.close()
    server.think_with(Thinker(start_limit=0))
    assert "expert is busy" in (await play_puzzle(ada, easy.finish_turn)).text
    await server.restart()
    server.think_with(quick_expert())
    assert "Solved" in (await ada.tap("Refresh")).text


async def test_a_finished_game_is_reviewed_in_spare_time_and_its_costliest_round_comes_first(server, ada):
    game = await play_solo(ada, poor_turn)
    await server.tick()
    await server.restart()  # With no expert.
    rounds = await judged_rounds(server, game)
    assert f"About **{sum(r.lost for r in rounds):.1f}** lost in all" in (await ada.say("review")).text
    assert f"This round cost {rounds[0].lost:.1f}" in (await practise(ada)).text
    assert server.sql("SELECT * FROM review_queue") == []


async def test_a_damaged_review_is_made_again(server, ada):
    await play_solo(ada, poor_turn)
    before = (await ada.say("review")).text
    for junk in ("{oops", '{"rounds": [{"best": "Z9", "lost": 1}], "expert_turns": []}'):
        server.sql("UPDATE reviews SET review = ?", junk)
        assert (await ada.say("review")).text == before


async def test_a_daily_is_no_puzzle_until_it_has_closed(server, ada):
    await ada.say("daily")
    while (await server.game()).open:
        await play_puzzle(ada, poor_turn, 1)
    await server.tick()
    assert "Find the best turn" in (await practise(ada)).text
    await play_puzzle(ada, easy.finish_turn)
    await server.wait(days=2)
    assert "This round cost" in (await practise(ada)).text


async def test_dice_that_someone_is_playing_are_not_practised(server, ada):
    server.games.dice = Random(5)
    game = await play_solo(ada, poor_turn)
    await server.tick()
    server.games.dice = Random(5)
    await ada.say("solo")
    assert "playing these dice in game 2" in (await ada.press(f"rail:try:{game}:1:4")).text
    assert "Find the best turn" in (await practise(ada)).text


async def test_a_try_at_the_last_round_is_not_taken_for_a_game_on_the_same_dice(server, ada):
    game = await play_solo(ada, poor_turn)
    await ada.press(f"rail:try:{game}:1:7")
    await ada.tap("Play these dice again", server.post("Results"))
    assert (await ada.turn(shown_game(ada))).round == 1


async def test_being_forgotten_leaves_no_puzzle_review_or_upload(server, ada):
    game = await play_solo(ada, poor_turn)
    await server.tick()
    await ada.say("review", record=("a.txt", str(record_of(await server.game(game))).encode()))
    await practise(ada)
    await play_puzzle(ada, poor_turn)
    await ada.confirm("forget-me", "Forget me")
    for table in ("puzzles", "reviews", "review_queue", "uploads", "games"):
        assert server.sql(f"SELECT * FROM {table}") == [], table


async def test_the_backlog_keeps_the_newest_games(server, monkeypatch):
    monkeypatch.setattr(reviews, "LONGEST_QUEUE", 2)
    ada = server.player("Ada")
    for _ in range(3):
        await play_solo(ada, easy.finish_turn, variant="meteor")
    await server.wait(minutes=1)
    assert server.sql("SELECT game_id FROM review_queue ORDER BY game_id") == [(2,), (3,)]


async def test_the_home_cards_buttons_work(server, ada):
    labels = {
        button.label: button.id
        for section in Section
        for button in await FEATURE.home_buttons(None, None, section)
    }
    await ada.say("history")
    assert "Stats begin" in (await ada.press(labels["Stats"])).text
    assert "listed here" in (await ada.press(labels["History"])).text
    assert "Practice" in (await ada.press(labels["Practise"])).text


async def test_a_puzzle_in_words(server, ada):
    await practise(ada)
    game = shown_game(ada)
    await ada.say("board", text=True)
    moves = write_moves(poor_turn(await ada.turn(game)).moves)
    assert f"`{moves}`" in (await play_puzzle(ada, poor_turn, game)).text
    assert "> **The expert:**" in (await ada.tap("Expert's turn")).text
