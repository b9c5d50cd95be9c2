"""Dailies, first attempts and cards that a release stored are today's deals."""

from hashlib import sha256
from pathlib import Path

import pytest

from bot.features.deals.logic import cards, contests, daily, same_dice
from bot.host.delivery import outbox
from bot.model.errors import Refused
from bot.model.events import FeaturePost
from bot.model.numbers import DAY
from bot.store.migrate import migrate
from tests.released.club import CLUB, EVE, ROOM
from tests.support.databases import load_released
from tests.support.harness import ADA, BEN, CY, Harness

TODAY, BENS_DAILY, CODE = 20_000, 5, "5WY54-5PHXV"


@pytest.fixture(params=["1.0.0", "1.1.0"])
def release(request):
    return request.param


@pytest.fixture
async def old(release, database_url, errors_logged):
    await load_released(Path(__file__).parent / release / "database.sql", database_url)
    harness = Harness(database_url)
    yield harness
    await harness.close()


async def upgrade(harness, *statements):
    async with harness.games.store.write() as transaction:
        for statement in statements:
            await transaction.connection.exec_driver_sql(statement)
    await migrate(harness.games.store, harness.now)
    return harness.games


async def test_a_daily_keeps_its_dice_its_attempts_and_its_marks(old):
    mark = int.from_bytes(sha256(f"{TODAY} {CY.user_id}".encode()).digest()[:3]) >> 4
    games = await upgrade(
        old, f"INSERT INTO spent VALUES ({TODAY}, {mark})", "UPDATE dailies SET expert = 61"
    )
    assert await daily.attempt(games, BEN) == BENS_DAILY
    adas = await games.load(await daily.attempt(games, ADA))
    assert adas.deal == (await games.load(BENS_DAILY)).deal
    with pytest.raises(Refused, match="had your attempt"):
        await daily.attempt(games, CY)

    await old.play_out(BENS_DAILY, BEN)
    assert (await daily.card(games, BEN, BENS_DAILY)).expert == 61
    old.now += 2 * DAY
    deal = await same_dice.deal_of_day(games, BEN, TODAY)
    assert not (await same_dice.start(games, BEN, deal)).first
    assert (await same_dice.start(games, EVE, deal)).first


@pytest.mark.parametrize("release", ["1.1.0"])
async def test_a_posted_card_is_edited_and_not_sent_again(old):
    games = await upgrade(
        old,
        f"INSERT INTO dice_cards VALUES ('{CODE}', {ROOM}, {1 << 60}, {old.now}, 'de')",
        f"INSERT INTO dice_cards VALUES ('{CODE}', {ROOM + 1}, NULL, {old.now}, '')",
    )
    owner = cards.owner_of(CODE)
    assert await outbox.claim(games, owner) is None
    await contests.enter(games, EVE, CODE)
    (post,) = (await outbox.claim(games, owner)).posts
    assert post.message_id == 1 << 60
    assert post.event == FeaturePost(cards.TOPIC, owner.id, CLUB, ROOM, False, "de")
    assert (await contests.deal_of(games, CODE)).rolls == (await games.load(9)).rolls
