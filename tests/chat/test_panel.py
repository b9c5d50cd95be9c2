"""The private panel, and the typed ways to do the same."""

import asyncio
import re

import pytest
from discord import ButtonStyle

from bot.chat.reply import Reply
from rules import METEOR, Tile, read_moves
from tests.support.sample_turn import DICE, TURN
from tests.support.server import Player


@pytest.fixture
async def ada(server) -> Player:
    server.load_dice(DICE)
    ada, server.ben = await server.table("Ada", "Ben")
    return ada


async def moves(player):
    return ", ".join(map(str, (await player.turn()).moves))


async def test_a_tile_takes_two_taps_and_only_legal_ones_are_offered(server, ada):
    panel = ada.last
    assert panel.private and "round 1 of 7" in panel.text and "score 0" in panel.alts[0]
    assert [b.label for b in panel.rows[-1]] == ["Menu", "Undo", "Reset", "Done"]
    assert " ".join(panel.labels) == "B1 D1 F1 A2 G2 A4 G4 A6 G6 B7 D7 F7 Special Menu"
    before = panel.files
    await ada.tap("B1")
    offered = {b.custom_id.rpartition(":")[2] for b in panel.buttons if b.emoji}
    legal = (await ada.turn()).legal_moves()
    assert offered == {str(m) for m in legal if m.kind == "die" and str(m.space) == "B1"}
    await ada.press(panel.id_for("B1 H.H."))
    assert ada.last.id == panel.id and panel.files != before
    assert await moves(ada) == "B1 H.H." and "B2" in panel.labels


async def test_the_snuggest_tile_comes_first(server, ada):
    await ada.say("draw", moves="B1 H.H., A2 RR.R")
    await ada.tap("B2")
    assert ada.last.rows[0][0].custom_id.endswith("B2 HRHRo")


async def test_specials_sit_behind_one_more_button_and_back_retraces(server, ada):
    await ada.tap("B1")
    assert not ada.last.id_for("B1 HHHH")
    await ada.tap("Specials")
    assert ada.last.id_for("B1 HHHH") and not ada.last.id_for("B1 H.H.")
    assert "Pick a tile for B1" in (await ada.tap("Back")).text
    assert "Pick a space" in (await ada.tap("Back")).text
    await ada.tap_moves("B1 HHHH")
    assert "Special" not in ada.last.labels


async def test_undo_reset_and_taking_done_back(server, ada):
    await ada.tap_moves(TURN)
    await ada.tap("Undo")
    assert await moves(ada) == TURN.rpartition(",")[0] and "Done" not in ada.last.labels
    await ada.tap("Reset")
    assert await moves(ada) == ""
    await ada.tap_moves(TURN)
    assert "Waiting for Ben" in (await ada.tap("Done")).text
    assert "✅ Done: Ada" in server.post("Round 1 of").text
    await ada.tap("Change my turn")
    assert await moves(ada) == TURN and "✅" not in server.post("Round 1 of").text


async def test_done_is_never_where_the_last_tap_was(server, ada):
    await ada.tap_moves("F1 HHHH, B1 H.H., B2 HRHRo, A2 RR.R")
    await ada.tap("B3")
    last_tap = ada.last.id_for("B3 HH..")
    from_bottom = [last_tap in [b.custom_id for b in row] for row in reversed(ada.last.rows)].index(True)
    await ada.press(last_tap)
    assert ada.last.rows[-1][3].style == ButtonStyle.success and from_bottom > 0


async def test_without_emoji_buttons_carry_glyphs_and_words(server, ada):
    server.bot.services.emoji = {}
    await ada.tap("B1")
    assert "2 ║ highway north-south" in ada.last.labels
    assert "4 ╫ overpass: highway north-south, railway east-west" in ada.last.labels


