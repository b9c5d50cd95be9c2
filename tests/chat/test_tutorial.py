"""The lessons, played as a newcomer would: by following the green button."""

import pytest
from discord import ButtonStyle

from rules import VARIANTS
from tests.support.pseudo_language import in_pseudo_language


async def follow(player, variant):
    panel, taught = await player.say("tutorial", variant=variant), ""
    while "Play solo" not in panel.labels:
        assert panel.private and "👉" in panel.text and "⚠️" not in panel.text
        assert "round" not in panel.text.splitlines()[0] + panel.alts[0].splitlines()[0].split(".")[0]
        taught += panel.text
        (green,) = [b for b in panel.buttons if b.style == ButtonStyle.success and not b.disabled]
        await player.press(green.custom_id)
    assert VARIANTS[variant].lesson.ending in panel.text and panel.files
    return taught


async def test_the_tutorial_teaches_every_idea_and_leaves_no_trace(server):
    ada = server.player("Ada")
    taught = await follow(ada, "base")
    for idea in ("exits", "turned", "station", "overpass", "special", "error", "longest highway", "centre"):
        assert f"**{idea}**" in taught
    assert not server.posts()
    await ada.tap("Play solo")
    assert "round 1 of 7" in ada.last.text and not ada.followups
    assert "not finished a game" in (await ada.say("stats")).text


@pytest.mark.parametrize("variant", [name for name in VARIANTS if name != "base"])
async def test_each_expansion_has_a_lesson_that_can_be_followed(server, variant):
    taught = await follow(server.player("Ada"), variant)
    assert all(step.text in taught for round in VARIANTS[variant].lesson.rounds for step in round)


async def test_a_lesson_is_offered_at_a_first_game_and_leads_back_to_it(server):
    ada = server.player("Ada")
    await ada.say("solo", variant="meteor")
    (offer,) = ada.followups
    assert offer.labels == ["Start the tutorial", "Learn Meteor", "No thanks"]
    await follow(ada, "meteor")
    assert "Game 1 · round 1 of 6" in (await ada.tap("Back to game 1")).text
    await ada.say("solo", variant="meteor")
    assert not ada.followups


@in_pseudo_language
async def test_straying_from_the_lesson_is_gently_put_right(server):
    ada = server.player("Ada")
    await ada.say("tutorial")
    assert "Press **Back**" in (await ada.tap("F1")).text
    await ada.press(ada.last.id_for("F1 H.H."))
    assert "would be legal in a real game" in ada.last.text and "step 1 of" in ada.last.text


async def test_a_newcomer_is_offered_it_once(server):
    ada = server.player("Ada")
    await ada.say("solo")
    (offer,) = ada.followups
    assert offer.private
    await ada.say("new")
    assert not ada.followups
    assert "step 1 of" in (await ada.tap("Start the tutorial", offer)).text
