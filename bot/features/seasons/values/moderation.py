"""What moderators have done, as their server's log keeps it."""

from dataclasses import dataclass
from enum import StrEnum

from bot.model.numbers import Count, Id, Time


class Deed(StrEnum):
    VOID = "void"
    RESTORE = "restore"
    STRIKE = "strike"
    RESTORE_SCORE = "restore_score"
    BAR = "bar"
    UNBAR = "unbar"
    CLOSE_SEASON = "close_season"
    SEASON_ENDED = "season_ended"
    SCHEDULE = "schedule"
    UNKNOWN = "?"


@dataclass
class LogEntry:
    guild_id: int
    at: Time = 0
    deed: Deed = Deed.UNKNOWN
    moderator_id: Id | None = None
    """None once they have been forgotten, as is the next."""
    player_id: Id | None = None
    subject: Count = 0
    """A game's number, a season's, or a number of months."""
    reason: str = ""
