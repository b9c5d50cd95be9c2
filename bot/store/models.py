"""What is stored. Times are seconds since 1970, and days are UTC days since then."""

from dataclasses import dataclass, field
from enum import StrEnum
from secrets import token_hex
from typing import Any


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
    PAUSED = "paused"
    ASLEEP = "asleep"


class Trouble(StrEnum):
    """Why a game's posts are not reaching its channel."""

    GONE = "gone"
    FORBIDDEN = "forbidden"
    LOCKED = "locked"
    UNREACHABLE = "unreachable"
    PRIVATE_THREAD = "private_thread"
    NO_BOT = "no_bot"
    NO_CONNECT = "no_connect"
    UPLOADS_LIMITED = "uploads_limited"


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
    PING = "ping"
    REMINDER = "reminder"
    TROUBLE = "trouble"
    DAILY = "daily"


@dataclass
class Seat:
    number: int
    name: str
    user_id: int | None = None
    """None for a computer, and for a person who asked to be forgotten."""
    level: str = ""
    """A computer's level; empty for a person."""
    turns: tuple[str, ...] = ()
    """The moves of each closed round, in the notation."""
    draft: str = ""
    hint: str = ""
    """The moves last suggested to finish the draft."""
    revision: int = 0
    done: bool = False
    missed: int = 0
    """Rounds in a row that the stand-in finished."""
    stand_ins: tuple[int, ...] = ()
    overtaken: bool = False
    """The last round closed without them, and they have not looked since."""
    away: bool = False
    left: bool = False
    excused: bool = False
    """Removed by the host while still playing, which is no loss."""
    hints: int = 0


@dataclass
class Game:
    kind: str
    guild_id: int | None
    channel_id: int
    host_id: int | None
    variant: str
    longest: str
    rules_version: int
    created_at: int
    id: int = 0
    status: str = Status.LOBBY
    most_seats: int = 6
    hints: bool = False
    day: int | None = None
    rematch_id: int | None = None
    round: int = 0
    rolls: tuple[str, ...] = ()
    deal: tuple[str, ...] = ()
    """Every round's roll, for a game with set dice. Never shown."""
    pace: int | None = None
    clock_from: int = 0
    """When the clock last started."""
    deadline: int | None = None
    time_left: int | None = None
    """Stands in for the deadline while the clock is stopped."""
    reminded: bool = False
    hold: str = ""
    trouble: str = ""
    think_at: int | None = None
    """When to ask a computer again for a turn that has not come."""
    alarm_at: int | None = None
    """The next moment at which the clock has work to do here."""
    seats: list[Seat] = field(default_factory=list)

    @property
    def open(self) -> bool:
        return self.status in OPEN

    @property
    def people(self) -> list[Seat]:
        """The people still at the table."""
        return [seat for seat in self.seats if not seat.level and not seat.left]

    def seat_of(self, user_id: int) -> Seat | None:
        return next((seat for seat in self.seats if seat.user_id == user_id), None)


@dataclass
class Post:
    """A message that is owed to Discord, or one that is kept up to date there."""

    queue: int
    """Posts in one queue go out in order: a game's id, or minus a server's id."""
    kind: str
    due_at: int | None
    """None when nothing is owed, or when the post waits for something to change."""
    round: int = 0
    users: tuple[int, ...] = ()
    """Whom to ping."""
    direct: bool = False
    detail: dict[str, Any] = field(default_factory=dict)
    id: int = 0
    nonce: str = field(default_factory=lambda: token_hex(12))
    version: int = 0
    """Counts changes, so that one made during a send is not taken as sent."""
    attempts: int = 0
    tried_at: int | None = None
    """Since when a send may have reached Discord without our hearing back."""
    leased_until: int = 0
    message_id: int | None = None
    sent_at: int = 0
    edited_at: int = 0


@dataclass
class Person:
    user_id: int
    notify: str = Notify.CHANNEL
    zone: str = ""
    quiet_from: int | None = None
    """Minutes after local midnight."""
    quiet_to: int | None = None
    text_boards: bool = False
    offered_tutorial: bool = False


@dataclass
class Server:
    guild_id: int
    pace: int | None = 24 * 3600
    channels: tuple[int, ...] = ()
    """Where games may start; empty for anywhere."""
    daily_channel_id: int | None = None
    daily_posted: int = 0


@dataclass
class Result:
    game_id: int
    seat: int
    user_id: int | None
    guild_id: int | None
    kind: str
    variant: str
    finished_at: int
    day: int | None
    players: int
    place: int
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


@dataclass
class Member:
    """A person's standing in one server."""

    guild_id: int
    user_id: int
    name: str
    mu: float
    sigma: float
    games: int = 0
    wins: int = 0
