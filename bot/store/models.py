"""What is stored beside the public facts: secrets and bookkeeping. `rows` checks rows against these."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from bot.model.game import Game, Seat
from bot.model.numbers import Count, Time
from bot.model.posts import Post


@dataclass(kw_only=True)
class StoredSeat(Seat):
    draft: str = ""
    hint: str = ""
    """The moves last suggested to finish the draft."""
    hint_by_easy: bool = False
    """The expert was not to be had, so that hint is not counted."""
    revision: Count = 0
    overtaken: bool = False
    """The last round closed without them, and they have not looked since."""
    reminded_early: bool = False
    """They had this round's reminder ahead of their quiet hours."""


@dataclass(kw_only=True)
class StoredGame(Game[StoredSeat]):
    deal: tuple[str, ...] = ()
    """Every round's roll, for a game with set dice."""
    created_at: Time = 0
    rematch_id: Count | None = None
    active_at: Time = 0
    """When a player last acted, to the hour."""
    reminded: bool = False
    think_at: Time | None = None
    """When to ask a computer again for a turn that has not come."""
    alarm_at: Time | None = None
    """The next moment at which the clock has work to do here."""


@dataclass(kw_only=True)
class StoredPost(Post):
    due_at: Time | None = 0
    """None when nothing is owed, or when the post waits for something to change."""
    version: Count = 0
    """Counts changes, so that one made during a send is not taken as sent."""
    attempts: Annotated[int, Field(ge=0, lt=10**6)] = 0
    leased_until: Time = 0
    edited_at: Time = 0
