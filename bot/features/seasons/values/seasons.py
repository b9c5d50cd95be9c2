"""A server's seasons. Each has its own ratings."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

from pydantic import Field

from bot.model.numbers import Count, Id, Time

MOST_MONTHS = 3
PODIUM_TOPIC = "season"
"""The topic of the post that closes a season."""
OPENING_BALANCE = 0
"""The season number of the ratings that a server had before seasons. Season 1 starts from them."""


@dataclass
class Ladder:
    """Where a server's ratings stand. Whatever changes them locks this first."""

    guild_id: int
    season: Annotated[int, Field(ge=1, lt=2**31 - 1)] = 1
    rated_games: Count = 0
    """Numbers them in the order in which they were rated, which their times do not always give."""
    months: Annotated[int, Field(ge=0, le=MOST_MONTHS)] = 0
    """0 if seasons are closed by hand."""
    ends_at: Time | None = None
    channel_id: Id | None = None
    """For the podium of a season that closes by itself."""
    stale: tuple[Count, ...] = ()
    """The seasons whose ratings have yet to be derived again."""
    revision: Count = 0
    """Counts changes to past results, so that a derivation knows to start again."""


class Skill(NamedTuple):
    mu: float
    sigma: float
    games: int = 0
    wins: int = 0


class RatedSeat(NamedTuple):
    """As much of a result as ratings are derived from."""

    sequence: int
    finished_at: int
    game_id: int
    seat: int
    person: int | None
    """A user's id, or the alias of someone forgotten. None counts as a newcomer."""
    place: int
    won: bool
    voided: bool
    rating: int | None
    rating_change: int | None
