import faulthandler
import os
import re
import signal
import sys
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from simcord.preview._markdown import markdown_tokens

from bot.demo import fixes
from rules import BASE, VARIANTS
from tests.support.browser import CHAT_HEIGHT, CHROMIUM, Phone, chromium, demo

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(
        not CHROMIUM and not os.environ.get("TEST_NEEDS_CHROMIUM"), reason="There is no Chromium"
    ),
]

WATER_DICE = {"rivers": "River die", "lakes": "Lake die"}


@pytest.fixture
def browser():
    with chromium() as browser:
        yield browser


def check_panel(phone):
    """The board and every button are in view."""
    panel = phone.panel()
    phone.in_view(panel.locator(".media-lightbox-trigger img").last)
    phone.in_view(panel.locator(".message-components"))


def tap_until(phone, last_verb):
    while True:
        check_panel(phone)
        key = phone.next_key()
        verb = key.get_attribute("data-id").split(":")[1]
        phone.tap(key)
        if verb == last_verb:
            return


def test_a_round_of_each_variant_needs_no_scrolling(browser):
    with demo() as (_, url):
        phone = Phone(browser, url)
        assert phone.chat.bounding_box()["height"] == CHAT_HEIGHT
        for variant in VARIANTS:
            phone.command("/rail solo", variant=variant)
            if variant in WATER_DICE:
                phone.tap(WATER_DICE[variant])
                tap_until(phone, "move")
                expect(phone.keys("undo")).to_be_visible()
            tap_until(phone, "done")
            expect(phone.panel()).to_contain_text("round 2 of")
            check_panel(phone)
        assert not phone.errors


def test_two_people_play_a_round_and_no_click_is_dropped(browser):
    with demo() as (_, url):
        ada = Phone(browser, url)
        ben = Phone(browser, url)
        ben.play_as("Ben")
        ben.tap("Play")
        ben.tap("Play someone")
        ada.command("/railroad")
        ada.tap("Play someone")

        # A tap while the last one is still on its way.
        held = []
        ada.page.route("**/api/action", lambda route: held.append(route), times=1)
        ada.begin_command("/rail place")
        ada.page.wait_for_function("() => simcordPreview.pendingAction")
        ada.page.keyboard.press("Escape")
        ada.point_at(ada.keys("space").last)
        # And meanwhile the channel changes, so that the page is behind.
        ben.command("/rail board")
        held.pop().continue_()
        expect(ada.keys("move").first).to_be_visible()
        ada.settle()

        # Options are suggested before a letter is typed, and Send stays on the screen.
        ada.page.locator('input[data-option="space"]').click()
        for _option in ("space", "route"):
            ada.tap(ada.page.locator(".command-suggestion").first)
        ada.send()
        expect(ada.keys("undo")).to_be_visible()

        tap_until(ada, "done")
        expect(ada.panel()).to_contain_text("Waiting for Ben")
        expect(ben.chat.get_by_text("Waiting for Ben")).to_have_count(0)
        tap_until(ben, "done")
        for phone in (ada, ben):
            post = phone.messages.filter(has_text=re.compile("Base game · Round 2 of 7")).last
            expect(post).to_be_attached()
            phone.in_view(post.get_by_role("button", name="Open my board"))
            assert not phone.errors


def test_a_round_of_a_minute_says_so_and_closes_by_itself(browser):
    with demo("tests.cli.hurried") as (process, url):
        phone = Phone(browser, url)
        phone.command("/rail new", pace="1m")
        for label in ("Add computer", "Easy", "Start"):
            phone.tap(label)
        deadline = phone.panel().locator("time.discord-timestamp")
        expect(deadline).to_have_text(re.compile(r"in \d+ seconds"))

        process.send_signal(signal.SIGUSR1)
        post = phone.messages.filter(has_text="Base game · Round 2 of 7").last
        expect(post).to_be_attached()


def tap_when_still(phone, target):
    """Another player's turn edits the posts above, which can move a button from under a finger."""
    target.wait_for()
    phone.in_view(target)
    target.click()
    phone.settle()


