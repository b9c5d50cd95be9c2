"""Playing the same dice again, contests on them, and past dailies."""

import re
from datetime import date

import pytest

from bot.chat.allowances import Allowance
from bot.model.errors import Refused
from bot.times.past_days import read_past_day
from tests.support.forms import open_form, submit
from tests.support.pseudo_language import PSEUDO

AGAIN, CHALLENGE = "Play these dice again", "Challenge on these dice"


@pytest.fixture
def language():
    return PSEUDO


def code_on(card):
    return re.search(r"dice:(\w{5}-\w{5})", card.text)[1]


async def total(server, game):
    return (await server.game(game)).results[0].total


@pytest.mark.slow
async def test_a_contest_ranks_first_attempts_from_anywhere_and_spoils_nothing(server):
    ada, ben, eve = server.player("Ada"), server.player("*Ben*"), server.elsewhere("Eve")
    await ada.say("solo", variant="meteor")
    await ada.play_out()
    results = server.post("Results")
    await ada.tap(CHALLENGE, results)
    card = server.post("Same-dice challenge")
    assert not card.files and f"**{await total(server, 1)}**" in card.text
    assert "has the card already" in (await ben.tap(CHALLENGE, results)).text and ben.last.private
    assert code_on(ben.last) == code_on(card)

    await server.restart()
    assert "Finish your own" in (await ben.tap("Boards", card)).text
    panel = await ben.tap("Play", card)
    assert panel.private and "First attempt" in panel.text and "Hint" not in panel.labels
    assert "no hints" in (await ben.press("rail:hint:2:1:0")).text
    await ben.type_turn(2)
    assert "round 2 of" in (await ben.tap(AGAIN, results)).text.lower(), "a second game would show later dice"
    assert "Finish your own" in (await ben.tap("Boards", card)).text
    ben.plays_well = True
    await ben.play_out(game=2)
    assert (await server.game(2)).rolls == (await server.game(1)).rolls
    assert "**1st** of 2 in the challenge" in ben.last.text
    assert f"Ben\\* · **{await total(server, 2)}**" in card.text.split("🥈")[0]
    assert len((await ben.tap("Compare boards")).files) == 1 and "Ada" in ben.last.alts[0]

    # From another server, with the code typed carelessly. Boards are for those who have played.
    await eve.say("solo", dice=f" {code_on(card).lower().replace('-', ' ')} ", opponent="easy")
    assert "A code sets the rules" in eve.last.text and (await server.game(3)).variant == "meteor"
    assert "There is no game" in (await eve.press("rail:rerun:2:1")).text
    await eve.confirm("end", "End the game")
    assert (await eve.press("rail:rerun:2:1")).files
    assert "practice" in (await eve.say("solo", dice=code_on(card))).text and "Hint" in eve.last.labels
    assert "There is no game" in (await ben.press("rail:rerun:3:1")).text
    await eve.play_out(game=4)
    assert "Eve" not in card.text and not server.posts(eve.channel)

    assert server.sql("SELECT user_id FROM bests") == [(ada.id,)]
    assert server.sql("SELECT game_id FROM results WHERE rated OR ranked OR whole") == [(1,)]

    await ben.confirm("forget-me", "Forget me")
    assert "Ben" not in card.text and "Ada" in card.text
    for person in (ada, eve):
        await person.confirm("forget-me", "Forget me")
    for table in ("dice_codes", "dice_entrants", "dice_cards", "first_attempts"):
        assert not server.sql(f"SELECT * FROM {table}")
    assert not server.sql("SELECT * FROM posts WHERE owner = 'contest'")
    assert "No challenge has that code" in (await ben.tap("Play", card)).text


async def test_dice_in_play_cannot_be_had(server):
    ada, ben = await server.table("Ada", "Ben")
    mod, eve = server.player("Mod", manage_guild=True), server.elsewhere("Eve")
    await ada.play_round(ben)
    await eve.say("solo", dice="not a code")
    assert "not a code for dice" in eve.last.text
    assert "No challenge has that code" in (await eve.say("solo", dice="AAAAA-AAAAA")).text
    for verb in ("dice-again", "dice-card"):
        assert "still going" in (await ada.press(f"rail:{verb}:1")).text
        assert "There is no game" in (await eve.press(f"rail:{verb}:1")).text

    # A game that was ended early has its other rounds rolled once.
    await mod.confirm("end", "End the game")
    for player in (ada, ben):
        assert "practice" in (await player.press("rail:dice-again:1")).text
    first, adas, bens = [await server.game(id) for id in (1, 2, 3)]
    assert adas.deal == bens.deal and adas.deal[:2] == first.rolls and len(adas.deal) == 7


