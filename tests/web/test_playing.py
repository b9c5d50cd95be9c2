"""Playing through the touch board's routes, beside the panel."""

import asyncio
import json
from random import Random

import pytest

from bot.client import Client
from bot.host.actor import Actor
from bot.settings import Settings
from bot.web import waiting
from rules import VARIANTS, read_moves
from tests.support.coaching import play_solo, poor_turn, quick_expert
from tests.support.cup_club import Club
from tests.support.touch import Tab, free_port, link_on

DICE = "H.H. HH.. R.R. H.R."


@pytest.fixture(autouse=True)
def quick_checks(monkeypatch):
    monkeypatch.setattr(waiting, "CHECK_EVERY", 0.05)


@pytest.fixture
async def duel(server):
    server.load_dice(DICE)
    return await server.table("Ada", "Ben", hints=True)


async def play_turn(tab, source=None):
    source = source or Random(0)
    while move := tab.next_move(source):
        assert "refusal" not in await tab.act("draw", moves=move)
    return await tab.act("done")


async def test_the_page_and_the_panel_share_one_draft(duel, open_tab):
    ada, _ben = duel
    tab = await open_tab(ada)
    await tab.act("draw", moves="B1 H.H.")
    await ada.say("board")
    await ada.tap_moves("D1 R.R.")
    await tab.look()
    assert tab.tiles == {"B1": "H.H.", "D1": "R.R."}
    assert (await tab.act("undo"))["note"] == "Taken back: straight railway on D1."


async def test_a_stale_tab_changes_nothing_and_gets_the_true_board(duel, open_tab):
    ada, ben = duel
    fresh, stale = await open_tab(ada), await open_tab(ada, "other")
    await fresh.act("draw", moves="B1 H.H.")
    assert "changed elsewhere" in (await stale.act("draw", moves="D1 R.R."))["refusal"]
    assert stale.tiles == {"B1": "H.H."}
    await ada.play_round(ben)
    assert "Round 1 has closed" in (await stale.act("undo"))["refusal"]
    assert stale.screen["round"] == 2


async def test_a_doubled_touch_acts_once(duel, open_tab):
    ada, _ben = duel
    tab = await open_tab(ada)
    await tab.act("draw", moves="B1 H.H., D1 R.R.")
    answers = await asyncio.gather(tab.act("undo"), tab.act("undo"))
    assert sorted("refusal" in answer for answer in answers) == [False, True]
    assert (await ada.turn()).moves == read_moves("B1 H.H.")


async def test_lifting_a_tile_says_what_came_off_with_it(duel, open_tab):
    tab = await open_tab(duel[0])
    await tab.act("draw", moves="B1 H.H., B2 HH.., D1 R.R.")
    assert (await tab.act("lift", space="B1"))[
        "note"
    ] == "No longer legal, and so lifted too: highway curve on B2."
    assert tab.tiles == {"D1": "R.R."}
    assert "nothing on B1" in (await tab.act("lift", space="B1"))["refusal"]
    assert "joins nothing" in (await tab.act("lift", space="D1", moves="D4 R.R."))["refusal"]
    assert tab.tiles == {"D1": "R.R."}


async def test_no_answer_holds_a_rivals_draft_or_hint(duel, open_tab):
    ada, ben = duel
    tab = await open_tab(ada)

    async def all_answers():
        answers = [await tab.look(), await tab.ask("rival", seat=2), await tab.ask("wait", version="")]
        return [answer | {"now": 0} for answer in answers]

    before = await all_answers()
    await ben.say("draw", moves="B1 H.H., D1 R.R.")
    await ben.tap("Hint")
    assert await all_answers() == before
    await ben.type_turn()
    assert (await all_answers())[1] == before[1]
    assert [seat["done"] for seat in tab.screen["seats"]] == [False, True]


async def test_no_answer_holds_a_later_roll(server, open_tab):
    ada = server.player("Ada")
    await ada.say("daily")
    tab = await open_tab(ada)
    before = [await tab.look() | {"now": 0}, await tab.ask("rival", seat=1)]
    deal = (await server.game()).deal
    assert len(deal) > 2
    server.sql("UPDATE games SET deal = ?", json.dumps([deal[0], *[deal[0]] * (len(deal) - 1)]))
    assert (await server.game()).deal != deal
    assert [await tab.look() | {"now": 0}, await tab.ask("rival", seat=1)] == before


async def test_done_posts_the_next_round_and_offers_the_next_game(server, duel, open_tab):
    ada, ben = duel
    await ada.say("new")
    lobby = server.posts()[-1]
    await ben.tap("Join", lobby)
    await ada.tap("Start", lobby)
    panel = await ben.type_turn(1)
    screen = await play_turn(await open_tab(ada, game=1))
    await server.env.settle()
    assert (screen["round"], screen["next"]) == (2, 2)
    assert server.posts(containing="Round 2 of 7")
    assert "round 2 of 7" in panel.text


async def test_a_page_waits_through_a_rivals_moves_and_wakes_for_their_done(duel, open_tab):
    ada, ben = duel
    tab = await open_tab(ada)
    wait = asyncio.create_task(tab.ask("wait", version=tab.screen["version"]))
    await ben.say("draw", moves="B1 H.H.")
    await asyncio.sleep(0.3)
    assert not wait.done()
    await ben.type_turn()
    assert (await wait)["version"] == (await tab.look())["version"]


async def test_a_page_that_refreshes_by_itself_does_not_count_as_present(server, duel, open_tab):
    ada, ben = duel
    tab = await open_tab(ada)
    await ada.play_round(ben)
    await tab.look(present=False)
    assert (await server.game()).seat_of(ada.id).seen_round == 1
    await tab.look()
    assert (await server.game()).seat_of(ada.id).seen_round == 2