def play_turn(phone):
    while True:
        key = phone.next_key()
        is_last = ":done:" in key.get_attribute("data-id")
        tap_when_still(phone, key)
        if is_last:
            return


def take_the_tutorial(phone):
    phone.tap("Play")
    phone.tap("Start the tutorial")
    while (green := phone.panel().locator(".button-style-3:enabled")).count():
        phone.tap(green)
    phone.tap("Home")
    expect(phone.messages.last).not_to_contain_text("New here?")


@pytest.mark.slow
def test_from_the_welcome_to_a_finished_game_nobody_types(browser):
    # Four whole boards by taps can outlast the suite's usual limit on a busy machine.
    faulthandler.dump_traceback_later(900, exit=True, file=sys.__stderr__)
    with demo("tests.cli.without_expert") as (_, url):
        ada, ben, cy = (Phone(browser, url) for _ in range(3))
        expect(ada.messages.last).to_contain_text("Play someone")
        ada.tap(ada.messages.first.get_by_role("button", name="Set up"))
        ada.pick(2, "8 hours a round")
        ada.pick(1, "railroad-ink")
        expect(ada.chat).to_contain_text("Default pace: 8 hours a round")
        expect(ada.chat).to_contain_text("The daily post: #railroad-ink")
        ada.page.close()

        for phone, name in ((ben, "Ben"), (cy, "Cy")):
            phone.play_as(name)
            take_the_tutorial(phone)
            phone.tap(phone.messages.last.locator('[data-id="rail:daily"]'))
            for _round in range(BASE.rounds):
                play_turn(phone)
            expect(phone.panel()).to_contain_text("You scored")
            phone.tap("Home")
        for phone in (ben, cy):
            phone.tap("Play someone")
        for round in range(1, BASE.rounds + 1):
            for phone in (cy, ben):
                if (phone, round) != (cy, 1):  # Sitting down has opened that board.
                    post = phone.messages.filter(has_text=re.compile(f"Base game · Round {round} of"))
                    tap_when_still(phone, post.get_by_role("button", name="Open my board").last)
                    expect(phone.messages.last).to_contain_text(f"round {round} of")
                play_turn(phone)
        tap_when_still(cy, cy.button("My board"))
        expect(cy.panel()).to_contain_text(re.compile("You scored .* and came"))

        for label in ("Home", "Me", "Settings"):
            cy.tap(label)
        cy.pick(0, "By direct message")
        expect(cy.messages.last).to_contain_text("Pings: by direct message")
        assert not ada.errors + ben.errors + cy.errors


@pytest.mark.slow
def test_embeds_countdowns_and_commands_read_as_they_would_in_discord(browser):
    with demo(options=("--language", "de")) as (_, url):
        phone = Phone(browser, url)
        phone.tap(phone.chat.locator('[data-id="rail:play-someone"]'))
        expect(phone.chat.locator("time.discord-timestamp").last).to_have_text("in 3 Tagen")
        phone.command("/rail games")
        expect(phone.chat.locator(".embed-card").last).to_contain_text("#railroad-ink")
        phone.page.locator("#channel-composer-input").fill("/railroad")
        expect(phone.page.locator(".command-entry").first).to_contain_text("Railroad Ink spielen")


def test_small_print_in_an_embed_is_shown_as_small_print():
    fixes.format_embeds_fully()
    (paragraph,) = markdown_tokens("-# small", "embed_description")
    assert [block["type"] for block in paragraph["children"]] == ["subtext"]


def test_only_its_own_page_may_use_the_demo():
    with demo() as (_, url):
        address = urlsplit(url)

        def status(path, **headers):
            connection = HTTPConnection(address.netloc)
            connection.request("GET", path, headers=headers)
            with connection.getresponse() as response:
                connection.close()
                return response.status

        assert status("/") == status("/demo/main.js") == 200
        assert status("/demo/missing.js") == 404
        assert status("/api/state") == 401
        assert status("/", Host="example.invalid") == status("/", Origin="http://example.invalid") == 403
