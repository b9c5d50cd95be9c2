"""Owed posts: order, retries, and giving up."""

import pytest

from bot.host.delivery import outbox
from bot.host.delivery.outbox import GIVE_UP_AFTER, LEASE, Miss
from bot.host.play import turns
from bot.host.play.rounds import close_round
from bot.model.errors import Refused
from bot.model.game import Trouble
from bot.model.numbers import DAY, HOUR
from bot.model.posts import Owner, PostKind
from tests.support.harness import ADA, BEN


async def test_a_post_is_owed_with_its_cause_or_not_at_all(harness):
    game = await harness.table(ADA, BEN)
    with pytest.raises(Refused):
        async with harness.games.lock(game) as table:
            await close_round(table)
            raise Refused("as if the process died here")
    assert (await harness.games.load(game)).round == len(await harness.owed(game, PostKind.ROUND)) == 1


async def test_a_claim_that_is_never_settled_comes_back_marked_as_in_doubt(harness):
    game = await harness.table(ADA, BEN)
    first = (await outbox.claim(harness.games, Owner.game(game))).posts
    assert not await outbox.owners_due(harness.games, 10)
    harness.now += LEASE
    assert await outbox.owners_due(harness.games, 10) == [Owner.game(game)]
    again = await harness.deliver(game)
    assert [post.nonce for post in again] == [post.nonce for post in first]
    assert not any(post.tried_at for post in first) and all(post.tried_at for post in again)


async def test_a_later_round_never_overtakes_one_that_is_backing_off(harness):
    game = await harness.table(ADA, BEN)
    await harness.deliver(game, Miss.TRY_AGAIN)
    await harness.play_round(game, ADA, BEN)
    assert not await harness.deliver(game)
    harness.now += 2
    assert [post.round for post in await harness.deliver(game)] == [0, 1, 2]


@pytest.mark.slow
async def test_retries_end_and_the_clock_waits_until_a_post_arrives(harness):
    game = await harness.table(ADA, BEN, pace=HOUR)
    await harness.deliver(game)
    await harness.play_round(game, ADA, BEN)
    attempts = 0
    for _ in range(2 * GIVE_UP_AFTER):
        due = await outbox.claim(harness.games, Owner.game(game))
        if due:
            due.outcomes.update(
                {p.id: 1 if p.direct or p.message_id else Miss.TRY_AGAIN for p in due.posts[:1]}
            )
            attempts += due.posts[0].kind == PostKind.ROUND and due.posts[0].round == 2
            await outbox.settle(harness.games, due)
        await harness.wait(outbox.LONGEST_BACK_OFF)
    stuck = await harness.games.load(game)
    assert attempts == GIVE_UP_AFTER and (stuck.round, stuck.trouble) == (2, Trouble.UNREACHABLE)
    await outbox.check_posts(harness.games, game)
    await harness.deliver(game)
    assert (await harness.games.load(game)).deadline > harness.now


async def test_a_change_made_during_a_send_is_sent_afterwards(harness):
    game = await harness.table(ADA, BEN)
    claim = await outbox.claim(harness.games, Owner.game(game))
    await harness.play_round(game, ADA)
    claim.outcomes.update({post.id: 77 for post in claim.posts})
    await outbox.settle(harness.games, claim)
    assert PostKind.ROUND in [post.kind for post in await harness.deliver(game)]
    assert not await harness.deliver(game)


async def test_edits_of_an_old_post_are_gathered(harness):
    game = await harness.table(ADA, BEN)
    await harness.deliver(game)
    harness.now += DAY // 2
    await harness.play_round(game, ADA)
    assert await harness.deliver(game)
    await turns.act(harness.games, ADA, game, None, turns.undo)
    assert not await harness.deliver(game)
    harness.now += outbox.OLD_POST_EDIT_GAP
    assert await harness.deliver(game)


async def test_no_claim_holds_a_draft(harness):
    game = await harness.table(ADA, BEN)
    await harness.draft(ADA, game)
    draft, claim = (
        (await harness.games.load(game)).seats[0].draft,
        await outbox.claim(harness.games, Owner.game(game)),
    )
    assert draft and draft not in repr(claim) and not hasattr(claim.game.seats[0], "draft")