async def test_another_process_takes_the_same_key_and_sees_this_ones_moves(server, duel, http):
    ada, ben = duel
    other = Client(
        Settings(public_url=f"http://127.0.0.1:{free_port()}", discord_token=server.bot.http.token)
    )
    other.app.games.now = lambda: int(server.env.now().timestamp())
    await other.app.touch_board.start()
    try:
        tab = Tab(http, link_on(await ada.say("board")))
        tab.origin = other.settings.public_url
        wait = asyncio.create_task(tab.ask("wait", version=(await tab.look())["version"]))
        await ben.type_turn()
        assert (await wait)["version"] != tab.screen["version"]
        assert "refusal" not in await tab.act("draw", moves="B1 H.H.")
    finally:
        await other.app.touch_board.stop()
        await other.app.store.close()
    assert (await ada.turn()).moves == read_moves("B1 H.H.")


async def test_a_hint_is_shown_and_drawn_only_where_the_game_has_hints(server, duel, open_tab):
    tab = await open_tab(duel[0])
    suggested = (await tab.act("hint"))["hint"]["tiles"]
    assert tab.tiles == {}
    await tab.act("take")
    assert tab.tiles == suggested

    cy, _di = await server.table("Cy", "Di")
    assert "no hints" in (await (await open_tab(cy)).act("hint"))["refusal"]


@pytest.mark.parametrize("variant", VARIANTS)
async def test_each_lesson_offers_just_its_next_step(server, http, variant):
    tab = Tab(http, link_on(await server.player("Ada").say("tutorial", variant=variant)))
    await tab.look()
    while lesson := tab.screen.get("lesson"):
        offered = {
            f"{space} {way}"
            for piece in tab.screen["pieces"]
            for space, ways in piece["fits"].items()
            for way in ways
        }
        offered |= {option["move"] for choice in tab.screen["choices"] for option in choice["options"]}
        offered |= {*filter(None, [lesson["moves"]])}
        assert len(offered) + tab.screen["mayEnd"] == 1
        assert "refusal" not in await (tab.act("draw", moves=offered.pop()) if offered else tab.act("done"))
    assert "You scored" in tab.screen["prompt"]


async def test_a_guest_catches_up(server, duel, open_tab):
    ada, ben = duel
    await ada.play_rounds(2, ben)
    cy = server.player("Cy")
    await cy.say("join")
    await cy.tap("Catch up")
    tab = await open_tab(cy)
    assert (tab.screen["heading"], tab.screen["clock"]) == ("Round 1 of 7", "catching up to round 3")
    assert [(await play_turn(tab))["round"] for _ in range(2)] == [2, 3]
    assert tab.screen["clock"] == ""


async def test_a_cups_table_waits_for_the_others(server, open_tab):
    ada, ben, cy, di = (club := await Club(server).start()).players
    await club.finish_turns(cy)
    tab = await open_tab(ada, game=1)
    assert "every table of the cup" in (await play_turn(tab))["prompt"]
    assert [*(await tab.ask("rival", seat=2))["board"]["tiles"]] == ["D4"], "Only the set-up shows."
    await club.finish_turns(ben, di)
    assert (await tab.look())["round"] == 2


async def test_a_game_that_is_over_leads_back_to_discord(server, open_tab):
    ada = server.player("Ada")
    await ada.say("solo")
    tab = await open_tab(ada)
    await ada.confirm("end", "End the game")
    screen = await tab.act("draw", moves="B1 H.H.")
    assert screen["phase"] == "over"
    assert "ended early" in screen["prompt"]
    assert screen["discord"] == f"https://discord.com/channels/{server.guild.id}/{server.channel.id}"


@pytest.mark.parametrize(("code", "heading"), [("de", "Runde 1 von 7"), ("fr", "Manche 1 sur 7")])
async def test_the_page_speaks_the_panels_language(server, duel, http, code, heading):
    actor = Actor(duel[0].id, "Ada", server.channel.id)
    link = await server.within(server.bot.services.board_keys.link(server.games, actor, 1, code))
    screen = await Tab(http, link).look()
    assert screen["heading"] == heading
    assert screen["setup"]["words"]["done"] != "Done"


async def test_a_private_games_panel_follows_the_page_to_its_result(server, open_tab):
    ada = server.player("Ada")
    await ada.say("daily")
    tab = await open_tab(ada)
    await play_turn(tab)
    await server.env.settle()
    assert "round 2 of" in ada.last.text
    assert "before you were done" not in ada.last.text
    while tab.screen["phase"] != "over":
        await play_turn(tab)
        await server.env.settle()
    assert "You scored" in ada.last.text


async def test_an_open_page_says_that_a_deadline_closed_its_round(server, open_tab):
    ada, _ben = await server.table("Ada", "Ben", pace="5m")
    tab = await open_tab(ada)
    assert tab.screen["deadline"] == (await server.game()).deadline
    await server.wait(minutes=6)
    assert (await tab.look(present=False))["prompt"] == "Round 1 closed before you were done."


@pytest.mark.slow
async def test_a_practice_turn_starts_at_its_round_and_ends_in_discord(server, http):
    server.think_with(quick_expert())
    ada = server.player("Ada")
    await play_solo(ada, poor_turn)
    await ada.tap("Review", server.post("Results"))
    (label,) = [label for label in ada.last.labels if label.startswith("Try round")]
    tab = Tab(http, link_on(await ada.tap(label)))
    assert (await tab.look())["title"] == "Practice"
    assert label == f"Try round {tab.screen['round']} again"
    assert (await play_turn(tab))["phase"] == "over"
    assert "You scored" in tab.screen["prompt"]
    await server.env.settle()
    assert "Another try" in ada.last.labels
