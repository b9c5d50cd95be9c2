"""A cup: its players, and their matches stage by stage. None of it is secret: a cup stores no dice."""

from dataclasses import dataclass, field
from enum import StrEnum

from bot.model.numbers import DAY, Count, Id, Seconds, Time
from rules import BASE
from rules.phrases import _, joined

FEWEST_PLAYERS, MOST_PLAYERS, MOST_STAGES = 2, 256, 15
LONGEST_NAME = 60
LOWEST_SCORE, HIGHEST_SCORE, LAST_STAGE = -99, 300, 99
"""The bounds of what a correction may name."""
STANDINGS, CROWNING = "cup", "crown"
"""The topics of a cup's posts: its sign-ups and then its standings, and its champion."""


class Format(StrEnum):
    SWISS = "swiss"
    KNOCKOUT = "knockout"
    LEAGUE = "league"
    MARATHON = "marathon"


class Phase(StrEnum):
    SIGN_UP = "sign_up"
    BREAK = "break"
    """The next stage has yet to be paired."""
    SEATING = "seating"
    """The stage is paired, and waits for its tables' threads."""
    PLAYING = "playing"
    CLOSING = "closing"
    """No table takes another move in this round."""
    FINISHED = "finished"
    CANCELLED = "cancelled"


OVER = (Phase.FINISHED, Phase.CANCELLED)


class Out(StrEnum):
    """Why someone is no longer paired."""

    NONE = ""
    ABSENT = "absent"
    """They never came to a game. They keep their place in the standings, and may come back."""
    WITHDRAWN = "withdrawn"
    DISQUALIFIED = "disqualified"


class MatchOutcome(StrEnum):
    """How a match ended for one of its players."""

    PENDING = ""
    WIN = "win"
    DRAW = "draw"
    LOSS = "loss"
    FORFEIT = "forfeit"
    SCORED = "scored"
    """In a marathon, where nobody wins a table."""


@dataclass(frozen=True, slots=True)
class Entrant:
    number: Count = 0
    """In order of signing up. Matches go by this, so that no name is stored twice."""
    user_id: Id | None = None
    """None once they have asked to be forgotten."""
    name: str = ""
    seed: Count = 0
    """From 1, by rating when the cup started."""
    group: Count = 0
    """From 1, in a league."""
    out: Out = Out.NONE

    @property
    def called(self) -> str:
        return self.name if self.user_id else _("Former player")

    @property
    def listed_as(self) -> str:
        """Their name in a list of choices, where former players are told apart by their seeds."""
        return self.name if self.user_id else joined(" · ", (self.called, _("Seed {seed}", seed=self.seed)))

    @property
    def key(self) -> str:
        """Names them in a button or a suggestion, even once they are forgotten."""
        return str(self.user_id or f"entrant-{self.number}")

    @property
    def gone(self) -> bool:
        return self.out in (Out.WITHDRAWN, Out.DISQUALIFIED)


@dataclass(frozen=True, slots=True)
class MatchSide:
    """One player's part in a match."""

    player: Count
    outcome: MatchOutcome = MatchOutcome.PENDING
    score: int = 0
    errors: Count = 0
    scoreless: bool = False
    """True for a result with no score behind it: a bye, a walkover, or a ruling for someone who forfeited."""
    idle: bool = False
    """True if they had a table, and played none of its rounds themselves."""
    ruled: bool = False
    """True if an organiser set this outcome, which a corrected score then leaves alone."""

    @property
    def has_score(self) -> bool:
        return self.outcome not in (MatchOutcome.PENDING, MatchOutcome.FORFEIT) and not self.scoreless


@dataclass(frozen=True, slots=True)
class Match:
    """The players who meet at one table of a stage.

    One alone has a bye. A bracket keeps a match with no players, so that the others keep their places.
    """

    stage: Count = 0
    number: Count = 0
    sides: tuple[MatchSide, ...] = ()
    """In the order of their seats."""
    game_id: Count | None = None
    corrected: bool = False

    @property
    def players(self) -> tuple[int, ...]:
        return tuple(side.player for side in self.sides)

    @property
    def decided(self) -> bool:
        return all(side.outcome for side in self.sides)

    @property
    def winner(self) -> int | None:
        return next((side.player for side in self.sides if side.outcome == MatchOutcome.WIN), None)


@dataclass(frozen=True, slots=True)
class Prize:
    role_id: Id
    permissions: Id
    """The role's, when it was chosen. One that has gained more is not given."""
    holder: Count | None = None
    """The entrant who has been given it."""
    refused: bool = False


@dataclass
class Cup:
    guild_id: Id = 0
    channel_id: Id = 0
    name: str = ""
    format: Format = Format.SWISS
    variant: str = BASE.name
    pace: Seconds = DAY
    stages: Count = 0
    """Until it starts, what the organiser asked for, or 0 for as many as suit its players."""
    starts_at: Time | None = None
    """When it is set to start, and later when its next stage is."""
    prize: Prize | None = None
    makes_threads: bool = False
    id: int = 0
    phase: Phase = Phase.SIGN_UP
    paused: bool = False
    stage: Count = 0
    bracket_from: Count = 0
    """The first stage that is a knockout, or 0 if none is."""
    threads: tuple[Id, ...] = ()
    """By table, and used again in each stage. One that was lost is 0."""
    champion: Count | None = None
    """An entrant's number."""
    alarm_at: Time | None = None
    """Nothing is done for it before this, or at all while it is None."""
    entrants: dict[int, Entrant] = field(default_factory=dict)
    matches: list[Match] = field(default_factory=list)
    round: Count = 0
    deadline: Time | None = None
    """These two are its open tables'."""
    damaged: tuple[str, ...] = ()

    @property
    def open(self) -> bool:
        return self.phase not in OVER

    @property
    def active(self) -> list[Entrant]:
        return [entrant for entrant in self.entrants.values() if not entrant.out]

    @property
    def starters(self) -> list[Entrant]:
        """Best seed first. Someone who was disqualified before the start has none."""
        return sorted((each for each in self.entrants.values() if each.seed), key=lambda each: each.seed)

    def entrant_of(self, user_id: int) -> Entrant | None:
        return next((entrant for entrant in self.entrants.values() if entrant.user_id == user_id), None)

    def matches_of(self, stage: int) -> list[Match]:
        return [match for match in self.matches if match.stage == stage]

    def match_of(self, player: int, stage: int) -> Match | None:
        return next((match for match in self.matches_of(stage) if player in match.players), None)

    def is_knockout(self, stage: int) -> bool:
        return 0 < self.bracket_from <= stage

    def is_final(self, stage: int) -> bool:
        return self.is_knockout(stage) and stage == self.stages

    def is_eliminated(self, player: int) -> bool:
        if not self.is_knockout(self.stage):
            return False
        match = self.match_of(player, self.stage)
        return not match or (match.decided and match.winner != player)

    def put(self, match: Match) -> None:
        """In the place of the one with its stage and number."""
        key = match.stage, match.number
        self.matches = [match if (old.stage, old.number) == key else old for old in self.matches]
