"""Work that a commit leaves to be done. It all follows from the database, so losing it loses nothing."""

from dataclasses import dataclass

from bot.model.posts import Owner


@dataclass(frozen=True, slots=True)
class OwedWork:
    """One piece of work. Equal ones that are owed together are done once."""


@dataclass(frozen=True, slots=True)
class SendPosts(OwedWork):
    owner: Owner


@dataclass(frozen=True, slots=True)
class PlayComputers(OwedWork):
    game_id: int


@dataclass(frozen=True, slots=True)
class MovePanels(OwedWork):
    """Redraw the panels that show this round, which has closed or ended the game."""

    game_id: int
    round: int


@dataclass(frozen=True, slots=True)
class TellOfHoliday(OwedWork):
    user_id: int
