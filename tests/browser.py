"""The demo, in Chromium at a phone's width."""

import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
_QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
PATIENCE = 60_000


@contextmanager
def demo_page(scale=1):
    command = [sys.executable, "-m", "bot", "demo", "--no-browser"]
    with subprocess.Popen(command, cwd=Path(__file__).parents[1], stdout=subprocess.PIPE, text=True) as demo:
        try:
            url = re.search(r"http://127\.0\.0\.1:\S+", demo.stdout.readline())[0]
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=CHROMIUM, args=_QUIET)
                page = browser.new_page(viewport={"width": 390, "height": 844}, device_scale_factor=scale)
                page.set_default_timeout(PATIENCE)
                expect.set_options(timeout=PATIENCE)
                page.goto(url)
                yield page
        finally:
            demo.terminate()
            try:
                demo.wait(PATIENCE / 1000)
            finally:
                demo.kill()
    assert demo.returncode == 0


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def settle(page):
    """The preview drops a click while its last action is pending, even once the answer shows."""
    page.wait_for_function("() => window.simcordPreview?.ready && simcordPreview.awaitingRevision === null")


def click(target):
    target.wait_for()
    settle(target.page)
    target.click()
    settle(target.page)
