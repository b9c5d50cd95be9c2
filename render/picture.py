"""What goes into a picture of a player's board, and what comes out."""

from dataclasses import dataclass

from rules import Board
from rules.phrases import Phrase, _

LONGEST_ALT = 1024
A_PLAYER = _("Player")


@dataclass(frozen=True, slots=True)
class Picture:
    data: bytes
    alt: str
    suffix: str = "png"


@dataclass(frozen=True, slots=True)
class Sheet:
    name: str
    board: Board
    total: int
    seat: int
    """From 1."""
    note: str = ""
    """A short word, such as "left" or "1st"."""

    @property
    def stand_in(self) -> Phrase:
        """What to call a player whose name cannot be drawn."""
        return _("Player {seat}", seat=self.seat)
