"""What happens while a table gathers. Each is told only to those whom it concerns."""

from dataclasses import dataclass, field
from typing import Literal

from bot.model.numbers import Id, Time


@dataclass(frozen=True, slots=True)
class Invited:
    event: Literal["invited"] = "invited"


@dataclass(frozen=True, slots=True)
class RoleCalled:
    role: Id
    event: Literal["role_called"] = "role_called"


@dataclass(frozen=True, slots=True)
class Declined:
    """The person who was challenged has declined."""

    event: Literal["declined"] = "declined"


@dataclass(frozen=True, slots=True)
class GuestsJoined:
    told_at: Time = field(compare=False)
    event: Literal["guests_joined"] = "guests_joined"


@dataclass(frozen=True, slots=True)
class JoinedInPlay:
    seat: int
    event: Literal["joined_in_play"] = "joined_in_play"


@dataclass(frozen=True, slots=True)
class TermsChanged:
    edition: int
    event: Literal["terms_changed"] = "terms_changed"


@dataclass(frozen=True, slots=True)
class StartMissed:
    """The set time passed, with the bot down or else with nobody to play against."""

    outage: bool
    event: Literal["start_missed"] = "start_missed"


@dataclass(frozen=True, slots=True)
class StartedWithout:
    """The game started without those whom this pings, who had not accepted a change."""

    event: Literal["started_without"] = "started_without"


@dataclass(frozen=True, slots=True)
class InvitationDeclined:
    event: Literal["invitation_declined"] = "invitation_declined"


@dataclass(frozen=True, slots=True)
class RemovedFromLobby:
    """Those whom this pings were removed from the lobby."""

    event: Literal["removed_from_lobby"] = "removed_from_lobby"


LobbyEvent = (
    Invited
    | RoleCalled
    | Declined
    | InvitationDeclined
    | RemovedFromLobby
    | GuestsJoined
    | JoinedInPlay
    | TermsChanged
    | StartMissed
    | StartedWithout
)
