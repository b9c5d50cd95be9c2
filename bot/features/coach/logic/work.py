"""The coach's background work."""

from dataclasses import dataclass

from bot.host.owed_work import OwedWork


@dataclass(frozen=True, slots=True)
class ReviewNext(OwedWork):
    """Review the next board in the queue, if the expert has nothing else to do."""


@dataclass(frozen=True, slots=True)
class JudgeAttempt(OwedWork):
    """Judge the turn that finished this practice game."""

    game_id: int
