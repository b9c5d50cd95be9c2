"""Playing in a cup and running one, with buttons alone."""

import discord
import pytest

from bot.features.cups.values import Format, Out, Phase
from bot.model.numbers import HOUR, MINUTE
from tests.support.cup_club import Club
from tests.support.forms import open_form, submit


async def test_a_player_joins_leaves_and_exports_from_home_in_another_channel(server):
    ada = server.player("Ada", channel=server.guild.create_text_channel("chat"))
    assert "Cups" not in (await ada.say("railroad")).labels
    club = await Club(server, 0).open()
    for label, entrants in (("Join", 1), ("Leave", 0), ("Export", 0)):
        await ada.say("railroad")
        page = await ada.tap((await ada.tap("Cups")).labels[0])
        assert not {"Start", "Manage"} & set(page.labels)
        await ada.tap(label)
        assert len((await club.cup()).entrants) == entrants
    assert ada.last.files


async def test_a_cup_in_a_hidden_channel_is_neither_listed_nor_joined(server):
    guild = server.guild
    hidden = {
        guild.default_role: discord.PermissionOverwrite(view_channel=False),
        guild.roles[server.env.backend.bot_user.name]: discord.PermissionOverwrite(view_channel=True),
    }
    olga = server.player(
        "Olga", channel=guild.create_text_channel("staff", overwrites=hidden), administrator=True
    )
    await olga.say("rail-cup new", name="Winter")
    ada = server.player("Ada")
    await ada.say("railroad")
    assert "Winter" not in (await ada.tap("Cups")).text
    for id in ("cup-join:1", "cup-page:1:0", "cup-export:1", "cup-drop:1"):
        assert "no cup 1" in (await ada.press(f"rail:{id}")).text


async def test_an_admin_with_no_cup_command_opens_one_by_a_form(server):
    mo = server.player("Mo", manage_guild=True)
    await mo.say("railroad")
    await mo.tap("Cups")
    await submit(mo, await open_form(mo, "New cup…"), name="Winter", format="league", pace="5m")
    cup = await Club(server, 0).cup()
    assert (cup.name, cup.format, cup.pace) == ("Winter", Format.LEAGUE, 5 * MINUTE)


async def test_an_organiser_runs_a_cup_from_manage(server):
    club = await Club(server, 4).open()
    olga, ada = club.organiser, club.players[0]
    assert "for organisers" in (await ada.tap("Manage", club.post)).text
    await olga.tap("Manage", club.post)
    await olga.tap("Start")
    await olga.tap("Manage", club.post)
    await olga.tap("Pause")
    assert (await club.cup()).paused
    await olga.tap("Resume")
    deadline = (await club.cup()).deadline
    await submit(olga, await open_form(olga, "More time"), time="2h")
    assert (await club.cup()).deadline == deadline + 2 * HOUR
    await submit(olga, await open_form(olga, "Pace"), pace="30m")
    assert (await club.cup()).pace == 30 * MINUTE
    await submit(olga, await open_form(olga, "Disqualify"), who=str(ada.id))
    await olga.tap("Disqualify")
    assert (await club.cup()).entrant_of(ada.id).out == Out.DISQUALIFIED

    away = olga.inside(server.guild.create_text_channel("arena"))
    await away.say("railroad")
    await away.tap((await away.tap("Cups")).labels[0])
    for label in ("Manage", "Move it here"):
        await away.tap(label)
    assert (await club.cup()).channel_id == away.channel.id
    for label in ("Call it off", "Call it off"):
        await away.tap(label)
    assert (await club.cup()).phase == Phase.CANCELLED


@pytest.mark.slow
async def test_a_result_is_corrected_by_a_form(server):
    club = await Club(server, 2).start()
    olga, ada = club.organiser, club.players[0]
    await club.play_stage(*club.players)
    for score, answer in (("many", "not a number from -99 to 300"), (" −5 ", "now reads")):
        await olga.tap("Manage", club.post)
        form = await open_form(olga, "Correct a result")
        assert answer in (await submit(olga, form, who=str(ada.id), score=score)).text
    (match,) = (await club.cup()).matches
    assert -5 in [side.score for side in match.sides]