async def test_emoji_are_uploaded_only_once(server):
    def uploads():
        return sum(r.method == "POST" and r.path.endswith("/emojis") for r in server.env.http_requests)

    assert uploads() == len(server.bot.services.emoji) == 107
    await server.restart()
    assert uploads() == len(server.bot.services.emoji) == 107


def refuse_emoji(server, times):
    why = "Invalid Form Body\nIn data.components.1.components.0.emoji.id: Invalid emoji"
    server.env.inject_error(
        "POST", "/interactions/*/callback", status=400, code=50035, message=why, times=times
    )


async def test_an_emoji_refused_once_is_sent_again(server, ada):
    refuse_emoji(server, times=1)
    assert any(button.emoji for button in (await ada.tap("B1")).buttons)


async def test_a_deleted_emoji_gives_way_to_words_until_it_is_uploaded_again(server, ada):
    await server.wait(minutes=20)
    before = dict(server.bot.services.emoji)
    await server.within(
        server.bot.http.delete_application_emoji(server.bot.application_id, before[Tile("H.H.")].id)
    )
    refuse_emoji(server, times=2)
    assert "2 ║ highway north-south" in (await ada.tap("B1")).labels

    await server.wait(minutes=1)
    after = server.bot.services.emoji
    assert [tile for tile in before if before[tile].id != after[tile].id] == [Tile("H.H.")]
    await ada.tap("Back")
    assert any(button.emoji for button in (await ada.tap("B1")).buttons)


async def test_a_doubled_tap_draws_once(server, ada):
    await ada.tap("B1")
    tile = ada.last.id_for("B1 H.H.")
    await ada.press(tile)
    answer = await ada.press(tile)
    assert "earlier view of your board" in answer.text and answer.files
    assert await moves(ada) == "B1 H.H."


async def test_a_late_tap_changes_nothing_and_shows_the_new_round(server, ada):
    old, stale = ada.last, ada.last.id_of("B1")
    await ada.type_turn()
    await server.ben.type_turn()
    answer = await ada.press(stale, old)
    assert "Round 1 has closed" in answer.text and "round 2 of 7" in answer.text
    assert await moves(ada) == ""


async def test_buttons_outlive_the_fifteen_minutes_of_a_private_view(server, ada):
    await server.wait(minutes=20)
    await ada.tap_moves("B1 H.H.")
    assert await moves(ada) == "B1 H.H."


async def test_a_stranger_is_told_so_privately(server, ada):
    answer = await server.player("Cy").tap("Open my board", server.post("Round 1 of"))
    assert (
        answer.private and "You have no seat in game 1" in answer.text and answer.labels == ["Join", "Boards"]
    )


@pytest.mark.parametrize(
    "id", ["other", "rail:fly", "rail:open", "rail:open:x", f"rail:open:{2**70}", "rail:level:1:wizard:2"]
)
async def test_an_unknown_button_is_answered(server, ada, id):
    assert "do not know that button" in (await ada.press(id)).text


async def test_typed_moves_are_all_or_nothing(server, ada):
    answer = await ada.say("draw", moves="B1 H.H., B2 RR.R")
    assert answer.private and "B2" in answer.text and "⚠️" in answer.text
    assert await moves(ada) == ""
    for bad, why in [("B9 H.H.", "not a space"), ("@everyone", "not a move"), ("resign", "/rail leave")]:
        assert why in (await ada.say("draw", moves=bad)).text
    assert "Lava expansion" in (await ada.say("draw", moves="B1 volcano")).text
    assert "Meteor expansion" in (await ada.say("draw", moves="meteor N")).text
    assert "cannot end yet" in (await ada.say("done")).text
    assert "nothing to undo" in (await ada.say("undo")).text
    await ada.say("draw", moves="`1b:h-h-; b2=HRHRO\u00a0a2 rr_r,  B3 hh—,`")
    assert await moves(ada) == TURN


