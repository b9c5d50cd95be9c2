"""How far a table has got with gathering its players."""

from dataclasses import dataclass

from bot.model.numbers import Count, Id, Time


@dataclass(frozen=True, slots=True)
class Setup:
    """Stored as one value, so a new field needs a default and no migration."""

    challenge: bool = False
    """True if this table began as a challenge to one person, who accepts or declines it as it stands."""
    declined: bool = False
    """True if that challenge was declined."""
    invited: tuple[Id, ...] = ()
    declined_by: tuple[Id, ...] = ()
    """Those who declined an invitation."""
    titled_by: Id | None = None
    """Who wrote the title, so that it goes when they ask to be forgotten."""
    role_called: bool = False
    edition: Count = 0
    """Counts changes of its terms, so that a button for one cannot accept the next."""
    host_told_at: Time = 0
    """When the host last heard who has joined, or is next to."""