@pytest.mark.slow
async def test_a_table_is_its_players_first_attempt_and_cards_cannot_flood(server, monkeypatch):
    monkeypatch.setattr("bot.features.deals.logic.contests.BOARDS_A_PAGE", 1)
    ada, ben = await server.table("Ada", "Ben")
    await ada.play_out(ben)
    card = await ada.tap(CHALLENGE, server.post("Results"))
    assert not card.private
    await server.wait(hours=2)
    boards = await ben.tap("Boards", card)
    assert boards.private
    first = boards.alts
    assert (await ben.tap("Next", boards)).id == boards.id and boards.alts != first
    assert server.sql("SELECT count(*) FROM games") == [(1,)]

    for number in range(Allowance.POSTS.value[0] + 1):
        there = ada.inside(server.guild.create_text_channel(f"room{number}"))
        await there.say("board", game=1)
        await there.tap(CHALLENGE)
    assert there.last.private and "limit" in there.last.text and not server.posts(there.channel)
    assert server.sql("SELECT count(*) FROM dice_codes") == [(1,)]


@pytest.mark.slow
async def test_a_daily_is_free_only_once_it_ranks_nowhere(server):
    ada, eve, cy = server.player("Ada"), server.elsewhere("Eve"), server.player("Cy")
    await eve.say("daily")
    await ada.say("daily", day="today")
    await ada.play_out(game=2)
    result = ada.last
    for waited in ({"hours": 23}, {"minutes": 90}):
        await server.wait(**waited)
        for verb in ("dice-again", "dice-card"):
            assert "still being played" in (await ada.press(f"rail:{verb}:2", result)).text
            assert ada.last.labels == ["Past dailies"]
    assert "still being played" in (await cy.say("daily", day="yesterday")).text
    assert "Daily of 1 Jan 2026" in (await eve.say("daily", day="yesterday")).text, "her own attempt"
    for day, why in (("2026-01-03", "not come yet"), ("soon", "cannot read"), ("1 May 1999", "no daily")):
        assert why in (await cy.say("daily", day=day)).text
    assert server.sql("SELECT count(*) FROM games") == [(2,)]

    await server.restart(hours=1)
    offered = await cy.suggestions("daily", "day")
    assert next(iter(offered.items())) == ("1 Jan 2026", "2026-01-01")
    assert "First attempt" in (await cy.say("daily", day="1 Jan 2026")).text
    await cy.play_out(game=3)
    assert (await server.game(3)).rolls == (await server.game(2)).rolls
    assert re.search(r"daily of 1 Jan 2026, this would have come \*\*\w+\*\* of 2", cy.last.text)
    assert "1st of 1 so far" in (await ada.say("board", game=2)).text
    assert "practice" in (await ada.say("daily", day="yesterday")).text

    await cy.say("daily", day="25 dec")
    await ada.say("daily", day="2025-12-25")
    assert (await server.game(5)).deal == (await server.game(6)).deal != (await server.game(3)).deal


@pytest.mark.slow
async def test_a_new_card_has_the_games_winner_but_only_in_the_games_server(server):
    ada, ben = await server.table("Ada", "Ben")
    ben.plays_well = True
    await ada.play_out(ben)
    card = await ada.tap(CHALLENGE, server.post("Results"))
    assert "🥇 Ben" in card.text
    assert "🥈 Ada" in card.text

    abroad = server.elsewhere("Ada", user=ada.user)
    await abroad.say("board", game=1)
    card = await abroad.tap(CHALLENGE)
    assert "Ada" in card.text
    assert "Ben" not in card.text
    assert "🥇" not in card.text


@pytest.mark.parametrize("command", ["leave", "end"])
async def test_giving_up_a_first_attempt_is_warned_of_and_giving_up_practice_is_not(server, command):
    ada = server.player("Ada")
    await server.wait(hours=2)
    for warned in (True, False):
        await ada.say("daily", day="yesterday")
        question = await ada.say(command)
        assert ("will not be ranked" in question.text) == warned
        await ada.tap(f"{command.title()} the game")


async def test_a_code_is_entered_in_a_form_and_a_wrong_one_offers_it_again(server):
    ada, eve = server.player("Ada"), server.elsewhere("Eve")
    await ada.say("solo")
    await ada.play_out()
    card = await ada.tap(CHALLENGE, server.post("Results"))
    await eve.say("solo", dice="AAAAA-AAAAA")
    await submit(eve, await open_form(eve, "Enter a code"), code="")
    assert "not a code" in eve.last.text
    await submit(eve, await open_form(eve, "Enter a code"), code=f"/rail solo dice:{code_on(card).lower()}")
    assert "First attempt" in eve.last.text
    assert (await server.player("Ben").tap("Boards", card)).labels == ["Play"]


@pytest.mark.parametrize(
    ("typed", "day"),
    [
        ("Yesterday", "2026-03-09"),
        ("tuesday", "2026-03-03"),
        ("3 days ago", "2026-03-07"),
        ("the 3rd of March", "2026-03-03"),
        ("Dec 25", "2025-12-25"),
        ("25/12/2025", "2025-12-25"),
        ("２０２６-０２-０１", "2026-02-01"),
        ("29 feb", "2024-02-29"),
        *((typed, None) for typed in ("1/2", "31 feb", "tomorrow", "9" * 99 + " days ago", "0000-01-01", "")),
    ],
)
def test_a_past_day_as_people_type_it(typed, day):
    if day:
        assert read_past_day(typed, date(2026, 3, 10)).isoformat() == day
    else:
        with pytest.raises(Refused):
            read_past_day(typed, date(2026, 3, 10))
