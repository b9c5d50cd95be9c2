"""Handing owed posts to whoever sends them, and recording what became of each.

A claim leases an owner's due posts, so two processes do not send at once. A lease that is never
settled runs out, and the next claim knows from `tried_at` that the post may already be there.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from secrets import token_hex

from bot.host.delivery import pings, upkeep, waiting_list
from bot.host.delivery.upkeep import is_current
from bot.host.games import GameChanges, Games
from bot.host.owed_work import SendPosts
from bot.host.play.locked_game import LockedGame, ids
from bot.host.replay import is_damaged
from bot.model.events import FeaturePost
from bot.model.game import GameView, Trouble
from bot.model.numbers import HOUR, MINUTE
from bot.model.posts import KEPT_CURRENT, OF_A_FEATURE, ONLY_A_PING, Owner, OwnerKind, PostKind
from bot.store.database import Transaction
from bot.store.models import StoredGame, StoredPost
from bot.times.quiet_hours import quiet_until

LEASE = 30
POSTS_A_CLAIM = 4
STOP_CLOCK_AFTER, GIVE_UP_AFTER = 3, 20
"""The failed attempts after which a game's clock stops, and a post is set aside (about three hours)."""
LONGEST_BACK_OFF = 15 * MINUTE
OLD_POST, OLD_POST_EDIT_GAP = HOUR, 30
"""Discord caps edits of messages over an hour old, so changes to one are gathered."""
BIG_TABLE, BIG_TABLE_EDIT_GAP = 6, 5
"""Edits are also gathered at a table with more seats than this, whose players finish in a crowd."""


class Miss(Enum):
    TRY_AGAIN = auto()
    DELETED = auto()
    NO_DM = auto()


@dataclass(frozen=True, slots=True)
class Later:
    """The post must wait until `at`, for room under one of Discord's limits."""

    at: int


SendResult = int | Miss | Later | Trouble
"""What came of one try at a post. An int is the id of its message, and means that all went well."""


@dataclass(frozen=True, slots=True)
class ClaimedPosts:
    owner: Owner
    game: GameView | None
    posts: Sequence[StoredPost]
    """The claimed posts, as they stood before this claim."""
    listed: Sequence[GameView] = ()
    """The games that wait for an owner who is a person."""
    outcomes: dict[int, SendResult] = field(default_factory=dict)
    """For the sender to fill, by post id. A post with none was not tried."""


async def check_posts(games: Games, game_id: int) -> None:
    """Have a game's post edited, which finds out whether it is still there and still within reach."""
    async with games.lock(game_id) as locked:
        locked.refresh_posts()


async def check_server(games: Games, guild_id: int, channel_id: int | None) -> None:
    """Has the posts of a server's open games edited, in one channel or in all, to find any that are lost."""
    async with games.write() as transaction:
        await transaction.posts.refresh(
            await transaction.games.open_ids_on(guild_id, channel_id), games.now()
        )


async def is_behind(games: Games, game_id: int) -> bool:
    """Whether a game's post has yet to show its latest change."""
    async with games.read() as transaction:
        return await transaction.posts.any_owed(Owner.game(game_id))


async def owners_due(games: Games, limit: int) -> list[Owner]:
    async with games.read(one_statement=True) as transaction:
        return await transaction.posts.owners_due(games.now(), limit)


async def destination(games: Games, owner: Owner) -> tuple[int, int]:
    """The server and channel in whose queues an owner's posts wait. Only games share those with others."""
    if owner.kind != OwnerKind.GAME:
        return owner.id, owner.id
    async with games.read(one_statement=True) as transaction:
        guild_id, channel_id = await transaction.games.place(owner.id) or (None, owner.id)
    return guild_id or channel_id, channel_id


