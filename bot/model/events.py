"""What happens at a table, as the posts tell it. Seats go by number, so that no name is stored twice.

Owed posts store these under their `event`, so a name or a field never changes its meaning.
"""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

from bot.model.lobby_events import LobbyEvent
from bot.model.numbers import Day, Seconds

UNKNOWN = 0
"""Who did it, in an event that an earlier release stored."""


@dataclass(frozen=True, slots=True)
class Woken:
    seat: int
    event: Literal["woken"] = "woken"


@dataclass(frozen=True, slots=True)
class Left:
    seat: int
    new_host: bool = False
    event: Literal["left"] = "left"


@dataclass(frozen=True, slots=True)
class Removed:
    seat: int
    by: int | None
    """None for a moderator with no seat, here and below."""
    new_host: bool = False
    event: Literal["removed"] = "removed"


@dataclass(frozen=True, slots=True)
class HostChanged:
    seat: int
    event: Literal["host"] = "host"


@dataclass(frozen=True, slots=True)
class Deserted:
    """The last person has left."""

    event: Literal["deserted"] = "deserted"


@dataclass(frozen=True, slots=True)
class Ended:
    by: int | None
    event: Literal["ended"] = "ended"


@dataclass(frozen=True, slots=True)
class Finished:
    event: Literal["finished"] = "finished"


@dataclass(frozen=True, slots=True)
class Paused:
    by: int | None = UNKNOWN
    event: Literal["paused"] = "paused"


@dataclass(frozen=True, slots=True)
class Resumed:
    by: int | None = UNKNOWN
    event: Literal["resumed"] = "resumed"


@dataclass(frozen=True, slots=True)
class Extended:
    seconds: Seconds
    by: int | None = UNKNOWN
    event: Literal["extended"] = "extended"


@dataclass(frozen=True, slots=True)
class KeptOpen:
    """The round would have passed within someone's quiet hours."""

    event: Literal["kept_open"] = "kept_open"


@dataclass(frozen=True, slots=True)
class PaceChanged:
    seconds: Seconds | None
    by: int | None = field(default=UNKNOWN, compare=False)
    event: Literal["pace"] = "pace"


@dataclass(frozen=True, slots=True)
class Stalled:
    """A round has been open so long that any player may start its last clock."""

    event: Literal["stalled"] = "stalled"


@dataclass(frozen=True, slots=True)
class LastClockStarted:
    by: int | None
    event: Literal["last_clock"] = "last_clock"


@dataclass(frozen=True, slots=True)
class WentAway:
    """Said of those whom its post pings."""

    event: Literal["away"] = "away"


@dataclass(frozen=True, slots=True)
class FellAsleep:
    event: Literal["asleep"] = "asleep"


Change = Annotated[Ended | PaceChanged | Removed, Field(discriminator="event")]
"""What a host needs the other players' agreement for."""


@dataclass(frozen=True, slots=True)
class Proposed:
    number: int
    """Counts a game's proposals, so that a button for one cannot agree to the next."""
    by: int
    change: Change
    event: Literal["proposed"] = "proposed"


@dataclass(frozen=True, slots=True)
class NewDaily:
    day: Day
    channel_id: int
    event: Literal["daily"] = "daily"


@dataclass(frozen=True, slots=True)
class SeasonClosed:
    season: int
    channel_id: int
    event: Literal["season"] = "season"


@dataclass(frozen=True, slots=True)
class CupNews:
    """Where a cup's post is. A cup that moves has another."""

    guild_id: int
    channel_id: int
    event: Literal["cup"] = "cup"


@dataclass(frozen=True, slots=True)
class Called:
    """Turns in these games are worth a ping."""

    games: tuple[int, ...]
    event: Literal["called"] = "called"


Event = Annotated[
    Woken
    | Left
    | Removed
    | HostChanged
    | Deserted
    | Ended
    | Finished
    | Paused
    | Resumed
    | Extended
    | KeptOpen
    | PaceChanged
    | Stalled
    | LastClockStarted
    | WentAway
    | FellAsleep
    | Called
    | Proposed
    | CupNews
    | NewDaily
    | SeasonClosed
    | LobbyEvent,
    Field(discriminator="event"),
]


@dataclass(frozen=True, slots=True)
class News:
    """An event that a round's post tells."""

    round: int
    event: Event
