"""How a host has arranged a table: its title, who may sit down, and how it starts."""

from dataclasses import dataclass
from enum import StrEnum

from bot.model.numbers import Count, Id, Seconds, Time


class Admission(StrEnum):
    OPEN = "open"
    INVITED = "invited"
    CHALLENGE = "challenge"
    """One invited person accepts or declines it as it stands."""


@dataclass(frozen=True, slots=True)
class Setup:
    """Stored as one value, so a new field needs a default and no migration."""

    title: str = ""
    titled_by: Id | None = None
    """So that the title goes when they ask to be forgotten."""
    admission: Admission = Admission.OPEN
    invited: tuple[Id, ...] = ()
    declined: bool = False
    """A challenge was."""
    starts_when_full: bool = False
    late_joins: bool = False
    holidays: bool = True
    """Whether the clock may wait for a player's holiday."""
    own_thread: bool = False
    """Its thread was made for it, and so takes its title."""
    role_called: bool = False
    edition: Count = 0
    """Counts changes of its terms, so that a button for one cannot accept the next."""
    host_told_at: Time = 0
    """When the host last heard who has joined, or is next to."""


@dataclass(frozen=True, slots=True)
class Terms:
    """What someone sat down for."""

    variant: str
    pace: Seconds | None
    starts_at: Time | None
    holidays: bool
