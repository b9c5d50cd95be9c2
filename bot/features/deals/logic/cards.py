"""A contest's cards. Each is posted as the answer to a tap, and then the outbox keeps it current."""

from bot.features.deals.logic.codes import number_of
from bot.features.deals.queries.contests import Contests
from bot.host.actor import Actor
from bot.host.games import Games
from bot.host.lobby.limits import check_channel
from bot.model.errors import Refused
from bot.model.events import FeaturePost
from bot.model.numbers import HOUR
from bot.model.posts import Owner, OwnerKind, PostKind
from bot.store.database import Transaction
from bot.store.models import StoredPost
from rules.phrases import _

TOPIC = "contest"
"""The topic of a card's post. Its subject is the number of its code."""
AGAIN_AFTER = 12 * HOUR
KEPT_CURRENT = 5
"""Only a contest's newest cards are edited unasked. A tap on any other brings it up to date."""


def owner_of(code: str) -> Owner:
    return Owner(OwnerKind.CONTEST, number_of(code))


def _is_in(post: StoredPost, channel_id: int) -> bool:
    return isinstance(post.event, FeaturePost) and post.event.channel_id == channel_id


async def claim(games: Games, actor: Actor, code: str) -> None:
    """Takes the right to post a card here. Refuses if games are not allowed, or the last card is recent."""
    async with games.write() as transaction:
        await check_channel(transaction, actor)
        contests, now = transaction.queries(Contests), games.now()
        if await contests.lock_card(code, actor.channel_id):
            followed = await transaction.posts.lock_queue(owner_of(code))
            if not any(_is_in(post, actor.channel_id) for post in followed):  # Its message was deleted.
                await contests.release_card(code, actor.channel_id)
        if not await contests.claim_card(code, actor.channel_id, now, now - AGAIN_AFTER):
            raise Refused(_("This channel has the card already."))


async def release(games: Games, actor: Actor, code: str) -> None:
    """Undoes a claim whose card could not be posted."""
    async with games.write() as transaction:
        await transaction.queries(Contests).release_card(code, actor.channel_id)


async def follow(games: Games, actor: Actor, code: str, message_id: int, sent_at: int, language: str) -> None:
    """Hands a posted card to the outbox, in place of an older one in the same channel."""
    async with games.write() as transaction:
        if not await transaction.queries(Contests).note_card(code, actor.channel_id, message_id):
            return
        owner, posts = owner_of(code), transaction.posts
        followed = await posts.lock_queue(owner)
        elsewhere = [post for post in followed if not _is_in(post, actor.channel_id)]
        kept = elsewhere[-(KEPT_CURRENT - 1) :]
        for post in followed:
            if post not in kept:
                await posts.delete(post)
        event = FeaturePost(
            TOPIC, owner.id, actor.guild_id, actor.channel_id, resent_if_deleted=False, language=language
        )
        card = StoredPost(owner, PostKind.NOTICEBOARD, event=event, message_id=message_id, sent_at=sent_at)
        card.due_at = games.now()  # The ranking may have changed while the card was on its way.
        await posts.add([card])


async def refresh(transaction: Transaction, codes: list[str], now: int) -> list[Owner]:
    """Owes an edit of these contests' cards, and returns the owners whose posts are to be sent."""
    owners = sorted(map(owner_of, codes))
    await transaction.posts.refresh_of(owners, now)
    return owners
