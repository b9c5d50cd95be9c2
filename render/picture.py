"""What goes into a picture of a player's board, and what comes out."""

from dataclasses import dataclass

from rules import Board

LONGEST_ALT = 1024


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
    def stand_in(self) -> str:
        """What to call a player whose name cannot be drawn."""
        return f"Player {self.seat}"
