"""The demo, in Chromium at a phone's size."""

import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
PATIENCE = 60_000
SCREEN = {"width": 390, "height": 740}
CHAT_HEIGHT = 625


@contextmanager
def demo(module="bot", options=()):
    """Gives its process and its address."""
    command = [sys.executable, "-m", module, "demo", "--no-browser", *options]
    with subprocess.Popen(
        command, cwd=Path(__file__).parents[2], stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            yield process, re.search(r"http://127\.0\.0\.1:\S+", process.stdout.readline())[0]
        finally:
            process.terminate()
            try:
                process.wait(PATIENCE / 1000)
            finally:
                process.kill()
    assert process.returncode == 0


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        expect.set_options(timeout=PATIENCE)
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


class Phone:
    """It never scrolls: whatever it taps must be in view already."""

    def __init__(self, browser, url, scale=1):
        self.page, self.errors = browser.new_page(viewport=SCREEN, device_scale_factor=scale), []
        self.page.set_default_timeout(PATIENCE)
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.goto(url)
        self.chat = self.page.get_by_role("log")
        self.messages = self.chat.locator(".channel-message")
        self.settle()

    def settle(self):
        self.page.wait_for_function(
            "() => window.simcordPreview?.ready && simcordPreview.awaitingRevision === null"
            " && !document.body.dataset.waiting"
        )

    def button(self, label):
        return self.chat.get_by_role("button", name=label, exact=True).last

    def panel(self):
        """The newest private message with a picture."""
        private = self.messages.filter(has_text="Only you can see this")
        return private.filter(has=self.page.locator(".media-lightbox-trigger")).last

    def keys(self, verb):
        return self.panel().locator(f'[data-id^="rail:{verb}:"]:enabled')

    def in_view(self, target):
        # Less than 1, since a box may end between two pixels.
        expect(target).to_be_in_viewport(ratio=0.99, timeout=5000)

    def point_at(self, target):
        target.wait_for()
        self.in_view(target)
        box = target.bounding_box()
        self.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def tap(self, target):
        self.point_at(self.button(target) if isinstance(target, str) else target)
        self.settle()

    def pick(self, number, option):
        """Picks an option in one of the newest message's selects, counted from 0."""
        self.tap(self.messages.last.locator(".select-trigger").nth(number))
        self.tap(self.page.get_by_role("option", name=option).last)

    def next_key(self):
        """The first that leads towards the end of a turn."""
        return next(
            keys.first for verb in ("done", "move", "space", "column") if (keys := self.keys(verb)).count()
        )

    def play_as(self, name):
        viewer = self.page.evaluate("simcordPreview.viewerId")
        self.page.get_by_role("combobox", name="Playing as").select_option(label=name)
        self.page.wait_for_function("old => ![old, null].includes(simcordPreview.viewerId)", arg=viewer)
        self.settle()

    def suggestion(self, value):
        return self.page.locator(f'.command-suggestion[data-value="{value}"]')

    def begin_command(self, name):
        self.page.locator("#channel-composer-input").fill(name)
        self.page.locator(".command-entry").first.wait_for()
        self.page.keyboard.type(" ")

    def command(self, name, /, **options):
        self.begin_command(name)
        for option, value in options.items():
            field = self.page.locator(f'input[data-option="{option}"]')
            if not field.count():  # A required option is there already.
                self.page.locator(".command-ghost").click()
                self.suggestion(option).click()
            field.fill(value)
        self.send()

    def send(self):
        self.tap(self.page.get_by_role("button", name="Send", exact=True))
