"""Handing owed posts to whoever sends them, and recording what became of each.

A claim leases a queue's due posts, so two processes do not send at once. A lease that is never
settled runs out, and the next claim knows from `tried_at` that the post may already be there.
"""

from dataclasses import dataclass, field, replace
from enum import Enum, auto
from secrets import token_hex

from bot.host.delivery import pings
from bot.host.games import Host, Tables
from bot.host.play.locked_game import Table, ids
from bot.host.replay import is_damaged, public
from bot.host.times.durations import HOUR, MINUTE
from bot.store.models import Game, Hold, Post, PostKind, Trouble

LEASE = 30
POSTS_A_CLAIM = 4
STOP_CLOCK_AFTER, GIVE_UP_AFTER = 3, 20
"""Failed attempts. Twenty take about three hours."""
LONGEST_BACK_OFF = 15 * MINUTE
OLD_POST, OLD_POST_EDIT_GAP = HOUR, 30
"""Discord caps edits of messages over an hour old, so changes to one are gathered."""

KEPT_CURRENT = (PostKind.LOBBY, PostKind.ROUND, PostKind.SOLO, PostKind.PROPOSAL)


class Miss(Enum):
    TRY_AGAIN = auto()
    DELETED = auto()
    NO_DM = auto()


Outcome = int | Miss | Trouble
"""The message's id, if all went well."""


@dataclass(frozen=True, slots=True)
class Parcel:
    queue: int
    game: Game | None
    posts: list[Post]
    """As they stood before this claim."""
    outcomes: dict[int, Outcome] = field(default_factory=dict)
    """For the sender to fill, by post id. A post with none was not tried."""


def is_current(post: Post, game: Game | None) -> bool:
    """Whether this is the post that players use now."""
    if not game or not game.open or post.kind not in KEPT_CURRENT:
        return False
    if post.kind == PostKind.PROPOSAL:
        return bool(game.proposal and game.proposal.open and game.proposal.asked == post.event)
    return post.kind == PostKind.SOLO or post.round == game.round


async def due_queues(host: Host, limit: int) -> list[int]:
    async with host.store.read() as transaction:
        return await transaction.posts.due_queues(host.now(), limit)


async def destination(host: Host, queue: int) -> tuple[int, int]:
    """The server and channel that a queue shares with others. Where it has none, it stands for its own."""
    if queue < 0:
        return -queue, queue
    async with host.store.read() as transaction:
        guild_id, channel_id = await transaction.games.place(queue) or (None, queue)
    return guild_id or channel_id, channel_id


async def claim(host: Host, queue: int) -> Parcel | None:
    async with host.store.write() as transaction:
        now = host.now()
        game = await transaction.games.lock(queue) if queue > 0 else None
        queued = await transaction.posts.lock_queue(queue)
        if any(post.leased_until > now for post in queued):
            return None
        due = [post for post in queued if post.due_at is not None and post.due_at <= now]
        # What is new goes first: an edit of the last round's post can wait.
        due.sort(key=lambda post: post.message_id is not None)
        claimed: list[Post] = []
        apart: list[Post] = []
        for post in due[:POSTS_A_CLAIM]:
            if game and post.users:
                post.users = pings.still_wanted(post, game, queued + apart)
                if game.hold != Hold.PAUSED or post.kind not in (PostKind.PING, PostKind.REMINDER):
                    apart += pings.route(post, await transaction.people.among(post.users), now)
            if (post.kind in pings.ONLY_A_PING and not post.users) or _has_nothing_to_show(post, game):
                await transaction.posts.delete(post)
                continue
            post.due_at = _wait_until(post, game, queued, now)
            if post.due_at is not None and post.due_at <= now:
                claimed.append(replace(post))
                post.leased_until = now + LEASE
                post.tried_at = None if post.message_id else post.tried_at or now
            await transaction.posts.save(post)
        await transaction.posts.add(apart)
    if len(due) > POSTS_A_CLAIM or any(post.due_at == now for post in apart):
        host.post(queue)
    return Parcel(queue, game and public(game), claimed) if claimed else None


def _has_nothing_to_show(post: Post, game: Game | None) -> bool:
    """Damage can leave a post with no game, or with one that cannot be drawn. A notice needs only names."""
    if not game:
        return post.kind != PostKind.DAILY
    if (post.kind == PostKind.ROUND and not 0 < post.round <= game.round) or (post.direct and not post.users):
        return True
    return post.kind == PostKind.DAILY or (post.kind in (*KEPT_CURRENT, PostKind.RESULT) and is_damaged(game))


