"""How games came out. Results are the facts, and the rest is derived from them."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from bot.model.kinds import Kind
from bot.model.numbers import Count, Day, Id, Time


class Forfeit(StrEnum):
    """Why a seat ranks after the others, whatever its score."""

    NONE = ""
    LEFT = "left"
    TOO_FEW_ROUNDS = "too_few_rounds"
    GUEST = "late"
    """Joined after round 1, and so could have seen later dice and the others' boards. They have no place."""
    # No game ends with these two, but stored results stand.
    REMOVED = "removed"
    AWAY = "away"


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
    rating: int | None = None
    """Their rating once this game had counted. None if it is unrated, or in the opening balance."""
    rating_change: int | None = None
    season: Count = 0
    """The season whose ratings it counts in. 0 if it is unrated, or in its server's opening balance."""
    sequence: Count = 0
    """Its game's position among its server's rated games, or 0 if it has no season."""
    alias: int | None = None
    """A negative number, which links a forgotten person's rated results in one server."""
    voided: bool = False
    struck: bool = False
    """Its score counts in no best or mean. Its place still counts."""


def unrounded_rating(mu: Any, sigma: Any) -> Any:
    """A cautious estimate of skill, on a scale that starts at 1000. It takes numbers or SQL columns."""
    return 1000 + 40 * (mu - 3 * sigma)


@dataclass
class Member:
    """A person's standing in one server."""

    guild_id: int
    user_id: int
    name: str
    mu: Annotated[float, Field(gt=-1e6, lt=1e6)]
    sigma: Annotated[float, Field(gt=0, lt=1e6)]
    games: Count = 0
    wins: Count = 0

    @property
    def rating(self) -> int:
        return int(round(unrounded_rating(self.mu, self.sigma), 0))


class Tally(NamedTuple):
    """One person's games of one variant."""

    variant: str
    games: int
    wins: int
    best: int | None
    mean: float | None
    parts: dict[str, float]
    """Each part's mean. Empty, as the two above are None, until a board counts for it."""
