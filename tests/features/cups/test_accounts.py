"""A cup's text, picture, alt text, table and export tell one story, whatever its organisers do."""

from dataclasses import replace
from random import Random

import pytest

from bot.features.cups.logic import export, pairing
from bot.features.cups.logic.standings import standings
from bot.features.cups.screens import pages
from bot.features.cups.screens.post import overview
from bot.features.cups.values import Format, MatchOutcome, Out, Phase
from render.language import ENGLISH
from tests.support.cup_buttons import withdraw
from tests.support.cup_club import Club
from tests.support.paper_cups import crowned, planned, play_stage, put_out, run


def drawn(cup):
    """What the first page's picture is drawn from: a bracket's stages, or the tables."""
    return pages.pages(cup)[0].picture(ENGLISH).args[-2]


def alt(cup):
    return overview(ENGLISH, cup).embeds[0].picture().alt


def words(cup):
    return pages.pages(cup)[0].words()


def exported(cup, name):
    (sheet,) = (sheet for sheet in export.sheets(cup) if sheet.name == name)
    return [dict(zip(sheet.columns, row, strict=True)) for row in sheet.rows]


def by_seed(player):
    return 60 - player


def ruled_on_at_random(format, seed):
    """A finished cup with drop-outs, in which up to two champions were then disqualified."""
    source = Random(seed)
    cup = crowned(run(planned(format, source.randint(2, 8)), source, source.choice((0, 0.1, 0.3))))
    for _ruling in range(source.randint(0, 2)):
        if cup.champion:
            put_out(cup, cup.champion, Out.DISQUALIFIED)
            crowned(cup)
    return cup


def test_a_bracket_and_its_export_have_the_same_winners_and_only_the_champion_wins_the_final():
    for seed in range(300):
        cup = ruled_on_at_random(Format.KNOCKOUT, seed)
        stages = drawn(cup)
        won = [
            (n, slot.name.text) for n, duels in enumerate(stages, 1) for d in duels for slot in d if slot.won
        ]
        assert won == [
            (row["stage"], row["name"]) for row in exported(cup, "results") if row["result"] == "win"
        ]
        went_on = [(n, slot.name.text) for n, duels in enumerate(stages[1:], 1) for d in duels for slot in d]
        assert went_on == [(stage, name) for stage, name in won if stage < cup.stages]
        for slot in stages[-1][0] if cup.stage == cup.stages else ():
            assert slot.won == (slot.name.seed == cup.champion)
            assert slot.won == (f"**{slot.name.text}**" in words(cup))


@pytest.mark.parametrize("format", [Format.SWISS, Format.LEAGUE, Format.MARATHON])
def test_a_table_and_its_export_have_one_order_and_medals_only_for_those_who_played(format):
    for seed in range(100):
        cup = ruled_on_at_random(format, seed)
        (table,), rows, lines = drawn(cup), exported(cup, "standings"), words(cup).splitlines()
        assert [line.name.text for line in table.lines] == [row["name"] for row in rows]
        for place, (line, row, text) in enumerate(zip(table.lines, rows, lines, strict=True), 1):
            deserved = place <= 3 and row["games"] > 0 and row["status"] not in ("withdrawn", "disqualified")
            assert row["name"] in text
            assert (text[0] in "🥇🥈🥉") == deserved
            assert line.gold == (text[0] == "🥇") == (row["status"] == "champion")


@pytest.mark.parametrize("why", [Out.DISQUALIFIED, Out.WITHDRAWN])
def test_a_winner_who_is_then_out_does_not_go_on(why):
    cup = planned(Format.KNOCKOUT, 4)
    play_stage(cup, by_seed)
    put_out(cup, 1, why)
    assert [slot.name.text for slot in drawn(cup)[1][0]] == ["Player 2"]
    assert f"Player 1 ({pages.OUTS[why]}) and Player 4" in alt(cup)
    assert "Player 1 won" not in alt(cup)
    assert pairing.next_pairing(cup) == [(2,)]


def test_the_final_goes_to_the_runner_up_of_a_disqualified_champion():
    cup = planned(Format.KNOCKOUT, 2)
    play_stage(cup, by_seed)
    put_out(crowned(cup), 1, Out.DISQUALIFIED)
    assert words(crowned(cup)) == "Player 1 (disqualified) v **Player 2** 58"
    assert "Player 1 (disqualified) and Player 2: Player 2 won" in alt(cup)


def test_a_final_that_both_forfeit_says_how_it_was_decided():
    cup = planned(Format.KNOCKOUT, 4)
    play_stage(cup, by_seed)
    play_stage(cup, lambda player: None)
    assert words(crowned(cup)) == "**Player 1** v Player 2 (forfeit) · decided by the standings"


