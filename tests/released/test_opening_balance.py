"""Ratings from before seasons are an opening balance, which season 1 starts from."""

from ast import literal_eval
from pathlib import Path

import pytest

from bot.features.seasons.logic import rulings, seasons, tending
from bot.host import forgetting
from bot.store.migrate import migrate
from tests.support.databases import load_released
from tests.support.harness import ADA, BEN, CY, GUILD, MODERATOR, Harness
from tests.support.ratings import finish, state

A, B, C = (actor.user_id for actor in (ADA, BEN, CY))


@pytest.fixture
async def upgrade(database_url, errors_logged):
    """Loads a release's database, runs some statements on it, and migrates it."""
    harness = Harness(database_url)

    async def load(release, *statements):
        await load_released(Path(__file__).parent / release / "database.sql", database_url)
        async with harness.games.store.write() as transaction:
            for statement in statements:
                await transaction.connection.exec_driver_sql(statement)
        await migrate(harness.games.store, harness.now)
        return harness

    yield load
    await harness.close()


async def ratings(harness):
    await tending.tend(harness.games, GUILD)
    return (await state(harness, GUILD))[0]


async def test_no_ruling_changes_it_and_later_games_are_derived_from_it(upgrade):
    # That release also rated games that were cut short, and kept no result of them.
    harness = await upgrade(
        "1.0.0",
        f"UPDATE members SET mu = mu + 2, games = 2 WHERE user_id = {A}",
        f"INSERT INTO members VALUES ({GUILD}, {C}, 'Cy', 30, 5, 9, 4)",
    )
    games, opening = harness.games, await ratings(harness)
    assert f"({C}, 30.0, 5.0, 9, 4)" in opening
    await rulings.void(games, MODERATOR, 1)
    assert await rulings.in_opening_balance(games, GUILD, 1)
    assert await ratings(harness) == opening

    new = await finish(harness, GUILD, {A: 40, C: 50})
    assert not await rulings.in_opening_balance(games, GUILD, new)
    assert await ratings(harness) != opening
    await rulings.void(games, MODERATOR, new)
    assert await ratings(harness) == opening

    await rulings.restore(games, MODERATOR, new)
    await forgetting.forget(games, ADA)
    without_ada = await ratings(harness)
    await rulings.void(games, MODERATOR, await finish(harness, GUILD, {B: 50, C: 40}))
    assert await ratings(harness) == without_ada
    await seasons.close(games, MODERATOR, 1)
    _members, past, *_ = await state(harness, GUILD)
    assert [row.replace("(1, ", "(") for row in past] == without_ada


async def test_a_void_that_was_made_before_the_upgrade_stays_out_of_it(upgrade):
    """Ada beat Ben twice before seasons, and the second game was voided. Cy met neither."""
    columns = "seat, user_id, guild_id, finished_at, kind, variant, forfeit, players, place, hints, exits, "
    columns += (
        "highway, railway, centre, expansion, errors, total, won, ranked, rated, whole, season, sequence"
    )
    harness = await upgrade(
        "1.1.0",
        "UPDATE results SET sequence = 0 WHERE game_id = 1",
        f"INSERT INTO results (game_id, voided, {columns}) "
        f"SELECT 2, true, {columns} FROM results WHERE game_id = 1",
        *(f"INSERT INTO past_ratings VALUES ({GUILD}, 0, {user}, 30, 5, 2, 1)" for user in (A, B, C)),
        f"INSERT INTO members (guild_id, user_id, name, mu, sigma, games, wins) "
        f"VALUES ({GUILD}, {C}, 'Cy', 30, 5, 2, 1)",
    )
    after_one_game = (await state(harness, GUILD))[0]
    assert await rulings.being_derived(harness.games, GUILD)
    derived = await ratings(harness)
    assert len(derived) == 3
    for found, expected in zip(derived, after_one_game, strict=True):
        assert literal_eval(found) == pytest.approx(literal_eval(expected))
