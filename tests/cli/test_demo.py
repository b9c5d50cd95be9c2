import os
import re

import pytest
from playwright.sync_api import expect

from tests.browser import CHROMIUM, button, click, demo_page

SPACE, TILE = re.compile(r"^[A-G][1-7]$"), re.compile(r"^ri\d+_")


def draw_a_turn(page):
    done = button(page, "Done").last
    expect(done).to_be_disabled()
    while done.is_disabled():
        click(button(page, SPACE).first)
        tile = button(page, TILE).first
        expect(tile.locator("img")).to_have_js_property("naturalWidth", 128)
        click(tile)
        expect(button(page, TILE)).to_have_count(0)
    click(done)


@pytest.mark.skipif(not CHROMIUM and not os.environ.get("TEST_NEEDS_CHROMIUM"), reason="There is no Chromium")
def test_two_people_play_a_round_by_clicking():
    with demo_page() as page:
        click(button(page, "Start"))
        draw_a_turn(page)
        expect(page.get_by_role("log").get_by_text("Waiting for Ben")).to_be_visible()

        page.get_by_role("combobox", name="Playing as").select_option(label="Ben")
        expect(page.get_by_role("log").get_by_text("Waiting for Ben")).to_have_count(0)
        click(button(page, "Open my board").last)
        draw_a_turn(page)
        expect(page.get_by_role("log").get_by_text("Game 1 · Base game · Round 2 of 7")).to_be_visible()
