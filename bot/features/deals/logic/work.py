"""The work that this feature leaves for the background."""

from dataclasses import dataclass

from bot.host.owed_work import OwedWork


@dataclass(frozen=True, slots=True)
class ScoreDaily(OwedWork):
    """Have the expert play a day's dice."""

    day: int


@dataclass(frozen=True, slots=True)
class RankAttempt(OwedWork):
    """Refresh the cards of the challenges in which a game is a first attempt."""

    game_id: int


@dataclass(frozen=True, slots=True)
class RefreshCards(OwedWork):
    """If this is lost, the next tap on a card does it."""

    code: str
