"""The page itself, in Chromium with touch at a phone's size."""

import asyncio

import pytest
from playwright.async_api import expect

from rules import VARIANTS, Draw, read_moves, read_record
from tests.support.browser import CHROMIUM
from tests.support.play import finish_at_random
from tests.support.touch import TouchPage, link_on

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not CHROMIUM, reason="It needs Chromium.")]

DICE = "H.H. HH.. R.R. H.R."
NAME = "<i>**Ben**</i>"


@pytest.fixture
async def duel(server):
    server.load_dice(DICE)
    return await server.table("Ada", NAME, hints=True)


@pytest.fixture
async def phone(duel, browser):
    phone = await TouchPage.open(browser, link_on(duel[0].last))
    yield phone
    assert phone.errors == []


@pytest.fixture
async def link_gate(phone):
    """Holds every move back from the bot until it is set."""
    gate = asyncio.Event()

    async def hold(route):
        await gate.wait()
        await route.continue_()

    await phone.page.route("**/api/act", hold)
    return gate


@pytest.mark.parametrize("variant", VARIANTS.values())
async def test_a_whole_game_is_exported_as_it_was_drawn(server, browser, variant):
    ada = server.player("Ada")
    phone = await TouchPage.open(browser, link_on(await ada.say("solo", variant=variant.name)))
    sent = "performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)"
    assert 50_000 < await phone.page.evaluate(sent) < 300_000
    drawn = []
    for _round in range(variant.rounds):
        drawn.append(finish_at_random(await ada.turn(), server.source, extras=0.3))
        for move in drawn[-1].moves:
            assert await phone.play(move) == 2 or not isinstance(move, Draw)
        assert await phone.tiles() == {str(space): str(tile) for space, tile in drawn[-1].board.drawn()}
        assert await phone.overflows() == []
        await phone.tap("Done")
    record = read_record((await ada.say("export")).files[0])
    assert [turn.board for turn in record.played(0)] == [turn.board for turn in drawn]
    await expect(phone.status).to_contain_text(f"You scored {record.score(0).total}")
    await expect(phone.page.get_by_role("link", name="Back to Discord")).to_be_visible()
    assert phone.errors == []


async def test_a_round_takes_nine_touches_and_none_waits_for_the_bot(server, duel, phone, link_gate):
    for face, space in (("H.H.", "B1"), ("HH..", "B2"), ("R.R.", "D1"), ("H.R.", "D2")):
        await phone.touch(phone.piece(face))
        await phone.touch(phone.space(space))
        await expect(phone.space(space)).to_contain_class("drawn unsaved")
    await phone.touch("Done")
    await expect(phone.page.locator("#saving")).to_have_text("Saving…")
    assert (await duel[0].turn()).moves == ()
    link_gate.set()
    await phone.saved()
    assert phone.touches == 9
    assert (await server.game()).seats[0].done
    await expect(phone.page.locator(".unsaved")).to_have_count(0)
    await expect(phone.status).to_have_text(f"Waiting for {NAME}.")


async def test_a_die_lights_its_spaces_and_a_tile_turns_through_its_ways(phone):
    await phone.tap(phone.piece("HH.."))
    lit = await phone.page.locator(".space.lit").evaluate_all("all => all.map(space => space.dataset.space)")
    assert lit == ["B1", "F1", "A4", "G4", "B7", "F7"]
    ways = []
    for _touch in range(3):
        await phone.tap(phone.space("B1"))
        ways.append((await phone.tiles())["B1"])
    assert ways == ["H..H", "HH..", "H..H"]


async def test_a_space_may_come_first_and_tiles_are_dragged_moved_and_lifted(duel, phone):
    await phone.tap(phone.space("B1"), phone.piece("H.H."))
    await phone.drag(phone.piece("R.R."), phone.space("D1"))
    await phone.drag(phone.space("B1"), phone.space("A4"))
    assert await phone.tiles() == {"A4": ".H.H", "D1": "R.R."}
    await phone.tap(phone.page.locator(".piece", has_text="D1"), phone.space("D7"))
    assert (await duel[0].turn()).moves == read_moves("A4 .H.H, D7 R.R.")
    await phone.drag(phone.space("A4"), phone.status)
    assert await phone.tiles() == {"D7": "R.R."}
    await phone.tap(phone.space("D7"), "Lift")
    assert (await duel[0].turn()).moves == ()


