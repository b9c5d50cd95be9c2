"""The expert as opponent and coach, thinking in its real worker."""

import json

import pytest

from bot.ai.thinker import Thinker
from rules import BASE, read_moves, read_record
from tests.ai.workers import REAL
from tests.support.coaching import play_puzzle
from tests.support.play import random_record


@pytest.fixture
def unhurried():
    """Here slow answers are deferred as they are in play."""


@pytest.mark.slow
async def test_hints_an_opponent_and_a_review(server):
    server.think_with(Thinker(**REAL))
    ada = server.player("Ada")
    await ada.say("solo", opponent="normal")
    first = (await ada.plan())[0]
    await ada.tap_moves([first])
    plain = ada.last.files
    await ada.tap("Hint")
    assert "A good way to finish" in ada.last.text and ada.last.files != plain
    assert (await ada.turn()).moves == (first,), "a hint draws nothing until it is taken"
    await ada.tap("Draw this for me")
    assert (await ada.turn()).moves[0] == first
    await ada.tap("Done")
    await ada.play_out()
    results = server.post("Results")
    assert "**Normal computer** wins" in results.text and "1 hint" in results.text
    assert "Ada" not in (await ada.say("leaderboard")).text

    review = await ada.tap("Review", results)
    total = read_record((await ada.say("export")).files[0]).score(0).total
    assert review.private and f"You scored **{total}**" in review.text
    assert "lost" in (await ada.tap("Worst round", review)).text and "two ways" in ada.last.alts[0]


@pytest.mark.slow
async def test_the_same_turn_tried_again_loses_the_same_and_the_experts_own_is_solved(server):
    server.think_with(Thinker(**REAL))
    ada, record = server.player("Ada"), random_record(BASE, 1, rounds=2)
    await ada.say("review", record=("a.txt", str(record).encode()))
    await ada.tap("Next")
    await server.restart()  # So that the expert has to think again.
    server.think_with(Thinker(**REAL))
    await ada.tap("Try again")
    assert "You still lose" in (await play_puzzle(ada, lambda _turn: record.played(0)[0])).text
    ((verdict,),) = server.sql("SELECT verdict FROM puzzles")
    await ada.tap("Another try")
    best = read_moves(json.loads(verdict)["best"])
    assert "Solved" in (await play_puzzle(ada, lambda turn: turn.play_all(best))).text


async def test_without_its_worker_the_expert_plays_as_easy_and_the_game_goes_on(server):
    ada = server.player("Ada")
    await ada.say("solo", opponent="expert")
    await ada.play_out()
    assert "Expert computer" in server.post("Results").text
    assert "expert is busy" in (await ada.say("review")).text


async def test_hints_are_off_by_default_against_other_people(server):
    ada, _ = await server.table("Ada", "Ben")
    assert "Hint" not in ada.last.labels
    cy, _ = await server.table("Cy", "Di", hints=True)
    assert "Hint" in cy.last.labels