async def claim(games: Games, owner: Owner) -> ClaimedPosts | None:
    async with games.write() as transaction:
        now, posts = games.now(), transaction.posts
        game = await transaction.games.lock(owner.id) if owner.kind == OwnerKind.GAME else None
        queued = await posts.lock_queue(owner)
        if any(post.leased_until > now for post in queued):
            return None
        listed: list[GameView] = []
        added: list[StoredPost] = []
        if owner.kind == OwnerKind.PERSON:
            listed = await waiting_list.merge(transaction, owner.id, queued, now)
        elif game and game.traits.shared:
            added = await waiting_list.recheck(transaction, ids(game.seats), now)
        due = [post for post in queued if post.due_at is not None and post.due_at <= now]
        # What is new goes first, then what players are using: tidying up can wait.
        due.sort(key=lambda post: (post.spent, bool(post.message_id) and 1 + (not is_current(post, game))))
        claimed: list[StoredPost] = []
        while due and len(claimed) < POSTS_A_CLAIM:
            post = due.pop(0)
            if not await _still_holds(transaction, post, game, queued, added, now):
                continue
            showing = upkeep.digest(post, game, listed)
            if post.message_id and not post.spent and upkeep.is_passing(post) and post.shown == showing:
                post.due_at = None
            else:
                post.due_at = _wait_until(post, game, queued, now)
            if post.due_at is not None and post.due_at <= now:
                claimed.append(replace(post))
                post.leased_until = now + LEASE
                post.tried_at = None if post.message_id else post.tried_at or now
                # An edit that is never heard of again may have been made.
                post.shown = post.shown if post.shown == showing else ""
            await posts.save(post)
        await posts.add(added)
    owners = {post.owner for post in added if post.due_at == now} | ({owner} if due else set())
    games.owed_work += map(SendPosts, sorted(owners))
    return ClaimedPosts(owner, game.view() if game else None, claimed, listed) if claimed else None


async def _still_holds(
    transaction: Transaction,
    post: StoredPost,
    game: StoredGame | None,
    queued: list[StoredPost],
    added: list[StoredPost],
    now: int,
) -> bool:
    """Narrow a post's pings to those who want them here and now. One with nothing left to say is retired."""
    if _has_nothing_to_show(post, game) or await _missed_its_time(transaction, post, now):
        post.spent = True
        await transaction.posts.delete(post)
        return False
    if post.spent:
        return True
    users = post.users
    if game and users:
        post.users = pings.still_wanted(post, game, queued + added)
        if not post.message_id:
            added += pings.route(post, await transaction.people.among(post.users), now)
    if upkeep.has_lapsed(post, game) or ((post.direct or post.kind in ONLY_A_PING) and not post.users):
        post.users = users if post.direct else ()  # A direct message is found by its reader.
        await upkeep.retire(transaction.posts, post, now + upkeep.LINGER)
    return not post.spent


async def _missed_its_time(transaction: Transaction, post: StoredPost, now: int) -> bool:
    """True if a feature's post was held up until it expired, or until its reader's quiet hours."""
    if not isinstance(post.event, FeaturePost):
        return False
    readers = await transaction.people.among(post.users)
    expired = post.event.expires_at is not None and post.event.expires_at <= now
    return expired or any(quiet_until(reader, now) for reader in readers.values())


def _has_nothing_to_show(post: StoredPost, game: StoredGame | None) -> bool:
    """True if damage has left a post with no reader, no subject, or a game that cannot be drawn."""
    if post.direct and not post.users:
        return True
    if post.kind in OF_A_FEATURE:
        return bool(game) or not isinstance(post.event, FeaturePost)
    if not game:
        return (post.owner.kind, post.kind) != (OwnerKind.PERSON, PostKind.WAITING)
    if post.kind == PostKind.WAITING or (post.kind == PostKind.ROUND and not 0 < post.round <= game.round):
        return True
    return post.kind in (*KEPT_CURRENT, PostKind.RESULT) and is_damaged(game)


def _wait_until(post: StoredPost, game: StoredGame | None, queued: list[StoredPost], now: int) -> int | None:
    if post.spent:
        return now
    if post.message_id:
        return max(now, min(now, post.edited_at) + _edit_gap(post, game, now))
    for earlier in queued[: queued.index(post)] if not post.direct else ():
        # Nothing overtakes a post that is backing off, or the rounds would appear out of order.
        if (
            earlier.attempts
            and not earlier.message_id
            and not (earlier.direct or earlier.spent)
            and (earlier.due_at or now) > now
        ):
            return earlier.due_at
    return now


def _edit_gap(post: StoredPost, game: StoredGame | None, now: int) -> int:
    if not game or not (is_current(post, game) or upkeep.is_passing(post)):
        return 0
    if now - post.sent_at > OLD_POST:
        return OLD_POST_EDIT_GAP
    return BIG_TABLE_EDIT_GAP if game.round and len(game.seats) > BIG_TABLE else 0


def holds_up_the_rest(outcome: SendResult) -> bool:
    return outcome == Miss.TRY_AGAIN or isinstance(outcome, Trouble)


