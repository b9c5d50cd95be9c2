"""Who a key lets in, and for how long."""

import json
import logging

import pytest
from itsdangerous import URLSafeSerializer, base64_encode

from tests.support.touch import Tab, link_on

ROUTES = {
    "look": {},
    "act": {"action": "undo", "round": 1, "revision": 0},
    "rival": {"seat": 1},
    "wait": {"version": ""},
}


async def statuses(tab):
    return {(await tab.post(route, **fields))[0] for route, fields in ROUTES.items()}


async def test_a_key_lies_in_the_fragment_and_in_no_post_or_log(server, open_tab, caplog):
    caplog.set_level(logging.INFO)
    caplog.set_level(logging.DEBUG, "bot")
    ada, ben = await server.table("Ada", "Ben")
    tab = await open_tab(ada)
    assert link_on(ada.last) == f"{server.bot.settings.public_url}/#1/{tab.key}"
    await ada.play_round(ben)
    assert not [button for post in server.posts() for button in post.buttons if button.url]
    assert tab.key not in caplog.text


async def test_a_forged_key_opens_nothing(server, open_tab):
    ada, ben = await server.table("Ada", "Ben")
    tab, bens = await open_tab(ada), await open_tab(ben)
    signature, claims = tab.key.rpartition(".")[2], server.bot.services.board_keys.read(bens.key)
    forgeries = (
        "",
        "null",
        tab.key[:-6],
        f"{bens.key.rpartition('.')[0]}.{signature}",
        f"{base64_encode(json.dumps(claims)).decode()}.{signature}",
        URLSafeSerializer("", "touch board").dumps(claims),
        "ключ.ключ",
    )
    for tab.key in forgeries:
        assert await statuses(tab) == {401}


async def test_a_key_lasts_a_day_and_then_says_how_to_get_another(server, open_tab):
    ada = server.player("Ada")
    await ada.say("solo")
    tab = await open_tab(ada)
    await server.wait(hours=23, minutes=58)
    assert (await tab.post("look"))[0] == 200
    await server.wait(minutes=3)
    assert await statuses(tab) == {401}
    assert "open your board in Discord and press Touch board" in (await tab.post("look"))[1]["error"]
    assert (await open_tab(ada)).screen["round"] == 1


async def test_a_key_opens_only_its_own_persons_seats(server, open_tab):
    ada, _ben = await server.table("Ada", "Ben")
    mo = server.player("Mo", administrator=True)
    await mo.say("solo")
    tab = await open_tab(mo)
    tab.game = 1
    for route in ("look", "act", "rival"):
        status, answer = await tab.post(route, **ROUTES[route])
        assert (status, [*answer]) == (404, ["error"])
    assert await tab.ask("wait", version="guess") == {"version": ""}

    await ada.say("solo")
    own = await open_tab(ada, game=1)
    own.game = 3
    assert (await own.look())["game"] == 3


@pytest.mark.parametrize(
    "fields", [{"action": "draw", "moves": "resign"}, {"action": "lift", "space": "B1", "moves": "resign"}]
)
async def test_a_key_cannot_leave_a_game(server, open_tab, fields):
    server.load_dice("H.H. H.H. R.R. H.R.")
    ada, _ben = await server.table("Ada", "Ben")
    tab = await open_tab(ada)
    await tab.act("draw", moves="B1 H.H.")
    assert "only from Discord" in (await tab.act(**fields))["refusal"]
    assert not (await ada.turn()).resigned


async def test_a_bar_ends_a_key(server, open_tab):
    ada, mo = server.player("Ada"), server.player("Mo", manage_guild=True)
    await ada.say("daily")
    tab = await open_tab(ada)
    await mo.say("rail-admin bar", player=ada.user)
    assert await statuses(tab) == {401}
    assert "barred" in (await tab.post("look"))[1]["error"]


async def test_being_forgotten_ends_a_key_for_good(server, open_tab):
    ada = server.player("Ada")
    await ada.say("solo")
    old = await open_tab(ada)
    await ada.confirm("forget-me", "Forget me")
    assert server.sql("SELECT * FROM board_keys") == []
    await ada.say("solo")
    old.game = (await open_tab(ada)).game
    assert await statuses(old) == {401}


async def test_a_key_and_a_draft_outlast_a_restart_in_mid_turn(server, open_tab):
    server.load_dice("H.H. H.H. R.R. H.R.")
    ada = server.player("Ada")
    await ada.say("solo")
    tab = await open_tab(ada)
    await tab.act("draw", moves="B1 H.H.")
    await server.restart()
    await tab.act("draw", moves="B2 H.H.")
    assert tab.tiles == {"B1": "H.H.", "B2": "H.H."}


async def test_every_state_of_the_panel_has_the_link(server, http):
    ada, _ben = await server.table("Ada", "Ben", variant="lakes", hints=True)
    for label in ("Lake die", "A", "A1", "Back", "Back", "Hint", "Draw this for me", "Lift", "Back", "Done"):
        assert (await Tab(http, link_on(await ada.tap(label))).look())["game"] == 1
