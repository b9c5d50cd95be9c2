"""What anyone at a table may know of its game."""

from dataclasses import dataclass, field, fields
from enum import StrEnum
from functools import cache
from typing import Any, Generic, Literal, TypeVar, final

from bot.model.events import News, Proposed
from bot.model.kinds import Kind, Traits
from bot.model.levels import Level
from bot.model.numbers import HOUR, Count, Day, Id, Seconds, Time
from bot.model.results import Result
from bot.model.table_setup import Setup, Terms
from rules.phrases import _


class Status(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    FINISHED = "finished"
    ENDED = "ended"
    """Stopped before its last round closed."""
    EXPIRED = "expired"


OPEN = (Status.LOBBY, Status.PLAYING)

LONG_ROUND = 8 * HOUR
"""From this pace on, a table makes room for its players' nights and holidays."""
HOLIDAY_SEATS = 6
"""A bigger table would nearly always have someone to wait for."""


class Hold(StrEnum):
    NONE = ""
    PAUSED = "paused"
    ASLEEP = "asleep"
    CLOSING = "closing"
    """A cup's round takes no more moves, and its next has yet to open."""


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
    HIDDEN = "hidden"
    NO_CONNECT = "no_connect"
    UPLOADS_LIMITED = "uploads_limited"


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
class Seat:
    number: Count
    name: str = ""
    """A person's, when they sat down. `Game.name_of` also names the others."""
    user_id: Id | None = None
    """None for a computer, and for a person who asked to be forgotten."""
    level: Level | Literal[""] = ""
    """A computer's level; empty for a person."""
    turns: tuple[str, ...] = ()
    """The moves of each closed round, in the notation."""
    done: bool = False
    seen_round: Count = 0
    """The last round in which they drew or opened their board."""
    missed: Count = 0
    """Rounds in a row that closed with no sign of them."""
    stand_ins: tuple[int, ...] = ()
    """The rounds that the easy computer finished for this seat."""
    away: bool = False
    left: bool = False
    """No longer at the table, by their own choice or by removal."""
    removed: bool = False
    excused: bool = False
    """Removed while still playing, which is no loss."""
    hints: Count = 0
    holiday_until: Time = 0
    time_given: Seconds = 0
    """All that they have added to this game's rounds, other than as its host."""
    terms: Terms | None = None
    """In a lobby that has changed since they sat down, what they last accepted."""
    joined_round: Count = 0
    """The round that was open when they sat down."""
    catching_up: bool = False
    """They joined late, and have yet to finish a round while it is the table's."""

    @property
    def late(self) -> bool:
        return self.joined_round > 1


S = TypeVar("S", bound=Seat, covariant=True)

_COMPUTERS = {
    Level.EASY: _("Easy computer"),
    Level.NORMAL: _("Normal computer"),
    Level.STRONG: _("Strong computer"),
    Level.EXPERT: _("Expert computer"),
}


@dataclass
class Game(Generic[S]):
    """The store adds the secrets to this, and `GameView` adds nothing. Neither can pass for the other."""

    kind: Kind
    guild_id: Id | None
    channel_id: Id
    host_id: Id | None
    variant: str
    longest: str
    rules_version: Count
    id: int = 0
    parent_id: Id | None = None
    """The channel that holds the game's thread, if the thread is public."""
    status: Status = Status.LOBBY
    most_seats: Count = 6
    hints: bool = False
    day: Day | None = None
    """A daily's."""
    cup_id: Count | None = None
    round: Count = 0
    rolls: tuple[str, ...] = ()
    pace: Seconds | None = None
    deadline: Time | None = None
    time_left: Seconds | None = None
    """Stands in for the deadline while the clock is stopped."""
    last_clock: LastClock = LastClock.NONE
    hold: Hold = Hold.NONE
    trouble: Trouble = Trouble.NONE
    proposal: Proposal | None = None
    """The latest one."""
    news: tuple[News, ...] = ()
    waiting_since: Time | None = None
    """Since when the open round has waited for someone's holiday to end."""
    setup: Setup = field(default_factory=Setup)
    starts_at: Time | None = None
    """When its lobby is set to start."""
    seats: list[S] = field(default_factory=list)
    results: list[Result] = field(default_factory=list)
    """Empty until it is over, and for one that was ended with no result."""
    damaged: tuple[str, ...] = ()
    """The columns that could not be read."""

    @property
    def traits(self) -> Traits:
        return self.kind.traits

    @property
    def open(self) -> bool:
        return self.status in OPEN

    @property
    def people(self) -> list[S]:
        """The people still at the table."""
        return [seat for seat in self.seats if not seat.level and not seat.left]

    @property
    def active(self) -> list[S]:
        """Those of them who are neither away nor catching up."""
        return [seat for seat in self.people if not (seat.away or seat.catching_up)]

    @property
    def regulars(self) -> list[S]:
        """The people who did not join late. A latecomer changes nothing in how the game ends for these."""
        return [seat for seat in self.people if not seat.late]

    @property
    def voters(self) -> list[S]:
        """The regulars who are not away."""
        return [seat for seat in self.regulars if not seat.away]

    @property
    def awaited(self) -> list[S]:
        """The seats that the open round is waiting for."""
        return [seat for seat in self.seats if not (seat.done or seat.left or seat.away or seat.catching_up)]

    @property
    def holidaymakers(self) -> list[S]:
        """Those whose holiday the clock waits for, whenever they have a turn to play."""
        if not (found := [seat for seat in self.voters if seat.holiday_until]):
            return found
        slow, small = (
            (self.pace or LONG_ROUND) >= LONG_ROUND,
            sum(not seat.joined_round for seat in self.seats) <= HOLIDAY_SEATS,
        )
        return found if self.setup.holidays and slow and small and not self.last_clock else []

    @property
    def waits_until(self) -> int | None:
        """The end of the holidays that the open round is waiting for."""
        return max((seat.holiday_until for seat in self.holidaymakers if not seat.done), default=None)

    @property
    def undecided(self) -> list[S]:
        """Those whom the open proposal still waits for."""
        if not self.proposal or not self.proposal.open:
            return []
        decided = (self.proposal.asked.by, *self.proposal.agreed)
        return [seat for seat in self.voters if seat.number not in decided]

    def seat_of(self, user_id: int | None) -> S | None:
        return next((seat for seat in self.seats if user_id and seat.user_id == user_id), None)

    def seat_numbered(self, number: int | None) -> S | None:
        return next((seat for seat in self.seats if seat.number == number), None)

    def on_holiday(self, user_id: int | None) -> bool:
        return any(seat.user_id == user_id for seat in self.holidaymakers)

    def round_of(self, seat: Seat) -> int:
        """The round that a seat is drawing."""
        return len(seat.turns) + 1 if seat.catching_up else self.round

    def is_absent(self, seat: Seat) -> bool:
        """They missed the last round, and have not been back since, even to take a holiday."""
        missed = seat.missed > 0 and seat.seen_round != self.round
        return seat.away or (missed and not self.on_holiday(seat.user_id))

    def name_of(self, seat: Seat) -> str:
        """A person's own text, or else a phrase."""
        if not seat.level:
            return seat.name if seat.user_id else _("Former player")
        name = _COMPUTERS[seat.level]
        twins = sum(
            o.number < seat.number if o.level == seat.level else not o.level and o.name == name
            for o in self.seats
        )
        return _("{name} ({number})", name=name, number=twins + 1) if twins else name

    def view(self) -> "GameView":
        seats = [SeatView(**_fields_of(Seat, seat)) for seat in self.seats]
        public: dict[str, Any] = _fields_of(Game, self) | {"seats": seats}
        return GameView(**public)


@final
class SeatView(Seat):
    pass


@final
@dataclass
class GameView(Game[SeatView]):
    """The only form in which a game leaves the host. It has no field for a draft, a hint or later dice."""

    seats: list[SeatView] = field(default_factory=list)


AnyGame = Game[Seat]
"""Stored or a view, for code that needs no secret."""


def _fields_of(public: type, value: object) -> dict[str, Any]:
    held = vars(value)
    return {name: held[name] for name in _names_in(public)}


@cache
def _names_in(model: type) -> list[str]:
    return [column.name for column in fields(model)]
