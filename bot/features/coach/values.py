"""Stored reviews, puzzles and progress."""

from dataclasses import dataclass, field
from enum import StrEnum
from hashlib import sha256
from typing import Annotated, NamedTuple

from pydantic import Field

from bot.model.levels import Level
from bot.model.numbers import Time

Points = Annotated[float, Field(ge=0, lt=1000)]

SOLVED_BELOW = 0.5
"""A turn that loses less than this counts as good as the expert's, since a loss is only an estimate."""


def key_of(text: str) -> str:
    """A short name for some text, which fits in a button's id."""
    return sha256(text.encode()).hexdigest()[:16]


class Weakness(StrEnum):
    """What a round's loss is put down to."""

    EXITS = "exits"
    ROUTES = "routes"
    CENTRE = "centre"
    OPEN_ENDS = "open_ends"
    SPECIALS = "specials"
    EXPANSION = "expansion"


@dataclass(frozen=True, slots=True)
class Judgement:
    """What the expert made of one turn."""

    best: str
    """The expert's moves, in the notation."""
    lost: Points
    weakness: Weakness | None = None


@dataclass(frozen=True, slots=True)
class StoredReview:
    rounds: tuple[Judgement, ...]
    expert_turns: tuple[str, ...]
    """The expert's own game on the same dice."""

    @property
    def lost(self) -> float:
        return round(sum(each.lost for each in self.rounds), 1)


@dataclass(frozen=True, slots=True)
class Position:
    """A board and its dice at the start of a round."""

    variant: str
    longest: str
    rolls: tuple[str, ...]
    """Every roll so far. The last is the one to play."""
    turns: tuple[str, ...]
    """The moves of the earlier rounds."""

    @property
    def key(self) -> str:
        return key_of("\n".join((self.variant, self.longest, *self.rolls, *self.turns)))


@dataclass(frozen=True, slots=True)
class Verdict:
    """A try at a puzzle, and the expert's judgement of it."""

    moves: str
    best: str
    lost: Points

    @property
    def solved(self) -> bool:
        return self.lost < SOLVED_BELOW


@dataclass
class Puzzle:
    """One person's position to practise. It comes from a game, an upload, or else the computers' play."""

    user_id: int
    position: Position
    used_at: Time
    """When it was added, or last tried."""
    game_id: int | None = None
    upload: str | None = None
    seat: int | None = None
    first_lost: Points | None = None
    """What this person lost here in their own game."""
    due_at: Time | None = None
    """From when Practise offers it. None once it is solved."""
    failed: bool = False
    attempt_id: int | None = None
    """The game in which it was last tried."""
    verdict: Verdict | None = None
    """On that try, once it has been judged."""

    @property
    def key(self) -> str:
        return self.position.key


@dataclass(frozen=True, slots=True)
class Upload:
    """A record that someone sent for review."""

    record: str
    reviews: dict[int, StoredReview] = field(default_factory=dict)
    """By seat, from 1."""


class Feat(StrEnum):
    ALL_EXITS = "all_exits"
    NO_ERRORS = "no_errors"
    FULL_CENTRE = "full_centre"
    LONG_HIGHWAY = "long_highway"
    LONG_RAILWAY = "long_railway"
    GOOD_SCORE = "good_score"
    GREAT_SCORE = "great_score"
    RATED_WIN = "rated_win"
    EVERY_VARIANT = "every_variant"
    TEN_GAMES = "ten_games"
    HUNDRED_GAMES = "hundred_games"
    WEEKS_STREAK = "weeks_streak"


LONG_ROUTE, GOOD_SCORE, GREAT_SCORE, WEEK = 15, 50, 65, 7


class Achievements(NamedTuple):
    """What someone's results add up to."""

    feats: frozenset[Feat]
    levels_beaten: frozenset[Level]
    bests: dict[str, int]
    """By variant."""
    days: frozenset[int]
    """The days, in UTC, on which they finished a game."""


class Milestones(NamedTuple):
    """What one game added to someone's achievements."""

    feats: list[Feat]
    levels_beaten: list[Level]
    best: tuple[int, int] | None
    """Their new best score in its variant, and the one that it beat."""


class HeadToHead(NamedTuple):
    """One person's duels with another."""

    wins: int
    losses: int
    draws: int


class ReviewedGame(NamedTuple):
    finished_at: Time
    variant: str
    review: StoredReview
