"""The work that this feature leaves for the background."""

from dataclasses import dataclass

from bot.host.owed_work import OwedWork


@dataclass(frozen=True, slots=True)
class ScoreDaily(OwedWork):
    """Has the expert play a day's dice."""

    day: int


@dataclass(frozen=True, slots=True)
class ShowResult(OwedWork):
    """Sends the edits that a finished game has owed, without waiting for the next tick."""

    game_id: int
