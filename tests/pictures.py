"""Makes the pictures in docs/pictures from the product itself: `make pictures`. Needs Chromium."""

from io import BytesIO
from pathlib import Path
from random import Random

from PIL import Image

from bot.ai.play import play_game
from bot.cli.score import final_picture
from bot.model.levels import Level
from rules import VARIANTS, Longest
from tests.support.browser import SCREEN, Phone, chromium, demo

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"
GAP = 24
FIRST_THOUGHT = 180_000


def finished_boards():
    for variant in VARIANTS.values():
        source = Random(2)
        rolls = [variant.roll(source) for _ in range(variant.rounds)]
        record = play_game(variant, rolls, Level.EXPERT, Longest.CLASSIC)
        (FOLDER / f"{variant.name}.png").write_bytes(final_picture(record, 0))


def screenshot(page):
    page.mouse.move(0, 0)
    page.wait_for_timeout(1500)
    return Image.open(BytesIO(page.screenshot()))


def start_against_the_computer(phone):
    phone.page.set_default_timeout(FIRST_THOUGHT)
    phone.command("/rail new", hints="true")
    for label in ("Add computer", "Normal", "Start"):
        phone.tap(label)


def tap_a_space_with_choices(phone):
    """One whose tiles fill a row of cards, if there is one."""
    for index in range(phone.keys("space").count()):
        if index:
            phone.tap("Back")
        phone.tap(phone.keys("space").nth(index))
        if phone.keys("move").count() in (4, 5):
            return


def phone_screens():
    """Ada plays on hints against the computer."""
    with demo() as (_, url), chromium() as browser:
        phone = Phone(browser, url, scale=2)
        start_against_the_computer(phone)
        for round in range(1, 5):
            if round > 1:
                phone.tap("Open my board")
            for label in ("Hint", "Draw this for me", "Done"):
                phone.tap(label)
        shots = [screenshot(phone.page)]
        phone.tap("Open my board")
        shots.append(screenshot(phone.page))
        tap_a_space_with_choices(phone)
        shots.append(screenshot(phone.page))
    save_side_by_side(shots, "phone.webp")


def save_side_by_side(shots, name):
    width, height = shots[0].size
    sheet = Image.new("RGB", (len(shots) * (width + GAP) - GAP, height), "white")
    for index, shot in enumerate(shots):
        sheet.paste(shot, (index * (width + GAP), 0))
    sheet.save(FOLDER / name, quality=88)


def open_the_touch_board(browser, phone):
    link = phone.panel().get_by_role("link", name="Touch board").get_attribute("href")
    page = browser.new_page(viewport=SCREEN, device_scale_factor=2)
    page.set_default_timeout(FIRST_THOUGHT)
    page.goto(link)
    return page


def press(page, *labels):
    for label in labels:
        page.get_by_role("button", name=label, exact=True).click()
        page.locator('#saving[data-state="saved"]').wait_for()


def play_on_hints(page, rounds):
    """Draws so many rounds, and leaves the last one open."""
    for round in range(1, rounds + 1):
        page.get_by_role("heading", name=f"Round {round} of").wait_for()
        press(page, "Hint", "Draw this for me", *["Done"] * (round < rounds))


def touch_screens():
    """Ada plays on hints against the computer, and then Lakes alone."""
    with demo() as (_, url), chromium() as browser:
        phone = Phone(browser, url)
        start_against_the_computer(phone)
        page = open_the_touch_board(browser, phone)
        play_on_hints(page, 5)
        press(page, "Done")
        page.get_by_role("heading", name="Round 6 of").wait_for()
        page.locator("#dice .piece").first.click()
        picking = screenshot(page)
        page.keyboard.press("Escape")
        press(page, "Boards")
        rival = screenshot(page)
        phone.command("/rail solo", variant="lakes")
        page = open_the_touch_board(browser, phone)
        play_on_hints(page, 5)
        save_side_by_side([picking, screenshot(page), rival], "touch.webp")


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    finished_boards()
    phone_screens()
    touch_screens()