async def test_a_refusal_puts_the_true_board_back(duel, phone, link_gate):
    await phone.touch(phone.piece("H.H."))
    await phone.touch(phone.space("B1"))
    await duel[0].say("draw", moves="D1 R.R.")
    link_gate.set()
    await expect(phone.status).to_contain_text("changed elsewhere")
    assert await phone.tiles() == {"D1": "R.R."}


async def test_a_lost_connection_puts_the_saved_board_back_and_play_goes_on(server, phone):
    await phone.tap(phone.piece("R.R."), phone.space("D1"))
    await server.bot.app.touch_board.stop()
    await phone.touch(phone.piece("H.H."))
    await phone.touch(phone.space("B1"))
    await expect(phone.status).to_contain_text("connection was lost")
    await expect(phone.space("B1")).to_have_attribute("data-tile", "")
    await server.restart()
    await phone.saved()
    await phone.tap(phone.piece("H.H."), phone.space("B1"))
    assert await phone.tiles() == {"B1": "H.H.", "D1": "R.R."}


async def test_a_move_whose_answer_was_lost_turns_up_saved(phone):
    async def lose_the_answer(route):
        await route.fetch()
        await route.abort()

    await phone.page.route("**/api/act", lose_the_answer)
    await phone.tap(phone.piece("H.H."), phone.space("B1"))
    await expect(phone.space("B1")).to_have_attribute("data-tile", "H.H.")
    await expect(phone.status).not_to_contain_text("lost")


async def test_a_doubled_touch_on_the_green_button_acts_once(server, phone):
    await phone.tap("Hint")
    await phone.page.locator("#main").evaluate("button => { button.click(); button.click(); }")
    await expect(phone.page.locator(".space.fresh:not(.unsaved)").first).to_be_visible()
    await phone.saved()
    assert not (await server.game()).seats[0].done


async def test_the_next_round_and_a_rivals_board_come_by_themselves(server, duel, phone):
    ada, ben = duel
    await ben.type_turn()
    await phone.tap("Boards")
    await expect(phone.page.locator(".seat.done")).to_have_text(f"{NAME} done")
    await expect(phone.page.locator("#rival-board .drawn")).to_have_count(0)
    drawn = len((await ben.turn()).moves)
    await ada.type_turn()
    await expect(phone.page.locator("#rival-board .drawn")).to_have_count(drawn)
    await phone.tap("My board")
    await expect(phone.page.locator("#heading")).to_have_text("Round 2 of 7")


async def test_next_game_opens_another_variant(server, duel, phone):
    ada, ben = duel
    await ada.say("new", variant="lava")
    lobby = server.posts()[-1]
    await ben.tap("Join", lobby)
    await ada.tap("Start", lobby)
    await phone.tap("Hint")
    await phone.tap("Draw this for me")
    await phone.tap("Done")
    await phone.tap("Next game")
    await expect(phone.space("D4")).to_have_attribute("data-tile", "volcano")
    await phone.page.reload()
    await expect(phone.page.locator("#title")).to_have_text("Game 2")


async def test_a_turn_by_keyboard_with_named_controls(duel, browser):
    desk = await TouchPage.open(
        browser, link_on(duel[0].last), viewport={"width": 1280, "height": 720}, touch=False
    )
    focused, keyboard = desk.page.locator(":focus"), desk.page.keyboard
    await expect(desk.button("straight highway")).to_be_visible()
    await keyboard.press("1")
    await expect(focused).to_have_accessible_name("B1, empty, highway exit to the north, fits here")
    for key in ("Enter", "3", "Enter", "ArrowLeft", "ArrowLeft", "Delete"):
        await keyboard.press(key)
    await desk.saved()
    assert (await duel[0].turn()).moves == read_moves("D1 R.R.")
    await expect(desk.page.get_by_role("button", name="D1, straight railway")).to_be_visible()
    assert await desk.overflows() == []


async def test_an_expired_link_says_how_to_get_another(server, phone):
    await server.wait(hours=25)
    await phone.page.reload()
    await expect(phone.page.get_by_role("alert")).to_contain_text("press Touch board")