async def test_place_suggests_only_legal_moves_in_words_and_glyphs(server, ada):
    assert list((await ada.suggestions("place", "space", "b")).values()) == ["B1", "B7"]
    routes = await ada.suggestions("place", "route", "curve", space="B1")
    assert routes == {
        "(HH..) ╚ highway curve, north-east": "HH..",
        "(H..H) ╝ highway curve, north-west": "H..H",
    }
    assert await ada.suggestions("place", "route", space="D4") == {}
    assert await ada.suggestions("place", "route", space="nonsense") == {}
    assert await server.player("Cy").suggestions("place", "space") == {}


async def test_place_takes_a_label_or_plain_words(server, ada):
    (space,) = await ada.suggestions("place", "space", "1b")
    (route,) = await ada.suggestions("place", "route", "straight", space=space)
    assert (await ada.say("place", space=space, route=route)).files
    await ada.say("place", space="b 2", route="Overpass")
    assert await moves(ada) == "B1 H.H., B2 HRHRo"
    assert "Choose one: " in (await ada.say("place", space="B3", route="highway")).text
    assert "is not a tile" in (await ada.say("place", space="B3", route="wiggle")).text


async def test_no_draft_reaches_another_player(server, ada):
    await ada.play_round(server.ben)

    async def what_ben_sees():
        seen = [await server.ben.say(command) for command in ("status", "export", "board", "games")]
        return [(message.text, message.files, message.alts) for message in (*seen, *server.posts())]

    before = await what_ben_sees()
    await ada.say("draw", moves=", ".join(map(str, await ada.plan())))
    assert await moves(ada)
    assert await what_ben_sees() == before


async def test_a_bug_is_answered_and_logged(server, ada, monkeypatch, errors_logged):
    monkeypatch.setattr("bot.chat.panel.screen.Keypad", lambda *_, **__: 1 / 0)
    assert "went wrong" in (await ada.tap("B1")).text
    assert errors_logged.pop().exc_info[0] is ZeroDivisionError


async def test_a_slow_answer_is_deferred_and_then_given(server, ada, monkeypatch):
    async def slowly(reply, *args, paint=Reply.compose_panel):
        await asyncio.sleep(0.02)
        return await paint(reply, *args)

    monkeypatch.setattr("bot.chat.reply.DEFER_AFTER", 0.01)
    monkeypatch.setattr(Reply, "compose_panel", slowly)
    panel = ada.last
    await ada.tap_moves("B1 H.H.")
    assert ada.last.id == panel.id and "B2" in panel.labels
    for answer in (await ada.say("board"), await ada.tap("Open my board", server.post("Round 1 of"))):
        assert answer.private and answer.id != panel.id and "B2" in answer.labels
    callbacks = [r.json["type"] for r in server.env.http_requests if r.path.endswith("/callback")]
    assert callbacks[-4:] == [6, 6, 5, 6]


@pytest.mark.parametrize(
    ("space", "route", "drawn"),
    [
        ("B1", "straight station highway north railway south", "B1 H.R."),
        ("B1", "straight station railway north highway south", None),
        ("D1", "straight station, railway to the north", "D1 R.H."),
        ("D1", "north railway south highway straight station", "D1 R.H."),
        ("B1", "highway crossing", "B1 HHHH"),
        ("B1", "Highway curve up left", "B1 H..H"),
        ("B1", "╚ highway curve, north-east (HH..)", "B1 HH.."),
        ("D1", "straight highway", None),
    ],
)
async def test_words_draw_the_tile_that_they_describe_or_nothing(server, space, route, drawn):
    server.load_dice("H.H. HH.. RRR. H.R.")
    ada, _ = await server.table("Ada", "Ben")
    answer = await ada.say("place", space=space, route=route)
    assert await moves(ada) == (drawn or "")
    assert ("Nothing was drawn" in answer.text) == (not drawn) and "not a tile" not in answer.text


async def test_a_described_tile_is_refused_by_the_rule_that_it_breaks(server, ada):
    assert "D4 H.H. joins nothing" in (await ada.say("place", space="d4", route="straight highway")).text


