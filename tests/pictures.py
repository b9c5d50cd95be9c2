"""Makes the pictures in docs/pictures from the product itself: `make pictures`. Needs Chromium."""

from io import BytesIO
from pathlib import Path
from random import Random

from PIL import Image

from bot.ai.play import play_game
from bot.cli.score import final_picture
from bot.model.levels import Level
from rules import VARIANTS, Longest
from tests.support.browser import Phone, chromium, demo

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"
GAP = 24
FIRST_THOUGHT = 180_000


def finished_boards():
    for variant in VARIANTS.values():
        source = Random(2)
        rolls = [variant.roll(source) for _ in range(variant.rounds)]
        record = play_game(variant, rolls, Level.EXPERT, Longest.CLASSIC)
        (FOLDER / f"{variant.name}.png").write_bytes(final_picture(record, 0))


def screenshot(phone):
    phone.page.mouse.move(0, 0)
    phone.page.wait_for_timeout(1500)
    return Image.open(BytesIO(phone.page.screenshot()))


def tap_a_space_with_choices(phone):
    """One whose tiles fill a row of cards, if there is one."""
    for index in range(phone.keys("space").count()):
        if index:
            phone.tap("Back")
        phone.tap(phone.keys("space").nth(index))
        if phone.keys("move").count() in (3, 4):
            return


def phone_screens():
    """Ada plays on hints against the computer."""
    with demo() as (_, url), chromium() as browser:
        phone = Phone(browser, url, scale=2)
        phone.page.set_default_timeout(FIRST_THOUGHT)
        phone.play_as("Ben")
        phone.tap("Leave")
        phone.play_as("Ada")
        for label in ("Add computer", "Normal", "Start"):
            phone.tap(label)
        for round in range(1, 5):
            if round > 1:
                phone.tap("Open my board")
            for label in ("Hint", "Draw this for me", "Done"):
                phone.tap(label)
        shots = [screenshot(phone)]
        phone.tap("Open my board")
        shots.append(screenshot(phone))
        tap_a_space_with_choices(phone)
        shots.append(screenshot(phone))
    width, height = shots[0].size
    sheet = Image.new("RGB", (len(shots) * (width + GAP) - GAP, height), "white")
    for index, shot in enumerate(shots):
        sheet.paste(shot, (index * (width + GAP), 0))
    sheet.save(FOLDER / "phone.webp", quality=88)


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    finished_boards()
    phone_screens()
