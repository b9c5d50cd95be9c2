"""A database of the first release holds a cup, seeded by the ratings that it already had."""

from dataclasses import replace

import pytest

from bot.features.cups.logic import entries, organising, progress
from bot.features.cups.queries import CupQueries
from bot.features.cups.values import Cup, Format, Phase
from bot.model.numbers import HOUR
from bot.store.migrate import migrate
from tests.support.harness import ADA, BEN, CHANNEL, GUILD, MODERATOR
from tests.support.releases import RELEASES


@pytest.mark.parametrize("release", RELEASES[:1], ids=["1.0.0"])
async def test_a_cup_runs_beside_the_old_games(upgraded):
    games, organiser = upgraded.games, replace(MODERATOR, organises=True)
    await migrate(games.store)
    old = await games.load(2)
    await organising.create(games, organiser, Cup(GUILD, CHANNEL, "Cup", Format.KNOCKOUT, "lava", HOUR))
    for actor in (BEN, ADA):
        await entries.join(games, actor, 1)
    await organising.start(games, organiser, 1)
    while True:
        async with games.read() as transaction:
            cup = await transaction.queries(CupQueries).get(1)
            ratings = {
                member.user_id: member.rating for member in await transaction.queries(CupQueries).members(cup)
            }
        if not cup.open:
            break
        if not cup.stage:
            assert [ratings[entrant.user_id] for entrant in cup.starters] == sorted({*ratings.values()})[::-1]
        if cup.phase == Phase.PLAYING:
            await upgraded.play_round(cup.matches[0].game_id, ADA, BEN)
        await progress.step(games, 1)
    assert cup.champion == cup.matches[0].winner and cup.champion
    assert old.cup_id is None and await games.load(2) == old
