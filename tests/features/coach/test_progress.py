"""Bests, feats, streaks and duels, which are all derived from results."""

import pytest
from sqlalchemy import update

from bot.ai import easy
from bot.features.coach.feature import FEATURE
from bot.features.coach.logic import practice, reviews
from bot.features.coach.logic.progress import milestones, progress
from bot.features.coach.values import Feat, HeadToHead
from bot.host.lobby import opening
from bot.host.play import turns
from bot.model.levels import Level
from bot.model.numbers import DAY
from bot.model.options import Options
from bot.store.schema import results, seats
from rules import VARIANTS
from tests.support.coaching import play_solo, poor_turn, quick_expert
from tests.support.harness import ADA, BEN

PLAIN = {"exits": 8, "highway": 5, "railway": 5, "centre": 2, "errors": 4, "total": 16}


async def change(harness, table, game, seat=1, **values):
    number = table.c.seat if table is results else table.c.number
    async with harness.games.write() as transaction:
        await transaction.connection.execute(
            update(table).where(table.c.game_id == game, number == seat).values(values)
        )


async def solo(harness, opponent=None, variant="meteor", **outcome):
    """A finished game, whose result is then set."""
    game = (await opening.start_solo(harness.games, ADA, Options(variant=variant), opponent)).id
    await harness.play_out(game, ADA)
    await change(harness, results, game, **PLAIN | outcome)
    return game


async def noticed(harness, game):
    return await milestones(
        harness.games, next(r for r in (await harness.games.load(game)).results if r.seat == 1)
    )


async def test_each_feat_of_one_game_begins_at_its_threshold_and_needs_an_unaided_board(harness):
    game = await solo(harness)
    for feat, part, short, enough in (
        (Feat.ALL_EXITS, "exits", 40, 45),
        (Feat.NO_ERRORS, "errors", 1, 0),
        (Feat.FULL_CENTRE, "centre", 8, 9),
        (Feat.LONG_HIGHWAY, "highway", 14, 15),
        (Feat.LONG_RAILWAY, "railway", 14, 15),
        (Feat.GOOD_SCORE, "total", 49, 50),
        (Feat.GREAT_SCORE, "total", 64, 65),
    ):
        fair = {"hints": 0, "whole": True, "voided": False, "struck": False, part: enough}
        for flaw in ({part: short}, {"hints": 1}, {"whole": False}, {"voided": True}, {"struck": True}, {}):
            await change(harness, results, game, **PLAIN | fair | flaw)
            assert (feat in (await noticed(harness, game)).feats) == (not flaw), (feat, flaw)


async def test_a_best_and_a_feat_are_noticed_once_and_a_void_passes_them_on(harness):
    first, second, third = [
        await solo(harness, total=total, errors=errors) for total, errors in ((6, 1), (12, 0), (12, 0))
    ]
    assert await noticed(harness, first) == ([], [], None)
    assert await noticed(harness, second) == ([Feat.NO_ERRORS], [], (12, 6))
    assert await noticed(harness, third) == ([], [], None)
    await change(harness, results, second, voided=True)
    assert await noticed(harness, second) == ([], [], None)
    assert await noticed(harness, third) == ([Feat.NO_ERRORS], [], (12, 6))


async def test_a_first_win_needs_the_computer_to_have_played_at_its_level(harness):
    game = await solo(harness, Level.EASY, won=True, place=1)
    await change(harness, results, game, 2, won=False, place=2)
    assert (await noticed(harness, game)).levels_beaten == [Level.EASY]
    await change(harness, seats, game, 2, level="expert", stand_ins=(3,))
    assert (await noticed(harness, game)).levels_beaten == []


@pytest.mark.slow
async def test_streaks_and_the_feats_of_many_games(harness):
    found = []
    for number in range(10):
        game = await solo(harness, variant=[*VARIANTS][number % 5])
        found.append((await noticed(harness, game)).feats)
        harness.now += DAY
    earned = {number: feats for number, feats in enumerate(found, 1) if feats}
    assert earned == {5: [Feat.EVERY_VARIANT], 7: [Feat.WEEKS_STREAK], 10: [Feat.TEN_GAMES]}
    assert (await progress(harness.games, ADA, ADA.user_id)).streak == 10
    harness.now += DAY
    assert (await progress(harness.games, ADA, ADA.user_id)).streak == 0


async def test_duels_are_counted_up_to_each_game_and_a_void_is_left_out(harness):
    for adas, bens in ((True, False), (False, True), (True, True), (True, False)):
        game = await harness.table(ADA, BEN, variant="meteor")
        await harness.play_out(game, ADA, BEN)
        await change(harness, results, game, 1, won=adas)
        await change(harness, results, game, 2, won=bens)
    said = [
        (await FEATURE.result_lines(harness.games, (await harness.games.load(n)).view()))[-1] for n in (1, 4)
    ]
    assert said == ["Head to head: Ada **1–0** Ben", "Head to head: Ada **2–1** Ben · 1 shared"]
    for seat in (1, 2):
        await change(harness, results, 1, seat, voided=True)
    assert (await progress(harness.games, BEN, ADA.user_id)).duels == HeadToHead(1, 1, 1)


@pytest.mark.slow
async def test_reviews_and_puzzles_are_kept_in_either_database(harness):
    thinker, games = quick_expert(), harness.games
    try:
        await solo(harness)
        await reviews.review_next(games, thinker)
        await games.tidy_up(0)
        puzzle = await practice.next_puzzle(games, thinker, ADA)
        await harness.draft(ADA, puzzle.attempt_id, well=True)
        await turns.act(games, ADA, puzzle.attempt_id, None, turns.finish)
        await practice.judge(games, thinker, puzzle.attempt_id)
    finally:
        await thinker.close()
    (reviewed,) = (await progress(games, ADA, ADA.user_id)).reviewed
    assert puzzle.first_lost == max(judged.lost for judged in reviewed.review.rounds)
    assert (await practice.answer(games, ADA, puzzle.key)).verdict.solved


@pytest.mark.slow
async def test_stats_chart_the_points_lost_from_the_second_game_on(server):
    server.think_with(quick_expert())
    ada, ben = server.player("Ada"), server.player("Ben")
    await play_solo(ada, poor_turn)
    await server.tick()
    stats = await ada.say("stats")
    assert "What costs you most" in stats.text
    assert "Streak: **1 day**" in stats.text
    assert not stats.files
    await play_solo(ada, easy.finish_turn)
    await server.tick()
    assert "points lost a game. Best 0.0" in (await ada.say("stats")).alts[1]
    assert "costs you" not in (await ben.say("stats", player=ada.member)).text


@pytest.mark.slow
async def test_a_duels_result_and_the_others_stats_show_the_head_to_head(server):
    ada, ben = await server.table("Ada", "Ben", variant="meteor")
    ada.plays_well = True
    await ada.play_out(ben)
    assert "Head to head: Ada **1–0** Ben" in server.post("Results").text
    assert "Head to head: You **0–1** Ada" in (await ben.say("stats", player=ada.member)).text
    await ada.tap("Play these dice again", server.post("Results"))
    await ada.play_out(game=2)
    assert "same dice" in (await ada.say("history")).text
