"""Lava and Meteor, by buttons."""

import pytest
from discord import ButtonStyle

from rules import LAVA, METEOR, read_record


async def finish_by_buttons(server, *players):
    while (await server.game()).open:
        for player in players:
            await player.say("board")
            await player.tap_turn()
    record = read_record((await players[0].say("export")).files[0])
    assert len(record.rolls) == 6
    return record


@pytest.mark.slow
async def test_a_game_of_lava_through_a_blocked_round_and_a_timed_out_turn(server):
    server.load_dice(
        "H.H. H.H. H.H. HRHRo HLH. HLH.",
        "R.R. R.R. R.R. HRHRo RLR. RLR.",
        "HH.. HH.. RR.. H.R. LL.. L.L.",
        variant=LAVA,
    )
    ada, ben = await server.table("Ada", "Ben", variant="lava", pace="1h")
    assert "A lava die is still owed" in ada.last.text
    await ben.say("board")
    for player in (ada, ben):
        await player.tap_moves("A4 .H.H, B4 .H.H, C4 .H.H, G4 RHRHo")
        assert "Done" not in player.last.labels
        await player.tap_moves("D3 .HLH, D5 LH.H")
        await player.tap("Done")
    for player in (ada, ben):
        await player.say("board")
        await player.tap_moves("E4 R.RL, D1 R.R., D7 R.R., A2 .R.R, A6 HRHRo")
        await player.tap("Done")

    await ada.say("board")
    assert "**Lava is blocked.** Open a new volcano, or draw lava over a route." in ada.last.text
    assert len(ada.last.text) < 220
    assert "New volcano" in ada.last.labels
    assert [b.label for b in (await ada.tap("C")).buttons if b.style == ButtonStyle.danger] == ["C4"]
    assert "erases the straight highway" in (await ada.tap("C4")).text
    await ada.press(ada.last.id_for("C4 .L.L"))
    assert "blocked" not in ada.last.text
    await ada.tap("Undo")
    await ada.tap_moves("F6 volcano, F5 L.L.")
    await ada.tap_turn()
    await server.wait(hours=1)
    assert "The computer finished round 3 for Ben" in server.post("Round 4 of 6").text

    record = await finish_by_buttons(server, ada, ben)
    assert f"lava {record.score(0).expansion}" in server.post("Results").text


async def test_any_of_many_spaces_is_two_taps_away(server):
    ada = server.player("Ada")
    await ada.say("solo", variant="lava")
    assert len(await ada.suggestions("place", "space", "volc")) == 25
    await ada.tap("New volcano")
    seen = []
    for column in "ABCDEFG":
        seen += [label for label in (await ada.tap(column)).labels if len(label) == 2]
        await ada.tap("Back")
    assert len(seen) == len(set(seen)) == 44


async def test_a_meteor_that_passes_a_crater_says_so(server):
    dice = "H.H. H.H. H.H. HRHRo"
    server.load_dice(f"{dice} N1", f"{dice} S1", f"{dice} N1", variant=METEOR)
    ada = server.player("Ada")
    await ada.say("solo", variant="meteor")
    for moves in ("B1 H.H., F1 H.H., B7 H.H., F7 HRHRo", "B2 H.H., F2 H.H., B6 H.H., F6 HRHRo"):
        await ada.say("draw", moves=moves)
        await ada.say("done")
    assert "flies on past the crater on D3 and hits D2" in ada.last.text


@pytest.mark.slow
async def test_a_game_of_meteor_through_a_free_choice_a_shield_and_a_timed_out_turn(server):
    dice = "H.H. H.H. H.H. HRHRo"
    server.load_dice(f"{dice} N1", f"{dice} *3", f"{dice} W1", f"{dice} *2", variant=METEOR)
    ada, ben = await server.table("Ada", "Ben", variant="meteor", pace="1h")
    assert "The meteor hits D3" in ada.last.text and "B1" in ada.last.labels, "no extra tap"
    await ada.tap_moves("G4 .H.H, F4 .H.H, B1 H.H., A2 HRHRo")
    await ada.tap("Done")
    await ben.type_turn()

    await ada.say("board")
    assert ada.last.labels == ["North", "East", "South", "West", "Shield", "Menu"]
    assert "East hits G3" in ada.last.text and "North hits D2" in ada.last.text
    assert "Lava expansion" in (await ada.say("draw", moves="B7 volcano")).text
    await ada.tap("East")
    await ada.tap("Undo")
    await ada.tap("South")
    assert "hits D6" in ada.last.text and "Shield" not in ada.last.labels
    await ada.tap_turn()
    await ben.type_turn()

    await ada.say("board")
    assert "costs this round's special, one of your three" in (await ada.tap("Shield")).text
    await ada.press(ada.last.id_for("shield HHRR"))
    assert "Your shield stops" in ada.last.text and "Special" not in ada.last.labels
    await ada.tap_turn()
    await ben.type_turn()

    await ada.type_turn()
    await server.wait(hours=1)
    assert (await server.game()).seat_of(ben.id).turns[3].startswith("meteor ")

    record = await finish_by_buttons(server, ada, ben)
    assert "meteor S" in str(record) and "shield HHRR" in str(record)
    assert f"craters {record.score(0).expansion}" in server.post("Results").text
