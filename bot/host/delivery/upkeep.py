"""What becomes of a post once it is sent: it is kept current, left alone, or deleted."""

from collections.abc import Sequence
from hashlib import blake2s

from bot.host.lobby.admission import takes_players
from bot.model.events import Deserted, Ended, Finished, Removed
from bot.model.game import AnyGame, Status
from bot.model.lobby_events import Declined, LobbyEvent, RemovedFromLobby, RoleCalled
from bot.model.posts import KEPT_CURRENT, ONLY_A_PING, Post, PostKind
from bot.store.models import StoredPost
from bot.store.posts import Posts

LINGER = 5
"""Seconds before a message is deleted, so that a tap on it is answered while it is still there."""


def is_current(post: Post, game: AnyGame | None) -> bool:
    """Whether this is the post that players use now."""
    if post.kind == PostKind.NOTICEBOARD:
        return not post.spent
    if not game or not game.open or post.kind not in KEPT_CURRENT:
        return False
    if post.kind == PostKind.PROPOSAL:
        return bool(game.proposal and game.proposal.open and game.proposal.asked == post.event)
    return post.kind == PostKind.SOLO or post.round == game.round


def is_passing(post: Post) -> bool:
    """True if the post is a ping that will stop being true, and is then deleted."""
    for_good = isinstance(post.event, Finished | Ended | Deserted | Removed | Declined | RemovedFromLobby)
    calls_a_role = isinstance(post.event, RoleCalled)
    return post.kind == PostKind.WAITING or calls_a_role or (post.kind in ONLY_A_PING and not for_good)


def has_lapsed(post: Post, game: AnyGame | None) -> bool:
    """True if the post asks for something that nobody can do any more."""
    if game and isinstance(post.event, RoleCalled):
        return game.status != Status.LOBBY or game.options.invite
    return post.kind == PostKind.PROPOSAL and not is_current(post, game)


def digest(post: Post, game: AnyGame | None, listed: Sequence[AnyGame] = ()) -> str:
    """A hash of all that a ping says, or that a round's pictures show. Empty for other posts."""
    facts: object
    if post.kind == PostKind.WAITING:
        facts = [(each.id, each.channel_id, _clock(each), [s.name for s in each.people]) for each in listed]
    elif game and is_passing(post):
        facts = post.users, game.channel_id, game.host_id, game.trouble, _clock(game)
        if isinstance(post.event, LobbyEvent) or not game.round:
            facts = facts, _gathering(game)
    elif game and post.kind in (PostKind.ROUND, PostKind.SOLO) and is_current(post, game):
        seats = [(s.name, s.left, s.away, s.catching_up, len(s.turns), s.stand_ins[-1:]) for s in game.seats]
        facts = game.round, seats
    else:
        return ""
    return blake2s(repr(facts).encode(), digest_size=8).hexdigest()


def _gathering(game: AnyGame) -> object:
    return game.options, game.setup.declined_by, [seat.name for seat in game.seats], takes_players(game)


def _clock(game: AnyGame) -> object:
    return game.round, game.deadline, game.asleep


async def retire(posts: Posts, post: StoredPost, when: int) -> None:
    """Drops a post from the outbox, first having its message deleted if there is or may be one."""
    if post.message_id or post.tried_at:
        post.spent, post.due_at, post.attempts = True, when, 0
        await posts.save(post)
    else:
        post.spent, post.due_at = True, None
        await posts.delete(post)
