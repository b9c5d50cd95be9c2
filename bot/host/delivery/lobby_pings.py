"""Whom a lobby's news still concerns."""

from bot.host.lobby import terms
from bot.host.lobby.admission import awaited_guests, takes_players
from bot.host.play.locked_game import ids
from bot.model.game import Status
from bot.model.lobby_events import (
    Declined,
    GuestsJoined,
    InvitationDeclined,
    Invited,
    LobbyEvent,
    RemovedFromLobby,
    StartedWithout,
    StartMissed,
    TermsChanged,
)
from bot.store.models import StoredGame, StoredPost


def concerned(event: LobbyEvent, post: StoredPost, game: StoredGame) -> tuple[int, ...]:
    gathering, host = game.status == Status.LOBBY, (game.host_id,) if game.host_id else ()
    match event:
        case Invited() if gathering or takes_players(game):
            return awaited_guests(game)
        case Declined() | RemovedFromLobby():
            return post.users
        case InvitationDeclined() if gathering and game.setup.declined_by:
            return host
        case GuestsJoined() if gathering and len(game.people) > 1:
            # Of several that quiet hours have held, only the last is sent.
            return host if post.message_id or event.told_at == game.setup.host_told_at else ()
        case TermsChanged() if gathering and event.edition == game.setup.edition:
            return ids(terms.unready(game))
        case StartMissed() if gathering and not game.options.start.at:
            return host
        case StartedWithout() if game.open:
            return tuple(user for user in post.users if not game.seat_of(user))
    return ()