def test_whoever_was_crowned_heads_the_table_even_if_the_tie_breaks_have_changed_since():
    cup = planned(Format.SWISS, 4, 1)
    play_stage(cup, by_seed)
    assert standings(replace(crowned(cup), champion=2))[0].entrant.number == 2


def test_a_bye_alone_wins_no_swiss_cup():
    cup = planned(Format.SWISS, 3, 1)
    play_stage(cup, by_seed)
    assert [(row.entrant.number, row.medal) for row in standings(crowned(cup))] == [(1, 1), (2, 2), (3, 0)]
    assert words(cup).endswith("Player 3 **2** · did not play")


def test_a_final_won_by_a_bye_is_in_the_alt_text():
    cup = planned(Format.KNOCKOUT, 3)
    play_stage(cup, by_seed)
    put_out(cup, 2, Out.WITHDRAWN)
    play_stage(cup, by_seed)
    assert crowned(cup).champion == 1
    assert "latest first. Player 1 (bye). " in alt(cup)


def test_a_cancelled_cup_has_no_medals():
    cup = planned(Format.SWISS, 4)
    play_stage(cup, by_seed)
    cup.phase = Phase.CANCELLED
    assert not {*"🥇🥈🥉"} & {*words(cup)}
    assert not any(line.gold for line in drawn(cup)[0].lines)


@pytest.mark.slow
async def test_a_corrected_score_leaves_a_corrected_result_and_each_answer_names_the_winner(server):
    club = await Club(server, 2).start(format="knockout")
    await club.play_stage(*club.players)

    async def correct(player, **options):
        return (await club.organiser.say("rail-cup correct", player=player, **options)).text

    assert "**Ben** wins the match" in await correct("Ben", score=200)
    assert "**Ada** wins the match" in await correct("Ada", score=201)
    assert "**Ben** wins the match" in await correct("Ben", result="win")
    answer = await correct("Ada", score=202)
    assert "**Ben** wins the match" in answer
    assert "a score does not change it" in answer
    assert "Ada 202 v **Ben** 200" in club.post.text
    assert not server.post("👑").files  # No board of his scored 200.

    await club.organiser.confirm("rail-cup disqualify", "Disqualify", player="Ada")
    assert "who is out of the cup" in await correct("Ada", result="win")


@pytest.mark.slow
@pytest.mark.parametrize("ruling", [{"result": "win"}, {"result": "draw"}, {"result": "loss"}, {"score": 30}])
async def test_correcting_one_no_show_does_not_bring_back_the_other(server, ruling):
    club = await Club(server).start()
    _ada, ben, _cy, di = club.players  # Ada was to play Cy.
    await club.play_stage(ben, di)
    await club.organiser.say("rail-cup correct", player="Ada", **ruling)
    entrants = (await club.cup()).entrants
    assert entrants[3].out == Out.ABSENT
    assert entrants[1].out == (Out.ABSENT if ruling == {"result": "loss"} else Out.NONE)


@pytest.mark.slow
async def test_a_no_show_who_is_given_the_win_shows_no_stand_in_s_board_and_can_lose_it_again(server):
    club = await Club(server, 2).start()
    await club.play_stage(club.players[0])
    assert "🥈" not in server.post("👑").text
    await club.organiser.say("rail-cup correct", player="Ben", result="win")
    assert "**Ben** wins" in server.post("👑").text
    assert not server.post("👑").files
    await club.organiser.say("rail-cup correct", player="Ada", result="win")
    assert (await club.cup()).matches[0].sides[1].outcome == MatchOutcome.FORFEIT
    assert "🥈" not in server.post("👑").text


@pytest.mark.slow
async def test_a_board_that_the_stand_in_helped_with_is_not_the_champion_s_best(server):
    club = await Club(server, 2).start()
    await server.wait(hours=1)
    await club.play_stage(club.players[0])
    assert "**Ada** wins" in server.post("👑").text
    assert not server.post("👑").files


@pytest.mark.parametrize("format", ["swiss", "knockout"])
@pytest.mark.parametrize(("rounds", "champion"), [(0, None), (1, 1)])
async def test_outlasting_an_opponent_wins_a_cup_only_for_someone_who_drew(server, format, rounds, champion):
    club = await Club(server, 2).start(format=format)
    ada, ben = club.players
    await withdraw(ben)
    for _round in range(rounds):
        await club.finish_turns(ada)
    await club.play_stage()
    assert (await club.cup()).champion == champion
    assert ("🥇 Ada" in club.post.text or "**Ada** v" in club.post.text) == bool(champion)
