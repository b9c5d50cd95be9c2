"""Rivers and Lakes, by buttons and by words."""

from random import Random

import pytest
from discord import ButtonStyle

from bot.ai import easy
from rules import LAKES, RIVERS, Space, read_record

ROUTES = "H.H. H.H. R.R. H.R."
DRAWN = "F1 H.H., F2 H.H., D7 R.R., D6 H.R."
either = pytest.mark.parametrize("variant", [RIVERS, LAKES], ids=repr)


async def solo(server, variant, *water):
    server.load_dice(*(f"{ROUTES} {dice}" for dice in water), variant=variant)
    ada = server.player("Ada")
    await ada.say("solo", variant=variant.name)
    return ada


@pytest.mark.parametrize(("variant", "dice"), [(RIVERS, "VV.. VHVH"), (LAKES, "WW.. RWWH")], ids=str)
async def test_a_route_die_takes_two_taps_and_a_water_die_four_for_its_ten_snuggest_ways(
    server, variant, dice
):
    ada = await solo(server, variant, dice)
    first, legal = ada.last, [*(await ada.turn()).legal_moves()]
    (title,) = variant.extra_moves.values()
    assert {str(move.space) for move in legal if move.kind == "die"} < {*first.labels}
    await ada.tap(title)
    assert ada.last.labels[:7] == [*"ABCDEFG"]
    for space in map(Space.named, ("A1", "B1", "D4")):
        await ada.tap(str(space)[0])
        assert len([label for label in ada.last.labels if label[0] == str(space)[0] and len(label) == 2]) == 7
        await ada.tap(str(space))
        there = {move for move in legal if move.space == space and move.kind in variant.extra_moves}
        shown = {*filter(ada.last.id_for, there)}
        assert len(shown) == min(len(there), 10)
        if len(there) > 10:
            shown |= {*filter((await ada.tap("Other tiles (1/2)")).id_for, there)}
        assert shown == there
        await ada.tap("Back")


async def test_the_spaces_that_carry_a_river_on_have_buttons_of_their_own(server):
    ada = await solo(server, RIVERS, "VV.. VHVH")
    await ada.tap_moves("B2 VV..")
    await ada.tap("River die")
    assert [button.label for button in ada.last.rows[0]] == ["C2"], "A bridge on B1 would run into its exit."
    await ada.tap("Back")
    await ada.tap("F1")
    await ada.tap("River die")
    assert ada.last.id_for("F1 HVHV"), "A space's route dice lead to its water dice too."


async def test_a_flood_is_foreseen_and_undone(server):
    ada = await solo(server, LAKES, "H.W. R.W.", "WW.. W...")
    await ada.say("draw", moves=f"B1 H.W., A2 .W.R, {DRAWN}")
    await ada.tap("Done")
    before = await ada.turn()
    labels = await ada.suggestions("place", "route", space="C2")
    assert sum("floods B2" in label for label in labels) == 3
    await ada.tap("Lake die")
    assert "1, 2, 3: It floods B2." in (await ada.tap("C")).text + (await ada.tap("C2")).text
    await ada.press(ada.last.id_for("C2 ...W"))
    assert str((await ada.turn()).board.tiles[Space.named("B2")]) == "WWWW"
    await ada.tap("Undo")
    assert await ada.turn() == before
    assert "floods B2" in (await ada.say("place", space="C2", route="lake shore, water west")).text


async def test_done_says_which_water_dice_it_leaves(server):
    ada = await solo(server, RIVERS, "VV.. VHVH")
    await ada.tap_moves(DRAWN)
    assert "Done** to leave 2 dice unused: river curve and highway bridge." in ada.last.text
    assert [b.label for b in ada.last.buttons if b.style == ButtonStyle.primary] == ["River die"]
    await ada.say("place", space="a1", route="river curve north west")
    assert "Done** to leave a die unused: highway bridge." in ada.last.text


async def test_suggested_spaces_start_with_those_for_the_route_dice(server):
    ada = await solo(server, LAKES, "WW.. W...")
    await ada.say("draw", moves="D5 ..W.")
    spaces = [*(await ada.suggestions("place", "space")).values()]
    assert {"B7", "D7", "F7", "D6"} < {*spaces[:13]}


@pytest.mark.slow
@either
async def test_a_game_with_a_hint_and_a_stand_in_that_draws_no_water(server, variant):
    server.games.dice = Random(1)
    ada, ben = await server.table("Ada", "Ben", variant=variant.name, pace="1h", hints=True)
    await ada.tap("Hint")
    await ada.tap("Draw this for me")
    await ada.tap("Done")
    await server.wait(hours=1)
    await ada.say("board")
    await ada.tap_moves(easy.finish_turn(await ada.turn(), specials=False).moves)
    assert "Left unused: " in (await ada.tap("Done")).text
    await ben.type_turn()
    await ada.play_out(ben)
    record = read_record((await ada.say("export")).files[0])
    hinted, stood_in = ({move.kind for move in turns[0]} for turns in record.turns)
    assert stood_in == {"die"} and hinted > {*variant.extra_moves}
    assert f"{variant.award_word} {record.score(0).expansion}" in server.post("Results").text
    assert (await ada.say("replay")).files
    assert variant.award_word in (await ada.say("stats")).text
