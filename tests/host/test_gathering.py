"""Challenges, full lobbies and latecomers, on each database and with two processes at once."""

import asyncio

import pytest

from bot.host import forgetting, preferences
from bot.host.lobby import invitations, opening, role_pings, search
from bot.host.lobby.invitations import Opponent
from bot.model.errors import Refused
from bot.model.numbers import HOUR
from bot.model.options import Options, Start
from tests.support.harness import ADA, BEN, CY, GUILD


async def one_of(*requests):
    """Exactly one is carried out, and the others are refused."""
    outcomes = await asyncio.gather(*requests, return_exceptions=True)
    (done,) = [outcome for outcome in outcomes if not isinstance(outcome, Refused)]
    assert not isinstance(done, Exception), done


async def test_a_challenge_is_accepted_or_declined_and_never_both(harness):
    game = await invitations.challenge(harness.games, ADA, Opponent(BEN.user_id, "Ben"), Options())
    await one_of(
        opening.join(harness.games, BEN, game.id),
        invitations.decline(harness.another_process(), BEN, game.id),
    )
    after = await harness.games.load(game.id)
    assert (after.round, after.setup.declined) in ((1, False), (0, True))


async def test_the_last_seat_goes_to_one_person_and_starts_the_game_once(harness):
    game = await opening.open_lobby(harness.games, ADA, Options(seats=2, start=Start(when_full=True)))
    await one_of(
        opening.join(harness.games, BEN, game.id), opening.join(harness.another_process(), CY, game.id)
    )
    after = await harness.games.load(game.id)
    assert (len(after.seats), len(after.rolls)) == (2, 1)


async def test_two_hosts_at_once_ping_a_role_once(harness):
    await preferences.change_server(harness.games, GUILD, lambda server: role_pings.allow(server, 1 << 60))
    await one_of(
        opening.open_lobby(harness.games, ADA, Options(), 1 << 60),
        opening.open_lobby(harness.another_process(), BEN, Options(), 1 << 60),
    )


async def test_a_set_start_a_search_and_forgetting_a_guest(harness):
    game = await opening.open_lobby(harness.games, ADA, Options(start=Start(harness.now + HOUR)))
    await invitations.invite(harness.games, ADA, game.id, [BEN.user_id, CY.user_id])
    assert await search.choose(harness.games, BEN, lambda game: True) == game.id
    await opening.join(harness.games, BEN, game.id)
    await forgetting.forget(harness.games, CY)
    with pytest.raises(Refused, match="by invitation only"):
        await opening.join(harness.games, CY, game.id)
    await harness.wait(HOUR)
    assert (await harness.games.load(game.id)).round == 1
