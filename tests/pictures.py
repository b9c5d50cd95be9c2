"""Makes the pictures in docs/pictures from the product itself: `make pictures`. Needs Chromium."""

import re
from io import BytesIO
from pathlib import Path
from random import Random

from PIL import Image

from bot.ai.play import play_game
from bot.cli.score import final_picture
from bot.model.levels import Level
from rules import VARIANTS, Longest
from tests.browser import button, click, demo_page

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"
GAP = 24


def finished_boards():
    for variant in VARIANTS.values():
        source = Random(2)
        rolls = [variant.roll(source) for _ in range(variant.rounds)]
        record = play_game(variant, rolls, Level.EXPERT, Longest.CLASSIC)
        (FOLDER / f"{variant.name}.png").write_bytes(final_picture(record, 0))


def screenshot(page):
    page.mouse.move(0, 0)
    page.wait_for_timeout(1500)
    page.evaluate("document.querySelectorAll('*').forEach(e => e.scrollTop = e.scrollHeight)")
    page.wait_for_timeout(300)
    return Image.open(BytesIO(page.get_by_role("region", name="Conversation").screenshot()))


def phone_screens():
    """Ada plays on hints against the computer."""
    with demo_page(scale=2) as page:
        log, shots = page.get_by_role("log"), []
        page.get_by_role("combobox", name="Playing as").select_option(label="Ben")
        log.get_by_text("You have a seat").wait_for()
        click(button(page, "Leave"))
        log.get_by_text("1 of 6").wait_for()
        page.get_by_role("combobox", name="Playing as").select_option(label="Ada")
        log.get_by_text("you are its host").wait_for()
        for name in ("Add computer", "Normal", "Start"):
            click(button(page, name))
        for round in range(2, 6):
            for name in ("Hint", "Draw this for me", "Done"):
                click(button(page, name).last)
            log.get_by_text(f"Base game · Round {round} of 7").wait_for()
        shots.append(screenshot(page))
        for name in ("Open my board", re.compile(r"^[B-F][2-6]$")):
            click(button(page, name).last)
            shots.append(screenshot(page))
    width, height = shots[0].size
    sheet = Image.new("RGB", (len(shots) * (width + GAP) - GAP, height), "white")
    for index, shot in enumerate(shots):
        sheet.paste(shot, (index * (width + GAP), 0))
    sheet.save(FOLDER / "phone.webp", quality=88)


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    finished_boards()
    phone_screens()
