"""Getting better, in Chromium at a phone's size."""

import os
import signal
from random import Random

import pytest
from playwright.sync_api import expect

from bot.ai import easy
from rules import METEOR, Longest, score, write_moves
from rules.game import play_solo
from tests.features.coach.restarting_demo import SEED
from tests.support.browser import CHROMIUM, Phone, chromium, demo
from tests.support.coaching import judged_by_easy, poor_turn

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(
        not CHROMIUM and not os.environ.get("TEST_NEEDS_CHROMIUM"), reason="There is no Chromium"
    ),
]


def turns_of(finish):
    """The first game that the demo deals after a start."""
    dice = Random(SEED)
    return play_solo(METEOR, [METEOR.roll(dice) for _ in range(METEOR.rounds)], finish).turns[0]


def play(phone, *turns):
    for turn in turns:
        phone.command("/rail draw", moves=write_moves(turn.moves))
        phone.tap("Done")


def test_from_a_lost_game_through_a_puzzle_that_comes_back_to_a_new_best():
    poor, good = turns_of(poor_turn), turns_of(easy.finish_turn)
    worst = max((judged_by_easy(turn, Longest.CLASSIC) for turn in poor), key=lambda judged: judged.lost)
    with chromium() as browser, demo("tests.features.coach.restarting_demo") as (process, url):
        phone = Phone(browser, url)
        phone.command("/rail solo", variant="meteor", opponent="easy")
        play(phone, *poor)
        expect(phone.chat).to_contain_text("Easy computer wins")
        phone.command("/rail review")
        phone.tap("Worst round")
        phone.in_view(phone.panel().locator(".media-lightbox-trigger img").last)
        phone.tap("Try again")
        expect(phone.panel()).to_contain_text(f"This round cost {worst.lost:.1f}")
        phone.in_view(phone.panel().locator(".message-components"))
        play(phone, worst.played)
        expect(phone.panel()).to_contain_text(f"You still lose {worst.lost:.1f}")
        phone.tap("Expert's turn")
        expect(phone.panel()).to_contain_text("Expert's lead now")

        process.send_signal(signal.SIGUSR1)
        assert "Restarted.\n" in process.stdout
        assert not phone.errors
        phone = Phone(browser, url)  # The simulator's page does not outlive a restart.
        phone.command("/rail stats")
        phone.tap("Practise")
        expect(phone.panel()).to_contain_text("You missed this one last time")
        play(phone, worst.best)
        expect(phone.panel()).to_contain_text(f"You now lose 0.0, not {worst.lost:.1f}")

        phone.command("/rail solo", variant="meteor")
        play(phone, *good)
        old, new = (score(turns[-1].board, METEOR).total for turns in (poor, good))
        expect(phone.chat).to_contain_text(f"Personal best: {new}, up from {old}.")
        assert not phone.errors
