"""The coach's screens in the pseudo-language, where the `server` fixture fails on any untranslated word."""

import pytest

from bot.ai import easy
from rules import LAVA
from tests.support.coaching import play_puzzle, play_solo, poor_turn, quick_expert
from tests.support.play import random_record
from tests.support.pseudo_language import PSEUDO


@pytest.fixture
def language():
    return PSEUDO


@pytest.mark.slow
async def test_reviews_practice_and_progress(server):
    server.think_with(quick_expert())
    ada = server.player("Ada")
    for finish in (easy.finish_turn, poor_turn):
        await play_solo(ada, finish, variant="meteor", opponent="easy")
        await server.tick()
    await ada.say("review")
    for _page in range(7):
        await ada.tap("Next")
    assert "What costs you most" in (await ada.say("stats")).text
    await ada.tap("Practise")
    assert "You still lose" in (await play_puzzle(ada, poor_turn)).text
    assert "lead now" in (await ada.tap("Expert's turn")).text
    assert (
        "Your record"
        in (await ada.say("review", record=("a.txt", str(random_record(LAVA, 1)).encode()))).text
    )
