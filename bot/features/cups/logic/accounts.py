"""The one account of each match, from which the standings, the bracket, every screen and the export are made.

A stored match says what happened at its table, and what an organiser corrected. Its account adds what has
happened since: who has left the cup, and who was crowned.
"""

from dataclasses import dataclass, replace
from enum import Enum, auto

from bot.features.cups.values import Cup, Entrant, Match, MatchOutcome, MatchSide, Out, Phase


class Remark(Enum):
    """Why a match came out as it did, where its scores do not show that."""

    NONE = auto()
    CORRECTED = auto()
    FEWER_ERRORS = auto()
    BETTER_SEED = auto()
    BY_STANDINGS = auto()
    """Neither finalist could win the final, so it went to the champion."""


@dataclass(frozen=True, slots=True)
class Part:
    """One player's part in a match."""

    entrant: Entrant
    outcome: MatchOutcome
    score: int | None = None
    """None for a forfeit, a match in play, and a result that came without a whole game of their own."""
    errors: int = 0
    earned: bool = False
    """True if they drew in it and did not forfeit, or an organiser gave them a score or the win."""
    left: Out = Out.NONE
    """Withdrawn or disqualified, if this is the match at which they left the cup."""


@dataclass(frozen=True, slots=True)
class Account:
    stage: int
    number: int
    game_id: int | None
    parts: tuple[Part, ...]
    remark: Remark

    @property
    def decided(self) -> bool:
        return all(part.outcome for part in self.parts)

    @property
    def winner(self) -> Entrant | None:
        return next((part.entrant for part in self.parts if part.outcome == MatchOutcome.WIN), None)

    def part_of(self, player: int) -> Part | None:
        return next((part for part in self.parts if part.entrant.number == player), None)


def accounts(cup: Cup, stage: int | None = None) -> list[Account]:
    """Return the accounts of one stage's matches, or of them all, in order."""
    last_stage = {player: match.stage for match in cup.matches for player in match.players}
    return [_account(cup, match, last_stage) for match in cup.matches if stage in (None, match.stage)]


def account_of(cup: Cup, player: int, stage: int) -> Account | None:
    return next((account for account in accounts(cup, stage) if account.part_of(player)), None)


def _account(cup: Cup, match: Match, last_stage: dict[int, int]) -> Account:
    parts = tuple(_part(cup, match, side, last_stage[side.player] == match.stage) for side in match.sides)
    remark = _remark(match, parts)
    if cup.phase == Phase.FINISHED and cup.is_final(match.stage):
        if any(
            part.entrant.number == cup.champion and part.outcome == MatchOutcome.FORFEIT for part in parts
        ):
            remark = Remark.BY_STANDINGS
        parts = tuple(_in_the_final(cup, part) for part in parts)
    return Account(match.stage, match.number, match.game_id, parts, remark)


def _part(cup: Cup, match: Match, side: MatchSide, is_their_last: bool) -> Part:
    entrant, won = cup.entrants[side.player], side.outcome == MatchOutcome.WIN
    knockout, left = cup.is_knockout(match.stage), entrant.out if entrant.gone and is_their_last else Out.NONE
    if left and won and knockout:  # They cannot go on, so nobody does.
        return Part(entrant, MatchOutcome.FORFEIT, left=left)
    if side.has_score:
        return Part(entrant, side.outcome, side.score, side.errors, True, left if knockout else Out.NONE)
    earned = won and (side.ruled or bool(match.game_id and not side.idle))
    return Part(entrant, side.outcome, earned=earned, left=Out.NONE if won else left)


def _in_the_final(cup: Cup, part: Part) -> Part:
    """The final of a finished cup is won by its champion, and by nobody else."""
    if part.entrant.number == cup.champion:
        return replace(part, outcome=MatchOutcome.WIN)
    return Part(part.entrant, MatchOutcome.FORFEIT) if part.outcome == MatchOutcome.WIN else part


def _remark(match: Match, parts: tuple[Part, ...]) -> Remark:
    if match.corrected:
        return Remark.CORRECTED
    if {part.outcome for part in parts} != {MatchOutcome.WIN, MatchOutcome.LOSS} or parts[0].score != parts[
        1
    ].score:
        return Remark.NONE
    return Remark.BETTER_SEED if parts[0].errors == parts[1].errors else Remark.FEWER_ERRORS
