"""The tutorial, played as a newcomer would: by following the green button."""

from discord import ButtonStyle


async def test_following_the_lesson_teaches_every_idea_and_leaves_no_trace(server):
    ada = server.player("Ada")
    panel, taught = await ada.say("tutorial"), ""
    for _ in range(30):
        if "Tutorial complete" in panel.text:
            break
        assert panel.private and "👉" in panel.text
        taught += panel.text
        (green,) = [b for b in panel.buttons if b.style == ButtonStyle.success and not b.disabled]
        await ada.press(green.custom_id)
    assert "Tutorial complete" in panel.text and panel.files
    for idea in ("exits", "turned", "station", "overpass", "special", "error", "longest highway", "centre"):
        assert f"**{idea}**" in taught
    assert not server.posts()
    await ada.tap("Play solo")
    assert "round 1 of 7" in ada.last.text and not ada.followups
    assert "not finished a game" in (await ada.say("stats")).text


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
