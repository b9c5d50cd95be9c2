"""Who is pinged, where and when."""

from bot.host.quiet import quiet_until
from bot.host.table import awaited, ids
from bot.store.models import Game, Notify, Person, Post, PostKind, Status

ONLY_A_PING = (PostKind.PING, PostKind.REMINDER, PostKind.TROUBLE)


def still_wanted(post: Post, game: Game, others: list[Post]) -> tuple[int, ...]:
    """Those of a post's users to whom its ping still applies."""
    if post.kind == PostKind.TROUBLE:
        return post.users if game.trouble else ()
    if not game.open or post.round != game.round:
        return ()
    if game.status == Status.LOBBY:
        return tuple(user for user in post.users if not game.seat_of(user))
    wanted = set(ids(awaited(game)))
    if post.kind == PostKind.REMINDER:
        # Someone whose first ping is still waiting for the morning gets that one only.
        wanted -= {
            u
            for other in others
            if other.kind == PostKind.PING and other.round == post.round
            for u in other.users
        }
    return tuple(user for user in post.users if user in wanted)


def route(post: Post, people: dict[int, Person], now: int) -> list[Post]:
    """Keep in a post those whom it may ping now. The others get posts of their own, which this returns."""
    kind = post.kind if post.kind in ONLY_A_PING else PostKind.PING
    kept, apart = [], []
    for user in post.users:
        person = people[user]
        direct = kind == PostKind.TROUBLE or (
            person.notify == Notify.DM and not post.detail.get("dms_closed")
        )
        if person.notify == Notify.OFF:
            continue
        if (morning := quiet_until(person, now)) or direct != post.direct:
            detail = post.detail if post.kind in ONLY_A_PING else {}
            apart.append(Post(post.queue, kind, morning or now, post.round, (user,), direct, detail))
        else:
            kept.append(user)
    post.users = tuple(kept)
    return apart
