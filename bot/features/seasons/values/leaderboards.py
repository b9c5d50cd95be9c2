"""A server's lists of people, best first."""

import re
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from bot.model.numbers import Count, Time

RATINGS, DAILY, WEEK = "ratings", "daily", "week"
"""The names of three lists. A variant's best scores go by that variant's name."""
DAYS_A_WEEK = 7
"""The week's list adds up the dailies of this many days, ending with today."""


def season_list(season: int) -> str:
    """The name of a closed season's table."""
    return f"season{season}"


def season_of(name: str) -> int:
    """The number of the closed season whose table has this name, or 0 for any other list."""
    return int(found[1]) if (found := re.fullmatch("season([0-9]{1,9})", name)) else 0


@dataclass
class Row:
    user_id: int
    name: str
    total: Annotated[int, Field(gt=-(2**31), lt=2**31)]
    """A rating or a score. It goes back into queries, so a damaged one must still fit a column."""
    errors: Count = 0
    """In the lists of dailies, fewer errors break a tie."""
    since: Time = 0
    """Of those who share a place, the earliest is listed first."""
    games: Count = 0
    wins: Count = 0
    checked_at: Time = 0
    """When Discord last said what they are called, and that they are still in the server."""
    place: int = 0


@dataclass(frozen=True, slots=True)
class Listing:
    """One page of one list."""

    name: str
    rows: list[Row]
    own: Row | None
    """The row of the person that it was made for, on whichever page."""
    length: int
    page: int
    pages: int
    season: int = 1
    """The season in play."""
