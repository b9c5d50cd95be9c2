"""Being forgotten gives nobody a seat, an attempt or a rating that they would not have had."""

import pytest
from sqlalchemy import select

from bot.features.deals.logic import daily, same_dice
from bot.features.deals.queries.deals import Deals
from bot.host import forgetting
from bot.host.lobby import opening, rematches
from bot.host.play import leaving, removal
from bot.model.errors import Refused
from bot.model.numbers import DAY
from bot.model.options import Options
from bot.store.schema import marks, metadata
from tests.support.harness import ADA, BEN, CY, MODERATOR


async def rating_changes(harness, game):
    return sorted(result.rating_change for result in (await harness.games.load(game)).results if result.rated)


async def holders_of(harness, user_id):
    """The tables in which an id is still written."""
    async with harness.games.read() as transaction:
        return [
            table.name
            for table in metadata.sorted_tables
            if str(user_id) in str((await transaction.connection.execute(select(table))).all())
        ]


@pytest.mark.parametrize("leaves_first", [False, True])
async def test_a_seat_that_never_played_is_freed_and_cannot_be_taken_again(harness, leaves_first):
    game = await harness.table(ADA, BEN)
    await opening.join(harness.games, CY, game)
    if leaves_first:
        await leaving.leave(harness.games, CY, game)
    await forgetting.forget(harness.games, CY)
    assert [seat.name for seat in (await harness.games.load(game)).seats] == ["Ada", "Ben"]
    with pytest.raises(Refused, match="You have left"):
        await opening.join(harness.games, CY, game)
    assert await holders_of(harness, CY.user_id) == []

    await harness.play_out(game, ADA, BEN)
    async with harness.games.read() as transaction:
        assert (await transaction.connection.execute(select(marks))).all() == []


async def test_the_game_goes_on_whole_when_the_first_seat_is_freed(harness):
    game = await harness.table(CY, ADA, BEN)
    await harness.draft(BEN, game)
    await forgetting.forget(harness.games, CY)
    await harness.play_out(game, ADA, BEN)
    assert sorted(result.seat for result in (await harness.games.load(game)).results) == [2, 3]


async def test_a_seat_that_played_too_little_counts_in_no_rating(harness):
    game = await harness.table(ADA, BEN, CY)
    await harness.play_round(game, ADA, BEN, CY)
    await forgetting.forget(harness.games, CY)
    await harness.play_out(game, ADA, BEN)
    assert [result.rated for result in (await harness.games.load(game)).results] == [True, True, False]
    assert (await rating_changes(harness, game))[0] < 0


async def test_a_removal_stays_for_the_table_and_its_rematch(harness):
    game = (await opening.open_lobby(harness.games, ADA, Options(pace=DAY))).id
    for actor in (BEN, CY):
        await opening.join(harness.games, actor, game)
    await removal.remove(harness.games, MODERATOR, game, str(CY.user_id))
    await forgetting.forget(harness.games, CY)
    with pytest.raises(Refused, match="removed"):
        await opening.join(harness.games, CY, game)
    await opening.start(harness.games, ADA, game)
    await harness.play_out(game, ADA, BEN)
    again = await rematches.rematch(harness.games, ADA, game)
    with pytest.raises(Refused, match="removed"):
        await opening.join(harness.games, CY, again.id)


async def test_known_dice_give_no_second_first_attempt(harness):
    game = await harness.table(ADA, BEN)
    await harness.play_out(game, ADA, BEN)
    dice = await same_dice.deal_of_game(harness.games, ADA, game)
    assert (await same_dice.start(harness.games, CY, dice)).first
    await forgetting.forget(harness.games, CY)
    for _ in range(2):
        attempt = await same_dice.start(harness.games, CY, dice)
        assert not attempt.first
        await harness.play_out(attempt.game_id, CY)
        await same_dice.deal_of_game(harness.games, CY, attempt.game_id)
    async with harness.games.read() as transaction:
        assert await transaction.queries(Deals).first_attempt(dice, CY.user_id) is None


async def test_a_daily_that_was_played_is_no_first_attempt_later(harness):
    day = daily.today(harness.games)
    await daily.attempt(harness.games, ADA)
    await forgetting.forget(harness.games, ADA)
    await harness.wait(2 * DAY)
    dice = await same_dice.deal_of_day(harness.games, ADA, day)
    assert [(await same_dice.start(harness.games, actor, dice)).first for actor in (ADA, BEN)] == [
        False,
        True,
    ]
