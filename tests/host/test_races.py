"""Two processes on one database. Transactions alone keep them right."""

import asyncio
from dataclasses import replace

from bot.features.deals.logic import contests, daily, same_dice
from bot.features.seasons.logic.leaderboard import overview
from bot.host import forgetting, lookup
from bot.host.delivery import outbox
from bot.host.lobby import opening
from bot.host.play import turns
from bot.host.replay import record_of
from bot.model.errors import AlreadyTaken, Refused
from bot.model.numbers import DAY
from bot.model.options import Options
from bot.model.posts import Owner, PostKind
from rules import read_record
from tests.support.harness import ADA, BEN, CY


async def race(*attempts):
    """Gives the results of those that were not refused."""
    outcomes = await asyncio.gather(*attempts, return_exceptions=True)
    for outcome in outcomes:
        if isinstance(outcome, Exception) and not isinstance(outcome, Refused):
            raise outcome
    return [outcome for outcome in outcomes if not isinstance(outcome, Refused)]


async def test_a_doubled_tap_is_taken_once(harness):
    game, other = await harness.table(ADA, BEN), harness.another_process()
    player = await turns.look(harness.games, ADA, game)
    tap = turns.draw(player.turn.legal_moves()[:1])
    taken = await race(
        *(turns.act(host, ADA, game, player.stamp, tap) for host in (harness.games, other) * 3)
    )
    assert len(taken) == 1 and len((await turns.look(other, ADA, game)).turn.moves) == 1


async def test_a_request_that_both_hear_is_taken_by_one(harness):
    hosts = (harness.games.afresh(2**62), harness.another_process().afresh(2**62))
    opened = await asyncio.gather(
        *(opening.open_lobby(games, ADA, Options()) for games in hosts), return_exceptions=True
    )
    assert sorted(isinstance(outcome, AlreadyTaken) for outcome in opened) == [False, True]


async def test_players_finishing_at_once_close_each_round_once_and_are_rated_once(harness):
    game, hosts = await harness.table(ADA, BEN, CY), (harness.games, harness.another_process(), harness.games)
    for round in range(1, 8):
        stamps = {actor: (await harness.draft(actor, game)).stamp for actor in (ADA, BEN, CY)}
        taps = [(host, actor) for host, actor in zip(hosts, stamps, strict=True)] * 2
        done = await race(
            *(turns.act(host, actor, game, stamps[actor], turns.finish) for host, actor in taps)
        )
        assert len(done) == 3
        assert [len(seat.turns) for seat in (await harness.games.load(game)).seats] == [round] * 3
    assert [post.round for post in await harness.owed(game, PostKind.ROUND)] == [*range(1, 8)]
    assert len(await harness.owed(game, PostKind.RESULT)) == 1
    assert [member.games for member in (await overview(harness.games, ADA))[0].rows] == [1, 1, 1]


async def test_a_tap_racing_the_deadline_is_kept_or_refused_and_never_half_done(harness):
    game, other = await harness.table(ADA, BEN), harness.another_process()
    clocks = ((harness.clock, harness.games), (harness.new_clock(), other))
    await race(*(harness.tick(*clock) for clock in clocks))
    for round in range(1, 8):
        player = await turns.look(harness.games, ADA, game)
        await harness.play_round(game, BEN)
        move = player.turn.legal_moves()[-1]
        harness.now += DAY
        attempts = [
            turns.act(other, ADA, game, player.stamp, turns.draw((move,))),
            *(harness.tick(*c) for c in clocks),
        ]
        kept = any(await race(*attempts[:: 1 if round % 2 else -1]))
        played = (await harness.games.load(game)).seats[0].turns
        assert len(played) == round
        assert not kept or played[-1].startswith(str(move))
    assert len(read_record(str(record_of(await harness.games.load(game)))).rolls) == 7


async def test_the_last_seat_goes_to_one_person(harness):
    game = (await opening.open_lobby(harness.games, ADA, Options(seats=2))).id
    assert (
        len(
            await race(
                opening.join(harness.games, BEN, game), opening.join(harness.another_process(), CY, game)
            )
        )
        == 1
    )


async def test_a_daily_begun_in_two_servers_at_once_is_one_attempt(harness):
    other, abroad = harness.another_process(), replace(ADA, guild_id=5, channel_id=6)
    await race(daily.attempt(harness.games, ADA), daily.attempt(other, abroad), daily.attempt(other, BEN))
    games = [await daily.attempt(harness.games, actor) for actor in (ADA, abroad, BEN)]
    assert games[0] == games[1] != games[2]
    assert len({(await harness.games.load(game)).deal for game in games}) == 1


async def test_only_one_process_holds_a_games_posts(harness):
    game = await harness.table(ADA, BEN)
    claims = await race(
        *(outbox.claim(host, Owner.game(game)) for host in (harness.games, harness.another_process()))
    )
    assert sum(claim is not None for claim in claims) == 1


async def test_the_same_dice_have_one_code_and_one_first_attempt(harness):
    game, hosts = await harness.table(ADA, BEN), (harness.games, harness.another_process()) * 2
    await harness.play_out(game, ADA, BEN)
    dice = await same_dice.deal_of_game(harness.games, CY, game)
    (code,) = {*await race(*(contests.open_contest(games, CY, game) for games in hosts))}
    (attempt,) = {*await race(*(same_dice.start(games, CY, dice) for games in hosts))}
    assert attempt.first and len(await lookup.my_games(harness.games, CY)) == 1
    await harness.play_out(attempt.game_id, CY)
    await contests.enter(harness.games, ADA, code)
    ranking = await contests.ranking(harness.games, code)
    assert {entry.name for entry in ranking.entries} == {"Ada", "Ben", "Cy"}
    await forgetting.forget(harness.games, CY)
    assert {entry.name for entry in (await contests.ranking(harness.games, code)).entries} == {"Ada", "Ben"}
