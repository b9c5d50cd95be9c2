"""The work that this feature leaves for the background."""

from dataclasses import dataclass

from bot.host.owed_work import OwedWork


@dataclass(frozen=True, slots=True)
class TendServer(OwedWork):
    """Carry out its bars, derive its stale ratings, and close its season if that is due."""

    guild_id: int
