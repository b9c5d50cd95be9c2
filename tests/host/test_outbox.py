"""Owed posts: order, retries, and giving up."""

import pytest

from bot.host.delivery import outbox
from bot.host.delivery.outbox import GIVE_UP_AFTER, LEASE, Miss
from bot.host.play import turns
from bot.model.errors import Refused
from bot.model.game import Trouble
from bot.model.numbers import DAY, HOUR
from bot.model.posts import Owner, PostKind
from tests.host.hall import ADA, BEN


async def test_a_post_is_owed_with_its_cause_or_not_at_all(hall):
    game = await hall.table(ADA, BEN)
    with pytest.raises(Refused):
        async with hall.games.lock(game) as table:
            table.close_round()
            raise Refused("as if the process died here")
    assert (await hall.games.load(game)).round == len(await hall.owed(game, PostKind.ROUND)) == 1


async def test_a_claim_that_is_never_settled_comes_back_marked_as_in_doubt(hall):
    game = await hall.table(ADA, BEN)
    first = (await outbox.claim(hall.games, Owner.game(game))).posts
    assert not await outbox.owners_due(hall.games, 10)
    hall.now += LEASE
    assert await outbox.owners_due(hall.games, 10) == [Owner.game(game)]
    again = await hall.deliver(game)
    assert [post.nonce for post in again] == [post.nonce for post in first]
    assert not any(post.tried_at for post in first) and all(post.tried_at for post in again)


async def test_a_later_round_never_overtakes_one_that_is_backing_off(hall):
    game = await hall.table(ADA, BEN)
    await hall.deliver(game, Miss.TRY_AGAIN)
    await hall.play_round(game, ADA, BEN)
    assert not await hall.deliver(game)
    hall.now += 2
    assert [post.round for post in await hall.deliver(game)] == [0, 1, 2]


async def test_retries_end_and_the_clock_waits_until_a_post_arrives(hall):
    game = await hall.table(ADA, BEN, pace=HOUR)
    await hall.deliver(game)
    await hall.play_round(game, ADA, BEN)
    attempts = 0
    for _ in range(2 * GIVE_UP_AFTER):
        due = await outbox.claim(hall.games, Owner.game(game))
        if due:
            due.outcomes.update(
                {p.id: 1 if p.direct or p.message_id else Miss.TRY_AGAIN for p in due.posts[:1]}
            )
            attempts += due.posts[0].kind == PostKind.ROUND and due.posts[0].round == 2
            await outbox.settle(hall.games, due)
        await hall.wait(outbox.LONGEST_BACK_OFF)
    stuck = await hall.games.load(game)
    assert attempts == GIVE_UP_AFTER and (stuck.round, stuck.trouble) == (2, Trouble.UNREACHABLE)
    await outbox.check_posts(hall.games, game)
    await hall.deliver(game)
    assert (await hall.games.load(game)).deadline > hall.now


async def test_a_change_made_during_a_send_is_sent_afterwards(hall):
    game = await hall.table(ADA, BEN)
    claim = await outbox.claim(hall.games, Owner.game(game))
    await hall.play_round(game, ADA)
    claim.outcomes.update({post.id: 77 for post in claim.posts})
    await outbox.settle(hall.games, claim)
    assert PostKind.ROUND in [post.kind for post in await hall.deliver(game)]
    assert not await hall.deliver(game)


async def test_edits_of_an_old_post_are_gathered(hall):
    game = await hall.table(ADA, BEN)
    await hall.deliver(game)
    hall.now += DAY // 2
    await hall.play_round(game, ADA)
    assert await hall.deliver(game)
    await turns.act(hall.games, ADA, game, None, turns.undo)
    assert not await hall.deliver(game)
    hall.now += outbox.OLD_POST_EDIT_GAP
    assert await hall.deliver(game)


async def test_no_claim_holds_a_draft(hall):
    game = await hall.table(ADA, BEN)
    await hall.draft(ADA, game)
    draft, claim = (
        (await hall.games.load(game)).seats[0].draft,
        await outbox.claim(hall.games, Owner.game(game)),
    )
    assert draft and draft not in repr(claim) and not hasattr(claim.game.seats[0], "draft")
