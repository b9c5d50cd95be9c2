"""Work that a commit leaves to be done. It is all owed in the database too, so losing it loses nothing."""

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


OwedWork = SendPosts | PlayComputers | ScoreDaily
