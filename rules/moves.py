"""What a player can do in a turn, and the dice that they do it with. Each prints as its notation."""

from dataclasses import dataclass

from rules.board import Space
from rules.tiles import VOLCANO, Side, Tile


@dataclass(frozen=True, slots=True)
class Draw:
    """Draw a die, a special or a new volcano."""

    space: Space
    tile: Tile

    @property
    def kind(self) -> str:
        return "volcano" if self.tile == VOLCANO else "special" if self.tile.is_special else "die"

    def __str__(self) -> str:
        return f"{self.space} {self.tile}"


@dataclass(frozen=True, slots=True)
class Aim:
    """Choose the meteor's direction."""

    direction: Side
    kind = "meteor"

    def __str__(self) -> str:
        return f"meteor {self.direction.letter}"


@dataclass(frozen=True, slots=True)
class Shield:
    """Cross off a special and ignore the meteor."""

    special: Tile
    kind = "shield"

    def __str__(self) -> str:
        return f"shield {self.special}"


@dataclass(frozen=True, slots=True)
class Resign:
    """Leave the game. The board stands as it is."""

    kind = "resign"

    def __str__(self) -> str:
        return "resign"


Move = Draw | Aim | Shield | Resign
Moves = tuple[Move, ...]


@dataclass(frozen=True, slots=True)
class Roll:
    dice: tuple[Tile, ...]
    """The dice to draw, as faces: the four route dice, then any that the variant adds."""
    event: str = ""
    """The variant's dice that are not drawn, in its own notation: "N2" for a meteor."""

    def __str__(self) -> str:
        return " ".join(filter(None, (*map(str, self.dice), self.event)))
