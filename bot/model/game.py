"""What anyone at a table may know of its game."""

from dataclasses import dataclass, field, fields
from enum import StrEnum
from functools import cache
from typing import Any, Generic, Literal, TypeVar, final

from bot.model.clock import HOLIDAY_PACE, HOLIDAY_SEATS, Clock
from bot.model.events import News, Proposed
from bot.model.kinds import Kind, Traits
from bot.model.levels import Level
from bot.model.numbers import Count, Day, Id, Time
from bot.model.options import Options
from bot.model.results import Result
from bot.model.table_setup import Setup
from rules.phrases import _


class Status(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    FINISHED = "finished"
    ENDED = "ended"
    """Stopped before its last round closed."""
    EXPIRED = "expired"


OPEN = (Status.LOBBY, Status.PLAYING)

MISSES_UNTIL_AWAY = 2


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
    """A change that one player has asked for, and who has agreed to it."""

    asked: Proposed
    agreed: tuple[int, ...] = ()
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
    """Rounds in a row that closed before they had drawn or opened their board."""
    stand_ins: tuple[int, ...] = ()
    """The rounds that the easy computer finished for this seat."""
    left: bool = False
    """No longer at the table, by their own choice or by removal."""
    removed: bool = False
    """A moderator took them out, so they are in no result."""
    hints: Count = 0
    holiday_until: Time = 0
    """The end of the holiday that they are on, or 0."""
    extensions: Count = 0
    """How often they have pressed More time."""
    terms: Options | None = None
    """In a lobby that has changed since they sat down, what they last accepted."""
    joined_round: Count = 0
    """The round that was open when they sat down."""
    catching_up: bool = False
    """They joined late, and have yet to finish a round while it is the table's."""

    @property
    def guest(self) -> bool:
        """True if they joined after round 1, and so have no place and no say."""
        return self.joined_round > 1

    @property
    def away(self) -> bool:
        """True if rounds have stopped waiting for them."""
        return self.missed >= MISSES_UNTIL_AWAY


S = TypeVar("S", bound=Seat, covariant=True)

_COMPUTERS = {
    Level.EASY: _("Easy computer"),
    Level.NORMAL: _("Normal computer"),
    Level.STRONG: _("Strong computer"),
    Level.EXPERT: _("Expert computer"),
}


@dataclass
class Game(Generic[S]):
    """A game's public facts. The store adds the secrets to this, and `GameView` adds nothing."""

    kind: Kind
    guild_id: Id | None
    channel_id: Id
    host_id: Id | None
    """Who runs the lobby, or whose solo game it is. A table in play has no host."""
    options: Options
    rules_version: Count
    id: int = 0
    parent_id: Id | None = None
    """The channel that holds the game's thread, if the thread is public."""
    status: Status = Status.LOBBY
    day: Day | None = None
    """The day of which this game is the daily."""
    cup_id: Count | None = None
    round: Count = 0
    rolls: tuple[str, ...] = ()
    clock: Clock | None = None
    """The open round's, or the one by which a lobby expires. None for a solo game, and once it is over."""
    closing: bool = False
    """True while a cup's round takes no more moves, and its next has yet to open."""
    trouble: Trouble = Trouble.NONE
    proposal: Proposal | None = None
    """The latest one."""
    news: tuple[News, ...] = ()
    setup: Setup = field(default_factory=Setup)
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
    def variant(self) -> str:
        return self.options.variant

    @property
    def longest(self) -> str:
        return self.options.longest

    @property
    def deadline(self) -> int | None:
        """When the round closes, or the lobby expires. None unless a clock is running."""
        return self.clock.closes_at if self.clock and not self.closing else None

    @property
    def pace(self) -> int:
        return self.clock.pace if self.clock and self.round else self.options.pace

    @property
    def asleep(self) -> bool:
        return bool(self.clock and self.clock.asleep)

    @property
    def players(self) -> list[S]:
        """The people still at the table who are not guests."""
        return [seat for seat in self.people if not seat.guest]

    @property
    def voters(self) -> list[S]:
        """The players who are not away."""
        return [seat for seat in self.players if not seat.away]

    @property
    def awaited(self) -> list[S]:
        """The seats that the open round is waiting for."""
        return [seat for seat in self.seats if not (seat.done or seat.left or seat.away or seat.catching_up)]

    @property
    def holidaymakers(self) -> list[S]:
        """The players whose holiday keeps the round open. Someone who joins in play cannot change that."""
        if not (found := [seat for seat in self.players if seat.holiday_until]):
            return found
        small = sum(not seat.joined_round for seat in self.seats) <= HOLIDAY_SEATS
        return found if self.options.holidays and self.pace >= HOLIDAY_PACE and small else []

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

    def name_of(self, seat: Seat) -> str:
        """What a seat is called: a person's own text, or a phrase for a computer or someone forgotten."""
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