def _wait_until(post: Post, game: Game | None, queued: list[Post], now: int) -> int | None:
    if game and game.hold == Hold.PAUSED and post.kind in (PostKind.PING, PostKind.REMINDER):
        return None
    if post.message_id:
        gathering = now - post.sent_at > OLD_POST and is_current(post, game)
        return max(now, post.edited_at + OLD_POST_EDIT_GAP) if gathering else now
    for earlier in queued[: queued.index(post)] if not post.direct else ():
        # Nothing overtakes a post that is backing off, or the rounds would appear out of order.
        if (
            earlier.attempts
            and not earlier.message_id
            and not earlier.direct
            and (earlier.due_at or now) > now
        ):
            return earlier.due_at
    return now


async def settle(host: Host, parcel: Parcel) -> None:
    async with host.tables() as tables:
        posts = tables.transaction.posts
        table = await _table(tables, parcel)
        stored = {post.id: post for post in await posts.lock_queue(parcel.queue)}
        stalled: Post | None = None
        for sent in parcel.posts:
            if (post := stored.get(sent.id)) is None:
                continue
            post.leased_until = 0
            outcome = parcel.outcomes.get(post.id)
            if outcome is None:
                post.tried_at = sent.tried_at
                if stalled and not post.direct:
                    post.due_at = stalled.due_at
            elif not _apply(outcome, post, sent, table, parcel.game, tables.now):
                await posts.delete(stored.pop(post.id))
                continue
            elif (
                not post.direct and outcome not in (Miss.DELETED, Miss.NO_DM) and not isinstance(outcome, int)
            ):
                stalled = post
            await posts.save(post)
    if any(post.due_at is not None and post.due_at <= tables.now for post in stored.values()):
        host.post(parcel.queue)


async def _table(tables: Tables, parcel: Parcel) -> Table | None:
    if parcel.game and (game := await tables.transaction.games.lock(parcel.queue)):
        return tables.hold(game)
    return None


def _apply(
    outcome: Outcome, post: Post, sent: Post, table: Table | None, shown: Game | None, now: int
) -> bool:
    """Record one outcome. False when the post has no more use."""
    game = table.game if table else None
    if isinstance(outcome, int):
        if table and not post.direct:
            _set_trouble(table, Trouble.NONE)
        post.sent_at = post.sent_at if post.message_id else now
        post.message_id, post.edited_at, post.attempts, post.tried_at, post.users = outcome, now, 0, None, ()
        changed_since = post.version != sent.version and post.kind in KEPT_CURRENT
        post.due_at = now if changed_since else None
        return changed_since or is_current(post, shown)
    if outcome == Miss.DELETED:
        # The old nonce would bring back the deleted message.
        post.message_id, post.nonce, post.due_at = None, token_hex(12), now
        return is_current(post, game)
    if outcome == Miss.NO_DM:
        post.direct, post.dms_closed, post.tried_at = False, True, None
        return post.kind != PostKind.TROUBLE

    post.attempts += 1
    matters = not post.direct and (not post.message_id or is_current(post, game))
    if outcome == Miss.TRY_AGAIN and post.attempts < GIVE_UP_AFTER:
        post.due_at = now + min(2**post.attempts, LONGEST_BACK_OFF)
        if table and post.attempts >= STOP_CLOCK_AFTER and not post.message_id and is_current(post, game):
            _set_trouble(table, Trouble.UNREACHABLE)
        return True
    # Set aside until a player acts or the bot is let back in.
    post.due_at = None
    if isinstance(outcome, Trouble):
        post.attempts, post.tried_at = 0, sent.tried_at
    if table and matters:
        trouble = outcome if isinstance(outcome, Trouble) else Trouble.UNREACHABLE
        news = table.game.trouble != trouble or post.attempts == GIVE_UP_AFTER
        _set_trouble(table, trouble)
        if news and table.game.guild_id:
            table.owe(PostKind.TROUBLE, ids(table.game.people))
    return bool(table) and matters


def _set_trouble(table: Table, trouble: Trouble) -> None:
    """While players cannot see a game's posts, its clock stands still."""
    if table.game.trouble != trouble:
        table.game.trouble = trouble
        table.sync_clock()
        if not trouble:
            table.refresh_posts()
