"""Work that a commit leaves to be done. It all follows from the database, so losing it loses nothing."""

from dataclasses import dataclass

from bot.model.posts import Owner


@dataclass(frozen=True, slots=True)
class SendPosts:
    owner: Owner


@dataclass(frozen=True, slots=True)
class PlayComputers:
    game_id: int


@dataclass(frozen=True, slots=True)
class ScoreDaily:
    """Have the expert play a day's dice."""

    day: int


@dataclass(frozen=True, slots=True)
class MovePanels:
    """This round has closed, or the game has ended in it."""

    game_id: int
    round: int


@dataclass(frozen=True, slots=True)
class RankAttempt:
    """Refresh the cards of the challenges in which a game is a first attempt."""

    game_id: int


@dataclass(frozen=True, slots=True)
class RefreshCards:
    """If this is lost, the next tap on a card does it."""

    code: str


@dataclass(frozen=True, slots=True)
class TellOfHoliday:
    user_id: int


@dataclass(frozen=True, slots=True)
class RunCup:
    cup_id: int


@dataclass(frozen=True, slots=True)
class TendServer:
    """Carry out its bars, derive its stale ratings, and close its season if that is due."""

    guild_id: int


OwedWork = (
    TendServer
    | SendPosts
    | PlayComputers
    | ScoreDaily
    | RunCup
    | RankAttempt
    | RefreshCards
    | TellOfHoliday
    | MovePanels
)
