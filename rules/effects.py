"""What a move does besides drawing its own tile. An expansion adds effects of its own."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from rules.board import Space
from rules.phrases import Phrase, _
from rules.tiles import Tile


class Effect(ABC):
    @abstractmethod
    def label(self) -> Phrase:
        """A few words to stand beside the move."""

    def warning(self) -> Phrase | None:
        """What to tell a player who is about to choose the move."""
        return None

    def fills(self) -> dict[Space, Tile]:
        """What the move puts on other spaces, for a picture to show beforehand."""
        return {}


@dataclass(frozen=True)
class Erases(Effect):
    tile: Tile

    def label(self) -> Phrase:
        return _("erases the {tile}", tile=self.tile.name)

    def warning(self) -> Phrase:
        return _("It erases the {tile}.", tile=self.tile.name)


@dataclass(frozen=True)
class SpendsSpecial(Effect):
    left: int
    """How many specials the player will have left for the rest of the game."""

    def label(self) -> Phrase:
        return _("spends a special, leaving {left}", left=self.left)
