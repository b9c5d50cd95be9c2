"""The work that this feature leaves for the background."""

from dataclasses import dataclass

from bot.host.owed_work import OwedWork


@dataclass(frozen=True, slots=True)
class RunCup(OwedWork):
    cup_id: int