async def settle(games: Games, claim: ClaimedPosts) -> None:
    async with games.change() as changes:
        posts, now = changes.transaction.posts, changes.now
        locked = await _lock_game(changes, claim)
        stored = {post.id: post for post in await posts.lock_queue(claim.owner)}
        stalled: StoredPost | None = None
        instead: list[StoredPost] = []
        for sent in claim.posts:
            if (post := stored.get(sent.id)) is None:
                continue
            post.leased_until = 0
            outcome = claim.outcomes.get(post.id)
            if outcome == Miss.NO_DM and not post.message_id and not post.spent:
                instead += waiting_list.in_the_channels(post, claim.listed, now)
            if outcome is None:
                post.tried_at = sent.tried_at
                if stalled and not post.direct:
                    post.due_at = stalled.due_at
            elif isinstance(outcome, Later):
                post.due_at = outcome.at
            elif not (
                _clear(outcome, post, now) if sent.spent else _apply(outcome, post, sent, locked, claim, now)
            ):
                await posts.delete(stored.pop(post.id))
                continue
            elif not post.direct and holds_up_the_rest(outcome):
                stalled = post
            elif isinstance(outcome, int) and not sent.message_id:
                for older in pings.replaced_by(post, stored.values()):
                    older.due_at = now
                    await posts.save(older)
            await posts.save(post)
        await posts.add(instead)
    games.owed_work += [SendPosts(post.owner) for post in instead]
    if any(post.due_at is not None and post.due_at <= now for post in stored.values()):
        games.owed_work.append(SendPosts(claim.owner))


async def _lock_game(changes: GameChanges, claim: ClaimedPosts) -> LockedGame | None:
    if claim.game and (game := await changes.transaction.games.lock(claim.owner.id)):
        return changes.hold(game)
    return None


def _clear(outcome: SendResult, post: StoredPost, now: int) -> bool:
    """Record the outcome of a deletion, which is never worth stopping a game for. True to try again."""
    _back_off(post, now)
    return outcome == Miss.TRY_AGAIN and post.attempts < GIVE_UP_AFTER


def _back_off(post: StoredPost, now: int) -> None:
    post.attempts += 1
    post.due_at = now + min(2 ** min(post.attempts, GIVE_UP_AFTER), LONGEST_BACK_OFF)


def _apply(
    outcome: SendResult,
    post: StoredPost,
    sent: StoredPost,
    locked: LockedGame | None,
    claim: ClaimedPosts,
    now: int,
) -> bool:
    """Record one outcome. False when the post has no more use."""
    game = locked.game if locked else None
    if isinstance(outcome, int):
        if locked and not post.direct and (not post.message_id or is_current(post, game)):
            _set_trouble(locked, Trouble.NONE)
        post.sent_at = post.sent_at if post.message_id else now
        post.message_id, post.edited_at, post.attempts, post.tried_at = outcome, now, 0, None
        post.shown = upkeep.digest(sent, claim.game, claim.listed)
        post.due_at = now if post.version != sent.version or post.spent else None
        return post.spent or upkeep.is_passing(post) or is_current(post, claim.game)
    if outcome == Miss.DELETED:
        # The old nonce would bring back the deleted message.
        post.message_id, post.nonce, post.due_at, post.users = None, token_hex(12), now, ()
        wanted = not isinstance(post.event, FeaturePost) or post.event.resent_if_deleted
        return wanted and is_current(post, game)
    if outcome == Miss.NO_DM:
        post.direct, post.dms_closed, post.tried_at = False, True, None
        has_no_channel = post.kind in (PostKind.TROUBLE, PostKind.WAITING, *OF_A_FEATURE)
        return not (post.message_id or post.spent or has_no_channel)

    _back_off(post, now)
    matters = not post.direct and (not post.message_id or is_current(post, game))
    if outcome == Miss.TRY_AGAIN and post.attempts < GIVE_UP_AFTER:
        if locked and post.attempts >= STOP_CLOCK_AFTER and not post.message_id and is_current(post, game):
            _set_trouble(locked, Trouble.UNREACHABLE)
        return True
    # Set aside until a player acts or the bot is let back in.
    post.due_at = None
    if isinstance(outcome, Trouble):
        post.attempts, post.tried_at = 0, sent.tried_at
    if locked and matters:
        trouble = outcome if isinstance(outcome, Trouble) else Trouble.UNREACHABLE
        news = locked.game.trouble != trouble or post.attempts == GIVE_UP_AFTER
        _set_trouble(locked, trouble)
        if news and locked.game.guild_id:
            locked.owe(PostKind.TROUBLE, ids(locked.game.people))
    return post.kind == PostKind.NOTICEBOARD or (
        game is not None and (matters or (game.open and not post.direct))
    )


def _set_trouble(locked: LockedGame, trouble: Trouble) -> None:
    """Records why a table's posts cannot be sent, and stops its clock for as long as that lasts."""
    game, now = locked.game, locked.now
    if game.trouble == trouble:
        return
    game.trouble = trouble
    if game.clock and game.round and not game.traits.in_step:
        game.clock = game.clock.stopped(now) if trouble else game.clock.restarted(now)
    if not trouble:
        locked.refresh_posts()
