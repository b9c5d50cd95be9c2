"""A person's one direct message, which lists the games that wait for them.

Games only ever add to a person's queue, so that no two of them need the same lock: a *call* when a turn is
worth a ping, and a bare row when something may have changed. The person's own claim merges those.
"""

from collections.abc import Collection

from bot.host.delivery import upkeep
from bot.model.events import Called
from bot.model.game import AnyGame, GameView, Status
from bot.model.numbers import HOUR, MINUTE
from bot.model.posts import Owner, PostKind
from bot.model.preferences import Notify
from bot.store.database import Transaction
from bot.store.models import StoredPost

PING_GAP, URGENT = 15 * MINUTE, HOUR
"""Within `PING_GAP` of a ping, a game joins the list silently, unless its round closes within `URGENT`."""


def call(user_id: int, game_id: int | None, now: int) -> StoredPost:
    event = Called((game_id,)) if game_id else None
    return StoredPost(Owner.person(user_id), PostKind.WAITING, 0, (user_id,), True, event, due_at=now)


async def recheck(transaction: Transaction, user_ids: Collection[int], now: int) -> list[StoredPost]:
    """The rows that have these people's lists looked at again, if they have one."""
    return [call(user_id, None, now) for user_id in await transaction.posts.people_with_a_list(user_ids)]


def waits_for(game: AnyGame, user_id: int) -> bool:
    awaited = game.status == Status.PLAYING and any(seat.user_id == user_id for seat in game.awaited)
    return awaited and not game.on_holiday(user_id)


async def merge(transaction: Transaction, user_id: int, queued: list[StoredPost], now: int) -> list[GameView]:
    """Leave one message in the queue, to be sent, edited or deleted. Gives the games that it lists."""
    posts, listed = transaction.posts, await _waiting(transaction, user_id)
    rows = [post for post in queued if not post.spent]
    sent = next((post for post in reversed(rows) if post.message_id), None)
    calls = [post for post in rows if not post.message_id and post.event]
    named = {id for post in calls if isinstance(post.event, Called) for id in post.event.games}
    called = [game for game in listed if game.id in named]

    kept = sent if listed else None
    if called and (not sent or now - sent.sent_at >= PING_GAP or _any_urgent(called, now)):
        kept = calls[0]
        kept.event = Called(tuple(game.id for game in called))
        await posts.save(kept)
    for post in rows:
        if post is not kept:
            await upkeep.retire(posts, post, now if kept else now + upkeep.LINGER)
    if kept and kept is sent and kept.shown != upkeep.digest(kept, None, listed):
        kept.due_at = kept.due_at or now
    return listed


async def _waiting(transaction: Transaction, user_id: int) -> list[GameView]:
    if (await transaction.people.among([user_id]))[user_id].notify != Notify.DM:
        return []
    found = await transaction.games.open_for(user_id)
    return [game.view() for game in found if game.traits.shared and waits_for(game, user_id)]


def _any_urgent(games: list[GameView], now: int) -> bool:
    return any(game.deadline and game.deadline - now <= URGENT for game in games)


def in_the_channels(post: StoredPost, listed: Collection[AnyGame], now: int) -> list[StoredPost]:
    """The pings to send instead, when Discord has refused the direct message."""
    called = post.event.games if isinstance(post.event, Called) else ()
    return [
        StoredPost(Owner.game(game.id), PostKind.PING, game.round, post.users, dms_closed=True, due_at=now)
        for game in listed
        if game.id in called
    ]
