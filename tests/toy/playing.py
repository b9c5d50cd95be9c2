"""The toy expansion, played through the real bot. `test_toy.py` runs these in a process that registers it."""

import json
from types import SimpleNamespace

import pytest
from typer.testing import CliRunner

from bot.ai.thinker import Thinker
from bot.cli import app
from bot.model.levels import Level
from render.palette import GREEN
from rules import BASE, IllegalMove, Longest, read_moves, read_record, score
from tests.support.browser import CHROMIUM
from tests.support.play import board_of, turn_of
from tests.support.positions import count, opened
from tests.support.touch import TouchPage, chromium, free_port, link_on
from tests.toy.canals import CANALS

DICE = "H.H. H.H. R.R. H.R. "


@pytest.fixture
def clean_settings(clean_settings, monkeypatch):
    monkeypatch.setenv("PUBLIC_URL", f"http://127.0.0.1:{free_port()}")


def test_its_tiles_join_clash_and_score_as_they_declare():
    wharves = score(board_of("A4 .C.H, B4 .C.C, C4 .C.C, D4 .C.C, E4 .C.C, F4 .C.C, G4 .H.C"), CANALS)
    assert (wharves.exits, wharves.highway, wharves.expansion, wharves.errors) == (4, 1, 14, 0)
    assert score(board_of("A4 .C.H, B4 HCHC, B3 H.H., B2 H.H., B1 H.H."), CANALS).exits == 0
    with pytest.raises(IllegalMove, match="a canal never meets a railway"):
        turn_of(DICE + "C.C.", "D1 C.C.", CANALS)
    with pytest.raises(IllegalMove, match="Canals expansion"):
        turn_of(DICE, "D4 C.C.", BASE)


async def test_a_game_by_buttons_commands_a_hint_and_a_deadline(server, tmp_path):
    server.load_dice(DICE + "C.C.", DICE + "C.C.", DICE + "CC..", variant=CANALS)
    server.think_with(Thinker())
    ada, ben = await server.table("Ada", "Ben", variant="canals", pace="5m", hints=True)

    await ada.tap_moves("B1 H.H., B2 H.H., B3 H.R., B4 R.R.")
    assert "Done" in ada.last.labels and "No die that is left fits" not in ada.last.text
    await ada.tap("Dig a canal")
    await ada.tap("A")
    await ada.tap("A1")
    await ada.press(ada.last.id_for("A1 .C.C"))
    assert count(opened(SimpleNamespace(data=ada.last.files[0])), GREEN) > 1000
    await ada.tap("Done")

    assert "straight canal on D4" in (await ben.say("place", space="D4", route="canal north south")).text
    await ben.say("draw", moves="b1 h-h-, B2 H.H., B3 H.R., B4 R.R.")
    assert "round 2 of 3" in (await ben.say("done")).text

    await ben.tap("Hint")
    await ben.tap("Draw this for me")
    await ben.tap("Done")
    await server.wait(minutes=6)
    await ben.say("board", text=True)
    assert "D4 straight canal north-south" in ben.last.text
    await server.wait(minutes=6)

    exported = (await ada.say("export")).files[0]
    record = read_record(exported)
    assert record.variant is CANALS and len(record.rolls) == 3
    assert record.score(0).expansion == 2, "The stand-in draws no optional die."
    assert record.score(1).expansion == 4, "The hint lengthens the canal."
    assert (await server.bot.services.thinker.review(record, 0)).expert_score > record.score(0).total

    (tmp_path / "game.txt").write_bytes(exported)
    scored = CliRunner().invoke(app, ["score", "--json", "--png", str(tmp_path), str(tmp_path / "game.txt")])
    assert [player["expansion"] for player in json.loads(scored.stdout)["players"]] == [2, 4]


@pytest.mark.skipif(not CHROMIUM, reason="It needs Chromium.")
async def test_a_round_on_the_touch_board(server):
    server.load_dice(DICE + "CC..", variant=CANALS)
    ada, moves = server.player("Ada"), read_moves("D4 .CC., B1 H.H., B2 H.H., B3 H.R., B4 R.R.")
    async with chromium() as browser:
        phone = await TouchPage.open(browser, link_on(await ada.say("solo", variant="canals")))
        for move in moves:
            await phone.play(move)
        canal = opened(SimpleNamespace(data=await phone.space("D4").screenshot()))
        assert canal.getpixel((canal.width - 5, canal.height // 2)) == pytest.approx(GREEN, abs=12)
        await phone.tap("Done")
        assert await phone.button("2 Canals").is_visible()
        assert phone.errors == []
    assert (await ada.turn()).board == turn_of(DICE + "CC..", variant=CANALS).play_all(moves).board


async def test_the_worker_plays_it_and_the_other_variants():
    thinker = Thinker()
    try:
        for turn in (turn_of(DICE + "C.C.", variant=CANALS), turn_of(DICE)):
            assert (await thinker.finish_turn(turn, Level.EXPERT, Longest.CLASSIC)).level == Level.EXPERT
    finally:
        await thinker.close()
