"""What happens at a table, as the posts tell it. Seats go by number, so that no name is stored twice.

Owed posts store these under their `event`, so a name or a field never changes its meaning.
"""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

from bot.model.lobby_events import LobbyEvent
from bot.model.numbers import Seconds, Time


@dataclass(frozen=True, slots=True)
class Woken:
    seat: int
    event: Literal["woken"] = "woken"


@dataclass(frozen=True, slots=True)
class Left:
    seat: int
    event: Literal["left"] = "left"


@dataclass(frozen=True, slots=True)
class Removed:
    seat: int
    event: Literal["removed"] = "removed"


@dataclass(frozen=True, slots=True)
class Deserted:
    """The last person has left."""

    event: Literal["deserted"] = "deserted"


@dataclass(frozen=True, slots=True)
class Ended:
    by: int | None = field(compare=False)
    """The seat that asked for it. In every event, `by` is None for a moderator with no seat."""
    event: Literal["ended"] = "ended"


@dataclass(frozen=True, slots=True)
class Finished:
    event: Literal["finished"] = "finished"


@dataclass(frozen=True, slots=True)
class Paused:
    until: Time
    by: int | None = field(compare=False)
    event: Literal["paused_until"] = "paused_until"


@dataclass(frozen=True, slots=True)
class CupPaused:
    event: Literal["paused"] = "paused"


@dataclass(frozen=True, slots=True)
class CupResumed:
    event: Literal["resumed"] = "resumed"


@dataclass(frozen=True, slots=True)
class Extended:
    seconds: Seconds
    by: int | None
    event: Literal["extended"] = "extended"


@dataclass(frozen=True, slots=True)
class PaceChanged:
    seconds: Seconds
    by: int | None = field(compare=False)
    event: Literal["pace"] = "pace"


@dataclass(frozen=True, slots=True)
class HolidayEnded:
    """A holiday ended early, so the round closes sooner than it was shown to."""

    event: Literal["holiday_ended"] = "holiday_ended"


@dataclass(frozen=True, slots=True)
class ClockGiven:
    """A game whose clock was not running was given a deadline, as its database was upgraded."""

    event: Literal["clock_given"] = "clock_given"


@dataclass(frozen=True, slots=True)
class ProposalDeclined:
    seat: int
    """Whose proposal it was. They make no other in this round."""
    by: int
    event: Literal["proposal_declined"] = "proposal_declined"


@dataclass(frozen=True, slots=True)
class WentAway:
    """The people whom this post pings have missed two rounds, and are now away."""

    event: Literal["away"] = "away"


@dataclass(frozen=True, slots=True)
class FellAsleep:
    event: Literal["asleep"] = "asleep"


Change = Annotated[Ended | PaceChanged | Paused, Field(discriminator="event")]
"""What the players can agree on."""


@dataclass(frozen=True, slots=True)
class Proposed:
    number: int
    """Counts a game's proposals, so that a button for one cannot agree to the next."""
    by: int
    change: Change
    event: Literal["proposed"] = "proposed"


@dataclass(frozen=True, slots=True)
class FeaturePost:
    """A post that belongs to no game. The feature that knows its `topic` makes its message."""

    topic: str
    subject: int
    """Which one of that topic it is about, such as a day."""
    guild_id: int | None
    channel_id: int
    resent_if_deleted: bool = True
    """Whether a noticeboard is sent again when someone has deleted its message."""
    language: str = ""
    """The code of its language, if it is in a channel of no server."""
    expires_at: Time | None = None
    """From this time on, it is dropped instead of sent."""
    event: Literal["feature_post"] = "feature_post"


@dataclass(frozen=True, slots=True)
class Called:
    """Turns in these games are worth a ping."""

    games: tuple[int, ...]
    event: Literal["called"] = "called"


Event = Annotated[
    Woken
    | Left
    | Removed
    | Deserted
    | Ended
    | Finished
    | Paused
    | CupResumed
    | Extended
    | CupPaused
    | PaceChanged
    | HolidayEnded
    | ProposalDeclined
    | ClockGiven
    | WentAway
    | FellAsleep
    | Called
    | Proposed
    | FeaturePost
    | LobbyEvent,
    Field(discriminator="event"),
]


@dataclass(frozen=True, slots=True)
class News:
    """An event that a round's post tells."""

    round: int
    event: Event
