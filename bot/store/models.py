"""What is stored. Times are seconds since 1970, and days are UTC days since then.

Rows are checked against these annotations as they are read: see `rows`.
"""

from dataclasses import dataclass, field
from enum import StrEnum
from secrets import token_hex
from typing import Annotated, Literal

from pydantic import Field

from bot.model.events import Day, Event, Proposed, Seconds
from bot.model.levels import Level

LATEST_TIME = 2**37
Time = Annotated[int, Field(ge=0, le=LATEST_TIME)]
Count = Annotated[int, Field(ge=0, lt=2**31 - 1)]
Id = Annotated[int, Field(ge=0, lt=2**63)]
Minutes = Annotated[int, Field(ge=0, lt=1440)]


class Kind(StrEnum):
    TABLE = "table"
    SOLO = "solo"
    DAILY = "daily"
    TUTORIAL = "tutorial"


class Status(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    FINISHED = "finished"
    ENDED = "ended"
    """Stopped before its last round closed."""
    EXPIRED = "expired"


OPEN = (Status.LOBBY, Status.PLAYING)
POSTED = (Kind.TABLE, Kind.SOLO)
"""The kinds of game that a channel sees."""


class Hold(StrEnum):
    NONE = ""
    PAUSED = "paused"
    ASLEEP = "asleep"


class LastClock(StrEnum):
    """The clock that any player can start on a round that has stalled, and that the host cannot stop."""

    NONE = ""
    OFFERED = "offered"
    RUNNING = "running"


class Trouble(StrEnum):
    """Why a game's posts are not reaching its channel."""

    NONE = ""
    GONE = "gone"
    FORBIDDEN = "forbidden"
    LOCKED = "locked"
    UNREACHABLE = "unreachable"
    PRIVATE_THREAD = "private_thread"
    NO_BOT = "no_bot"
    NO_CONNECT = "no_connect"
    UPLOADS_LIMITED = "uploads_limited"


class Forfeit(StrEnum):
    """Why a seat ranks after the others, whatever its score."""

    NONE = ""
    LEFT = "left"
    REMOVED = "removed"
    AWAY = "away"
    TOO_FEW_ROUNDS = "too_few_rounds"


class Notify(StrEnum):
    CHANNEL = "channel"
    DM = "dm"
    OFF = "off"


class PostKind(StrEnum):
    LOBBY = "lobby"
    ROUND = "round"
    SOLO = "solo"
    """A solo game's one post, which follows it from round to round."""
    RESULT = "result"
    NOTICE = "notice"
    PROPOSAL = "proposal"
    PING = "ping"
    REMINDER = "reminder"
    ALERT = "alert"
    """An event, told only to those whom it pings."""
    TROUBLE = "trouble"
    DAILY = "daily"


@dataclass
class Seat:
    number: Count
    name: str
    user_id: Id | None = None
    """None for a computer, and for a person who asked to be forgotten."""
    level: Level | Literal[""] = ""
    """A computer's level; empty for a person."""
    turns: tuple[str, ...] = ()
    """The moves of each closed round, in the notation."""
    draft: str = ""
    hint: str = ""
    """The moves last suggested to finish the draft."""
    hint_by_easy: bool = False
    """The expert was not to be had, so that hint is not counted."""
    revision: Count = 0
    done: bool = False
    seen_round: Count = 0
    """The last round in which they drew or opened their board."""
    missed: Count = 0
    """Rounds in a row that closed with no sign of them."""
    stand_ins: tuple[int, ...] = ()
    """The rounds that the easy computer finished for this seat."""
    overtaken: bool = False
    """The last round closed without them, and they have not looked since."""
    reminded_early: bool = False
    """They had this round's reminder ahead of their quiet hours."""
    away: bool = False
    left: bool = False
    """No longer at the table, by their own choice or by removal."""
    removed: bool = False
    excused: bool = False
    """Removed while still playing, which is no loss."""
    hints: Count = 0


@dataclass(frozen=True, slots=True)
class Proposal:
    """A host's wish that waits for the other players to agree."""

    asked: Proposed
    round: int
    agreed: tuple[int, ...] = ()
    declined_by: int | None = None
    carried: bool = False
    open: bool = True


@dataclass
class Result:
    """One seat's outcome. Results, history, stats and the leaderboard all count these, and nothing else."""

    game_id: int
    seat: int
    user_id: Id | None
    guild_id: Id | None
    kind: Kind
    variant: str
    finished_at: Time
    day: Day | None
    players: int
    place: Annotated[int, Field(ge=1)]
    won: bool
    ranked: bool
    """Counts for best scores and for the daily's ranks."""
    hints: int
    exits: int
    highway: int
    railway: int
    centre: int
    expansion: int
    errors: int
    total: int
    forfeit: Forfeit = Forfeit.NONE
    rated: bool = False
    whole: bool = True
    """Its player played every round of the variant themselves. Only such boards are in a mean."""


@dataclass
class Game:
    kind: Kind
    guild_id: Id | None
    channel_id: Id
    host_id: Id | None
    variant: str
    longest: str
    rules_version: Count
    created_at: Time
    id: int = 0
    parent_id: Id | None = None
    """The channel that holds the game's thread, if the thread is public."""
    status: Status = Status.LOBBY
    most_seats: Count = 6
    hints: bool = False
    day: Day | None = None
    rematch_id: Count | None = None
    round: Count = 0
    rolls: tuple[str, ...] = ()
    deal: tuple[str, ...] = ()
    """Every round's roll, for a game with set dice. Never shown."""
    pace: Seconds | None = None
    round_opened_at: Time = 0
    active_at: Time = 0
    """When a player last acted, to the hour."""
    clock_from: Time = 0
    """When the clock last started or stopped."""
    deadline: Time | None = None
    time_left: Seconds | None = None
    """Stands in for the deadline while the clock is stopped."""
    last_clock: LastClock = LastClock.NONE
    reminded: bool = False
    hold: Hold = Hold.NONE
    trouble: Trouble = Trouble.NONE
    proposal: Proposal | None = None
    """The latest one."""
    think_at: Time | None = None
    """When to ask a computer again for a turn that has not come."""
    alarm_at: Time | None = None
    """The next moment at which the clock has work to do here."""
    seats: list[Seat] = field(default_factory=list)
    results: list[Result] = field(default_factory=list)
    """Empty until it is over, and for one that was ended with no result."""
    damaged: tuple[str, ...] = ()
    """The columns that could not be read."""

    @property
    def open(self) -> bool:
        return self.status in OPEN

    @property
    def people(self) -> list[Seat]:
        """The people still at the table."""
        return [seat for seat in self.seats if not seat.level and not seat.left]

    def seat_of(self, user_id: int | None) -> Seat | None:
        return next((seat for seat in self.seats if user_id and seat.user_id == user_id), None)

    def seat_numbered(self, number: int | None) -> Seat | None:
        return next((seat for seat in self.seats if seat.number == number), None)


@dataclass
class Post:
    """A message that is owed to Discord, or one that is kept up to date there."""

    queue: int
    """Posts in one queue go out in order: a game's id, or minus a server's id."""
    kind: PostKind
    due_at: Time | None
    """None when nothing is owed, or when the post waits for something to change."""
    round: Count = 0
    users: tuple[Id, ...] = ()
    """Whom to ping."""
    direct: bool = False
    event: Event | None = None
    dms_closed: bool = False
    """It was meant as a direct message, which Discord refused."""
    id: int = 0
    nonce: Annotated[str, Field(pattern="^[0-9a-f]{1,25}$")] = field(default_factory=lambda: token_hex(12))
    version: Count = 0
    """Counts changes, so that one made during a send is not taken as sent."""
    attempts: Annotated[int, Field(ge=0, lt=10**6)] = 0
    tried_at: Time | None = None
    """Since when a send may have reached Discord without our hearing back."""
    leased_until: Time = 0
    message_id: Id | None = None
    sent_at: Time = 0
    edited_at: Time = 0


@dataclass
class Person:
    user_id: int
    notify: Notify = Notify.CHANNEL
    zone: str = ""
    quiet_from: Minutes | None = None
    """Minutes after local midnight."""
    quiet_to: Minutes | None = None
    text_boards: bool = False
    offered_tutorial: bool = False


@dataclass
class Server:
    guild_id: int
    pace: Seconds | None = 24 * 3600
    channels: tuple[Id, ...] = ()
    """Where games may start; empty for anywhere."""
    daily_channel_id: Id | None = None
    daily_posted: Day = 0


@dataclass
class Member:
    """A person's standing in one server."""

    guild_id: int
    user_id: int
    name: str
    mu: float
    sigma: float
    games: Count = 0
    wins: Count = 0
