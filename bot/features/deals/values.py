"""Dice that can be played again, and the challenges that rank people on them."""

from dataclasses import dataclass
from hashlib import sha256
from typing import NamedTuple


@dataclass(frozen=True, slots=True)
class Dice:
    """Every roll of a game, and the rules that they are played by. Views never hold these."""

    variant: str
    longest: str
    deal: tuple[str, ...]

    @property
    def key(self) -> str:
        """The same for the same dice, however they were come by."""
        return sha256("\n".join((self.variant, self.longest, *self.deal)).encode()).hexdigest()[:32]


class Entry(NamedTuple):
    """The finished first attempt of someone who took up a challenge."""

    user_id: int
    name: str
    game_id: int
    seat: int
    total: int
    errors: int
    hints: int


@dataclass(frozen=True, slots=True)
class Ranking:
    """All that a challenge's card may show."""

    code: str
    variant: str
    longest: str
    entries: tuple[Entry, ...]
    """Best first."""
    places: tuple[int, ...]

    def place_of(self, user_id: int | None) -> int | None:
        placed = zip(self.entries, self.places, strict=True)
        return next((place for entry, place in placed if entry.user_id == user_id), None)


class PostedCard(NamedTuple):
    channel_id: int
    message_id: int
    language: str
