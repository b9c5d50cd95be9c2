"""Handing owed posts to whoever sends them, and recording what became of each.

A claim leases an owner's due posts, so two processes do not send at once. A lease that is never
settled runs out, and the next claim knows from `tried_at` that the post may already be there.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from secrets import token_hex

from bot.host.delivery import pings
from bot.host.games import GameChanges, Games
from bot.host.owed_work import SendPosts
from bot.host.play.locked_game import LockedGame, ids
from bot.host.replay import is_damaged
from bot.model.game import AnyGame, GameView, Hold, Trouble
from bot.model.numbers import HOUR, MINUTE
from bot.model.posts import KEPT_CURRENT, Owner, OwnerKind, PostKind
from bot.store.models import StoredGame, StoredPost

LEASE = 30
POSTS_A_CLAIM = 4
STOP_CLOCK_AFTER, GIVE_UP_AFTER = 3, 20
"""Failed attempts. Twenty take about three hours."""
LONGEST_BACK_OFF = 15 * MINUTE
OLD_POST, OLD_POST_EDIT_GAP = HOUR, 30
"""Discord caps edits of messages over an hour old, so changes to one are gathered."""


class Miss(Enum):
    TRY_AGAIN = auto()
    DELETED = auto()
    NO_DM = auto()


Outcome = int | Miss | Trouble
"""The message's id, if all went well."""


@dataclass(frozen=True, slots=True)
class ClaimedPosts:
    owner: Owner
    game: GameView | None
    posts: Sequence[StoredPost]
    """As they stood before this claim."""
    outcomes: dict[int, Outcome] = field(default_factory=dict)
    """For the sender to fill, by post id. A post with none was not tried."""


def is_current(post: StoredPost, game: AnyGame | None) -> bool:
    """Whether this is the post that players use now."""
    if not game or not game.open or post.kind not in KEPT_CURRENT:
        return False
    if post.kind == PostKind.PROPOSAL:
        return bool(game.proposal and game.proposal.open and game.proposal.asked == post.event)
    return post.kind == PostKind.SOLO or post.round == game.round


async def check_posts(games: Games, game_id: int) -> None:
    """Have a game's post edited, which finds out whether it is still there and still within reach."""
    async with games.lock(game_id) as locked:
        locked.refresh_posts()


async def check_server(games: Games, guild_id: int, channel_id: int | None) -> None:
    """The same for a server's games: those in one channel, or all."""
    async with games.write() as transaction:
        await transaction.posts.refresh(
            await transaction.games.open_ids_on(guild_id, channel_id), games.now()
        )


async def is_behind(games: Games, game_id: int) -> bool:
    """Whether a game's post has yet to show its latest change."""
    async with games.read() as transaction:
        return await transaction.posts.any_owed(Owner.game(game_id))


async def owners_due(games: Games, limit: int) -> list[Owner]:
    async with games.read() as transaction:
        return await transaction.posts.owners_due(games.now(), limit)


async def destination(games: Games, owner: Owner) -> tuple[int, int]:
    """The server and channel that an owner shares with others. Where it has none, it stands for its own."""
    if owner.kind != OwnerKind.GAME:
        return owner.id, owner.id
    async with games.read() as transaction:
        guild_id, channel_id = await transaction.games.place(owner.id) or (None, owner.id)
    return guild_id or channel_id, channel_id


async def claim(games: Games, owner: Owner) -> ClaimedPosts | None:
    async with games.write() as transaction:
        now = games.now()
        game = await transaction.games.lock(owner.id) if owner.kind == OwnerKind.GAME else None
        queued = await transaction.posts.lock_queue(owner)
        if any(post.leased_until > now for post in queued):
            return None
        due = [post for post in queued if post.due_at is not None and post.due_at <= now]
        # What is new goes first: an edit of the last round's post can wait.
        due.sort(key=lambda post: post.message_id is not None)
        claimed: list[StoredPost] = []
        apart: list[StoredPost] = []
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
        games.owed_work.append(SendPosts(owner))
    return ClaimedPosts(owner, game.view() if game else None, claimed) if claimed else None


def _has_nothing_to_show(post: StoredPost, game: StoredGame | None) -> bool:
    """Damage can leave a post with no game, or with one that cannot be drawn. A notice needs only names."""
    if not game:
        return post.kind != PostKind.DAILY
    if (post.kind == PostKind.ROUND and not 0 < post.round <= game.round) or (post.direct and not post.users):
        return True
    return post.kind == PostKind.DAILY or (post.kind in (*KEPT_CURRENT, PostKind.RESULT) and is_damaged(game))


def _wait_until(post: StoredPost, game: StoredGame | None, queued: list[StoredPost], now: int) -> int | None:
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


async def settle(games: Games, claim: ClaimedPosts) -> None:
    async with games.change() as changes:
        posts = changes.transaction.posts
        locked = await _lock_game(changes, claim)
        stored = {post.id: post for post in await posts.lock_queue(claim.owner)}
        stalled: StoredPost | None = None
        for sent in claim.posts:
            if (post := stored.get(sent.id)) is None:
                continue
            post.leased_until = 0
            outcome = claim.outcomes.get(post.id)
            if outcome is None:
                post.tried_at = sent.tried_at
                if stalled and not post.direct:
                    post.due_at = stalled.due_at
            elif not _apply(outcome, post, sent, locked, claim.game, changes.now):
                await posts.delete(stored.pop(post.id))
                continue
            elif (
                not post.direct and outcome not in (Miss.DELETED, Miss.NO_DM) and not isinstance(outcome, int)
            ):
                stalled = post
            await posts.save(post)
    if any(post.due_at is not None and post.due_at <= changes.now for post in stored.values()):
        games.owed_work.append(SendPosts(claim.owner))


async def _lock_game(changes: GameChanges, claim: ClaimedPosts) -> LockedGame | None:
    if claim.game and (game := await changes.transaction.games.lock(claim.owner.id)):
        return changes.hold(game)
    return None


def _apply(
    outcome: Outcome,
    post: StoredPost,
    sent: StoredPost,
    locked: LockedGame | None,
    shown: AnyGame | None,
    now: int,
) -> bool:
    """Record one outcome. False when the post has no more use."""
    game = locked.game if locked else None
    if isinstance(outcome, int):
        if locked and not post.direct:
            _set_trouble(locked, Trouble.NONE)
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
    return bool(locked) and matters


def _set_trouble(locked: LockedGame, trouble: Trouble) -> None:
    """While players cannot see a game's posts, its clock stands still."""
    if locked.game.trouble != trouble:
        locked.game.trouble = trouble
        locked.sync_clock()
        if not trouble:
            locked.refresh_posts()