async def test_a_typed_move_is_answered_with_what_it_drew_and_spent(server, ada):
    answer = await ada.say("draw", moves="B1 H.H., B2 HRHR")
    assert "straight highway on B1 and crossing station on B2 (spends a special, leaving 2)" in answer.text
    answer = await ada.say("place", space="B3", route="HH..")
    assert "**Drawn:** highway curve on B3." in answer.text


@pytest.mark.parametrize(
    ("batch", "true", "untrue"),
    [
        ("B1 H.H., B1 HH..", "A space holds only one tile", "already holds"),
        ("B1 H.H., F1 H.H.", "Each die is drawn once", "already drawn"),
        ("B1 H.H., B2 RR.R", "A highway never meets a railway", "on B1"),
        ("B1 H.H., D4 HH..", "fits on B1, F1, A4, G4, B7, F7.", "B2"),
        ("B1 H.H., D1 R.R.", "Still to draw: straight highway", "cannot follow"),
    ],
)
async def test_a_refused_batch_describes_the_board_as_it_is(server, ada, batch, true, untrue):
    text = (await ada.say("draw", moves=batch)).text
    assert "Nothing was drawn." in text and true in text and untrue not in text


async def test_a_tile_is_lifted_and_the_rest_stay_where_they_are_legal(ada):
    await ada.tap_moves("B1 H.H.")
    assert "Lift" not in ada.last.labels
    await ada.tap_moves("B2 HH.., D1 RRR.")
    assert (await ada.tap("Lift")).labels[:3] == ["B1", "D1", "B2"]
    assert "Taken back: straight highway on B1 and highway curve on B2." in (await ada.tap("B1")).text
    assert (await ada.turn()).moves == read_moves("D1 RRR.")


async def test_undo_says_what_it_took_back(ada):
    await ada.tap_moves("B1 H.H., B2 HH..")
    assert "Taken back: highway curve on B2." in (await ada.tap("Undo")).text
    assert "Taken back: straight highway on B1." in (await ada.say("undo")).text


async def test_the_panel_says_why_special_is_gone(ada):
    await ada.tap_moves("B1 HHHH")
    assert "This round's special is spent." in ada.last.text


@pytest.mark.parametrize("variant", ["base", "lava", "lakes"])
async def test_special_and_hint_never_vanish_without_a_word(server, variant):
    ada = server.player("Ada")
    await ada.say("solo", variant=variant)
    for _round in range(4):
        for move in await ada.plan():
            panel = await ada.say("draw", moves=str(move))
            assert "Hint" in panel.labels or re.search("Under Menu:.*Hint", panel.text)
            assert "Special" in panel.labels or re.search(
                "Under Menu:.*Special|No special|is spent", panel.text
            )
        await ada.say("done")


async def test_with_text_boards_a_refusal_and_the_prompt_come_last(ada):
    await ada.say("board", text=True)
    refused = await ada.say("draw", moves="D4 H.H.")
    assert refused.message.embeds[-1].description.startswith("⚠️ Nothing was drawn.")
    assert refused.text.endswith("**Pick a space.**")


async def test_a_done_that_closes_the_round_offers_the_next_game(server, ada):
    await ada.say("new")
    lobby = server.posts()[-1]
    await server.ben.tap("Join", lobby)
    await ada.tap("Start", lobby)
    for round in range(2, 7):
        await server.ben.type_turn(1)
        panel = await ada.type_turn(1)
        assert f"round {round} of 7" in panel.text
        (label,) = [label for label in panel.labels if label.startswith("Next game")]
        assert "Game 2" in (await ada.tap(label)).text


async def test_on_a_star_the_meteor_is_suggested_before_the_shield(server):
    server.load_dice(f"{DICE} *1", variant=METEOR)
    ada = server.player("Ada")
    await ada.say("solo", variant="meteor")
    assert [*(await ada.suggestions("place", "space")).values()] == ["meteor", "shield"]
