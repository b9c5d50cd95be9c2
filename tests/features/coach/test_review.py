"""The review and the replay. Here the expert's worker plays as easy, which is quick."""

import asyncio
from io import BytesIO

import pytest
from PIL import Image

from bot.ai import easy
from bot.ai.play import play_game
from bot.ai.reasons import reasons
from bot.ai.review import Progress
from bot.ai.thinker import Thinker
from bot.chat.panel.reasons import in_words
from bot.model.levels import Level
from rules import Longest, read_record, write_moves
from tests.ai.workers import worker_that
from tests.support.pseudo_language import in_pseudo_language


def coach(server):
    thinker = Thinker(prepare=worker_that("pass"), low_priority=False)
    server.think_with(thinker)
    return thinker


async def finished_solo(server, **options):
    ada = server.player("Ada")
    await ada.say("solo", **options)
    await ada.play_out()
    return ada, read_record((await ada.say("export")).files[0])


@pytest.mark.slow
async def test_one_screen_pages_from_a_chart_through_each_round_to_the_experts_board(server):
    ada, record = await finished_solo(server)
    coach(server)
    experts = play_game(record.variant, record.rolls, Level.EASY, Longest.CLASSIC).score(0).total
    screen = await ada.tap("Review", server.post("Results"))
    assert screen.private and f"You scored **{record.score(0).total}**" in screen.text
    assert f"the expert scores **{experts}**" in screen.text and "1.0 in round 7" in screen.alts[0]
    assert "Previous" not in screen.labels and "Another board" not in screen.labels

    for played in record.played(0):
        assert (await ada.tap("Next")).id == screen.id and f"Round {played.round} of 7" in screen.text
        for reason in reasons(easy.finish_turn(played.rewound()), played, Longest.CLASSIC)[:1]:
            assert in_words(reason, "").strip() in screen.text
        (picture,) = screen.files
        width, height = Image.open(BytesIO(picture)).size
        assert height <= 1.15 * width
        assert len(screen.rows) == 2
    assert (await ada.tap("Expert's")).alts[0].startswith("Expert, score")
    assert (await ada.tap("Yours")).alts[0].startswith(f"You, score {record.score(0).total}.")

    assert f"Total {experts}." in (await ada.tap("Next")).alts[0] and "Next" not in screen.labels
    assert f"Total {record.score(0).total}." in (await ada.tap("Yours")).alts[0]
    for _ in range(16):
        await ada.tap("Previous")
        assert "own game" in (await ada.tap("Next")).text, "turning pages spends no allowance"

    await server.restart()
    await ada.tap("Previous", screen)
    assert "Round 7 of 7" in screen.text, "a stored review needs no expert"

    assert "own game" in (await ada.press("rail:coach:1:1:99:both", screen)).text
    assert "no such board" in (await ada.press("rail:coach:1:2:1:both", screen)).text
    assert "do not know that button" in (await ada.press("rail:coach:1:1:1:other", screen)).text


@pytest.mark.slow
@pytest.mark.parametrize("variant", ["lava", "meteor", "lakes"])
@in_pseudo_language
async def test_a_review_in_words(server, variant):
    ada, record = await finished_solo(server, variant=variant)
    coach(server)
    await ada.say("board", text=True)
    assert "Round 6: 1.0 lost." in (await ada.say("review")).text
    for played in record.played(0):
        assert f"`{write_moves(played.moves)}`" in (await ada.tap("Next")).text
        assert "> **The expert:**" in ada.last.text or "nothing better" in ada.last.text
    assert "Row 4:" in (await ada.tap("Next")).text
    await ada.tap("Overview")
    assert write_moves(record.turns[0][5]) in (await ada.tap("Replay")).text


@pytest.mark.slow
async def test_whoever_can_see_a_finished_game_chooses_a_board(server):
    ada, ben = await server.table("Ada", "Ben")
    cy, eve = server.player("Cy"), server.elsewhere("Eve")
    await ada.play_round(ben)
    assert "still going" in (await cy.say("replay", game=1)).text
    await ada.play_out(ben)
    coach(server)
    record = read_record((await ada.say("export")).files[0])
    adas, bens = (f"{name} · {record.score(seat).total}" for seat, name in enumerate(record.names))

    assert set((await cy.tap("Review", server.post("Results"))).labels) == {adas, bens}
    assert f"Ben scored **{record.score(1).total}**" in (await cy.tap(bens)).text and cy.last.private
    assert "Your" not in (await cy.tap("Next")).text and "Ben, score" in cy.last.alts[0]
    assert list((await cy.suggestions("replay", "game")).values()) == [1]
    await cy.say("replay")
    assert (await cy.tap(adas)).alts[0].startswith("Ada: an animation")

    assert "You scored" in (await ben.say("review")).text
    await ben.tap("Another board")
    assert "Ada scored" in (await ben.tap(adas)).text
    await eve.say("help")
    for id in ("coach:1:1:0:both", "rerun:1:1", "whose:1:review:0", "review:1"):
        assert "There is no game" in (await eve.press(f"rail:{id}")).text


async def test_a_slow_review_says_how_far_it_is(server, monkeypatch):
    ada, _record = await finished_solo(server)
    thinker, steps = coach(server), [Progress(0, 14, queued=True), Progress(3, 14)]
    real = thinker.review

    async def slow(*args, **named):
        while steps:  # noqa: ASYNC110 (simcord cannot settle past an Event)
            await asyncio.sleep(0.01)
        return await real(*args, **named)

    monkeypatch.setattr(thinker, "review", slow)
    monkeypatch.setattr(thinker, "progress", lambda *_: steps.pop(0) if steps else Progress(3, 14))
    for name in ("FIRST_PROGRESS", "PROGRESS_EVERY"):
        monkeypatch.setattr(f"bot.features.coach.commands.past_games.{name}", 0.01)
    server.env.http_requests.clear()
    review = await ada.say("review")
    said = [request.json["content"] for request in server.env.http_requests if request.method == "PATCH"]
    assert len(said) == 3 and "in the queue" in said[0] and "3 of 14 turns done" in said[1]
    assert "You scored" in review.text and "turns done" not in review.text and not ada.followups


async def test_a_solo_result_is_shown_once(server):
    ada = server.player("Ada")
    await ada.say("solo")
    await ada.play_out()
    results = server.post("Results")
    assert results.files and not ada.last.files and "You scored" in ada.last.text
    assert (await ada.tap("Show the results")).files == results.files
