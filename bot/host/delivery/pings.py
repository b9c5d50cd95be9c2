"""Who is pinged, where and when."""

from collections.abc import Iterable

from bot.host.delivery import lobby_pings, waiting_list
from bot.host.lobby.admission import awaited_guests
from bot.host.play.locked_game import ids
from bot.model.events import (
    CupResumed,
    Deserted,
    Ended,
    FellAsleep,
    Finished,
    HolidayEnded,
    PaceChanged,
    Proposed,
    Removed,
    WentAway,
    Woken,
)
from bot.model.game import Status
from bot.model.lobby_events import LobbyEvent
from bot.model.posts import ONLY_A_PING, PostKind
from bot.model.preferences import Notify, Person
from bot.store.models import StoredGame, StoredPost
from bot.times.quiet_hours import quiet_until


def still_wanted(post: StoredPost, game: StoredGame, others: list[StoredPost]) -> tuple[int, ...]:
    """Those of a post's users to whom its ping still applies."""
    wanted = (
        _concerned(post, game) if post.event or post.kind == PostKind.TROUBLE else _due(post, game, others)
    )
    replaced = {user for other in others if _replaces(other, post) for user in other.users}
    return tuple(user for user in post.users if user in wanted and user not in replaced)


def replaced_by(post: StoredPost, others: Iterable[StoredPost]) -> list[StoredPost]:
    return [other for other in others if _replaces(post, other)]


def _replaces(later: StoredPost, post: StoredPost) -> bool:
    """True if `later` makes `post` needless: a reminder after a ping, or an alert after one like it."""
    if not post.message_id or not later.message_id or later.id <= post.id or later.spent:
        return False
    alike = post.kind in ONLY_A_PING and (later.kind, later.event) == (post.kind, post.event)
    return alike or (post.kind, later.kind) == (PostKind.PING, PostKind.REMINDER)


def _concerned(post: StoredPost, game: StoredGame) -> tuple[int, ...]:
    if isinstance(post.event, LobbyEvent):
        return lobby_pings.concerned(post.event, post, game)
    this_round = game.open and post.round == game.round
    match post.event:
        case None if game.trouble and game.open:
            return post.users
        case Finished() | Ended() | Deserted() | Removed():
            return post.users
        case WentAway() if game.open and not game.asleep:
            return ids([seat for seat in game.people if seat.away])
        case FellAsleep() if this_round and game.asleep:
            return ids(game.people)
        case Woken() | CupResumed() | PaceChanged() | HolidayEnded() if this_round and game.deadline:
            return ids(game.people)
        case Proposed() if game.proposal and game.proposal.asked == post.event:
            return ids(game.undecided)
    return ()


def _due(post: StoredPost, game: StoredGame, others: list[StoredPost]) -> set[int]:
    """Those who still have a seat to take or a turn to play."""
    if not game.open or post.round != game.round:
        return set()
    if game.status == Status.LOBBY:
        return set(awaited_guests(game))
    if post.kind != PostKind.REMINDER:
        return set(ids(game.awaited)) - set(ids(game.holidaymakers))
    # A later deadline takes a reminder back. Someone with a ping that waits for the morning gets only that.
    unsent = (other for other in others if not (other.message_id or other.spent or post.message_id))
    earlier = (other for other in unsent if other.kind == PostKind.PING or 0 < other.id < post.id)
    waiting = (other for other in earlier if other.kind in (PostKind.PING, PostKind.REMINDER))
    reminded = ids([seat for seat in game.awaited if game.reminded or seat.reminded_early])
    return set(reminded) - {user for other in waiting if other.round == post.round for user in other.users}


def route(post: StoredPost, people: dict[int, Person], now: int) -> list[StoredPost]:
    """Keep in a post those whom it may ping now. The others get posts of their own, which this returns."""
    kind = post.kind if post.kind in ONLY_A_PING else PostKind.ALERT if post.event else PostKind.PING
    kept, apart = [], []
    for user in post.users:
        person = people[user]
        direct = kind == PostKind.TROUBLE or (person.notify == Notify.DM and not post.dms_closed)
        if person.notify == Notify.OFF:
            continue
        morning = quiet_until(person, now)
        if direct and not morning and post.round and kind in (PostKind.PING, PostKind.REMINDER):
            apart.append(waiting_list.call(user, post.owner.id, now))
        elif morning or direct != post.direct:
            due_at = morning or now
            apart.append(
                StoredPost(
                    post.owner, kind, post.round, (user,), direct, post.event, post.dms_closed, due_at=due_at
                )
            )
        else:
            kept.append(user)
    post.users = tuple(kept)
    return apart
